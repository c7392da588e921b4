"""What one record shows of a failure: its symptom, and the requests and exceptions that may lie behind it."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from proofpass.history.likeness import route, shape, without_uid
from proofpass.history.trail import answer_to, is_apps, place_of
from proofpass.judge import writes
from proofpass.judge.accounting import accounts_of
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates.execution import is_allowed
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.record.actions import Origin, PageError, Request, Verb
from proofpass.record.chain import text_bytes
from proofpass.record.events import Outcome, PlannedStep, Verdict
from proofpass.record.log import digest
from proofpass.record.policy import Level
from proofpass.record.remarks import Pictured
from proofpass.text.addresses import path_of, without_query
from proofpass.text.folding import quote, shorten

_REASON = re.compile(r'"(?:errors?|error_?message|message|msg|detail|reason)"\s*:\s*\[?\s*"((?:[^"\\]|\\.)+)"', re.I)


class CauseKind(StrEnum):
    REQUEST = "request"
    EXCEPTION = "exception"
    CONTROL = "control"
    PAGE = "page"
    """Only the symptom is known: the page showed something else, and no request or exception explains it."""


class Cause(Struct, frozen=True):
    kind: CauseKind
    signature: str
    """The same wherever this cause shows, in whichever spec."""
    title: str
    fact: str
    """A sentence that says only what the record shows."""


class Lead(Struct, frozen=True):
    """A request that went wrong, or an exception."""

    cause: Cause
    position: int
    direct: bool
    """The step's own input set it off, and a healthy app would not answer so. Others are often harmless."""


class Failure(Struct, frozen=True):
    position: int
    place: str
    step: str
    expected: str
    seen: str
    reproduce: tuple[str, ...]
    picture: str
    """The digest of a WebP blob in the record; empty if there is none."""
    symptom: Cause
    leads: tuple[Lead, ...]
    """Those of the steps that led to it, the likeliest first."""
    step_numbers: tuple[int, ...] = ()
    """Of each line of `reproduce`, as the spec counts: 0 for the opening page and the setup."""


def words_of(plan: PlannedStep) -> str:
    instead = f"Go to {plan.goto}" if plan.goto else f"Wait for {plan.mail}" if plan.mail else "Check the page"
    return plan.do or instead


def deciding_step(judgement: Judgement) -> StepJudgement | None:
    # The opening page and every setup step share the number 0, and a run that only its teardown spoilt has none.
    at = judgement.stopped_at
    stopped = (step for step in judgement.steps if (step.plan.teardown if at is None else step.plan.number == at))
    return next((step for step in stopped if step.verdict not in (Verdict.PASSED, None)), None)


def leads_of(evidence: Sequence[StepEvidence], steps: Sequence[StepJudgement]) -> tuple[Lead, ...]:
    found = (lead for step, judged in zip(evidence, steps, strict=True) for lead in _leads(step, judged))
    return tuple({(lead.cause.signature, lead.position): lead for lead in found}.values())


def failure_of(evidence: Sequence[StepEvidence], judgement: Judgement, leads: Sequence[Lead]) -> Failure | None:
    """An Incomplete run has one only where its record shows the app crash: a 5xx, or a handler that threw."""
    judged = deciding_step(judgement)
    if judged is None or judgement.shadow is Verdict.PASSED:
        return None
    step, position = evidence[judged.position], judged.position
    # What went wrong on an earlier page, in a step that passed, is behind the test.
    loaded = max((at for at in range(position + 1) if any(e.new_document for e in evidence[at].effects)), default=0)
    disputed = {
        earlier.position for earlier in judgement.steps[: position + 1] if earlier.verdict is not Verdict.PASSED
    }
    near = [
        Lead(lead.cause, lead.position, lead.direct and lead.position in disputed)
        for lead in leads
        if lead.position in disputed or loaded <= lead.position <= position
    ]
    if judgement.shadow is Verdict.INCOMPLETE and not any(lead.direct for lead in near):
        return None
    expected, seen = _expected_and_seen(judged)
    pictures, done = step.of(Pictured), _carried_out(judgement.steps[: position + 1])
    return Failure(
        position=position,
        place=place_of(position, step.plan),
        step=words_of(step.plan),
        expected=expected,
        seen=seen,
        reproduce=tuple(f"As {plan.user}: {words_of(plan)}" if plan.user else words_of(plan) for plan in done),
        step_numbers=tuple(plan.number for plan in done),
        picture=pictures[-1].picture if pictures else "",
        symptom=_symptom(step, judged, expected, seen),
        leads=tuple(sorted(near, key=lambda lead: (not lead.direct, lead.position != position))),
    )


