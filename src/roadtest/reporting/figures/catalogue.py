"""Every figure that a study's scores allow."""

import json
from pathlib import Path

import matplotlib

from roadtest._utils.files import publish_folder
from roadtest.reporting.figures import distributions, explanations, intervals, points
from roadtest.reporting.figures.style import STYLE
from roadtest.reporting.view import View

MAKERS = [
    points.specification_curve,
    points.in_time,
    points.over_seeds,
    explanations.explained,
    distributions.in_time,
    distributions.loss_curves,
    distributions.sampling,
    intervals.coverage_and_width,
    intervals.bands,
]


def write_figures(view: View, folder: Path) -> None:
    contents = []
    with publish_folder(folder) as scratch, matplotlib.rc_context(STYLE):
        for plot in (plot for maker in MAKERS for plot in maker(view)):
            plot.figure.savefig(scratch / f"{plot.name}.png", dpi=110)
            plot.figure.set_layout_engine("none")  # The PDF keeps the layout just found.
            plot.figure.savefig(scratch / f"{plot.name}.pdf", metadata={"CreationDate": None})
            contents.append({"name": plot.name, "title": plot.title, "caption": plot.caption})
        (scratch / "contents.json").write_text(json.dumps(contents), encoding="utf-8")
