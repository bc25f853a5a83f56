"""start.py says at once what it cannot do, and installs no more than a target needs."""

import pytest

import start


@pytest.mark.parametrize(
    ("words", "extras"),
    [
        (["demo"], set()),
        (["wes"], set()),
        (["verify_slice"], set()),
        (["test"], {"dev"}),
        (["verify"], {"text"}),
        (["verify_tube"], {"text"}),
        (["demo", "--profile", "profiles/slurm"], {"cluster"}),
    ],
)
def test_a_target_gets_only_the_extras_that_it_needs(words, extras):
    assert start.extras_for(words[0], words[1:]) == extras


@pytest.mark.parametrize(
    ("python", "processor", "macos", "extras", "cause"),
    [
        ((3, 14), "arm64", "13.6", set(), None),
        ((3, 15), "arm64", "13.6", {"dev"}, None),
        ((3, 14), "arm64", "13.6", {"text"}, "macOS 14"),
        ((3, 15), "arm64", "15.0", {"text"}, "Run it with Python 3.14"),
        ((3, 14), "x86_64", "15.0", set(), "Intel"),
        ((3, 16), "arm64", "15.0", set(), "This is Python"),
        ((3, 13), "arm64", "15.0", set(), "This is Python"),
    ],
)
def test_an_unsupported_machine_is_told_why(monkeypatch, python, processor, macos, extras, cause):
    with monkeypatch.context() as patch:
        patch.setattr(start.sys, "version_info", python)
        patch.setattr(start.sys, "platform", "darwin")
        patch.setattr(start.platform, "machine", lambda: processor)
        patch.setattr(start.platform, "mac_ver", lambda: (macos,))
        patch.setattr(start.shutil, "which", lambda _: "cc")
        found = start.obstacle(extras)
    assert found is None if cause is None else cause in found


def test_a_machine_without_a_compiler_is_told_so(monkeypatch):
    monkeypatch.setattr(start.shutil, "which", lambda _: None)
    assert "C compiler" in start.obstacle(set())


@pytest.mark.parametrize("stamp", [None, '{"checksum": "", "extras": [], "python": [3, 11]}'])
def test_a_failed_or_older_install_loses_its_interpreter(tmp_path, monkeypatch, stamp):
    if stamp:
        (tmp_path / "stamp").write_text(stamp)
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.symlink_to("/bin/false")
    for name, value in {"VENV": tmp_path, "PYTHON": python, "STAMP": tmp_path / "stamp"}.items():
        monkeypatch.setattr(start, name, value)
    create = start.venv.create
    monkeypatch.setattr(start.venv, "create", lambda folder, **_: create(folder, symlinks=True))
    monkeypatch.setattr(start.subprocess, "call", lambda _: 0)
    start.set_up(set())
    assert python.resolve() == start.Path(start.sys.executable).resolve()
