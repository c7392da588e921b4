import decimal
from fractions import Fraction
from math import comb

import pytest

from proofpass.record.bounds import cases_needed, lower_bound, upper_bound


@pytest.mark.parametrize(
    ("events", "cases", "low", "high"),
    [(0, 10, 0, 0.3085), (1, 10, 0.0025, 0.4450), (5, 10, 0.1871, 0.8129), (81, 263, 0.2527, 0.3676)],
)
def test_gives_the_textbook_two_sided_intervals(events, cases, low, high):
    assert lower_bound(events, cases, 0.975) == pytest.approx(low, abs=5e-5)
    assert upper_bound(events, cases, 0.975) == pytest.approx(high, abs=5e-5)


@pytest.mark.parametrize(("events", "cases"), [(0, 1), (0, 299), (3, 40), (39, 40), (17, 500)])
def test_rounds_outwards_by_less_than_a_millionth(events, cases):
    def chance(share):
        return sum(comb(cases, seen) * share**seen * (1 - share) ** (cases - seen) for seen in range(events + 1))

    bound = Fraction(str(upper_bound(events, cases, 0.95)))
    assert chance(bound) <= Fraction(1, 20) < chance(bound - Fraction(1, 10**6))


def test_no_cases_prove_nothing():
    assert (lower_bound(0, 0, 0.95), upper_bound(0, 0, 0.95)) == (0, 1)


@pytest.mark.parametrize(("events", "target", "needed"), [(0, 0.01, 299), (1, 0.01, 473), (0, 0.001, 2995)])
def test_counts_the_cases_that_a_target_needs(events, target, needed):
    assert cases_needed(events, target, 0.95) == needed
    assert upper_bound(events, needed, 0.95) <= target < upper_bound(events, needed - 1, 0.95)


def test_does_not_depend_on_the_callers_decimal_context():
    with decimal.localcontext(prec=2):
        assert (upper_bound(0, 59, 0.95), cases_needed(0, 0.0123, 0.95)) == (0.049508, 243)
