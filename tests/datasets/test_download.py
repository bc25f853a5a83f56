import hashlib
import io
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import MIRROR, loopback, needs_mirror

from roadtest.datasets import download, transfer
from roadtest.datasets.download import RemoteFile, Unavailable, fetch, fetch_all, registry
from roadtest.datasets.remote import Archive
from roadtest.datasets.text import DEFAULT_REVISION, read_sts

DATA = b"date,value\n" * 500
LARGE = np.random.default_rng(0).bytes(3_000_000)
FAULTS = {
    "404": "HTTP 404",
    "429": "HTTP 429",
    "503": "HTTP 503",
    "hang": "no answer",
    "stall": "no answer",
    "cut": "was cut",
    "html": "HTML page",
    "wrong": "wrong checksum",
    "huge": "larger",
    "banned": "wait 3600 s",
}


@pytest.fixture(autouse=True)
def online(monkeypatch):
    monkeypatch.delenv("ROADTEST_OFFLINE", raising=False)
    monkeypatch.delenv("ROADTEST_MIRROR", raising=False)


def send(request, status, headers, body=b""):
    request.send_response(status)
    for name, value in ({"Content-Length": len(body)} | headers).items():
        request.send_header(name, str(value))
    request.end_headers()
    request.wfile.write(body)


def publisher(request):
    match request.path[1:]:
        case "good":
            request.reply(200, DATA)
        case "hang":
            time.sleep(1)
        case "stall":
            request.reply(200, DATA[:100], length=len(DATA))
            time.sleep(1)
        case "cut":
            request.reply(200, b"", length=len(DATA))
        case "html":
            request.reply(200, b"<html>Moved</html>", "text/html")
        case "wrong":
            request.reply(200, DATA.upper())
        case "huge":
            request.reply(200, DATA * 3)
        case "banned":
            send(request, 429, {"Retry-After": 3600})
        case status:
            request.reply(int(status), b"")


def remote(content, urls, name="a/data.csv", **fields):
    checksum = f"sha256:{hashlib.sha256(content).hexdigest()}"
    return RemoteFile(name, checksum, urls, bytes=len(content), **fields)


def get(folder, address, *paths, content=DATA, timeout=0.5):
    source = remote(content, [f"{address}/{path}" for path in paths])
    fetch(source, folder / "data.csv", timeout=timeout, pause=0)
    return (folder / "data.csv").read_bytes()


def get_all(monkeypatch, folder, sources):
    by_name = {source.name: source for source in sources}
    monkeypatch.setattr(download, "registry", lambda: by_name)
    fetch_all(by_name, folder, timeout=0.5, pause=0)


def tries(fault):
    return transfer.ATTEMPTS if fault in ("429", "503", "cut") else 1


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_leads_to_another_address(tmp_path, fault):
    with loopback(publisher) as (faulty, asked), loopback(publisher) as (sound, _):
        fetch(
            remote(DATA, [f"{faulty}/{fault}", f"{sound}/good"]),
            tmp_path / "data.csv",
            timeout=0.5,
            pause=0,
        )
    assert len(asked) == tries(fault)
    assert (tmp_path / "data.csv").read_bytes() == DATA
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@pytest.mark.parametrize(("fault", "cause"), FAULTS.items())
def test_the_last_fault_is_one_clear_error_and_leaves_no_file(tmp_path, fault, cause):
    with (
        loopback(publisher) as (address, _),
        pytest.raises(Unavailable, match=rf"(?s)a/data.csv.*{cause}.*ROADTEST_MIRROR.*demo"),
    ):
        get(tmp_path, address, fault)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_host_is_not_asked_again_before_retry_after(tmp_path, status):
    times = []

    def answer(request):
        times.append(time.monotonic())
        if len(times) == 1:
            send(request, status, {"Retry-After": 1})
        else:
            request.reply(200, DATA)

    with loopback(answer) as (address, _):
        assert get(tmp_path, address, "file") == DATA
    assert len(times) == 2 and times[1] - times[0] >= 1


@pytest.mark.parametrize("fault", ["hang", "stall", "banned", "429"])
def test_a_host_that_fails_slowly_does_so_once_a_run(tmp_path, monkeypatch, fault):
    with loopback(publisher) as (faulty, asked), loopback(publisher) as (sound, _):
        urls = [f"{faulty}/{fault}", f"{sound}/good"]
        get_all(monkeypatch, tmp_path, [remote(DATA, urls, f"a/{n}.csv") for n in range(5)])
    assert len(asked) == tries(fault)
    assert [path.read_bytes() for path in (tmp_path / "a").iterdir()] == [DATA] * 5


def test_one_error_lists_every_failure_and_the_other_files_stay(tmp_path, monkeypatch):
    with (
        loopback(publisher) as (address, _),
        pytest.raises(Unavailable, match=r"(?s)get 404.*HTTP 404.*get html.*HTML page"),
    ):
        sources = [remote(DATA, [f"{address}/{name}"], name) for name in ["404", "good", "html"]]
        get_all(monkeypatch, tmp_path, sources)
    assert [path.name for path in tmp_path.iterdir()] == ["good"]


