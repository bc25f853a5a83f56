"""The STS benchmark, as features of frozen sentence embeddings. Needs the `text` extra."""

from pathlib import Path

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples

BATCH = 32


def read_sts(
    train: Path, dev: Path, test: Path, embedding: str = "Xenova/all-MiniLM-L6-v2"
) -> Examples:
    """|u - v|, u * v and the cosine of each pair; the three parts follow each other."""
    parts = [
        pd.read_csv(path, names=["a", "b", "score"], keep_default_na=False)
        for path in (train, dev, test)
    ]
    pairs = pd.concat(parts, ignore_index=True)
    codes, sentences = pd.factorize(pd.concat([pairs["a"], pairs["b"]]))
    u, v = np.split(embed(list(sentences), embedding)[codes], 2)
    features = np.column_stack([np.abs(u - v), u * v, (u * v).sum(axis=1)])
    return Examples(pd.DataFrame(features), pairs["score"], test_rows=len(parts[2]))


def embed(sentences: list[str], model: str) -> Array:
    """Mean-pooled unit vectors from an ONNX model on Hugging Face."""
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    except ImportError as error:
        raise ValueError(
            f"Sentence embeddings need {error.name}. Install roadtest with its `text` extra."
        ) from None

    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.padding = None
    encoder = tokenizer.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(model, "onnx/model.onnx"), options)
    # Sentences of one length go together, so nothing is padded.
    tokens = pd.Series([list(encoder.encode(sentence).ids) for sentence in sentences])
    vectors: dict[int, Array] = {}
    for _, alike in tokens.groupby(tokens.map(len)):
        for start in range(0, len(alike), BATCH):
            batch = alike.iloc[start : start + BATCH]
            ids = np.array(batch.tolist(), dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors.update(zip(batch.index, session.run(None, inputs)[0].mean(axis=1), strict=True))
    pooled = np.array([vectors[i] for i in range(len(sentences))])
    return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
