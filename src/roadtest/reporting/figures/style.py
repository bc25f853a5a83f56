"""The look that all figures share."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which readers with colour blindness can tell apart, and a few more.
COLOURS = [
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#7F7F7F",
    "#332288",
    "#999933",
    "#882255",
    "#000000",
    "#44AA99",
]
LONGEST_STEP = 4  # In usual steps. A long weekend is no gap in daily data.
UNLABELLED = ("_child", "_container", "_nolegend")
STYLE: Any = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "font.size": 8.5,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
}


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    caption: str
    figure: Figure


def panels(
    titles: Sequence[str], x: str = "", y: str = "", columns: int = 3, height: float = 2.4
) -> tuple[Figure, list[Axes]]:
    columns = min(2 if len(titles) == 4 else columns, len(titles))
    rows = -(-len(titles) // columns)
    size = (
        (7, 1.4 * height + 0.5)
        if len(titles) == 1
        else (10, height * rows * (1.25 if rows == 1 else 1) + 0.6)
    )
    figure = Figure(figsize=size, layout="constrained")
    titles = [textwrap.fill(str(title), int(11.5 * size[0] / columns)) for title in titles]
    axes = [
        figure.add_subplot(rows, columns, place + 1, title=title)
        for place, title in enumerate(titles)
    ]
    for place, panel in enumerate(axes):
        panel.set(
            xlabel=x if place >= len(axes) - columns else "", ylabel="" if place % columns else y
        )
    return figure, axes


def legend(figure: Figure) -> None:
    """One legend for all panels. Lines are read directly, since matplotlib hides labels that start with _."""
    artists: list[Any] = [
        artist
        for axes in figure.axes
        for artist in [*axes.lines, *axes.collections, *axes.containers]
    ]
    entries = {
        artist.get_label(): artist
        for artist in artists
        if not artist.get_label().startswith(UNLABELLED)
    }
    if entries:
        columns = int(figure.get_figwidth() * 11 // (max(map(len, entries)) + 7))
        figure.legend(
            list(entries.values()), list(entries), loc="outside lower center", ncols=max(1, columns)
        )


def with_gaps(rows: pd.DataFrame) -> pd.DataFrame:
    """Add an empty row wherever the index skips dates, so that no line is drawn across them."""
    times = rows.index.to_series()
    steps = times.diff()
    gaps = times[steps > LONGEST_STEP * steps.median()] - steps.median()
    return rows.reindex(rows.index.union(pd.Index(gaps))) if len(gaps) and times.is_unique else rows


def tidy_dates(axes: Axes) -> None:
    if isinstance(axes.xaxis.get_major_locator(), dates.AutoDateLocator):
        locator = dates.AutoDateLocator(minticks=3, maxticks=7)
        formatter = dates.ConciseDateFormatter(locator)
        # Days carry their month, since the corner names only the last tick's.
        formatter.formats[2] = formatter.zero_formats[2] = "%d\n%b"
        formatter.offset_formats[2] = "%Y"
        axes.xaxis.set(major_locator=locator, major_formatter=formatter)


def log_x(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set(
        major_formatter=ticker.FormatStrFormatter("%g"), minor_formatter=ticker.NullFormatter()
    )
