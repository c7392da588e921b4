"""Reads the judgement that a record of format 1 states. It decides nothing, and looks at no page.

That format signed the verdicts, the deciding step, the names of the gates and each check's outcome. It did not sign
a gate's step or message, the confidence, or an oracle's notes. A gate is put at a step only where the rest shows it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from proofpass.certificate.errors import Refused
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.judgement import (
    CheckResult,
    EnvironmentProblem,
    ExpectationResult,
    Finding,
    Judgement,
    StepJudgement,
)
from proofpass.record.chain import Link
from proofpass.record.checks import Check
from proofpass.record.events import (
    Acted,
    Claimed,
    Compiled,
    Declined,
    Ended,
    Event,
    Outcome,
    PlannedStep,
    Remembered,
    Started,
    StepEvent,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.remarks import Checked, Judged
from proofpass.text.words import load_word_lists

RULES = "1"
"""The only rules that wrote this format."""
_FAILING = ("success-over-failed-write", "control-disabled", "oracle-contradicted")
_OF_THE_RUN = ("nothing-asserted", "unbacked-report", "unsupported-failure", "below-confidence-floor")
_DECLINING = ("step-not-carried-out", "stopped-by-guard")
_TROUBLES = {"sent-to-sign-in": Trouble.LOGIN_EXPIRED, "page-did-not-load": Trouble.LOAD_FAILED}


@dataclass
class _Step:
    """What the record holds of one step."""

    events: list[StepEvent] = field(default_factory=list)
    compiled: list[tuple[Compiled, list[Any]]] = field(default_factory=list)
    """Each with its checks as plain JSON."""

    @property
    def carried_out(self) -> bool:
        return any(isinstance(event, Ended) and event.carried_out for event in self.events)

    @property
    def lacks_a_value(self) -> bool:
        return any(isinstance(event, Remembered) and event.problem for event in self.events)

    @property
    def acted(self) -> bool:
        return any(isinstance(event, Acted) and not event.action.incidental for event in self.events)


def readable(link: Link) -> Link:
    """The event without its checks, if any is of a kind that is no more. Its judgement still shows them."""
    checks = link.get("checks")
    return link | {"checks": []} if isinstance(checks, list) and not all(map(_as_todays, checks)) else link


def _as_todays(check: object) -> Check | None:
    try:
        known: Check = msgspec.convert(check, Check)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return known


def stated_judgement(
    events: Sequence[Event], links: Sequence[Link], started: Started, claimed: Claimed, judged: Judged
) -> Judgement:
    held: defaultdict[int, _Step] = defaultdict(_Step)
    for event, link in zip(events, links, strict=True):
        if isinstance(event, StepEvent):
            held[event.step].events.append(event)
        if isinstance(event, Compiled):
            held[event.step].compiled.append((event, link["checks"]))
    steps = [_by_its_checks(position, plan, held[position]) for position, plan in enumerate(started.plan)]
    deciding = _deciding(steps, held, judged)
    findings = [_finding(gate, steps, deciding, held, judged) for gate in judged.gates]
    if deciding:
        own = tuple(finding for finding in findings if finding.step is not None)
        steps[deciding.position] = replace(deciding, verdict=judged.shadow, findings=own, skipped=False)
    troubles = [
        EnvironmentProblem(event.trouble, event.message, step.plan.number)
        for step in steps
        for event in held[step.position].events
        if isinstance(event, Troubled)
    ]
    troubles += [EnvironmentProblem(_TROUBLES[f.gate], f.message, f.step or 0) for f in findings if f.gate in _TROUBLES]
    verdicts = (judged.verdict, claimed.verdict, judged.shadow)
    return Judgement(*verdicts, started.policy.mode, judged.stopped_at, tuple(steps), tuple(findings), tuple(troubles))


def _by_its_checks(position: int, plan: PlannedStep, step: _Step) -> StepJudgement:
    if not step.events:
        return StepJudgement(position, plan, None)
    expectations = tuple(_expectation(at, source, step) for at, source in enumerate(plan.expectations))
    judged = StepJudgement(position, plan, Verdict.PASSED, expectations)
    is_confirmed = all(expectation.outcome is Outcome.HELD for expectation in expectations)
    if step.carried_out and is_confirmed and not step.lacks_a_value:
        return judged
    if plan.optional and not step.acted and not judged.checks:
        return replace(judged, skipped=True)
    return replace(judged, verdict=Verdict.INCOMPLETE)


def _expectation(at: int, source: str, step: _Step) -> ExpectationResult:
    outcomes = [event for event in step.events if isinstance(event, Checked) and event.expectation == at]
    made = [(event, checks) for event, checks in step.compiled if event.expectation == at]
    if not outcomes:
        problems = dict.fromkeys(event.problem for event, _ in made if event.problem and step.carried_out)
        return ExpectationResult(source, (), ", and ".join(problems))
    # An outside pilot's checks stood in only for those of the grammar that were undecided.
    is_undecided = any(each.outcome is Outcome.UNDECIDED for each in outcomes)
    fitting = [(event, checks) for event, checks in made if len(checks) == len(outcomes)]
    if not fitting:
        raise Refused(f"the record gives outcomes for checks of “{source}” that it does not hold")
    event, checks = fitting[0 if is_undecided else -1]
    results = (
        CheckResult(check, describe(known) if known else source, each.outcome, each.seen, each.outcome)
        for check, known, each in zip(checks, map(_as_todays, checks), outcomes, strict=True)
    )
    return ExpectationResult(source, tuple(results), taught_by=event.by if event.taught else "")


def _deciding(steps: Sequence[StepJudgement], held: dict[int, _Step], judged: Judged) -> StepJudgement | None:
    """The opening page and the setup share the number 0, and a run that its teardown spoilt names no step."""
    if judged.stopped_at is not None:
        named = [step for step in steps if step.plan.number == judged.stopped_at and not step.plan.teardown]
    elif judged.shadow is Verdict.INCOMPLETE and set(judged.gates) - set(_OF_THE_RUN):
        named = [step for step in steps if step.plan.teardown]
    else:
        return None
    unconfirmed = [step for step in named if step.verdict is Verdict.INCOMPLETE]
    unreached = [step for step in named if step.verdict is None and "step-never-happened" in judged.gates]
    acting = [step for step in reversed(named) if held[step.position].acted]
    return next(iter([*unconfirmed, *unreached, *acting, *named]), None)


def _finding(
    gate: str, steps: Sequence[StepJudgement], deciding: StepJudgement | None, held: dict[int, _Step], judged: Judged
) -> Finding:
    message = load_word_lists(__package__, "format_1.toml").get(gate, f"The gate {gate} fired.")
    verdict = Verdict.FAILED if gate in _FAILING else Verdict.INCOMPLETE
    if deciding is None or gate in _OF_THE_RUN or not _fired_at(gate, deciding, steps, judged):
        return Finding(gate, message, "", verdict)
    reasons = [event.message for event in held[deciding.position].events if isinstance(event, Declined)]
    if gate in _DECLINING and reasons:
        message = f"{message.removesuffix('.')}: {reasons[-1]}."
    return Finding(gate, message, "", verdict, step=deciding.plan.number)


def _fired_at(gate: str, deciding: StepJudgement, steps: Sequence[StepJudgement], judged: Judged) -> bool:
    """Gates are listed in the order of their steps, and a run is Incomplete from its first disputed step."""
    others = [step.position for step in steps[1:] if step.verdict and step is not deciding]
    if judged.shadow is Verdict.FAILED:
        is_its_ground = gate in _FAILING and all(each.outcome is not Outcome.CONTRADICTED for each in deciding.checks)
        return not others or is_its_ground
    return gate == judged.gates[0] or all(position < deciding.position for position in others)
