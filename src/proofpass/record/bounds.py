"""One-sided Clopper–Pearson bounds on a share.

A bound can turn a verdict, so every machine must get the same one. They are worked out in decimal arithmetic, which
does not depend on the platform's maths library, and rounded outwards to a millionth.
"""

from bisect import bisect_left
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

_STEPS = 1_000_000
_ARITHMETIC = Context(prec=50, rounding=ROUND_HALF_EVEN, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


def upper_bound(events: int, cases: int, level: float) -> float:
    """The share is at most this, at that level of confidence. With no cases it is 1."""
    return _upper_steps(events, cases, level) / _STEPS


def lower_bound(events: int, cases: int, level: float) -> float:
    """The share is at least this, at that level of confidence. With no cases it is 0."""
    return (_STEPS - _upper_steps(cases - events, cases, level)) / _STEPS


def cases_needed(events: int, target: float, level: float) -> int:
    """The fewest cases among which this many events keep the upper bound within the target."""
    share = Decimal(f"{int(Fraction(str(target)) * _STEPS)}e-6")
    if not 0 < share < 1:
        raise ValueError(f"a target lies between {1 / _STEPS:f} and 1")
    enough = events + 1
    while not _rules_out(share, events, enough, level):
        enough *= 2
    return bisect_left(range(enough), True, events + 1, key=lambda cases: _rules_out(share, events, cases, level))


@lru_cache(maxsize=1024)
def _upper_steps(events: int, cases: int, level: float) -> int:
    if not 0 <= events <= cases:
        raise ValueError(f"there cannot be {events} events in {cases} cases")
    if events == cases:
        return _STEPS
    return bisect_left(range(_STEPS), True, 1, key=lambda step: _rules_out(Decimal(f"{step}e-6"), events, cases, level))


def _rules_out(share: Decimal, events: int, cases: int, level: float) -> bool:
    """Whether so few events would be too unlikely, if the share were this."""
    with localcontext(_ARITHMETIC):
        term = total = (1 - share) ** cases
        for seen in range(events):
            term = term * (cases - seen) * share / ((seen + 1) * (1 - share))
            total += term
        return total <= 1 - Decimal(str(level))
