"""A study's `scoring`. Changing it refits nothing."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, PrivateAttr, model_validator

from roadtest._utils.schema import Section, Share, Span
from roadtest.evaluation import PointLoss

Test = Literal["dm", "mcs", "mz", "conditional", "spa", "coverage"]
MOST_CELLS_UNASKED = 24  # Series times horizons.


class Sample(Span):
    """The target dates that are scored together.

    Attributes
    ----------
    start, end : str, optional
        The first and last target date.
    period : str, optional
        One of the protocol's periods, whose dates may differ by target.
    without : Span, optional
        Dates to leave out.
    outcome : {"actual", "revised"}
        In a real-time backtest, "actual" is the first release.
    """

    period: str | None = None
    without: Span | None = None
    outcome: Literal["actual", "revised"] = "actual"


class Scoring(Section):
    """How forecasts are scored and tested.

    Attributes
    ----------
    benchmark : str, optional
        The model that the others are tested against. The default is the first.
    loss, quantile
        The loss of point forecasts, and the level of the pinball loss, which a level implies.
    samples : dict of Sample
        Samples to score, beside the protocol's periods.
    fields : dict of list
        Sets of models that each get a confidence set of their own. By default all form one.
    nests_benchmark : list of str
        The models that also get the Clark-West test.
    optional : list of str
        A gap in one of these models rules it out of a sample. A gap in any other rules the date
        out for all.
    tests : list of str
        The tests to run.
    by_cell : bool or "auto"
        Whether each series and horizon is tested on its own, as well as all of them pooled.
        "auto" does so unless they come from a long table and are more than 24.
    level, draws, seed
        The level of the confidence set, and the size and seed of its bootstrap.
    """

    benchmark: str | None = None
    loss: PointLoss = "squared"
    quantile: Share = 0.5
    samples: dict[str, Sample] = {}
    fields: dict[str, list[str]] = {}
    nests_benchmark: list[str] = []
    optional: list[str] = []
    tests: list[Test] = ["dm", "mcs", "mz", "conditional", "spa", "coverage"]
    by_cell: bool | Literal["auto"] = "auto"
    level: Share = 0.9
    draws: int = Field(default=5000, ge=100, le=100_000)
    seed: int = 0
    _own_loss: Callable[[Any, Any], Any] | None = PrivateAttr(default=None)

    @model_validator(mode="before")
    @classmethod
    def _quantile_means_pinball(cls, entries: Any) -> Any:
        if not isinstance(entries, dict) or "quantile" not in entries:
            return entries
        if entries.get("loss", "pinball") != "pinball" and entries["quantile"] != 0.5:
            raise ValueError("A quantile is scored by the pinball loss. Remove `loss`.")
        return {"loss": "pinball"} | entries

    @property
    def own_loss(self) -> Callable[[Any, Any], Any] | None:
        """A user's function of outcomes and forecasts, in place of `loss`. No config has one."""
        return self._own_loss

    def with_own_loss(self, loss: Callable[[Any, Any], Any] | None) -> Scoring:
        """Return a copy that scores point forecasts by the function `loss`."""
        copy = self.model_copy()
        copy._own_loss = loss
        return copy
