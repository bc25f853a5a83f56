"""What a kind of forecast provides."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from roadtest._utils.storage import Tables
from roadtest.kinds.fold import Columns, Fold
from roadtest.reporting.tables.catalogue import all_tables
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View
from roadtest.scoring.score import score
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot


class Kind(ABC):
    """A kind of forecast.

    Attributes
    ----------
    name : str
        Its name in a config.
    columns : tuple of str
        Its own columns of the forecast table.
    model_method : str
        The method that a model of this kind must have.
    """

    name: str
    columns: tuple[str, ...]
    model_method: str

    @abstractmethod
    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on `fold`, and return this kind's columns and the fitted model."""

    def score(self, written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
        """Score the `written` forecasts as `scoring` says, by date if they are `in_time_order`."""
        return score(self.name, written, scoring, in_time_order)

    def tables(self, view: View) -> list[Table]:
        """Return the tables of the scores in `view`."""
        return all_tables(view)

    def figures(self, view: View) -> list["Plot"]:
        """Return the figures of the scores in `view`."""
        from roadtest.reporting.figures.catalogue import MAKERS

        return [plot for maker in MAKERS for plot in maker(view)]
