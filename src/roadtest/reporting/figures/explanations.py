"""Draw the explanations of a fitted LGB+ or LGBA+: its channels, importance and weights."""

import textwrap
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from roadtest.reporting.figures.scales import tidy_dates, with_gaps
from roadtest.reporting.figures.style import COLOURS

if TYPE_CHECKING:
    from roadtest.models.boosting.history import HistoryWeights

CHANNELS = ["linear", "tree"]
IMPORTANCE_TERMS = ["linear", "tree", "cross"]
LETTERS_IN_A_LINE = 44
# Peaks and troughs, from the National Bureau of Economic Research.
US_RECESSIONS = [
    ("1960-04", "1961-02"),
    ("1969-12", "1970-11"),
    ("1973-11", "1975-03"),
    ("1980-01", "1980-07"),
    ("1981-07", "1982-11"),
    ("1990-07", "1991-03"),
    ("2001-03", "2001-11"),
    ("2007-12", "2009-06"),
    ("2020-02", "2020-04"),
]


def plot_channels(
    parts: pd.DataFrame, actual: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """Draw each forecast of LGB+ or LGBA+ as a bar, split into its linear and tree channels.

    The bars leave out the constant base. Positive parts stack upwards and negative ones downwards.

    Parameters
    ----------
    parts : DataFrame
        What ``model.decompose(X)`` returns. Its index, of dates, periods or numbers, is the x axis.
    actual : array or Series of shape (n_rows,), optional
        The outcomes, in the order of `parts`. They are drawn as a line, less the base.
    axes : matplotlib.axes.Axes, optional
        Where to draw. By default a new pyplot figure is made, with a legend.

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    plot_importance, plot_history_weights

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = X[:, 0] + np.abs(X[:, 1])
    >>> model = rt.LGBAPlus().fit(X[:80], y[:80])
    >>> axes = rt.plot_channels(model.decompose(X[80:]), actual=y[80:])
    >>> axes.get_legend_handles_labels()[1]
    ['linear', 'tree', 'outcome less the base']
    """
    panel = _new_panel() if axes is None else axes
    parts = parts.set_axis(_as_times(parts.index))
    _bars_in_time(panel, parts[CHANNELS])
    if actual is not None:
        outcomes = parts.assign(outcome=np.asarray(actual) - parts["base"]).sort_index()
        if isinstance(outcomes.index, pd.DatetimeIndex):
            outcomes = with_gaps(outcomes)
        panel.plot(outcomes["outcome"], color="black", label="outcome less the base")
    if axes is None:
        panel.legend()
    return panel


def plot_importance(importance: pd.DataFrame, top: int = 10, axes: Axes | None = None) -> Axes:
    """Draw the predictors that matter most to LGB+ or LGBA+, and through which channel.

    Each bar is the rise in mean squared error when a predictor is permuted, split into the linear,
    tree and cross terms. A dot marks their total.

    Parameters
    ----------
    importance : DataFrame
        What ``model.importance(X, y)`` returns. Its index names the bars.
    top : int, default 10
        How many predictors to draw, at least 1. Those with the largest totals are taken.
    axes : matplotlib.axes.Axes, optional
        Where to draw. By default a new pyplot figure is made, with a legend.

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    plot_channels, plot_history_weights

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> X = pd.DataFrame(rng.normal(size=(100, 3)), columns=["price", "rain", "noise"])
    >>> y = 2 * X["price"] + X["rain"]
    >>> model = rt.LGBAPlus().fit(X[:80], y[:80])
    >>> axes = rt.plot_importance(model.importance(X[80:], y[80:]), top=2)
    >>> [label.get_text() for label in axes.get_yticklabels()]  # From the bottom up.
    ['rain', 'price']
    """
    panel = _new_panel() if axes is None else axes
    largest = importance.nlargest(top, "total").iloc[::-1]
    places = np.arange(len(largest))
    terms = largest[IMPORTANCE_TERMS]
    starts = _stacked_starts(terms)
    for colour, name in zip(COLOURS, terms, strict=False):
        panel.barh(places, terms[name], left=starts[name], color=colour, label=name)
    panel.plot(largest["total"], places, "o", color="black", markersize=3, label="total")

    names = [
        textwrap.fill(str(name), LETTERS_IN_A_LINE, max_lines=2, placeholder="...")
        for name in largest.index
    ]
    panel.set_yticks(places, names, fontsize=7.5, linespacing=1, parse_math=False)
    panel.axvline(0, color="black", linewidth=0.6)
    panel.use_sticky_edges = False
    panel.locator_params(axis="x", nbins=3)
    panel.xaxis.set_major_formatter("{x:.3g}")
    if axes is None:
        panel.set_xlabel("rise in mean squared error")
        panel.legend()
    return panel


def plot_history_weights(
    weights: "HistoryWeights",  # noqa: UP037  (Unquoted, it would stop inspect.signature.)
    row: int = -1,
    recessions: bool = False,
    axes: Axes | None = None,
) -> Axes:
    """Draw the weight of each training outcome in one forecast of LGB+ or LGBA+, by channel.

    The bars leave out the share that every outcome gets through the base.

    Parameters
    ----------
    weights : HistoryWeights
        What ``model.history_weights(X)`` returns.
    row : int, default -1
        The position in `X` of the forecast to draw. The default is the last.
    recessions : bool, default False
        Whether to shade the US recessions from 1960 to 2020, as the National Bureau of Economic
        Research dates them. The training rows must have been indexed by dates or periods.
    axes : matplotlib.axes.Axes, optional
        Where to draw. By default a new pyplot figure is made, with a legend.

    Returns
    -------
    matplotlib.axes.Axes

    See Also
    --------
    plot_channels, plot_importance

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> quarters = pd.period_range("1995Q1", periods=100, freq="Q")
    >>> X = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 2)), quarters, ["a", "b"])
    >>> model = rt.LGBAPlus().fit(X[:80], X["a"][:80] + X["b"][:80].abs())
    >>> axes = rt.plot_history_weights(model.history_weights(X[80:]), recessions=True)
    >>> axes.get_legend_handles_labels()[1]
    ['linear', 'tree']
    """
    panel = _new_panel() if axes is None else axes
    linear, tree = pd.DataFrame(weights.linear).iloc[row], pd.DataFrame(weights.tree).iloc[row]
    draw_weights(panel, pd.DataFrame({"linear": linear, "tree": tree}), recessions=recessions)
    if axes is None:
        panel.set_ylabel("weight")
        panel.legend()
    return panel


def draw_weights(panel: Axes, weights: pd.DataFrame, *, recessions: bool) -> None:
    """Draw on `panel` each past date's `weights` by channel, over any shaded US `recessions`."""
    times = _as_times(weights.index)
    _bars_in_time(panel, weights[CHANNELS].set_axis(times))
    if recessions and isinstance(times, pd.DatetimeIndex):
        for months in US_RECESSIONS:
            peak, trough = pd.DatetimeIndex(months, tz=times.tz)
            if times.min() <= peak <= times.max():
                start, end = panel.convert_xunits([peak, trough])
                panel.axvspan(start, end, color="0.88", zorder=0)


def _new_panel() -> Axes:
    from matplotlib import pyplot

    _, panel = pyplot.subplots(layout="constrained")
    return panel


def _as_times(index: pd.Index) -> pd.Index:
    return index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index


def _stacked_starts(parts: pd.DataFrame) -> pd.DataFrame:
    """Return where each part's bar starts, if positive parts stack up and negative ones down."""
    above = parts.clip(lower=0).cumsum(axis=1)
    below = parts.clip(upper=0).cumsum(axis=1)
    return above.where(parts > 0, below) - parts


def _bars_in_time(panel: Axes, parts: pd.DataFrame) -> None:
    """Stack the columns as bars. One collection for each is much quicker than `Axes.bar`."""
    panel.xaxis.update_units(parts.index.to_numpy())
    places = np.asarray(panel.convert_xunits(parts.index.to_numpy()), dtype=float)
    steps = np.diff(np.unique(places))
    half_width = 0.45 * steps.min() if len(steps) else 0.4
    left, right = places - half_width, places + half_width
    starts = _stacked_starts(parts)
    for colour, name in zip(COLOURS, parts, strict=False):
        start, end = starts[name], starts[name] + parts[name]
        x = np.column_stack([left, right, right, left])
        y = np.column_stack([start, start, end, end])
        corners = list(np.stack([x, y], axis=-1))
        panel.add_collection(PolyCollection(corners, facecolors=colour, linewidths=0, label=name))
    panel.autoscale_view()
    tidy_dates(panel)
