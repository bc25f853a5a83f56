"""Raw files: from the cache, a mirror or the network, and never without the right checksum."""

import hashlib
import os
import shutil
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from roadtest._utils.files import BUNDLE, replace_on_success

ROUNDS = 3
WORTH_RETRYING = {408, 429, 500, 502, 503, 504}
LARGEST_UNSIZED = 200_000_000


@dataclass(frozen=True)
class RemoteFile:
    name: str
    checksum: str
    urls: list[str]
    terms: str = ""
    bytes: int | None = None

    def matches(self, path: Path) -> bool:
        algorithm, _, expected = self.checksum.partition(":")
        digest = hashlib.sha256()
        if algorithm == "git-blob-sha1":
            digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size)
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: digest).hexdigest() == expected


class Unavailable(ValueError):
    def __init__(self, cause: str, *, may_pass: bool = False) -> None:
        super().__init__(cause)
        self.may_pass = may_pass


@cache
def registry() -> dict[str, RemoteFile]:
    groups = yaml.safe_load((BUNDLE / "data" / "sources.yaml").read_text(encoding="utf-8"))
    return {
        name: RemoteFile(name, terms=group["terms"], **entry)
        for group in groups
        for name, entry in group["files"].items()
    }


def offline() -> bool:
    return os.environ.get("ROADTEST_OFFLINE", "").lower() not in ("", "0", "false")


def fetch(source: RemoteFile, destination: Path, *, timeout: float = 20, pause: float = 2) -> None:
    """Every address gets its turn before any is tried again, so that one that hangs costs one timeout."""
    if destination.is_file() and source.matches(destination):
        return
    causes: dict[str, str] = {}
    with replace_on_success(destination) as scratch:
        if mirror := os.environ.get("ROADTEST_MIRROR"):
            if (copy := Path(mirror) / source.name).is_file() and source.matches(copy):
                shutil.copyfile(copy, scratch)
                return
            causes[str(copy)] = "wrong checksum" if copy.is_file() else "no such file"
        if offline():
            causes["the network"] = "not tried, since ROADTEST_OFFLINE is set"
        waiting = [] if offline() else source.urls
        for attempt in range(ROUNDS):
            time.sleep(pause * attempt if waiting else 0)
            addresses, waiting = waiting, []
            for url in addresses:
                try:
                    _download(source, url, scratch, timeout)
                    return
                except Unavailable as failure:
                    causes[url] = str(failure)
                    waiting += [url] * failure.may_pass
        raise Unavailable(
            f"Cannot get {source.name}.\n"
            + "".join(f"  {place}: {cause}\n" for place, cause in causes.items())
            + f"Set ROADTEST_MIRROR to a folder that holds {source.name}, or run `demo`, which needs no download."
        )


def _download(source: RemoteFile, url: str, scratch: Path, timeout: float) -> None:
    import requests
    from rich.progress import Progress

    limit = source.bytes or LARGEST_UNSIZED
    deadline = time.monotonic() + timeout * (3 + limit / 1e6)  # For a server that drips.
    try:
        with requests.get(
            url, stream=True, timeout=timeout, headers={"User-Agent": "roadtest"}
        ) as response:
            if (status := response.status_code) != 200:
                raise Unavailable(f"HTTP {status}", may_pass=status in WORTH_RETRYING)
            if "text/html" in response.headers.get("Content-Type", ""):
                raise Unavailable("an HTML page, not the data")
            with scratch.open("wb") as file, Progress() as progress:
                task = progress.add_task(source.name, total=source.bytes)
                for chunk in response.iter_content(1 << 14):
                    progress.advance(task, file.write(chunk))
                    if file.tell() > limit:
                        raise Unavailable("larger than the file should be")
                    if time.monotonic() > deadline:
                        raise Unavailable("too slow", may_pass=True)
    except requests.Timeout:
        raise Unavailable(f"no answer in {timeout:g} s", may_pass=True) from None
    except requests.RequestException as error:
        raise Unavailable(
            f"the connection failed or was cut ({type(error).__name__})", may_pass=True
        ) from None
    if not source.matches(scratch):
        raise Unavailable("wrong checksum")
