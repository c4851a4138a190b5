import pytest

from wartable.lab.estimates import Estimate, Sums, wilson


def summed(values):
    sums = Sums()
    for value in values:
        sums.add(value)
    return sums


@pytest.mark.parametrize(
    ("hits", "games", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (1, 1, 0.2065, 1)]
)
def test_a_rate_has_wilsons_interval(hits, games, low, high):
    rate = wilson(hits, games)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_a_mean_has_students_interval():
    """1 to 10 have a standard error of 0.9574, and t is 2.262 for nine degrees of freedom."""
    mean = summed(range(1, 11)).mean()
    assert (mean.value, mean.high) == pytest.approx((5.5, 5.5 + 2.262 * 0.9574), abs=1e-3)


def test_one_game_gives_a_mean_no_interval():
    assert summed([3]).mean() == Estimate(3, None, None, 1)


def test_pairs_that_all_agree_still_leave_some_doubt():
    """Half a pair in each of the four cells: 1.96 * sqrt(0.5 + 0.5) / 100."""
    change = summed([0] * 98).change_in_rate()
    assert (change.low, change.value, change.high) == pytest.approx((-0.0196, 0, 0.0196), abs=1e-5)


def test_a_difference_must_be_larger_to_stand_out_among_many():
    rate = wilson(61, 100)
    assert rate.differs_from(0.5)
    assert not rate.differs_from(0.5, looks=10)
