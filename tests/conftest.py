import os

from roadtest.pipeline.worker import ONE_THREAD

# The tests run two at a time, and must not fight over cores.
os.environ.update(ONE_THREAD)
os.environ["no_proxy"] = "127.0.0.1"
os.environ["MPLBACKEND"] = "Agg"
