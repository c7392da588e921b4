"""From a record to a judgement.

Invariants:
- It reads the record and nothing else: no browser, network, file, clock or model.
- A pass needs evidence for every step and every expectation. What is missing counts against it.
- A failure needs a false check on input that was delivered as meant, or a gate that shows one.
- It reads no sentence. It is handed bindings, and one that is a guess can hold but not contradict.
- It ignores the events of `record/remarks.py`, among them those that repeat its own results for readers.
"""

from dataclasses import replace

from proofpass.judge.checks.deciding import decide
from proofpass.judge.checks.surveys import bindings_of
from proofpass.judge.confidence import links_of
from proofpass.judge.evidence import StepEvidence, step_at, steps_of
from proofpass.judge.gates.claims import RunCase, quoted_values
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.gates.oracles import CONTRADICTED, is_worth_noting, oracle_findings
from proofpass.judge.judgement import (
    EnvironmentProblem,
    ExpectationResult,
    Finding,
    Judgement,
    Link,
    OracleNote,
    StepJudgement,
    verdict_under,
    weakest_of,
)
from proofpass.judge.rules import RUN_GATES, STEP_GATES
from proofpass.record.events import Cause, Claimed, Declined, Outcome, Proposed, Trouble, Troubled, Verdict
from proofpass.record.log import Record
from proofpass.record.policy import Level

_NOTHING_THERE = ("step-not-carried-out", "check-undecided", "value-not-remembered", "mail-not-received")
_ENVIRONMENT_GATES = {"sent-to-sign-in": Trouble.LOGIN_EXPIRED, "page-did-not-load": Trouble.LOAD_FAILED}


def judge_step(record: Record, position: int, *, heed_optional: bool = True) -> StepJudgement:
    """One step's judgement, which the runner also uses while it waits for an expectation."""
    evidence = step_at(record, position)
    judged = _judge_step(evidence)
    return _skipped_if_optional(evidence, judged) if heed_optional else judged


def _judge_expectation(step: StepEvidence, at: int) -> ExpectationResult:
    source, bound = step.plan.expectations[at], step.bound.get(at)
    if bound is None:
        return ExpectationResult(source, ())
    checks = tuple(decide(binding, step) for binding in bound.bindings)
    return ExpectationResult(source, checks, bound.problem, bound.taught_by)


def _judge_step(step: StepEvidence) -> StepJudgement:
    carried_out = step.ended is not None and step.ended.carried_out
    expectations = tuple(
        _judge_expectation(step, at) if carried_out else ExpectationResult(source, ())
        for at, source in enumerate(step.plan.expectations)
    )
    case = StepCase(step, expectations)
    notes = _notes(step) if carried_out else ()
    fired = (*filter(None, (gate(case) for gate in STEP_GATES)), *oracle_findings(notes))
    findings = tuple(replace(found, step=step.plan.number) for found in fired)
    confirmed = carried_out and all(expectation.outcome is Outcome.HELD for expectation in expectations)
    excused = any(finding.excuses_app for finding in findings)
    failed = not excused and (case.contradicted or any(finding.verdict is Verdict.FAILED for finding in findings))
    # What an oracle finds is the app's doing, also on the opening page or in setup.
    by_oracle = any(finding.gate == CONTRADICTED for finding in findings) and not case.contradicted
    if failed and (step.plan.number or by_oracle):
        verdict = Verdict.FAILED
    else:
        verdict = Verdict.PASSED if confirmed and not findings else Verdict.INCOMPLETE
    stops = not confirmed or excused or any(finding.stops_run for finding in findings)
    return StepJudgement(step.position, step.plan, verdict, expectations, findings, stops, notes)


def _skipped_if_optional(step: StepEvidence, judged: StepJudgement) -> StepJudgement:
    """An optional step may find nothing to do or to see. Once it has acted, it is judged like any other."""
    if not step.plan.optional or judged.verdict is Verdict.PASSED or step.ended is None:
        return judged
    has_acted = any(not act.action.incidental for act in step.acts)
    is_absent = all(event.cause in (Cause.MISSING, Cause.UNREADABLE, Cause.NO_VALUE) for event in step.of(Declined))
    if has_acted or not is_absent or any(finding.gate not in _NOTHING_THERE for finding in judged.findings):
        return judged
    unchecked = tuple(ExpectationResult(source, ()) for source in step.plan.expectations)
    return StepJudgement(step.position, step.plan, Verdict.PASSED, unchecked, skipped=True)


