"""Downloads over HTTP that wait when told to, resume when cut, and give up on a hanging host."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from rich.progress import Progress
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import ReadTimeoutError

from roadtest._utils.files import slug
from roadtest.datasets.remote import Archive, RemoteFile, Unavailable

ATTEMPTS = 3
WORTH_RETRYING = {408, 429, 500, 502, 503, 504}
LONGEST_WAIT = 300  # Seconds. We do not wait for a host that asks for longer.
LARGEST_UNSIZED = 200_000_000  # Bytes, for a file whose size the registry does not give.
SLOWEST_RATE = 20_000  # Bytes a second. A host that drips is as bad as one that hangs.
STEADY_BYTES = 1_000_000  # A host that stalls after sending this much more gets another turn.


class _HostFailed(Unavailable):
    """The host's other files would fail in the same way, and as slowly."""


class _Stalled(_HostFailed):
    """The host fell silent."""


class _Interrupted(Unavailable):
    """Another attempt at the same address may well succeed."""


class _BoundedRetry(Retry):
    def sleep_for_retry(self, response: BaseHTTPResponse) -> bool:
        wait = self.get_retry_after(response)
        if wait is not None and wait > LONGEST_WAIT:
            raise _HostFailed(f"HTTP {response.status}, and it asks us to wait {wait:.0f} s")
        return super().sleep_for_retry(response)


class Client:
    """The downloads of one run.

    Parameters
    ----------
    folder : Path
        Unfinished downloads are kept in its subfolder ``.partial``.
    timeout : float
        The seconds that a host gets to answer.
    pause : float
        The scale, in seconds, of the growing waits before an address is tried again.
    """

    def __init__(self, folder: Path, timeout: float, pause: float) -> None:
        self._folder = folder
        self._timeout = timeout
        self._pause = pause
        self._failed_hosts: dict[str, str] = {}
        # Retry sees to busy hosts. Broken connections come to `_complete`, which can resume them.
        retry = _BoundedRetry(
            total=ATTEMPTS - 1,
            connect=0,
            read=False,
            other=0,
            status_forcelist=WORTH_RETRYING,
            backoff_factor=pause,
            raise_on_status=False,
        )
        # The User-Agent stays that of requests: the St. Louis Fed is said to stall on unknown ones.
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def close(self) -> None:
        """Close the connections."""
        self._session.close()

    def download(self, source: RemoteFile | Archive, url: str, destination: Path) -> None:
        """Put `source` at `destination` from `url`, or raise Unavailable with the cause."""
        host = urlsplit(url).netloc
        if host in self._failed_hosts:
            raise Unavailable(f"not tried, as the host failed before ({self._failed_hosts[host]})")
        with self._partial_file(source.name) as partial:
            try:
                self._complete(source, url, partial)
            except _HostFailed as failure:
                self._failed_hosts[host] = str(failure)
                raise
            destination.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(destination)

    @contextmanager
    def _partial_file(self, name: str) -> Iterator[Path]:
        """The file that holds what has arrived so far. It outlives a failure, unless empty."""
        self._folder.mkdir(parents=True, exist_ok=True)
        partial = self._folder / ".partial" / slug(name)
        lock = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)  # Two runs must not append to one file.
            partial.parent.mkdir(exist_ok=True)
            partial.touch()
            try:
                yield partial
            finally:
                if partial.is_file() and partial.stat().st_size == 0:
                    partial.unlink()
                with suppress(OSError):  # It holds other files.
                    partial.parent.rmdir()
        finally:
            os.close(lock)

    def _complete(self, source: RemoteFile | Archive, url: str, partial: Path) -> None:
        """Keep asking while each attempt gets further than the last, and a few times more."""
        furthest = partial.stat().st_size
        setbacks = 0
        while True:
            try:
                self._attempt(source, url, partial)
                return
            except _Stalled:
                if partial.stat().st_size < furthest + STEADY_BYTES:
                    raise
            except _Interrupted:
                if partial.stat().st_size <= furthest:
                    setbacks += 1
                    if setbacks == ATTEMPTS:
                        raise
                    time.sleep(self._pause * setbacks)
            furthest = max(furthest, partial.stat().st_size)

    def _attempt(self, source: RemoteFile | Archive, url: str, partial: Path) -> None:
        offset = partial.stat().st_size
        headers = {}
        if offset:
            # A range counts the bytes as they are sent, so they must be sent as they are.
            headers = {"Range": f"bytes={offset}-", "Accept-Encoding": "identity"}
        try:
            response = self._session.get(url, headers=headers, stream=True, timeout=self._timeout)
            with response:
                # A range is refused if it starts past the end: we may have all of the file.
                if response.status_code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                    _require_data(response)
                    self._receive(source, response, partial)
        except requests.RequestException as error:
            if _is_timeout(error):
                raise _Stalled(f"no answer in {self._timeout:g} s") from None
            cause = type(error).__name__
            raise _Interrupted(f"the connection failed or was cut ({cause})") from None

        if not source.matches(partial):
            partial.write_bytes(b"")
            cause = "not a zip archive" if isinstance(source, Archive) else "wrong checksum"
            if offset:  # The fault may lie in the part that we had.
                raise _Interrupted(cause)
            raise Unavailable(cause)

    def _receive(
        self, source: RemoteFile | Archive, response: requests.Response, partial: Path
    ) -> None:
        # A host that cannot resume sends the whole file again.
        mode = "ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb"
        deadline = time.monotonic() + 3 * self._timeout
        with partial.open(mode) as file, Progress(transient=True) as progress:
            task = progress.add_task(source.name, total=source.bytes, completed=file.tell())
            for chunk in response.iter_content(chunk_size=1 << 14):
                progress.advance(task, file.write(chunk))
                if file.tell() > (source.bytes or LARGEST_UNSIZED):
                    file.truncate(0)
                    raise Unavailable("larger than the file should be")
                deadline += len(chunk) / SLOWEST_RATE
                if time.monotonic() > deadline:
                    raise _HostFailed("too slow")


def _require_data(response: requests.Response) -> None:
    status = response.status_code
    if status not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        is_busy = status in WORTH_RETRYING and "Retry-After" in response.headers
        if is_busy or status == HTTPStatus.TOO_MANY_REQUESTS:
            raise _HostFailed(f"HTTP {status}")
        raise Unavailable(f"HTTP {status}")
    if "text/html" in response.headers.get("Content-Type", ""):
        raise Unavailable("an HTML page, not the data")


def _is_timeout(error: requests.RequestException) -> bool:
    # requests reports a timeout in the middle of a body as a ConnectionError around urllib3's.
    in_body = any(isinstance(argument, ReadTimeoutError) for argument in error.args)
    return in_body or isinstance(error, requests.Timeout)