class Ranges:
    """Serves LARGE from the byte asked for, but only `share` bytes a request."""

    def __init__(self, share, then_stalls=False):
        self.share = share
        self.then_stalls = then_stalls
        self.offsets = []

    def __call__(self, request):
        offset = int(request.headers.get("Range", "bytes=0-")[6:-1])
        self.offsets.append(offset)
        if offset >= len(LARGE):
            request.reply(416, b"")
            return
        body = LARGE[offset : offset + self.share]
        request.reply(206 if offset else 200, body, length=len(LARGE) - offset)
        if self.then_stalls:
            time.sleep(1)


@pytest.mark.parametrize(("share", "stalls"), [(1 << 19, False), (1 << 20, True)])
def test_a_large_file_is_resumed_as_often_as_it_advances(tmp_path, share, stalls):
    server = Ranges(share, then_stalls=stalls)
    with loopback(server) as (address, _):
        assert get(tmp_path, address, "file", content=LARGE) == LARGE
    assert server.offsets == list(range(0, len(LARGE), share))


def interrupted_run(folder):
    with loopback(Ranges(1 << 19, then_stalls=True)) as (address, _), pytest.raises(Unavailable):
        get(folder, address, "file", content=LARGE)
    assert not (folder / "data.csv").exists()
    (partial,) = (folder / ".partial").iterdir()
    return partial


@pytest.mark.parametrize(
    ("left", "offsets"),
    [
        (None, [1 << 19]),
        (LARGE, [len(LARGE)]),
        (b"damaged", [7, 0]),
        (LARGE[::-1], [len(LARGE), 0]),
    ],
    ids=["as it was", "whole", "damaged", "whole and damaged"],
)
def test_the_next_run_resumes_what_is_sound(tmp_path, left, offsets):
    partial = interrupted_run(tmp_path)
    if left is not None:
        partial.write_bytes(left)
    server = Ranges(len(LARGE))
    with loopback(server) as (address, _):
        assert get(tmp_path, address, "file", content=LARGE) == LARGE
    assert server.offsets == offsets
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


def test_a_host_that_cannot_resume_starts_again(tmp_path):
    interrupted_run(tmp_path)
    with loopback(lambda request: request.reply(200, LARGE)) as (address, asked):
        assert get(tmp_path, address, "file", content=LARGE) == LARGE
    assert len(asked) == 1


def test_a_host_that_drips_is_given_up(tmp_path):
    def drip(request):
        request.reply(200, b"", length=len(LARGE))
        for start in range(0, 1 << 14, 512):
            request.wfile.write(LARGE[start : start + 512])
            time.sleep(0.08)

    with loopback(drip) as (address, _), pytest.raises(Unavailable, match="too slow"):
        get(tmp_path, address, "file", content=LARGE, timeout=0.45)


def test_two_runs_can_share_a_folder(tmp_path):
    with loopback(Ranges(1 << 19)) as (address, _), ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(get, tmp_path, address, "f", content=LARGE, timeout=5) for _ in "ab"]
        assert all(run.result() == LARGE for run in runs)


VINTAGES = {f"qd/{year}.csv": b"sasdate,GDP\n3/1/%d,1\n" % year for year in (2018, 2019, 2020)}


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"Some folder/unforeseen name {number}.CSV", content)
    return buffer.getvalue()


def vintages(address):
    archive = Archive("qd/all.zip", [f"{address}/all.zip"])
    return [
        remote(content, [f"{address}/gone"], name, archive=archive)
        for name, content in VINTAGES.items()
    ]


def archive_publisher(body):
    return lambda request: request.reply(200 if request.path == "/all.zip" else 404, body)


def test_vintages_are_found_in_one_archive_by_checksum(tmp_path, monkeypatch):
    body = zipped([b"read me", *reversed(VINTAGES.values())])
    with loopback(archive_publisher(body)) as (address, asked):
        get_all(monkeypatch, tmp_path, vintages(address)[:2])
        get_all(monkeypatch, tmp_path, vintages(address))
    assert asked.count("/all.zip") == 1
    assert {name: (tmp_path / name).read_bytes() for name in VINTAGES} == VINTAGES


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"Moved", "not a zip archive"),
        (zipped([b"sasdate,GDP\n3/1/2018,2\n"]), "no member has the right checksum"),
    ],
    ids=["no archive", "revised member"],
)
def test_a_bad_archive_is_fetched_once_and_gives_nothing(tmp_path, monkeypatch, body, cause):
    with (
        loopback(archive_publisher(body)) as (address, asked),
        pytest.raises(Unavailable, match=rf"(?s)2020.csv.*HTTP 404.*{cause}"),
    ):
        get_all(monkeypatch, tmp_path, vintages(address))
    assert asked.count("/all.zip") == 1
    assert not list(tmp_path.rglob("*.csv*"))


def test_every_vintage_has_two_sources():
    sources = [source for name, source in registry().items() if name.startswith("fred-qd/20")]
    assert len(sources) == 35
    for source in sources:
        urls = source.urls + (source.archive.urls if source.archive else [])
        assert len({url.split("/")[2] for url in urls}) == 2, source.name


def test_the_embedding_is_in_the_registry_at_its_revision():
    for name in read_sts.registry_files.values():
        assert all(DEFAULT_REVISION in url for url in registry()[name].urls)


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
