import sys

from roadtest.pipeline.worker import main

if __name__ == "__main__":
    main(*sys.argv[1:])
