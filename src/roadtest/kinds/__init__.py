"""The kinds of forecast. Each owns its columns, losses, tables and figures."""

from roadtest.kinds.base import Kind
from roadtest.kinds.distribution import DistributionKind
from roadtest.kinds.interval import IntervalKind
from roadtest.kinds.point import PointKind
from roadtest.kinds.quantile import QuantileKind

KINDS: dict[str, Kind] = {
    kind.name: kind for kind in [PointKind(), IntervalKind(), QuantileKind(), DistributionKind()]
}
