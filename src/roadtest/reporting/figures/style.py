"""The look that all figures share: their colours, their panels and their legend."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which readers with colour blindness can tell apart, and a few more.
BLUE, RED, GREY = "#0072B2", "#D55E00", "#7F7F7F"
COLOURS = [
    BLUE,
    RED,
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#332288",
    "#999933",
    "#882255",
    "#44AA99",
    "#661100",
    "#AA4499",
]
STYLE: Any = {
    "axes.formatter.limits": (-6, 9),
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.dpi": 110,
    "font.size": 8.5,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
}
WIDTH, WIDTH_OF_ONE_PANEL = 10, 7  # In inches, like the other lengths here.
LEGEND_HEIGHT = 0.6
ROW_HEIGHT = 0.24
LETTERS_PER_INCH = 11
LONGEST_NAME = 48
SYMBOL_LETTERS = 6  # The room that a symbol takes in a legend.
# How the labels start that matplotlib gives to what was drawn without one.
UNLABELLED = ("_child", "_container", "_nolegend")


@dataclass(frozen=True)
class Plot:
    """A figure, with the words that a report puts around it.

    Attributes
    ----------
    name : str
        The name of its files, without the suffix.
    title, caption : str
        Its heading, and how to read it.
    figure : matplotlib.figure.Figure
        The drawing.
    """

    name: str
    title: str
    caption: str
    figure: Figure


def panels(
    titles: Sequence[str],
    *,
    xlabel: str = "",
    ylabel: str = "",
    columns: int = 3,
    height: float = 2.4,
) -> tuple[Figure, list[Axes]]:
    """Make a figure with a grid of empty panels.

    Parameters
    ----------
    titles : sequence of str
        The title of each panel.
    xlabel, ylabel : str
        The labels under the lowest panels, and beside the leftmost.
    columns : int, default 3
        The most panels in a row. Four panels form a square.
    height : float, default 2.4
        The height of a row, in inches. A single row is taller.

    Returns
    -------
    Figure, list of Axes
    """
    count = len(titles)
    columns = min(columns, 2 if count == 4 else count)
    rows = math.ceil(count / columns)
    width = WIDTH_OF_ONE_PANEL if count == 1 else WIDTH
    if rows == 1:
        height += 0.8
    figure = Figure(figsize=(width, rows * height + LEGEND_HEIGHT), layout="constrained")

    for place, title in enumerate(titles):
        panel = figure.add_subplot(rows, columns, place + 1)
        panel.set_title(_wrapped(title, inches=width / columns))
        if place >= count - columns:
            panel.set_xlabel(xlabel)
        if place % columns == 0:
            panel.set_ylabel(_wrapped(ylabel, inches=height))
    return figure, figure.axes


def height_for(rows: int) -> float:
    """Return the height of a panel that lists so many `rows` by name."""
    return 0.8 + ROW_HEIGHT * rows


def name_rows(panel: Axes, names: Sequence[str]) -> None:
    """Label the rows 0, 1, ... of `panel` with these `names`, from the top down."""
    panel.set_yticks(range(len(names)), [_shortened(name) for name in names])
    panel.set_ylim(len(names) - 0.5, -0.5)
    panel.tick_params(axis="y", length=0)
    panel.grid(axis="y", color="0.92")
    panel.set_axisbelow(True)


def legend(figure: Figure) -> None:
    """Put one legend under all the panels of `figure`."""
    # matplotlib's own search would hide a model whose name starts with an underscore.
    entries: dict[str, Any] = {}
    for panel in figure.axes:
        artists: list[Any] = [*panel.lines, *panel.collections, *panel.containers]
        for artist in artists:
            label = str(artist.get_label())
            if not label.startswith(UNLABELLED):
                entries.setdefault(label, artist)
    if not entries:
        return
    labels = [_shortened(label) for label in entries]
    widths = [len(label) + SYMBOL_LETTERS for label in labels]
    room = LETTERS_PER_INCH * figure.get_figwidth()
    columns = len(labels)
    if sum(widths) > room:
        rows = math.ceil(len(labels) / max(1, room // max(widths)))
        columns = math.ceil(len(labels) / rows)
    figure.legend(list(entries.values()), labels, loc="outside lower center", ncols=columns)


def _wrapped(text: str, inches: float) -> str:
    letters = int(LETTERS_PER_INCH * inches)
    return textwrap.fill(text, letters, break_on_hyphens=False, max_lines=3, placeholder="...")


def _shortened(name: str) -> str:
    """Cut the middle out of a long name, since names often differ only at their ends."""
    if len(name) <= LONGEST_NAME:
        return name
    kept = LONGEST_NAME // 2 - 2
    return f"{name[:kept]}...{name[-kept:]}"
