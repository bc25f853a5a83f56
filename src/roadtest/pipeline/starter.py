"""What `roadtest init` writes: a config, and made-up files in the layouts that it reads."""

from pathlib import Path

import numpy as np
import pandas as pd

from roadtest._utils.files import PACKAGE, write_text


def _samples() -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(0)
    orders = pd.Series(rng.normal(size=240)).ewm(alpha=0.4).mean()
    sales = 100 * np.exp(
        (0.002 + 0.02 * orders.shift(fill_value=0) + rng.normal(0, 0.008, 240)).cumsum()
    )
    months = pd.period_range("2005-01", periods=240, freq="M")
    hours = pd.date_range("2024-01-01", periods=24 * 150, freq="h")
    level = np.repeat(20 + rng.normal(0, 0.4, 150).cumsum(), 24)
    area, age = rng.uniform(30, 200, 600), rng.integers(0, 80, 600)
    return {
        "sample_monthly.csv": pd.DataFrame(
            {
                "date": months,
                "sales": sales,
                "orders": orders,
                "rate": 3 + rng.normal(0, 0.1, 240).cumsum(),
            }
        ),
        "sample_readings.csv": pd.DataFrame(
            {"time": hours, "load": level + rng.gamma(2, 1.5, len(hours))}
        ),
        "sample_houses.csv": pd.DataFrame(
            {
                "area": area,
                "age": age,
                "price": area * (3 - 0.01 * age) * rng.lognormal(0, 0.15, 600),
            }
        ),
    }


def write_starter(folder: Path) -> list[Path]:
    texts = {
        folder / "config.yaml": (PACKAGE / "pipeline" / "starter.yaml").read_text(encoding="utf-8")
    }
    texts |= {
        folder / name: table.to_csv(index=False, float_format="%.3f")
        for name, table in _samples().items()
    }
    for path in texts:
        if path.exists():
            raise ValueError(
                f"{path} exists, so nothing was written. Give another folder: roadtest init FOLDER"
            )
    for path, text in texts.items():
        write_text(path, text)
    return list(texts)
