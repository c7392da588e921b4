"""What the judge concludes from a record."""

from dataclasses import dataclass

from proofpass.record.checks import Check
from proofpass.record.events import Outcome, PlannedStep, Trouble, Verdict
from proofpass.record.policy import Level, Mode, Oracle


@dataclass(frozen=True)
class CheckResult:
    check: Check
    """Plain JSON in a judgement that is read from a certificate, where it is only passed on."""
    expected: str
    """The check in words."""
    outcome: Outcome
    seen: str
    """What the page showed, or why the check is undecided."""
    at_face_value: Outcome
    """What an ordinary runner would conclude, with no doubt about the page."""
    doubt: str = ""
    """The gate that the doubt belongs to, if one made the check undecided."""


@dataclass(frozen=True)
class ExpectationResult:
    source: str
    checks: tuple[CheckResult, ...]
    problem: str = ""
    """Why some or all of its words have no check."""
    taught_by: str = ""
    """The outside pilot whose checks stand in for the grammar's."""

    @property
    def outcome(self) -> Outcome:
        outcomes = {result.outcome for result in self.checks}
        if Outcome.CONTRADICTED in outcomes:
            return Outcome.CONTRADICTED
        return Outcome.HELD if outcomes == {Outcome.HELD} and not self.problem else Outcome.UNDECIDED


@dataclass(frozen=True)
class Finding:
    """A gate that fired."""

    gate: str
    message: str
    """What was not proven, or what the record shows."""
    advice: str
    verdict: Verdict = Verdict.INCOMPLETE
    excuses_app: bool = False
    """Whether a false expectation in the same step is then no evidence against the app."""
    step: int | None = None
    """The step's number: 0 for setup, None for the whole run."""
    stops_run: bool = False


@dataclass(frozen=True)
class OracleNote:
    """A check that a watching oracle proposed, and that did not hold."""

    oracle: Oracle
    level: Level
    result: CheckResult
    step: int


@dataclass(frozen=True)
class Link:
    """One piece of the evidence behind a verdict, and how far its kind can be trusted."""

    grade: str
    bound: float
    """The lower bound on how often evidence of this grade was right."""
    what: str
    position: int
    check: tuple[int, int] | None = None
    """Which expectation and which of its checks; None for an action."""


def weakest_of(links: tuple[Link, ...]) -> Link | None:
    return min(links, key=lambda link: link.bound, default=None)


@dataclass(frozen=True)
class EnvironmentProblem:
    trouble: Trouble
    message: str
    step: int


@dataclass(frozen=True)
class StepJudgement:
    position: int
    plan: PlannedStep
    verdict: Verdict | None
    """None for a step that the run did not reach."""
    expectations: tuple[ExpectationResult, ...] = ()
    findings: tuple[Finding, ...] = ()
    stops_run: bool = False
    notes: tuple[OracleNote, ...] = ()
    skipped: bool = False
    """An optional step whose control was not there. It proves nothing and disputes nothing."""

    @property
    def checks(self) -> list[CheckResult]:
        return [result for expectation in self.expectations for result in expectation.checks]


@dataclass(frozen=True)
class QuotedValue:
    """A number or text that the agent's report quotes."""

    text: str
    verified: bool


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    claimed: Verdict
    shadow: Verdict
    mode: Mode
    stopped_at: int | None
    steps: tuple[StepJudgement, ...]
    findings: tuple[Finding, ...]
    environment: tuple[EnvironmentProblem, ...]
    quoted: tuple[QuotedValue, ...] = ()
    links: tuple[Link, ...] = ()
    """What the Passed or Failed rests on."""

    @property
    def weakest_link(self) -> Link | None:
        return weakest_of(self.links)

    @property
    def confidence(self) -> float | None:
        return self.weakest_link.bound if self.weakest_link else None

    @property
    def notes(self) -> tuple[OracleNote, ...]:
        """Each once, at the first step that showed it."""
        firsts: dict[tuple[Oracle, str, str], OracleNote] = {}
        for note in (note for step in self.steps for note in step.notes):
            firsts.setdefault((note.oracle, note.result.expected, note.result.seen), note)
        return tuple(firsts.values())

    @property
    def outcomes(self) -> dict[tuple[int, int, int], Outcome]:
        """Of every check, by the position of its step, its expectation and itself."""
        return {
            (step.position, expectation_at, check_at): result.outcome
            for step in self.steps
            for expectation_at, expectation in enumerate(step.expectations)
            for check_at, result in enumerate(expectation.checks)
        }

    @property
    def gates(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(finding.gate for finding in self.findings))

    @property
    def disputed_pass(self) -> bool:
        return self.claimed is Verdict.PASSED and self.shadow is not Verdict.PASSED


def enforced(judgement: Judgement) -> Verdict:
    """What Enforce makes of a run, whichever mode it was made in."""
    return verdict_under(Mode.ENFORCE, judgement.claimed, judgement.shadow)


def verdict_under(mode: Mode, claimed: Verdict, shadow: Verdict) -> Verdict:
    if mode is Mode.REPORT_ONLY:
        return claimed
    return Verdict.INCOMPLETE if shadow is Verdict.PASSED and claimed is not Verdict.PASSED else shadow
