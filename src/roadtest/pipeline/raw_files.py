"""Which of the files that a run needs have still to be downloaded."""

import json
from pathlib import Path

from roadtest._utils.files import BUNDLE, write_text
from roadtest.pipeline.plan import RAW, STATE, signature

CHECKED = STATE / "checked-downloads.json"


def missing_downloads(paths: list[str]) -> list[str]:
    """Return those of the `paths` that are absent, once any with a wrong checksum is set aside."""
    checked = json.loads(CHECKED.read_bytes()) if CHECKED.is_file() else {}
    registry_signature = signature(BUNDLE / "data" / "sources.yaml")
    signatures = {path: signature(path) + registry_signature for path in paths}
    unchecked = [
        path for path in paths if Path(path).is_file() and checked.get(path) != signatures[path]
    ]
    for path in unchecked:
        from roadtest.datasets.download import registry

        if registry()[path.removeprefix(f"{RAW}/")].matches(Path(path)):
            checked[path] = signatures[path]
        else:
            print(f"{path} has the wrong checksum. It is now .corrupt, and will be fetched again.")
            Path(path).replace(f"{path}.corrupt")
    if unchecked:
        write_text(CHECKED, json.dumps(checked))
    return [path for path in paths if not Path(path).is_file()]