def _is_reached(step: StepEvidence, before: list[StepJudgement]) -> bool:
    if step.plan.teardown and (step.plan.goto or not before[-1].plan.teardown):
        # Teardown follows any run that got as far as its first page.
        return bool(step.events) or before[0].verdict is Verdict.PASSED
    return not before or (before[-1].verdict is not None and not before[-1].stops_run)


def _notes(step: StepEvidence) -> tuple[OracleNote, ...]:
    levels = step.record.started.policy.oracles
    notes = (
        OracleNote(event.oracle, level, decide(binding, step), step.plan.number)
        for event in step.of(Proposed)
        if (level := levels.of(event.oracle)) is not Level.OFF
        for binding in bindings_of(event)
    )
    return tuple(filter(is_worth_noting, notes))


def judge(record: Record) -> Judgement:
    evidence = steps_of(record)
    steps: list[StepJudgement] = []
    for step in evidence:
        if _is_reached(step, steps):
            steps.append(_skipped_if_optional(step, _judge_step(step)))
        else:
            steps.append(StepJudgement(step.position, step.plan, None))
    claim = next((event for event in reversed(record.events) if isinstance(event, Claimed)), None)
    run = RunCase(claim, tuple(steps), quoted_values(claim.report if claim else "", tuple(steps)))
    run_findings = [found for gate in RUN_GATES if (found := gate(run))]
    shadow, stopped_at = _shadow(steps, run_findings)
    policy, links = record.started.policy, _links(evidence, steps, shadow)
    weakest = weakest_of(links)
    if weakest and weakest.bound < policy.floor:
        run_findings.append(_below_floor(shadow, weakest, policy.floor))
        shadow = Verdict.INCOMPLETE
    claimed, mode = claim.verdict if claim else Verdict.INCOMPLETE, policy.mode
    findings = (*(finding for step in steps for finding in step.findings), *run_findings)
    return Judgement(
        verdict=verdict_under(mode, claimed, shadow),
        claimed=claimed,
        shadow=shadow,
        mode=mode,
        stopped_at=stopped_at,
        steps=tuple(steps),
        findings=findings,
        environment=_environment(evidence, findings),
        quoted=run.quoted,
        links=links,
    )


def _links(evidence: list[StepEvidence], steps: list[StepJudgement], shadow: Verdict) -> tuple[Link, ...]:
    if shadow is Verdict.INCOMPLETE:
        return ()
    end = next((step.position + 1 for step in steps if step.verdict is Verdict.FAILED), len(steps))
    return links_of(evidence[:end], steps[:end], shadow, evidence[0].record.started.policy.calibration)


def _below_floor(shadow: Verdict, weakest: Link, floor: float) -> Finding:
    message = (
        f"The record points to {shadow}, but its weakest link ({weakest.grade}: {weakest.what}) has a confidence of "
        f"{weakest.bound:.3f}, below the floor of {floor:.3f}."
    )
    return Finding("below-confidence-floor", message, "Use the page's own words there, or label more runs.")


def _shadow(steps: list[StepJudgement], run_findings: list[Finding]) -> tuple[Verdict, int | None]:
    disputed = [step for step in steps if step.verdict not in (Verdict.PASSED, None)]
    # After a setup that did not hold, a false expectation says nothing about the app.
    if not disputed or disputed[0].plan.number or disputed[0].verdict is Verdict.FAILED:
        for step in disputed:
            if step.verdict is Verdict.FAILED:
                return Verdict.FAILED, step.plan.number
    if disputed:
        return Verdict.INCOMPLETE, None if disputed[0].plan.teardown else disputed[0].plan.number
    return Verdict.INCOMPLETE if run_findings else Verdict.PASSED, None


def _environment(evidence: list[StepEvidence], findings: tuple[Finding, ...]) -> tuple[EnvironmentProblem, ...]:
    recorded = [
        EnvironmentProblem(event.trouble, event.message, step.plan.number)
        for step in evidence
        for event in step.of(Troubled)
    ]
    inferred = [
        EnvironmentProblem(_ENVIRONMENT_GATES[finding.gate], finding.message, finding.step or 0)
        for finding in findings
        if finding.gate in _ENVIRONMENT_GATES
    ]
    return (*recorded, *inferred)
