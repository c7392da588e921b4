"""From labels to a calibration and a floor. Pure, so that the server can use it too.

The floor is chosen from the same labels that bound its false-pass rate. That is sound because the choice is among the
leading parts of the fixed order of grades. Admitting one more grade can only add false passes, so the last part whose
bound meets the target is wrongly taken no more often than a single bound is wrong. The floor admits nothing outside it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from proofpass.calibration.labels import Label, by_spec
from proofpass.record.bounds import cases_needed, upper_bound
from proofpass.record.calibration import DEFAULT_LEVEL, Calibration, Grade, Tally
from proofpass.record.events import Verdict


@dataclass(frozen=True)
class Share:
    decided: int
    runs: int


@dataclass(frozen=True)
class Measurement:
    """How labelled runs fare under a floor."""

    false_passes: int
    """The specs of which a broken run passes."""
    cases: int
    """The specs that have a broken run."""
    bound: float
    healthy: Share
    broken: Share


@dataclass(frozen=True)
class Fit:
    calibration: Calibration
    floor: float
    measured: Measurement
    target: float | None = None
    met: bool = False
    more_needed: int = 0
    """For a target that is not met: how many more specs need a broken run, if none of those passes."""


def tally(labels: Sequence[Label], name: str, level: float = DEFAULT_LEVEL) -> Calibration:
    """Nobody knows which link of a wrong verdict gave way, so it counts against every grade that it rested on."""
    cases, tallies = by_spec(labels), []
    for grade in Grade:
        resting = ([label.is_right for label in case if grade in label.grades] for case in cases)
        if outcomes := [all(runs) for runs in resting if runs]:
            tallies.append(Tally(grade, sum(outcomes), len(outcomes) - sum(outcomes)))
    return Calibration(name, level, tuple(tallies))


def measure(labels: Sequence[Label], calibration: Calibration, floor: float) -> Measurement:
    return _admitting(labels, [grade for grade in Grade if calibration.bound(grade) >= floor], calibration.level)


def _admitting(labels: Sequence[Label], grades: Collection[Grade], level: float) -> Measurement:
    def stands(label: Label) -> bool:
        return label.points_to is not Verdict.INCOMPLETE and all(grade in grades for grade in label.grades)

    def share(broken: bool) -> Share:
        alike = [label for label in labels if label.broken is broken]
        return Share(sum(label.runs for label in alike if stands(label)), sum(label.runs for label in alike))

    cases = [case for case in by_spec(labels) if any(label.broken for label in case)]
    passes = sum(any(label.is_false_pass and stands(label) for label in case) for case in cases)
    return Measurement(passes, len(cases), upper_bound(passes, len(cases), level), share(False), share(True))


def fit(
    labels: Sequence[Label], name: str, target: float | None = None, level: float = DEFAULT_LEVEL, floor: float = 0.0
) -> Fit:
    """`floor` is the one in force. It stays where no target is met, so that bad news never lowers it."""
    calibration = tally(labels, name, level)
    if target is None:
        return Fit(calibration, floor, measure(labels, calibration, floor))
    strictest = measure(labels, calibration, 0.0)
    for size in range(len(Grade), 0, -1):
        leading = list(Grade)[:size]
        if (candidate := _floor_within(leading, calibration)) is None:
            continue
        strictest = _admitting(labels, leading, level)
        if strictest.bound <= target:
            return Fit(calibration, candidate, measure(labels, calibration, candidate), target, met=True)
    more = max(cases_needed(strictest.false_passes, target, level) - strictest.cases, 1)
    return Fit(calibration, floor, measure(labels, calibration, floor), target, more_needed=more)


def _floor_within(grades: Sequence[Grade], calibration: Calibration) -> float | None:
    """The lowest floor that admits no other grade, and none without labels; None if it would admit nothing."""
    barred = max((calibration.bound(grade) for grade in Grade if grade not in grades), default=0.0)
    return min((bound for bound in map(calibration.bound, grades) if bound > barred), default=None)
