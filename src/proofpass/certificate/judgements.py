"""The judgement as a certificate stores it, so that it can be shown when the rules that made it are gone.

Fields are only ever added, with defaults.
"""

from typing import Any

import msgspec
from msgspec import Struct

from proofpass.certificate.errors import Refused
from proofpass.judge.judgement import (
    CheckResult,
    EnvironmentProblem,
    ExpectationResult,
    Finding,
    Judgement,
    Link,
    OracleNote,
    QuotedValue,
    StepJudgement,
)
from proofpass.record.events import Claimed, Outcome, PlannedStep, Started, Trouble, Verdict
from proofpass.record.policy import Level, Oracle
from proofpass.record.remarks import Judged


class _Result(Struct, frozen=True, omit_defaults=True):
    check: Any
    """Plain JSON, which is passed on and never read: kinds of check come and go."""
    expected: str
    outcome: Outcome
    seen: str
    at_face_value: Outcome
    doubt: str = ""


class _Expectation(Struct, frozen=True, omit_defaults=True):
    source: str
    checks: tuple[_Result, ...]
    problem: str = ""
    taught_by: str = ""


class _Finding(Struct, frozen=True, omit_defaults=True):
    gate: str
    message: str
    advice: str
    verdict: Verdict
    excuses_app: bool = False
    step: int | None = None
    stops_run: bool = False


class _Note(Struct, frozen=True):
    oracle: Oracle
    level: Level
    result: _Result
    step: int


class _Step(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict | None
    expectations: tuple[_Expectation, ...] = ()
    findings: tuple[_Finding, ...] = ()
    stops_run: bool = False
    notes: tuple[_Note, ...] = ()
    skipped: bool = False


class _Problem(Struct, frozen=True):
    trouble: Trouble
    message: str
    step: int


class _Quoted(Struct, frozen=True):
    text: str
    verified: bool


class _Link(Struct, frozen=True, omit_defaults=True):
    grade: str
    bound: float
    what: str
    position: int
    check: tuple[int, int] | None = None


class StoredJudgement(Struct, frozen=True, omit_defaults=True):
    """All but the verdicts and the deciding step, which the record's last two events give."""

    steps: tuple[_Step, ...]
    """One for each step of the plan."""
    findings: tuple[_Finding, ...] = ()
    environment: tuple[_Problem, ...] = ()
    quoted: tuple[_Quoted, ...] = ()
    links: tuple[_Link, ...] = ()


def to_stored(judgement: Judgement) -> StoredJudgement:
    return msgspec.convert(judgement, StoredJudgement, from_attributes=True)


def from_stored(stored: StoredJudgement, started: Started, claimed: Claimed, judged: Judged) -> Judgement:
    if len(stored.steps) != len(started.plan):
        raise Refused(f"the judgement has {len(stored.steps)} steps, and the record plans {len(started.plan)}")
    return Judgement(
        verdict=judged.verdict,
        claimed=claimed.verdict,
        shadow=judged.shadow,
        mode=started.policy.mode,
        stopped_at=judged.stopped_at,
        steps=tuple(_step(position, plan, stored.steps[position]) for position, plan in enumerate(started.plan)),
        findings=tuple(map(_finding, stored.findings)),
        environment=tuple(EnvironmentProblem(each.trouble, each.message, each.step) for each in stored.environment),
        quoted=tuple(QuotedValue(each.text, each.verified) for each in stored.quoted),
        links=tuple(Link(each.grade, each.bound, each.what, each.position, each.check) for each in stored.links),
    )


def _step(position: int, plan: PlannedStep, stored: _Step) -> StepJudgement:
    expectations = tuple(
        ExpectationResult(each.source, tuple(map(_result, each.checks)), each.problem, each.taught_by)
        for each in stored.expectations
    )
    notes = tuple(OracleNote(note.oracle, note.level, _result(note.result), note.step) for note in stored.notes)
    findings = tuple(map(_finding, stored.findings))
    return StepJudgement(
        position, plan, stored.verdict, expectations, findings, stored.stops_run, notes, stored.skipped
    )


def _result(stored: _Result) -> CheckResult:
    return CheckResult(**msgspec.structs.asdict(stored))


def _finding(stored: _Finding) -> Finding:
    return Finding(**msgspec.structs.asdict(stored))
