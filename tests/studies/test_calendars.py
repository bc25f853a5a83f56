import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from roadtest._utils import calendars

HOURS = pd.date_range("2024-01-01", periods=24 * 70, freq="h")
CALENDARS = {
    "yearly": (pd.date_range("1900", periods=120, freq="YS"), 1),
    "quarterly": (pd.date_range("1980", periods=150, freq="QS"), 4),
    "monthly": (pd.date_range("2000", periods=200, freq="MS"), 12),
    "weekly": (pd.date_range("2020-01-03", periods=200, freq="7D"), 52),
    "daily": (pd.date_range("2020", periods=300), 7),
    "weekdays": (pd.bdate_range("2020", periods=300), 5),
    "three days a week": (pd.bdate_range("2020", periods=300, freq="C", weekmask="Mon Wed Fri"), 3),
    "hourly": (HOURS, 24),
    "office hours": (HOURS[(HOURS.day_of_week < 5) & (HOURS.hour >= 9) & (HOURS.hour < 17)], 8),
}


@pytest.mark.parametrize("name", CALENDARS)
@pytest.mark.parametrize("hole", [0, 48])
def test_a_hole_keeps_its_places_and_the_calendar_goes_on(name, hole):
    times, season = CALENDARS[name]
    kept = np.delete(np.arange(len(times) - 9), np.arange(40, 40 + hole))
    assert_array_equal(calendars.places(times[kept]), kept)
    assert list(calendars.following(times[kept], 9)) == list(times[-9:])
    assert calendars.season_length(times[kept]) == season


@pytest.mark.parametrize("name", ["monthly", "weekly", "daily", "hourly", "office hours"])
def test_scattered_gaps_are_found(name):
    times = CALENDARS[name][0]
    kept = np.flatnonzero(np.random.default_rng(0).random(len(times)) > 0.3)
    assert_array_equal(calendars.places(times[kept]), kept - kept[0])


def test_holidays_and_a_stray_saturday_leave_no_gap():
    days = CALENDARS["weekdays"][0].delete([10, 50, 51, 90, 91, 92, 93])
    days = days.union(pd.to_datetime(["2020-06-06"]))
    assert_array_equal(calendars.places(days), np.arange(len(days)))


def test_a_week_that_closes_a_day_early_is_one_step():
    weeks = CALENDARS["weekly"][0]
    moved = weeks - pd.to_timedelta((np.arange(200) % 17 == 3).astype(int), unit="D")
    assert_array_equal(calendars.places(moved.delete(100)), np.delete(np.arange(200), 100))


def test_a_mistyped_year_among_seconds_is_refused_quickly():
    times = pd.date_range("2020", periods=99, freq="s").union(pd.to_datetime(["2200-01-01"]))
    with pytest.raises(ValueError, match="Check the dates"):
        calendars.places(times)
