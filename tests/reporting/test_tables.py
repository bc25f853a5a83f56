import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from roadtest._utils.storage import load, save
from roadtest.reporting.tables.table import Table
from roadtest.studies.presentation import view_of
from roadtest.studies.study import Study

NUMBERS = pd.DataFrame(np.arange(100.0, 160).reshape(2, 30) / 1000).add_prefix("a_long_heading_")
WIDE = Table(
    "wide",
    "Wide",
    "",
    pd.DataFrame({"model": ["one", "two"], "name": "many words " * 12}).join(NUMBERS),
)


def test_a_wide_table_is_split_with_its_keys_in_every_part():
    text = WIDE.latex()
    assert text.count("\none & ") == text.count(r"\begin{longtable}") > 1
    assert all(text.count(f"{value:.3f}") == 1 for value in NUMBERS.to_numpy().flat)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_wide_table_fits_the_page(tmp_path):
    preamble = r"\documentclass{article}\usepackage{booktabs,longtable}\setlength{\textwidth}{16cm}"
    (tmp_path / "wide.tex").write_text(
        rf"{preamble}\begin{{document}}{WIDE.latex()}\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "wide.tex"]
    assert (
        b"Overfull"
        not in subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    )


def test_series_follow_their_numbers_whatever_the_shard(tmp_path):
    names = ["theta=0.25 T=100", "theta=0.5 T=100", "theta=0.5 T=400", "theta=0.5 T=1600"]
    shards = [tmp_path / "0", tmp_path / "1"]
    for shard, dealt in zip(shards, [names[1::2], names[::2]], strict=True):
        rows = pd.DataFrame({"series": dealt})
        save({"frechet_mean": rows, "descriptions": rows.assign(model="wes")}, shard)
    study = Study(
        kind="distribution", protocol={"design": "paths"}, models={"wes": {"model": "WES"}}
    )
    view = view_of(study, load(shards))
    assert list(view.scores["frechet_mean"]["series"]) == names
