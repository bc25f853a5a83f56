import sys

from roadtest.pipeline.worker import main

main(*sys.argv[1:])
