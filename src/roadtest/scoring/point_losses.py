"""The losses of point forecasts. To add one, give it a rule here and a name in `PointLoss`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from roadtest._utils.types import Array
from roadtest.evaluation import PointLoss, losses
from roadtest.scoring.settings import Scoring

Loss = Callable[[Array, Array], Any]


@dataclass(frozen=True, kw_only=True)
class LossRule:
    """All that scoring knows about a loss.

    Attributes
    ----------
    function : callable
        Takes outcomes and forecasts, and gives a loss for each.
    words : str
        Its name in a sentence.
    ranked_by, scaled_ranked_by, history_scale, root, has_units
        How it is pooled over series, as in `Measures`.
    is_for_quantile : bool
        Whether the forecast is a quantile, and so is tested by its hits and not as a mean.
    ratios_need_positive : bool
        Whether an outcome of zero leaves ratios of the loss without meaning.
    """

    function: Loss
    words: str
    ranked_by: str = "loss"
    scaled_ranked_by: str = "scaled_loss"
    history_scale: Literal["mae", "mse"] | None = None
    root: bool = False
    has_units: bool = True
    is_for_quantile: bool = False
    ratios_need_positive: bool = False


def loss_rule(scoring: Scoring) -> LossRule:
    """Return the rule of the loss that `scoring` chose."""
    if scoring.own_loss:
        return LossRule(function=scoring.own_loss, words="loss")
    rules: dict[PointLoss, LossRule] = {
        "squared": LossRule(
            function=losses.squared,
            words="squared error",
            ranked_by="rmse",
            scaled_ranked_by="rmsse",
            history_scale="mse",
            root=True,
        ),
        "absolute": LossRule(
            function=losses.absolute,
            words="absolute error",
            ranked_by="mae",
            scaled_ranked_by="mase",
            history_scale="mae",
        ),
        "qlike": LossRule(
            function=losses.qlike, words="QLIKE", has_units=False, ratios_need_positive=True
        ),
        "pinball": LossRule(
            function=partial(losses.pinball, quantile=scoring.quantile),
            words="pinball loss",
            history_scale="mae",
            is_for_quantile=True,
        ),
    }
    return rules[scoring.loss]