def _carried_out(steps: Sequence[StepJudgement]) -> list[PlannedStep]:
    return [step.plan for step in steps if not step.skipped and (step.plan.do or step.plan.goto or step.plan.mail)]


def _expected_and_seen(judged: StepJudgement) -> tuple[str, str]:
    results = [*judged.checks, *(note.result for note in judged.notes if note.level is Level.FAIL)]
    if false := next((result for result in results if result.outcome is Outcome.CONTRADICTED), None):
        return false.expected, false.seen
    findings = sorted(judged.findings, key=lambda finding: finding.verdict is not Verdict.FAILED)
    return "the step works", findings[0].message if findings else "it was not confirmed"


def _symptom(step: StepEvidence, judged: StepJudgement, expected: str, seen: str) -> Cause:
    started = step.record.started
    page = route(step.page.url if step.page else step.address, started.plan[0].goto, started.uid)
    last = next((act for act in reversed(step.acts) if not act.action.incidental), None)
    target = last.action.target if last else None
    control = without_uid(f"{target.role} {quote(target.name)}", started.uid) if target else ""
    if last and any(finding.gate == "control-disabled" for finding in judged.findings):
        title = f"The {control} is disabled on {page}"
        return _cause(CauseKind.CONTROL, shape(title), title, f"{title}.")
    done = f"{last.action.verb} {control}".strip() if last and last.action.verb is not Verb.GOTO else ""
    expected, seen = without_uid(expected, started.uid), without_uid(seen, started.uid)
    when = f"After {quote(step.plan.do)}" if step.plan.do else f"In {place_of(step.position, step.plan)}"
    fact = f"{when}, the test expected that {expected}. The page at {page} showed otherwise."
    title = shorten(f"On {page}, expected that {expected}")
    return _cause(CauseKind.PAGE, shape("\n".join([page, done, expected, seen])), title, fact)


def _leads(step: StepEvidence, judged: StepJudgement) -> Iterator[Lead]:
    if judged.verdict is None or step.plan.teardown:
        return
    place, gates = place_of(step.position, step.plan), {finding.gate for finding in judged.findings}
    unredeemed = {
        each.id for each in writes.troubled_writes(step) if writes.has_failed(each) or writes.is_unknown(each)
    }
    unexplained = {account.told.request.id for account in accounts_of(step) if account.told.request.writes}
    is_disputed = not gates.isdisjoint(("success-over-failed-write", "outcome-undone"))
    for request in ({each.id: each for each in step.requests} | step.aftermath.writes).values():
        own_write = request.writes and writes.is_own(request, step.address)
        went_wrong = request.id in unredeemed if own_write else request.status >= 400
        if request.id in unexplained or (went_wrong and is_apps(request, step.address)):
            # A 4xx may be the very refusal that the test is about.
            crashed = request.status >= 500 and (request.origin is Origin.ACTION or request.kind == "document")
            hidden = is_disputed and request.id in unexplained and writes.has_failed(request)
            yield Lead(_request_cause(request, step, place), step.position, crashed or hidden)
    for error in (error for effect in step.effects for error in effect.errors):
        if error.thrown and error.origin is not Origin.BACKGROUND and not is_allowed(error, step.record.started.policy):
            direct = error.origin is Origin.ACTION and "handler-threw" in gates
            yield Lead(_exception_cause(error, step, place), step.position, direct)


def _request_cause(request: Request, step: StepEvidence, place: str) -> Cause:
    started = step.record.started
    title = f"{request.method} {route(request.url, started.plan[0].goto, started.uid)} {answer_to(request)}"
    said = _REASON.search(request.reply or "")
    reason = without_uid(said[1], started.uid) if said else ""
    fact = f"In {place}, {request.method} {path_of(request.url)} {answer_to(request)}"
    saying = f": {quote(reason)}" if reason else ""
    return _cause(CauseKind.REQUEST, f"{title}\n{shape(reason)}", f"{title}{saying}", f"{fact}{saying}.")


def _exception_cause(error: PageError, step: StepEvidence, place: str) -> Cause:
    message = without_uid(error.message, step.record.started.uid)
    script, _, line = error.source.rpartition(":")
    # One message can come from two places, and those are two faults.
    source = f"{shape(without_query(script))}:{line}"
    fact = f"In {place}, the page threw {quote(message, 300)}{f' at {path_of(error.source)}' if error.source else ''}."
    return _cause(CauseKind.EXCEPTION, f"{shape(message)}\n{source}", f"The page threw {quote(message)}", fact)


def _cause(kind: CauseKind, essence: str, title: str, fact: str) -> Cause:
    return Cause(kind, digest(text_bytes(f"{kind}\n{essence}"))[:12], title, fact)
