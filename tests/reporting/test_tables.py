import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from roadtest.reporting.tables.table import Table

NUMBERS = pd.DataFrame(np.arange(100.0, 160).reshape(2, 30) / 1000).add_prefix("a_long_heading_")
WIDE = Table("wide", "Wide", "", pd.DataFrame({"model": ["one", "two"], "name": "many words " * 12}).join(NUMBERS))


def test_a_wide_table_is_split_with_its_keys_in_every_part():
    text = WIDE.latex()
    assert text.count("\none & ") == text.count(r"\begin{longtable}") > 1
    assert all(text.count(f"{value:.3f}") == 1 for value in NUMBERS.to_numpy().flat)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_wide_table_fits_the_page(tmp_path):
    preamble = r"\documentclass{article}\usepackage{booktabs,longtable}\setlength{\textwidth}{16cm}"
    (tmp_path / "wide.tex").write_text(rf"{preamble}\begin{{document}}{WIDE.latex()}\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "wide.tex"]
    assert b"Overfull" not in subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
