"""What came of a step, as the page shows it. Every text in it has its secrets hidden."""

from collections.abc import Callable
from dataclasses import dataclass

from proofpass.judge.judgement import ExpectationResult, StepJudgement
from proofpass.record.events import BY_PERSON, Delegated, Outcome
from proofpass.runner.attended import AttendedRun, is_admitted

Hide = Callable[[str], str]


@dataclass(frozen=True)
class Checked:
    outcome: Outcome
    expected: str
    seen: str


@dataclass(frozen=True)
class Decided:
    outcome: Outcome
    checks: list[Checked]
    problem: str = ""
    taught_by: str = ""


@dataclass(frozen=True)
class Note:
    gate: str
    message: str
    advice: str


@dataclass(frozen=True)
class StepResult:
    verdict: str
    did: list[str]
    taught_by: str
    is_refused: bool
    """Admission did not take what the person picked, so it is not saved."""
    carried_out: bool
    expectations: list[Decided]
    notes: list[Note]


def decided(result: ExpectationResult, hide: Hide) -> Decided:
    checks = [Checked(each.outcome, hide(each.expected), hide(each.seen)) for each in result.checks]
    return Decided(result.outcome, checks, hide(result.problem), result.taught_by)


def result_of(run: AttendedRun, judgement: StepJudgement) -> StepResult:
    step, hide = run.evidence(judgement.position), run.hide
    return StepResult(
        verdict="skipped" if judgement.skipped else str(judgement.verdict),
        did=[hide(f"{act.action}{' (a guess)' * act.guess}") for act in step.acts if not act.action.incidental],
        taught_by=next((event.by for event in step.of(Delegated) if step.acts and is_admitted(step)), ""),
        is_refused=any(event.by == BY_PERSON for event in step.of(Delegated)) and not is_admitted(step),
        carried_out=bool(step.ended and step.ended.carried_out),
        expectations=[decided(each, hide) for each in judgement.expectations],
        notes=[Note(each.gate, hide(each.message), hide(each.advice)) for each in judgement.findings],
    )
