"""A study's `scoring`. Changing it refits nothing."""

from typing import Literal

from pydantic import Field

from roadtest._utils.schema import Section, Share, Span
from roadtest.evaluation import PointLoss

Test = Literal["dm", "mcs", "mz", "conditional", "spa", "coverage"]


class Sample(Span):
    period: str | None = None  # One of the protocol's, whose dates may differ by target.
    without: Span | None = None
    outcome: Literal["actual", "revised"] = "actual"


class Scoring(Section):
    benchmark: str | None = None  # By default the first model.
    loss: PointLoss = "squared"  # Of point forecasts.
    quantile: Share = 0.5  # For the pinball loss.
    samples: dict[str, Sample] = {}  # Beside the protocol's periods.
    fields: dict[
        str, list[str]
    ] = {}  # Sets of models that each get an MCS of their own. By default, all as one.
    nests_benchmark: list[str] = []  # These also get the Clark-West test.
    optional: list[
        str
    ] = []  # A gap in one of these rules it out of a sample, rather than the date out of all.
    tests: list[Test] = ["dm", "mcs", "mz", "conditional", "spa", "coverage"]
    level: Share = 0.9
    draws: int = Field(default=5000, ge=100, le=100_000)
    seed: int = 0
