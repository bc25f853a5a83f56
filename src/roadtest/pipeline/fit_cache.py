"""Keep the results of slow fits, so that no job repeats a fit that any job has made.

Studies then share the folds that they have in common, a job that was stopped resumes where it
was, and new dates at the end of a file cost only their own fits.
"""

import os
import pickle
from dataclasses import dataclass
from pathlib import Path

import joblib

from roadtest._utils.files import replace_on_success
from roadtest.pipeline.plan import REFIT
from roadtest.studies.fitting import Fit, Results, fit_fold

SLOW_SECONDS = 0.05  # A quicker fit is not worth a file.
# These fields of a fold name its rows. They reach no model and no explanation.
LABELS = {
    *["series", "seed", "entry", "variant", "period", "origin"],
    *["columns", "settings", "scored", "kept", "column_names"],
}
ONLY_EXPLANATIONS_READ = {"target", "actual", "predictors", "true_theta"}


@dataclass(frozen=True)
class FitCache:
    """The stored fits of one model.

    Attributes
    ----------
    folder : Path
        Where they are kept.
    code : str
        The fingerprint of the model, and of all else that a fit runs.
    """

    folder: Path
    code: str

    def carry_out(self, fit: Fit) -> Results:
        """Return the results of `fit`: stored ones if it has been made before, else new ones."""
        path = self.folder / self.code / f"{_identity(fit)}.pickle"
        if path.is_file() and not os.environ.get(REFIT):
            return pickle.loads(path.read_bytes())
        results = fit_fold(fit)
        if results["timings"]["seconds"][0] >= SLOW_SECONDS:
            with replace_on_success(path) as scratch:
                scratch.write_bytes(pickle.dumps(results))
        return results


def _identity(fit: Fit) -> str:
    unread = LABELS if fit.explain else LABELS | ONLY_EXPLANATIONS_READ
    rows = {
        name: value
        for name, value in vars(fit.fold).items()
        if name not in unread and value is not None
    }
    # The seed counts only where the model takes it, and then it is among the model's settings.
    levels = {name: fit.fold.settings.get(name) for name in ["coverage", "levels"]}
    parts = [rows, len(fit.fold.actual), levels, fit.settings, fit.explain]
    return str(joblib.hash(parts, hash_name="sha1"))
