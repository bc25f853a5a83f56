import numpy as np
import pytest
from support import MIRROR, covered, needs_mirror

from roadtest.datasets import regression
from roadtest.datasets.shipped import read_elnino
from roadtest.datasets.simulated import NOISES, read_sinc


@pytest.mark.parametrize("noise", NOISES)
def test_the_true_bounds_cover_as_they_should(noise):
    examples = read_sinc(noise, n=20_000, x_range=(-4, 4), coverage=0.8)
    assert covered(examples.bounds, examples.y) == pytest.approx(0.8, abs=0.01)
    errors = examples.y - np.sinc(examples.X["x"] / np.pi)
    assert errors.std() == pytest.approx(NOISES[noise].std, rel=0.03)


def test_the_sea_temperatures_are_windows_in_time_order():
    examples = read_elnino(window=3)
    assert examples.ordered
    assert examples.X.iloc[3].tolist() == examples.y.iloc[:3].tolist()


@needs_mirror
@pytest.mark.parametrize(
    ("reader", "file", "shape"),
    [
        (regression.read_bike, "bike_train.csv", (10_886, 18)),
        (regression.read_community, "communities.data", (1994, 100)),
        (regression.read_servo, "servo.mat", (167, 4)),
    ],
)
def test_the_public_sets_have_their_published_sizes(reader, file, shape):
    assert reader(MIRROR / "tabular" / file).X.shape == shape
