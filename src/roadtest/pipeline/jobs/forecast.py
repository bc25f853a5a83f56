"""The rule `forecast`."""

from pathlib import Path
from typing import Any

from roadtest._utils.imports import import_object
from roadtest._utils.storage import load, save
from roadtest.pipeline.fit_cache import FitCache
from roadtest.pipeline.plan import FITS
from roadtest.studies.entries import ModelEntry
from roadtest.studies.fitting import forecast
from roadtest.studies.grids import GridColumns


def run(
    output: Path,
    *,
    design: str,
    protocol: dict[str, Any],
    shard: list[int],
    kind: str,
    name: str,
    entry: dict[str, Any],
    grid_columns: dict[str, Any],
    prepared: str,
    fit_code: str,
) -> None:
    """Fit one model at every origin, or on every split, of one shard's series.

    Parameters
    ----------
    output : Path
        A file in the folder to write to.
    design, protocol
        The import path of the design, and its keys.
    shard : list of int
        Which part of the series, and of how many.
    kind : str
        The import path of the kind of forecast.
    name, entry
        The model's name and entry in the config.
    grid_columns : dict
        The grid point behind each name.
    prepared : str
        The folder of the prepared data.
    fit_code : str
        The fingerprint under which fits are stored.
    """
    model, forecast_kind = ModelEntry(**entry), import_object(kind)()
    cutter = import_object(design)(**protocol)
    folds = cutter.folds_for(model, forecast_kind.name, load([prepared]), tuple(shard))
    cache = FitCache(folder=Path(FITS), code=fit_code)
    written = forecast(forecast_kind, name, model, folds, carry_out=cache.carry_out)
    save(GridColumns(**grid_columns).added_to(written), output.parent)
