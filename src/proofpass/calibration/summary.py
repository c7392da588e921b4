"""A fit in words."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from proofpass.calibration.fitting import Fit, Measurement, Share
from proofpass.record.calibration import Grade


def percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}%"


def at_most(bound: float) -> str:
    return percent(float(Decimal(str(bound)).quantize(Decimal("0.0001"), ROUND_CEILING)))


def _at_least(bound: float) -> str:
    return str(Decimal(str(bound)).quantize(Decimal("0.001"), ROUND_FLOOR))


def decided(share: Share) -> str:
    return f"{share.decided} of {share.runs} ({share.decided / share.runs:.1%})" if share.runs else "none is labelled"


def false_passes(measured: Measurement, level: float) -> str:
    seen = f"{measured.false_passes} of {measured.cases} independent broken cases"
    return f"{seen}, so at most {at_most(measured.bound)} at {percent(level)}"


def lines(fit: Fit) -> Iterator[str]:
    calibration = fit.calibration
    yield f"{'Grade':<21}{'Specs':>6}{'Right':>7}{'Confidence':>12}"
    for grade in Grade:
        specs, bound = calibration.specs(grade), calibration.bound(grade)
        remarks = ["no labels"] * (not specs) + ["below the floor"] * (bound < fit.floor)
        row = f"{grade:<21}{specs:>6}{calibration.tally(grade).right:>7}{_at_least(bound):>12}"
        yield f"{row}  {', '.join(remarks)}".rstrip()
    yield ""
    yield f"{'Floor':<22}{_at_least(fit.floor)}"
    yield f"{'False passes':<22}{false_passes(fit.measured, calibration.level)}"
    yield f"{'Healthy runs decided':<22}{decided(fit.measured.healthy)}"
    yield f"{'Broken runs decided':<22}{decided(fit.measured.broken)}"
    yield ""
    yield _conclusion(fit)


def _conclusion(fit: Fit) -> str:
    if fit.target is None:
        return "No target is set, so the floor stays as it was. Set one with --target."
    goal = f"target of {percent(fit.target)} at {percent(fit.calibration.level)}"
    if fit.met:
        return f"The {goal} is met, for runs like the labelled ones."
    cases = fit.measured.cases
    why = "too many broken cases pass" if fit.measured.false_passes > fit.target * cases else "the labels are too few"
    return (
        f"The {goal} is NOT met by any floor: {why}. It needs {cases + fit.more_needed} independent broken cases, "
        f"{fit.more_needed} more, with no new false pass. The floor stays as it was."
    )
