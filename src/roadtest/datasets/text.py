"""The STS benchmark, as features of frozen sentence embeddings. Needs the `text` extra."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples

DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
BATCH_SIZE = 32


def read_sts(
    train: Path,
    dev: Path,
    test: Path,
    embedding: str = DEFAULT_EMBEDDING,
    *,
    tokenizer_file: Path | None = None,
    network_file: Path | None = None,
) -> Examples:
    """Read the STS benchmark, whose outcome is how alike in meaning two sentences are.

    Parameters
    ----------
    train, dev, test : Path
        The benchmark's three parts. Each is a CSV file without a header, whose columns are two
        sentences and their score.
    embedding : str, default "Xenova/all-MiniLM-L6-v2"
        A model on Hugging Face that has the files ``tokenizer.json`` and ``onnx/model.onnx``. The
        default is pinned to one revision. Any other model is fetched at its latest.
    tokenizer_file, network_file : Path, optional
        Copies of the default model's two files. A study gets them in its download stage, with
        their checksums checked. Without them they are fetched from Hugging Face.

    Returns
    -------
    Examples
        The three parts, one after another; the last is the test set. With u and v the embeddings
        of a pair, the predictors are ``abs(u - v)``, ``u * v`` and the cosine of u and v.
    """
    _require_text_extra()
    if embedding != DEFAULT_EMBEDDING or tokenizer_file is None or network_file is None:
        tokenizer_file = _from_hub(embedding, "tokenizer.json")
        network_file = _from_hub(embedding, "onnx/model.onnx")

    parts = [
        pd.read_csv(path, names=["first", "second", "score"], keep_default_na=False)
        for path in (train, dev, test)
    ]
    pairs = pd.concat(parts, ignore_index=True)
    # Many sentences occur in several pairs, and each is embedded once.
    positions, sentences = pd.factorize(pd.concat([pairs["first"], pairs["second"]]))
    vectors = _embed(list(sentences), tokenizer_file=tokenizer_file, network_file=network_file)
    u, v = np.split(vectors[positions], 2)
    features = np.column_stack([np.abs(u - v), u * v, (u * v).sum(axis=1)])
    return Examples(X=pd.DataFrame(features), y=pairs["score"], test_rows=len(parts[-1]))


# A study downloads these files of the registry too, and passes each under its keyword.
read_sts.registry_files = {  # type: ignore[attr-defined]
    "tokenizer_file": "sts/all-MiniLM-L6-v2/tokenizer.json",
    "network_file": "sts/all-MiniLM-L6-v2/model.onnx",
}


def _require_text_extra() -> None:
    for module in ("huggingface_hub", "onnxruntime", "tokenizers"):
        if find_spec(module) is None:
            raise ValueError(
                f"Sentence embeddings need {module}. Install roadtest with its `text` extra."
            )


def _from_hub(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    revision = DEFAULT_REVISION if model == DEFAULT_EMBEDDING else None
    return Path(hf_hub_download(model, name, revision=revision))


def _embed(sentences: list[str], tokenizer_file: Path, network_file: Path) -> Array:
    """A row for each sentence: the mean of its tokens' vectors, scaled to length one."""
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokenizer.padding = None
    encoder = tokenizer.compile()
    tokens = pd.Series([list(encoder.encode(sentence).ids) for sentence in sentences])

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(str(network_file), options)

    vectors: dict[int, Array] = {}
    # A batch holds sentences of one length, so that nothing is padded.
    for _, same_length in tokens.groupby(tokens.map(len)):
        for start in range(0, len(same_length), BATCH_SIZE):
            batch = same_length.iloc[start : start + BATCH_SIZE]
            ids = np.array(batch.tolist(), dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            token_vectors = network.run(None, inputs)[0]
            vectors.update(zip(batch.index, token_vectors.mean(axis=1), strict=True))
    pooled = np.array([vectors[position] for position in range(len(sentences))])
    return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
