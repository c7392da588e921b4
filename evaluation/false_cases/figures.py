"""The figures of the false cases, and of a calibration on apps that it was not fitted on."""

from collections import Counter
from collections.abc import Sequence

from evaluation.false_cases.judging import Outcome
from evaluation.false_cases.trials import Kind
from evaluation.figures import Figure, none_of
from proofpass.calibration import summary
from proofpass.calibration.fitting import measure, tally
from proofpass.calibration.labels import Label
from proofpass.record.calibration import Calibration, Grade
from proofpass.record.events import Verdict

_FEWEST_CASES, _FEWEST_APPS = 1000, 5


def _verdicts(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.label.points_to for outcome in outcomes)
    return f"{len(outcomes)}: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)


def _by_family(outcomes: Sequence[Outcome]) -> list[Figure]:
    families = sorted({outcome.family for outcome in outcomes})
    return [Figure(f"  {name}", _verdicts([each for each in outcomes if each.family == name])) for name in families]


def false_case_figures(outcomes: Sequence[Outcome], injected: int) -> list[Figure]:
    generated = [outcome for outcome in outcomes if outcome.kind in (Kind.MUTANT, Kind.FAULT)]
    written = [each for each in outcomes if each.label.broken and each.kind not in (Kind.MUTANT, Kind.FAULT)]
    apps = {outcome.app for outcome in generated}
    short = [f"{len(generated)} cases over {len(apps)} apps are too few"]
    stored = {(each.label.spec, each.detail): each.label.points_to for each in generated}
    live = [(each, stored.get((each.label.spec, each.detail))) for each in outcomes if each.kind is Kind.LIVE_MUTANT]
    measured = measure([outcome.label for outcome in outcomes], Calibration(), 0.0)
    return [
        Figure("Apps", str(len(apps))),
        Figure("Generated", _verdicts(generated), short * (len(generated) < _FEWEST_CASES or len(apps) < _FEWEST_APPS)),
        *_by_family(generated),
        Figure("Faults left out: not met, or run spoilt", str(injected - sum(o.kind is Kind.FAULT for o in outcomes))),
        Figure("Other broken runs", _verdicts(written)),
        *_by_family(written),
        Figure("Live verdict is the stored record's", f"{sum(o.label.points_to is v for o, v in live)} of {len(live)}"),
        none_of("False passes", [str(outcome) for outcome in outcomes if outcome.label.is_false_pass]),
        Figure("By spec", summary.false_passes(measured, Calibration().level)),
    ]


def healthy_figures(outcomes: Sequence[Outcome]) -> list[Figure]:
    healthy = [outcome for outcome in outcomes if not outcome.label.broken]
    decided = measure([outcome.label for outcome in healthy], Calibration(), 0.0).healthy
    blamed = [str(outcome) for outcome in healthy if outcome.label.points_to is Verdict.FAILED]
    return [
        Figure("Decided", summary.decided(decided)),
        *_by_family(healthy),
        Figure("False fails", "; ".join([str(len(blamed)), *blamed])),
    ]


def held_out_figures(labels: Sequence[Label], calibration: Calibration) -> list[Figure]:
    """A bound holds up if the share of right specs is no lower."""
    seen, figures = tally(labels, ""), []
    for grade in (grade for grade in Grade if seen.specs(grade)):
        right, specs, bound = seen.tally(grade).right, seen.specs(grade), calibration.bound(grade)
        verdict = "holds" if right / specs >= bound else "DOES NOT HOLD"
        figures.append(Figure(grade, f"{right} of {specs} specs right; the bound of {bound} {verdict}"))
    measured = measure(labels, calibration, 0.0)
    return [
        *figures,
        Figure("False passes", summary.false_passes(measured, calibration.level)),
        Figure("Healthy runs decided", summary.decided(measured.healthy)),
    ]
