import hashlib
import time
import traceback
from urllib.parse import parse_qs, urlparse

import fredapi
import numpy as np
import pytest
from support import MIRROR, loopback, needs_mirror

import roadtest as rt
from roadtest.datasets import fred_api
from roadtest.datasets.download import ROUNDS, RemoteFile, Unavailable, fetch, registry
from roadtest.studies.sources import Source as Entry

DATA = b"date,value\n" * 500
CHECKSUM = f"sha256:{hashlib.sha256(DATA).hexdigest()}"
FAULTS = {
    "404": "HTTP 404",
    "503": "HTTP 503",
    "hang": "no answer",
    "cut": "was cut",
    "html": "HTML page",
    "wrong": "wrong checksum",
    "huge": "larger",
}
KEY = "0123456789abcdef0123456789abcdef"


@pytest.fixture(autouse=True)
def online(monkeypatch):
    monkeypatch.delenv("ROADTEST_OFFLINE", raising=False)
    monkeypatch.delenv("ROADTEST_MIRROR", raising=False)


def publisher(request):
    match request.path[1:]:
        case "good":
            request.reply(200, DATA)
        case "hang":
            time.sleep(1)
        case "cut":
            request.reply(200, DATA[:100], length=len(DATA))
        case "html":
            request.reply(200, b"<html>Moved</html>", "text/html")
        case "wrong":
            request.reply(200, DATA.upper())
        case "huge":
            request.reply(200, DATA * 3)
        case status:
            request.reply(int(status), b"")


def get(folder, address, *paths, checksum=CHECKSUM):
    source = RemoteFile(
        "a/data.csv", checksum, [f"{address}/{path}" for path in paths], bytes=len(DATA)
    )
    fetch(source, folder / "data.csv", timeout=0.4, pause=0)
    return (folder / "data.csv").read_bytes()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_leads_to_the_next_address(tmp_path, fault):
    with loopback(publisher) as (address, asked):
        assert get(tmp_path, address, fault, "good") == DATA
    assert asked == [f"/{fault}", "/good"]
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@pytest.mark.parametrize(("fault", "cause"), FAULTS.items())
def test_the_last_fault_is_one_clear_error_and_leaves_no_file(tmp_path, fault, cause):
    with (
        loopback(publisher) as (address, asked),
        pytest.raises(Unavailable, match=rf"(?s)a/data.csv.*{cause}.*ROADTEST_MIRROR.*demo"),
    ):
        get(tmp_path, address, fault)
    assert len(asked) == (ROUNDS if fault in ("503", "hang", "cut") else 1)
    assert not list(tmp_path.iterdir())


def test_the_cache_and_the_mirror_come_first_but_are_checked(tmp_path, monkeypatch):
    (mirror := tmp_path / "mirror" / "a").mkdir(parents=True)
    monkeypatch.setenv("ROADTEST_MIRROR", str(mirror.parent))
    with loopback(publisher) as (address, asked):
        (mirror / "data.csv").write_bytes(DATA)
        (tmp_path / "data.csv").write_bytes(b"corrupt")
        assert get(tmp_path, address, "good") == DATA
        (mirror / "data.csv").write_bytes(b"corrupt")
        assert get(tmp_path, address, "good") == DATA
        assert not asked
        monkeypatch.setenv("ROADTEST_OFFLINE", "1")
        with pytest.raises(Unavailable, match=r"(?s)wrong checksum.*ROADTEST_OFFLINE"):
            get(tmp_path / "elsewhere", address, "good")
        assert not asked


def test_git_blob_ids_are_checksums_too(tmp_path):
    (tmp_path / "hello").write_bytes(b"hello\n")
    assert RemoteFile("", "git-blob-sha1:ce013625030ba8dba906f756967f9e9ca394464a", []).matches(
        tmp_path / "hello"
    )


@needs_mirror
def test_the_registry_agrees_with_the_mirror():
    present = [source for source in registry().values() if (MIRROR / source.name).is_file()]
    assert present and all(
        source.matches(MIRROR / source.name) and source.terms for source in present
    )


@pytest.fixture
def fred(monkeypatch):
    """Answers as FRED does. BUSY is refused once, and SWAMPED always."""
    times = []

    def answer(request):
        query = {name: values[0] for name, values in parse_qs(urlparse(request.path).query).items()}
        times.append(time.monotonic())
        if (name := query["series_id"]) == "HANG":
            time.sleep(1)
        elif name == "SWAMPED" or (name == "BUSY" and len(times) == 1):
            request.reply(
                429, b'<error code="429" message="Too Many Requests. Exceeded Rate Limit"/>'
            )
        elif name == "NOSUCH":
            request.reply(
                400,
                f'<error code="400" message="The series does not exist. {query["api_key"]}"/>'.encode(),
            )
        else:
            assert query["realtime_start"] == query["realtime_end"] == "2024-05-01"
            values = {"2023-07-01": "1.5", "2023-10-01": ".", "2024-01-01": "2"}
            rows = "".join(
                f'<observation date="{date}" value="{value}"/>' for date, value in values.items()
            )
            request.reply(200, f"<observations>{rows}</observations>".encode())

    with loopback(answer) as (address, _):
        monkeypatch.setattr(fredapi.Fred, "root_url", address)
        monkeypatch.setattr(fred_api, "PAUSE", 0.01)
        monkeypatch.setenv("FRED_API_KEY", KEY)
        yield times


def test_fred_is_retried_and_throttled_and_a_dot_is_missing(fred):
    panel = rt.read_fred_api({"BUSY": 5, "GDP": 2}, "2024-05-01")
    np.testing.assert_array_equal(panel.levels["GDP"], [1.5, np.nan, 2])
    assert len(fred) == 3 and np.diff(fred).min() >= fred_api.PAUSE


@pytest.mark.parametrize(
    ("name", "cause", "tries"),
    [("NOSUCH", "does not exist", 1), ("SWAMPED", "429", ROUNDS), ("HANG", "timed out", ROUNDS)],
)
def test_fred_failures_name_the_series_and_never_the_key(fred, capsys, name, cause, tries):
    with pytest.raises(ValueError, match=f"{name}.*{cause}") as caught:
        rt.read_fred_api({name: 1}, "2024-05-01", timeout=0.3)
    assert len(fred) == tries
    assert KEY not in "".join([*traceback.format_exception(caught.value), *capsys.readouterr()])


def test_fred_needs_a_key(fred, monkeypatch):
    monkeypatch.delenv("FRED_API_KEY")
    with pytest.raises(ValueError, match="FRED_API_KEY"):
        rt.read_fred_api({"GDP": 1}, "2024-05-01")
    assert not fred


def test_a_config_entry_reads_fred_without_holding_the_key(fred):
    entry = Entry(reader="fred_api", series={"GDP": 5}, as_of="2024-05-01")
    assert entry.read({}).codes.to_dict() == {"GDP": 5}
    assert KEY not in entry.model_dump_json()
