"""Helpers that several test files share."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ORACLE = Path(__file__).parent / "oracle"
ROOT = Path(__file__).parents[1]
MIRROR = Path(os.environ.get("ROADTEST_MIRROR", "no mirror")).resolve()
needs_mirror = pytest.mark.skipif(not MIRROR.is_dir(), reason="ROADTEST_MIRROR is not set")


def oracle(name):
    """Run a test on each outside case, as `case`, with its input table as `data`."""
    cases = json.loads((ORACLE / f"{name}.json").read_text())
    inputs = [
        case["input"] and pd.read_csv(ORACLE / case["input"])[: case["options"].get("rows")]
        for case in cases
    ]
    return pytest.mark.parametrize(
        ("case", "data"), list(zip(cases, inputs, strict=True)), ids=map(str, range(len(cases)))
    )


def covered(bounds, y):
    return np.mean((bounds[:, 0] <= y) & (y <= bounds[:, 1]))


def forecasts_frame(n=60, seed=0):
    """A wide table in which `good` is clearly better than `poor`."""
    rng = np.random.default_rng(seed)
    signal = 1500 + 40 * rng.normal(size=n)
    columns = {
        "actual": signal + 10 * rng.normal(size=n),
        "poor": signal + 40 * rng.normal(size=n),
        "good": signal,
    }
    return pd.DataFrame(
        {"date": pd.date_range("2015-01-01", periods=n, freq="MS")} | columns
    ).round(dict.fromkeys(columns, 2))


@contextmanager
def loopback(answer):
    """Serve `answer(request)` on this machine. Yields the address, and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            answer(self)

        def reply(self, status, body, kind="text/plain", length=None):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(length or len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
