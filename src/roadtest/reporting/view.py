"""A study's scores, with the little of its config that tables and figures need."""

from dataclasses import dataclass, field
from typing import Any

from roadtest._utils.storage import Tables
from roadtest.scoring.settings import Scoring


@dataclass(frozen=True)
class View:
    kind: str
    scores: Tables
    scoring: Scoring
    loss_name: str = "loss"
    rolling: bool = False
    facts: str = ""  # The data, units and outcomes, for the Mincer-Zarnowitz report.
    has_variants: bool = False
    # For each name that a grid made: the entry's own name, and the point of the grid.
    model_grid: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    series_grid: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # Of each series, where the config says.

    labels: dict[str, str] = field(default_factory=dict)  # Printed in place of config keys.
    in_time_order: bool = True

    def with_units(self, series: str) -> str:
        return f"{series} ({self.units[series]})" if series in self.units else series


def loss_name(kind: str, point_loss: str) -> str:
    names = {"distribution": "squared Wasserstein error", "interval": "interval score"}
    return names.get(kind) or {"qlike": "QLIKE", "pinball": "pinball loss"}.get(
        point_loss, f"{point_loss} error"
    )
