"""Losses and tests, as functions of arrays. NaN marks a date that is missing."""

from typing import Literal

PointLoss = Literal["squared", "absolute", "qlike", "pinball"]
