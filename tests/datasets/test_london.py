import zipfile

import pandas as pd
import pytest
from london_archive import write_archive
from pandas.testing import assert_series_equal

import roadtest as rt


def saved(folder, text):
    (folder / "file.csv").write_text(text, encoding="utf-8")
    return folder / "file.csv"


def test_the_london_archive_is_streamed_counted_and_sharded(tmp_path):
    write_archive(path := tmp_path / "archive.zip", households=5, days=6, member_rows=400)
    everyone = rt.read_london(path)
    assert [len(samples.values) for samples in everyone.values()] == [5 * 48] * 5
    counts = {"missing readings": 3, "repeated readings": 3, "incomplete days": 1}
    assert {cause: n for cause, n in everyone["MAC000001"].dropped.items() if n} == counts
    assert_series_equal(
        rt.read_london(path, ["MAC000003"])["MAC000003"].values, everyone["MAC000003"].values
    )
    assert sorted(
        name for part in range(3) for name in rt.read_london(path, shard=(part, 3))
    ) == list(everyone)
    with pytest.raises(ValueError, match="no household 'MAC9'"):
        rt.read_london(path, ["MAC9"])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "MAC1,Std,{}.0000000, {} ,ACORN-B,Affluent"),
        ("LCLid,tstp,energy(kWh/hh)\n", "MAC1,{},{}"),
        ("KWH/hh (per half hour) ,LCLid,DateTime\n", "{1},MAC1,{0}"),
    ],
)
def test_london_layouts_agree_and_null_is_never_zero(tmp_path, header, row):
    stamps, values = pd.date_range("2013-01-14", periods=96, freq="30min"), [*range(95), "Null"]
    rows = map(row.format, stamps, values, strict=True)
    found = rt.read_london(saved(tmp_path, header + "\n".join(rows)))["MAC1"]
    assert found.values.tolist() == list(range(48))
    assert found.dropped["missing readings"] == 1


def test_a_frame_is_read_and_readings_that_disagree_are_missing():
    stamps = pd.date_range("2013-01-14", periods=96, freq="30min")
    frame = pd.DataFrame({"LCLid": "mac1", "DateTime": stamps, "KWH/hh": range(96)})
    repeats = frame.iloc[[3, 50]].assign(**{"KWH/hh": [3, 0]})
    found = rt.read_london(pd.concat([frame, repeats]))["MAC1"]
    assert found.values.tolist() == list(range(48))
    assert found.dropped["repeated readings"] == 2
    assert found.dropped["half-hours with conflicting readings"] == 1


def test_a_broken_archive_is_named(tmp_path):
    path = tmp_path / "archive.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.csv", "MAC1,2013-01-14 00:00:00,1\n")
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(ValueError, match=r"archive\.zip cannot be unpacked"):
        rt.read_london(path)
