"""One plot for a paper: how far each of our figures is from the published one."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from roadtest.reporting.claims.rules import (
    NOT_REPRODUCED,
    REPRODUCED,
    SET_ASIDE,
    TOO_CLOSE,
    Result,
)
from roadtest.reporting.claims.scorecard import JudgedPaper
from roadtest.reporting.figures.style import Plot

COLOURS = {
    REPRODUCED: "#009E73",
    TOO_CLOSE: "#E69F00",
    NOT_REPRODUCED: "#B2182B",
    SET_ASIDE: "#999999",
}
EDGE = 5  # In tolerances. A figure beyond it is drawn as an arrow.
ROW_INCHES = 0.22
LONGEST_LABEL = 88


def ours_against_published(judged: JudgedPaper) -> Plot | None:
    """Plot each numeric claim of the paper `judged`. Return None if none could be tested."""
    shown = [
        judgement
        for judgement in judged.judgements
        if judgement.as_published.gap or (judgement.fair and judgement.fair.gap)
    ]
    if not shown:
        return None
    figure = Figure(figsize=(11, 1.4 + ROW_INCHES * len(shown)), layout="constrained")
    axes = figure.add_subplot()
    axes.axvspan(-1, 1, color="#E3F3EC", linewidth=0)
    axes.axvline(0, color="#555555", linewidth=0.8)
    has_fair_test = False
    for place, judgement in enumerate(shown):
        _draw(axes, place, judgement.as_published, filled=True)
        if judgement.separate_fair and judgement.separate_fair.gap:
            _draw(axes, place + 0.3, judgement.separate_fair, filled=False)
            has_fair_test = True

    places = range(len(shown))
    statements = [textwrap.shorten(one.claim.statement, LONGEST_LABEL) for one in shown]
    axes.set_yticks(places, statements)
    for label, judgement in zip(axes.get_yticklabels(), shown, strict=True):
        label.set_fontweight("bold" if judgement.claim.role == "headline" else "normal")
    figures = [
        f"{one.as_published.ours.partition(',')[0] or 'n/a'}  [{one.published}]" for one in shown
    ]
    right = axes.secondary_yaxis("right")
    right.set_yticks(places, figures)
    for side in (axes, right):
        side.tick_params(axis="y", length=0)
    axes.grid(axis="y", color="#EEEEEE", linewidth=0.6)
    axes.set(
        xlim=(-EDGE - 0.3, EDGE + 0.3),
        ylim=(len(shown) - 0.3, -0.7),
        xlabel="Ours less published, in tolerances",
        axisbelow=True,
    )
    _legend(figure, has_fair_test)
    caption = (
        "The band is the tolerance, and a bar is the noise on both sides. An arrow is a figure "
        "beyond the axis. On the right are our figure and, in brackets, the published one. "
        "Headline claims are in bold. For a claim that can miss on one side only, the other side "
        "of the band has no limit."
    )
    return Plot("ours_against_published", "Ours against the published figures", caption, figure)


def _draw(axes: Axes, place: float, result: Result, *, filled: bool) -> None:
    if result.gap is None:
        return
    gap, colour = result.gap, COLOURS[result.verdict]
    ends = np.clip([gap.value - gap.margin, gap.value + gap.margin], -EDGE, EDGE)
    axes.plot(ends, [place, place], color=colour, linewidth=1.4 if filled else 0.7)
    marker = "o"
    if abs(gap.value) > EDGE:
        marker = ">" if gap.value > 0 else "<"
    axes.plot(
        np.clip(gap.value, -EDGE, EDGE),
        place,
        marker=marker,
        markersize=5.5 if filled else 4.5,
        color=colour,
        markerfacecolor=colour if filled else "white",
    )


def _legend(figure: Figure, has_fair_test: bool) -> None:
    def dot(label: str, colour: str, fill: str) -> Line2D:
        return Line2D([], [], ls="", marker="o", color=colour, markerfacecolor=fill, label=label)

    entries = [dot(verdict, colour, colour) for verdict, colour in COLOURS.items()]
    if has_fair_test:
        entries.append(dot("hollow: the fair test", "#555555", "white"))
    figure.legend(handles=entries, loc="outside upper right", ncols=len(entries))
