import time
import traceback
import urllib.request
from urllib.parse import parse_qs, urlparse

import fredapi
import numpy as np
import pytest
from support import loopback

import roadtest as rt
from roadtest.datasets import fred_api
from roadtest.datasets.transfer import ATTEMPTS
from roadtest.studies.sources import Source as Entry

KEY = "0123456789abcdef0123456789abcdef"


@pytest.fixture
def fred(monkeypatch):
    """Answers as FRED does. BUSY is refused once, and SWAMPED always."""
    times = []

    def answer(request):
        query = {name: values[0] for name, values in parse_qs(urlparse(request.path).query).items()}
        times.append(time.monotonic())
        name = query["series_id"]
        if name == "HANG":
            time.sleep(1)
        elif name == "BANNED" or (name == "LIMITED" and len(times) == 1):
            request.send_response(429)
            request.send_header("Retry-After", "3600" if name == "BANNED" else "1")
            request.end_headers()
        elif name == "SWAMPED" or (name == "BUSY" and len(times) == 1):
            request.reply(
                429, b'<error code="429" message="Too Many Requests. Exceeded Rate Limit"/>'
            )
        elif name == "NOSUCH":
            request.reply(
                400,
                f'<error code="400" message="The series does not exist. {KEY}"/>'.encode(),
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
        monkeypatch.delenv("ROADTEST_OFFLINE", raising=False)
        monkeypatch.setattr(urllib.request, "_opener", None)  # fredapi replaces it.
        yield times


def test_fred_is_retried_and_throttled_and_a_dot_is_missing(fred):
    panel = rt.read_fred_api({"BUSY": 5, "GDP": 2}, "2024-05-01")
    np.testing.assert_array_equal(panel.levels["GDP"], [1.5, np.nan, 2])
    assert len(fred) == 3 and np.diff(fred).min() >= fred_api.PAUSE


@pytest.mark.parametrize(
    ("name", "cause", "tries"),
    [
        ("NOSUCH", "does not exist", 1),
        ("SWAMPED", "429", ATTEMPTS),
        ("HANG", "timed out", 1),
        ("BANNED", "wait 3600 s", 1),
    ],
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


def test_fred_is_not_asked_again_before_retry_after(fred):
    assert rt.read_fred_api({"LIMITED": 1}, "2024-05-01").levels.shape == (3, 1)
    assert fred[1] - fred[0] >= 1


def test_fred_with_only_http_proxy_set(fred, monkeypatch):
    """FRED's address is https, so the proxy must be left out of it."""
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with loopback(lambda request: request.reply(502, b"")) as (proxy, asked_of_proxy):
        monkeypatch.setenv("HTTP_PROXY", proxy)
        monkeypatch.setattr(
            fredapi.Fred, "root_url", fredapi.Fred.root_url.replace("http", "https")
        )
        # Our server speaks no TLS, so a failed or unanswered handshake shows that it was reached.
        with pytest.raises(ValueError, match=r"FRED did not give GDP.*(SSL|handshake)"):
            rt.read_fred_api({"GDP": 1}, "2024-05-01", timeout=0.3)
    assert not asked_of_proxy
