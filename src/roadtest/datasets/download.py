"""Raw files: from the cache, a mirror or the network, and never without the right checksum."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from roadtest._utils.files import replace_on_success
from roadtest.datasets.remote import Archive, RemoteFile, Unavailable, registry

if TYPE_CHECKING:
    from roadtest.datasets.transfer import Client

__all__ = ["RemoteFile", "Unavailable", "fetch", "fetch_all", "offline", "registry"]

TIMEOUT = 20.0
PAUSE = 2.0


def fetch_all(
    names: Iterable[str], folder: Path, *, timeout: float = TIMEOUT, pause: float = PAUSE
) -> None:
    """Put files of the registry in a folder, unless they are there with the right checksum.

    The files share what is learnt on the way: a host that hangs is asked once, and an archive is
    fetched once. A download that is cut short stays in ``folder/.partial``, and is resumed.

    Parameters
    ----------
    names : iterable of str
        Names in the registry. Each file goes to ``folder / name``.
    folder : Path
        The folder of raw files.
    timeout : float, default 20
        The seconds that a host gets to answer.
    pause : float, default 2
        The scale, in seconds, of the growing waits before an address is tried again.

    Raises
    ------
    Unavailable
        After every file has been tried, with the causes for each that could not be had. The
        others stay in the folder.
    """
    wanted = {folder / name: registry()[name] for name in names}
    _Fetcher(folder, timeout=timeout, pause=pause).fetch(wanted)


def fetch(
    source: RemoteFile, destination: Path, *, timeout: float = TIMEOUT, pause: float = PAUSE
) -> None:
    """Put the one file `source` at `destination`. `timeout` and `pause` are as for `fetch_all`."""
    _Fetcher(destination.parent, timeout=timeout, pause=pause).fetch({destination: source})


def offline() -> bool:
    """Say whether the user has forbidden the network, by setting ROADTEST_OFFLINE."""
    return os.environ.get("ROADTEST_OFFLINE", "").lower() not in ("", "0", "false")


class _Fetcher:
    def __init__(self, folder: Path, timeout: float, pause: float) -> None:
        self._folder = folder
        self._timeout = timeout
        self._pause = pause
        self._client: Client | None = None
        self._failed_archives: dict[str, str] = {}

    def fetch(self, wanted: dict[Path, RemoteFile]) -> None:
        failures = []
        try:
            for destination, source in wanted.items():
                try:
                    self._fetch_file(source, destination)
                except Unavailable as causes:
                    failures.append(f"Cannot get {source.name}.\n{causes}\n")
        finally:
            if self._client is not None:
                self._client.close()
        if failures:
            raise Unavailable(
                "".join(failures) + "Try again later, set ROADTEST_MIRROR to a folder that holds "
                "each file under that name, or run `demo`, which needs no download."
            )

    def _fetch_file(self, source: RemoteFile, destination: Path) -> None:
        try:
            self._fetch_whole(source, destination)
        except Unavailable as causes:
            if source.archive is None:
                raise
            try:
                self._extract(source, self._fetch_archive(source.archive), destination)
            except Unavailable as archive_causes:
                raise Unavailable(f"{causes}\n{archive_causes}") from None

    def _fetch_whole(self, source: RemoteFile | Archive, destination: Path) -> None:
        """Raises Unavailable with a line for each place that was tried."""
        if destination.is_file() and source.matches(destination):
            return
        causes = []
        mirror = os.environ.get("ROADTEST_MIRROR")
        if mirror:
            copy = Path(mirror) / source.name
            if copy.is_file() and source.matches(copy):
                with replace_on_success(destination) as scratch:
                    shutil.copyfile(copy, scratch)
                return
            cause = "wrong checksum" if copy.is_file() else "no such file"
            causes.append(f"  {copy}: {cause}")
        if offline():
            causes.append("  the network: not tried, since ROADTEST_OFFLINE is set")
        else:
            for url in source.urls:
                try:
                    self._connect().download(source, url, destination)
                    return
                except Unavailable as failure:
                    causes.append(f"  {url}: {failure}")
        raise Unavailable("\n".join(causes))

    def _connect(self) -> Client:
        # Most runs download nothing, and need not import requests.
        from roadtest.datasets.transfer import Client

        if self._client is None:
            self._client = Client(self._folder, timeout=self._timeout, pause=self._pause)
        return self._client

    def _fetch_archive(self, archive: Archive) -> Path:
        if archive.name in self._failed_archives:
            raise Unavailable(self._failed_archives[archive.name])
        path = self._folder / archive.name
        try:
            self._fetch_whole(archive, path)
        except Unavailable as causes:
            self._failed_archives[archive.name] = str(causes)
            raise
        return path

    @staticmethod
    def _extract(source: RemoteFile, archive_path: Path, destination: Path) -> None:
        """Find `source` among the members by its checksum. Their names are never used as paths."""
        try:
            with (
                zipfile.ZipFile(archive_path) as archive,
                replace_on_success(destination) as scratch,
            ):
                for member in archive.infolist():
                    if source.bytes in (None, member.file_size):
                        scratch.write_bytes(archive.read(member))
                        if source.matches(scratch):
                            return
                raise Unavailable(f"  {archive_path}: no member has the right checksum")
        except (zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
            raise Unavailable(
                f"  {archive_path}: cannot be unpacked ({error}); delete it to fetch it again"
            ) from None
