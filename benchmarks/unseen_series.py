"""The boosters' defaults against an AR(4), on series that played no part in their design.

    python benchmarks/unseen_series.py FOLDER [CELLS.csv]

FOLDER holds fred-qd/2025-04.csv and fred-md/2026-02.csv: it is data/raw, or a mirror. The script
prints a table of RMSEs relative to the AR(4), and saves each cell's if given a file. It takes about
20 minutes on one core.

Every model has its defaults and the same predictors, with 2020 left in training. To save time, each
is fitted only twice a period, and the forest has 100 trees in place of 500.
"""

import math
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import roadtest as rt

# The defaults were designed on these, under their names in FRED-QD and FRED-MD.
SEEN = [
    *["GDPC1", "UNRATE", "INDPRO", "CPIAUCSL", "HOUST", "GS10", "TB3MS", "GS10TB3Mx"],
    *["PCECC96", "PAYEMS", "PNFIx", "PCEPILFE", "PPIACO", "FEDFUNDS", "BAA10YM", "CUMFNS"],
    *["BUSLOANSx", "BUSLOANS", "S&P 500"],
]
# By FRED's code. As in the paper, a price or a stock of money is forecast as a rate of growth.
TRANSFORMS = {1: "level", 2: "difference", 4: "log", 5: "log_difference", 6: "log_difference"}
PERIODS = {"pre": ("2007-04-01", "2019-12-31"), "post": ("2021-01-01", "2025-03-31")}
HORIZONS = [1, 4]
FITS_A_PERIOD = 2
MODELS = {
    "AR(4)": {"model": "OLS", "features": "own_lags"},
    "LGB+": {"model": "LGBPlus"},
    "LGBA+": {"model": "LGBAPlus"},
    # With next to no boosting, this is the weighted autoregression that both boosters start from.
    "their start alone": {
        "model": "LGBAPlus",
        "features": "own_lags",
        "params": {"n_cycles": 1, "tree_rate": 1e-9, "linear_rate": 1e-9, "calibrate": False},
    },
    "random forest": {"model": "Forest", "params": {"n_trees": 100}},
    "LightGBM": {"model": "LightGBM"},
}


@dataclass(frozen=True)
class Database:
    name: str
    file: str
    n_series: int


DATABASES = [
    Database("FRED-QD", "fred-qd/2025-04.csv", n_series=30),
    Database("FRED-MD", "fred-md/2026-02.csv", n_series=4),
]


def draw_series(panel, n_series):
    """A seeded draw from the unseen series that have no gap from 1975 to early 2025."""
    is_complete = panel.levels.loc["1975":"2025-03"].notna().all()
    eligible = [
        name
        for name in sorted(panel.levels)
        if is_complete[name] and panel.codes[name] in TRANSFORMS and name not in SEEN
    ]
    return np.random.default_rng(0).choice(eligible, n_series, replace=False).tolist()


def relative_rmses(path, panel, series, period):
    """A row for each model and horizon."""
    start, end = PERIODS[period]
    study = {
        "kind": "point",
        "data": {"fred": {"reader": "fred", "file": str(path)}},
        "protocol": {
            "design": "backtest",
            "targets": {series: {"series": series, "transform": TRANSFORMS[panel.codes[series]]}},
            "horizons": HORIZONS,
            "periods": {period: {"start": start, "end": end}},
            "first_origin": "1961-04-01",
            "refit_every": math.ceil(len(panel.levels.loc[start:end]) / FITS_A_PERIOD),
        },
        "models": MODELS,
    }
    rows = rt.run_study(study, progress=False).forecasts
    rows = rows.assign(squared_error=(rows["actual"] - rows["forecast"]) ** 2)
    rmse = np.sqrt(rows.groupby(["horizon", "model"], sort=False)["squared_error"].mean())
    ratios = rmse.div(rmse.xs("AR(4)", level="model"), level="horizon")
    return ratios.rename("relative_rmse").reset_index().assign(series=series, period=period)


def summary(cells):
    """Geometric means over series and horizons, and the worst cells."""
    cells = cells[cells["model"] != "AR(4)"]
    ratios = cells["relative_rmse"]
    keys = [cells["database"], cells["model"]]
    means = np.exp(np.log(ratios).groupby([*keys, cells["period"]], sort=False).mean())
    return means.unstack(sort=False).assign(
        worst=ratios.groupby(keys).max(), cells_above_1_3=(ratios > 1.3).groupby(keys).sum()
    )


def main(folder, cells_file=None):
    parts = []
    for database in DATABASES:
        path = Path(folder, database.file)
        panel = rt.read_fred(path)
        for series in draw_series(panel, database.n_series):
            print(database.name, series, file=sys.stderr)
            for period in PERIODS:
                cells = relative_rmses(path, panel, series, period)
                parts.append(cells.assign(database=database.name))
            if cells_file:
                pd.concat(parts).to_csv(cells_file, index=False, float_format="%.4f")
    print(summary(pd.concat(parts, ignore_index=True)).round(3).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
