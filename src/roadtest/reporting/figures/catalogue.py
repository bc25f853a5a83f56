"""Write a study's figures to a folder. Each kind of forecast lists its own."""

import json
from collections.abc import Iterable
from pathlib import Path

import matplotlib

from roadtest._utils.files import publish_folder
from roadtest.reporting.figures.style import STYLE, Plot


def write_figures(plots: Iterable[Plot], folder: Path) -> None:
    """Write `plots` to `folder` as PNG and PDF, with a list of its contents.

    If `plots` is a generator, each one is drawn here, in the style that all figures share.
    """
    contents = []
    with publish_folder(folder) as scratch, matplotlib.rc_context(STYLE):
        for plot in plots:
            _fix_layout(plot)
            plot.figure.savefig(scratch / f"{plot.name}.png", dpi=STYLE["figure.dpi"])
            plot.figure.savefig(scratch / f"{plot.name}.pdf", metadata={"CreationDate": None})
            contents.append({"name": plot.name, "title": plot.title, "caption": plot.caption})
        (scratch / "contents.json").write_text(json.dumps(contents), encoding="utf-8")


def _fix_layout(plot: Plot) -> None:
    """Lay the panels out once. A figure that keeps its engine is drawn twice for each file."""
    engine = plot.figure.get_layout_engine()
    if engine is not None:
        engine.execute(plot.figure)
        plot.figure.set_layout_engine(None)
