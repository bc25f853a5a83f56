"""A folder that we write to may hold a user's files too."""

import json

import pytest

from roadtest._utils.files import MANIFEST, publish_folder


def publish(folder, files):
    with publish_folder(folder) as scratch:
        for name, text in files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(text)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_only_our_own_unedited_files_are_removed(tmp_path):
    publish(tmp_path, {"t/a.csv": "1", "t/stale.csv": "1", "t/annotated.csv": "1"})
    (tmp_path / "t/a.xlsx").write_text("mine")
    (tmp_path / "t/annotated.csv").write_text("mine")
    publish(tmp_path, {"t/a.csv": "2"})
    assert contents(tmp_path) == {"t/a.csv": "2", "t/a.xlsx": "mine", "t/annotated.csv": "mine"}


@pytest.mark.parametrize("name", ["ours.csv", "new.csv"])
def test_a_users_file_in_the_way_stops_all_writing(tmp_path, name):
    publish(tmp_path, {"ours.csv": "1", "other.csv": "1"})
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"{name} .* would be lost"):
        publish(tmp_path, {"other.csv": "2", "ours.csv": "2", "new.csv": "2"})
    assert contents(tmp_path) == before


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    publish(tmp_path / "out", {"a": "1"})
    (tmp_path / "outside").write_text("1")
    listed = json.loads((tmp_path / "out" / MANIFEST).read_text())
    (tmp_path / "out" / MANIFEST).write_text(json.dumps({"../outside": listed["a"]}))
    publish(tmp_path / "out", {"b": "1"})
    assert (tmp_path / "outside").exists()


def test_tables_that_version_0_2_wrote_are_known_as_ours(tmp_path):
    (tmp_path / "contents.json").write_text(json.dumps([{"name": "old", "rows": []}]))
    for name in ["old.csv", "old.tex", "old.xlsx"]:
        (tmp_path / name).write_text("x")
    publish(tmp_path, {"contents.json": "[]"})
    assert set(contents(tmp_path)) == {"contents.json", "old.xlsx"}
