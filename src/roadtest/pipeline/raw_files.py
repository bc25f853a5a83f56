"""Notice downloads that have gone bad. Snakemake trusts a file's date; a checksum does not."""

import json
from pathlib import Path

from roadtest._utils.files import BUNDLE, write_text
from roadtest.pipeline.plan import RAW, STATE, signature

CHECKED = STATE / "checked-downloads.json"


def set_aside_corrupt(paths: list[str]) -> None:
    """Rename each download among `paths` that has the wrong checksum, so that it is fetched."""
    checked = json.loads(CHECKED.read_bytes()) if CHECKED.is_file() else {}
    of_registry = signature(BUNDLE / "data" / "sources.yaml")
    signatures = {path: signature(path) + of_registry for path in paths if Path(path).is_file()}
    unchecked = [path for path in signatures if checked.get(path) != signatures[path]]
    if not unchecked:
        return
    from roadtest.datasets.download import registry

    for path in unchecked:
        if registry()[path.removeprefix(f"{RAW}/")].matches(Path(path)):
            checked[path] = signatures[path]
        else:
            print(f"{path} has the wrong checksum. It is now .corrupt, and will be fetched again.")
            Path(path).replace(f"{path}.corrupt")
    write_text(CHECKED, json.dumps(checked))
