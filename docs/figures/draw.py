"""Draw the manual's pictures from made-up sales: `python docs/figures/draw.py`."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

import roadtest as rt

HERE = Path(__file__).parent
MONTHS = pd.date_range("2015-01", periods=120, freq="MS")


def shops(names: list[str]) -> pd.DataFrame:
    """Make up monthly sales for shops of these `names`: a wandering level, a season and noise."""
    rng = np.random.default_rng(0)
    parts = []
    for name in names:
        level = 100 + rng.normal(size=len(MONTHS)).cumsum()
        season = rng.uniform(2, 5) * np.sin(np.pi * (MONTHS.month + rng.integers(12)) / 6)
        sales = level + season + rng.normal(0, 0.5, len(MONTHS))
        parts.append(pd.DataFrame({"unique_id": name, "ds": MONTHS, "y": sales}))
    return pd.concat(parts, ignore_index=True)


def cross_validation(train: pd.DataFrame) -> pd.DataFrame:
    """Forecast `train` up to a year ahead by three simple rules, in statsforecast's layout."""
    past = train.groupby("unique_id")
    parts = []
    for horizon in range(1, 13):
        last, year_ago = past["y"].shift(horizon), past["y"].shift(12)
        yearly_change = last - past["y"].shift(horizon + 12)
        forecasts = {
            "Naive": last,
            "SeasonalNaive": year_ago,
            "SeasonalWalk": year_ago + yearly_change,
            "Blend": year_ago + yearly_change * (1 - horizon / 12),
        }
        parts.append(train.assign(cutoff=past["ds"].shift(horizon), **forecasts))
    return pd.concat(parts).query("'2020-01-01' <= cutoff < '2024-01-01'")


def keep(result, name: str) -> None:
    """Save the figure of this `name` from the report on `result`, in few colours and bytes."""
    with tempfile.TemporaryDirectory() as folder:
        result.save(folder)
        with Image.open(Path(folder, "figures", "point", f"{name}.png")) as picture:
            small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
            small.save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    train = shops([f"shop {number}" for number in range(20)])
    keep(rt.evaluate(cross_validation(train), history=train, season=12), "skill_by_horizon")

    models = {"seasonal": rt.SeasonalNaive(), "ridge": rt.Ridge()}
    run = rt.backtest(
        shops(["north", "south", "west"]),
        "y",
        models,
        horizons=list(range(1, 13)),
        refit_every=24,
        calendar=["month"],
        coverage=0.9,
    )
    keep(run, "fan_chart")
