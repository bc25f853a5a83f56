"""FRED-QD and FRED-MD files."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from support import MIRROR, needs_mirror

import roadtest as rt

FRED = (
    "sasdate,GDP,RATE\nfactors,0,1\ntransform,5,2\n9/1/1959,10,\n12/1/1959,11,5.5\n3/1/1960,12,.\n"
)


def saved(folder, text, name="file.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        FRED,
        FRED + "\n",
        FRED + ",,\n,,\n",
        FRED.rstrip(),
        FRED.replace("factors,0,1\ntransform", "Transform:"),
        FRED.replace("9/1/1959", "sasdate,gdp,RATE\n9/1/1959"),
        FRED.replace(",", ";").replace("5.5", "5,5"),
        "sasdate,RATE,GDP\ntransform,2,5\n01/09/1959,,10\n01/12/1959,5.5,11\n01/03/1960,,12\n",
    ],
)
def test_fred_layouts_read_alike_with_codes_by_name(tmp_path, text):
    panel = rt.read_fred(saved(tmp_path, text))
    assert panel.codes.to_dict() == {"GDP": 5, "RATE": 2}
    assert list(panel.levels.index) == list(
        pd.to_datetime(["1959-09-01", "1959-12-01", "1960-03-01"])
    )
    assert_allclose(panel.levels[["GDP", "RATE"]], [[10, np.nan], [11, 5.5], [12, np.nan]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FRED.replace("5,2", "5,9"), "row 3, column 'RATE'"),
        ("<html>\n<p>Moved</p>", "no 'transform' row"),
    ],
)
def test_a_broken_fred_file_is_named(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        rt.read_fred(saved(tmp_path, text))


@needs_mirror
def test_every_real_fred_file_matches_a_plain_reading():
    paths = sorted(MIRROR.glob("fred-*/2*.csv"))
    assert paths
    for path in paths:
        raw = pd.read_csv(path, index_col=0, dtype=str)
        rows = raw[raw.index.str.contains("/", na=False)].astype(float)
        panel = rt.read_fred(path)
        assert_frame_equal(
            panel.levels,
            rows.set_axis(pd.to_datetime(rows.index, format="%m/%d/%Y").as_unit("us")),
            check_names=False,
            check_index_type=False,
            check_exact=True,
        )
