"""What came of a fault, from the record of its run alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from proofpass.challenge.naming import UID
from proofpass.challenge.showing import shows
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement
from proofpass.record.events import Outcome, Trouble, Verdict
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.log import Record
from proofpass.record.remarks import Injected

_NOT_THE_FAULTS_DOING = (
    Trouble.BROWSER_LOST,
    Trouble.SLOW_READ,
    Trouble.TOO_LARGE,
    Trouble.UNDECLARED_SECRET,
    Trouble.PILOT,
    Trouble.INTERNAL,
)


class Fate(StrEnum):
    CAUGHT = "caught"
    """An expectation was false."""
    STOPPED = "stopped"
    """A gate kept the run from passing."""
    SURVIVED = "survived"
    NO_EFFECT = "no effect"
    """The run says nothing about the fault, and does not count."""


@dataclass(frozen=True)
class Result:
    fault: Fault
    step: int
    """The number of the fault's step; 0 is the opening page."""
    fate: Fate
    reason: str


class Score(Struct, frozen=True):
    caught: int
    stopped: int
    survived: int
    no_effect: int

    @property
    def counted(self) -> int:
        return self.caught + self.stopped + self.survived

    @property
    def share(self) -> float | None:
        """Of the faults that took effect, the share under which the spec did not pass."""
        return (self.caught + self.stopped) / self.counted if self.counted else None

    def __str__(self) -> str:
        noticed = self.caught + self.stopped
        fates = f"{self.caught} caught, {self.stopped} stopped by a gate, {self.survived} survived"
        idle = f"; {self.no_effect} more had no effect" * bool(self.no_effect)
        return f"{noticed * 100 // (self.counted or 1)}%, {noticed} of {self.counted} faults noticed ({fates}{idle})"


def score_of(results: Iterable[Result]) -> Score:
    fates = Counter(result.fate for result in results)
    return Score(*(fates[fate] for fate in Fate))


def faults_in(record: Record) -> list[Fault]:
    """The announced fault first. Empty for an ordinary run, and for one whose browser never opened."""
    return [event.fault for event in record.events if isinstance(event, Injected)]


def result_of(record: Record, judgement: Judgement) -> Result:
    fault = faults_in(record)[0]
    return Result(fault, record.started.plan[fault.position].number, *_fate(fault, record, judgement))


def went_wrong_before(fault: Fault, judgement: Judgement) -> bool:
    return any(step.verdict not in (Verdict.PASSED, None) for step in judgement.steps[: fault.position])


def _fate(fault: Fault, record: Record, judgement: Judgement) -> tuple[Fate, str]:
    if problem := next((p for p in judgement.environment if p.trouble in _NOT_THE_FAULTS_DOING), None):
        return Fate.NO_EFFECT, f"the run was spoilt: {problem.message}"
    if went_wrong_before(fault, judgement):
        return Fate.NO_EFFECT, "the run went wrong before it came to the fault"
    if not any(each.struck for each in faults_in(record)):
        return Fate.NO_EFFECT, "the run never met it"
    if judgement.shadow is Verdict.PASSED:
        if fault.kind is FaultKind.CHANGED_VALUE and not _showed(fault, record):
            return Fate.NO_EFFECT, "the changed value never showed on the page"
        return Fate.SURVIVED, "the spec passed"
    for step in judgement.steps:
        false = (each for each in step.expectations if each.outcome is Outcome.CONTRADICTED)
        if step.verdict is Verdict.FAILED and (expectation := next(false, None)):
            return Fate.CAUGHT, f"step {step.plan.number}: {expectation.source}"
    return Fate.STOPPED, ", ".join(judgement.gates) or "an expectation was undecided"


def _showed(fault: Fault, record: Record) -> bool:
    pages = (page for step in steps_of(record)[fault.position :] for page in (step.page, *step.glimpses) if page)
    parts = [part for part in fault.changed.split(UID) if any(map(str.isalnum, part))]
    return any(all(shows(page.text, part) for part in parts) for page in pages)
