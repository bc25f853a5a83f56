"""The line that a long run prints each minute."""

from roadtest.pipeline.progress import progress_line


def test_the_time_left_follows_from_the_pace_so_far():
    assert progress_line(0.25, minutes=10) == "Fitting is 25% done, with about 30 min left."
    assert progress_line(0.99, minutes=10) == "Fitting is 99% done, with about 1 min left."


def test_no_time_is_promised_before_the_pace_is_known():
    assert progress_line(0.001, minutes=1) == "Fitting is 0% done."
