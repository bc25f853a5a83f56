"""What `roadtest init` writes: a config, a small paper, and made-up files for them to read."""

from pathlib import Path

import numpy as np
import pandas as pd

from roadtest._utils.files import write_text

TEMPLATES = Path(__file__).with_name("starter_files")
N_MONTHS, N_DAYS, N_HOUSES = 240, 150, 600


def write_starter(folder: Path) -> list[Path]:
    """Write the starter's files to `folder`, and list them. No existing file is replaced."""
    texts = {
        folder / path.relative_to(TEMPLATES): path.read_text(encoding="utf-8")
        for pattern in ["*.yaml", "*.py"]
        for path in sorted(TEMPLATES.rglob(pattern))
    }
    for name, table in _samples().items():
        texts[folder / name] = table.to_csv(index=False, float_format="%.3f")
    for path in texts:
        if path.exists():
            raise ValueError(
                f"{path} exists, so nothing was written. Give another folder: roadtest init FOLDER"
            )
    for path, text in texts.items():
        write_text(path, text)
    return list(texts)


def _samples() -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(0)
    # Sales grow with last month's orders.
    orders = pd.Series(rng.normal(size=N_MONTHS)).ewm(alpha=0.4).mean()
    growth = 0.002 + 0.02 * orders.shift(fill_value=0) + rng.normal(0, 0.008, N_MONTHS)
    daily_level = 20 + rng.normal(0, 0.4, N_DAYS).cumsum()
    area, age = rng.uniform(30, 200, N_HOUSES), rng.integers(0, 80, N_HOUSES)

    monthly = {
        "date": pd.period_range("2005-01", periods=N_MONTHS, freq="M"),
        "sales": 100 * np.exp(growth.cumsum()),
        "orders": orders,
        "rate": 3 + rng.normal(0, 0.1, N_MONTHS).cumsum(),
    }
    readings = {
        "time": pd.date_range("2024-01-01", periods=24 * N_DAYS, freq="h"),
        "load": np.repeat(daily_level, 24) + rng.gamma(2, 1.5, 24 * N_DAYS),
    }
    houses = {
        "area": area,
        "age": age,
        "price": area * (3 - 0.01 * age) * rng.lognormal(0, 0.15, N_HOUSES),
    }
    return {
        "sample_monthly.csv": pd.DataFrame(monthly),
        "sample_readings.csv": pd.DataFrame(readings),
        "sample_houses.csv": pd.DataFrame(houses),
    }
