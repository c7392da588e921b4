"""Waits for what a step expects, and keeps the evidence."""

import time
from functools import partial

from proofpass.browser.numbering import numbered
from proofpass.grounding.admission.offers import sentence_of
from proofpass.grounding.claims.expectations import bound, is_open_to_teaching
from proofpass.judge.accounting import still_due
from proofpass.judge.evidence import step_at
from proofpass.judge.judgement import StepJudgement
from proofpass.judge.verdict import judge_step
from proofpass.page.tree import Page
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.outside import SentenceRequest
from proofpass.pilot.subject_table import SubjectTable
from proofpass.record.actions import Effect
from proofpass.record.events import (
    Ended,
    Outcome,
    Remembered,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record
from proofpass.runner.borrowing import has_borrowed_checks
from proofpass.runner.current_step import CurrentStep
from proofpass.runner.outwaiting import await_first_rows, outwait_polls
from proofpass.runner.planning import sentences_of
from proofpass.runner.remembering import remember
from proofpass.runner.sweeping import StepSweeps
from proofpass.spec.model import Step

# A page that had settled is not called unsettled for one request that begins just as the time is up.
_GRACE_SECONDS = 1.0
_SLOW_READ_SECONDS = 10.0


class AddressRefused(Exception):
    pass


async def observe(
    current: CurrentStep,
    step: Step,
    start: Page,
    carried_out: bool,
    acts: int,
    began: float,
    deadline: float,
    *,
    began_whole: bool,
) -> StepJudgement:
    """Waits until the judge finds every check held, or the time is up, and keeps that evidence."""
    witness, late, may_ask = current.witness, Effect(), carried_out
    may_outwait = may_await_rows = carried_out
    sentences = (
        list(map(witness.window.redactor.text, sentences_of(step, current.script.values))) if carried_out else []
    )

    async def try_on(page: Page) -> tuple[Record, list[Remembered], StepJudgement]:
        trial = current.trial(start, carried_out, acts, late, page)
        if carried_out:
            await current.context.proposer.serve_expectations(trial, current.position)
            trial.events[-1:-1] = bound(step_at(trial, current.position), sentences)
        wanted = step.remember if carried_out else ()
        read = [remember(each, page, current.position, current.script.values) for each in wanted]
        trial.events[-1:-1] = read
        return trial, read, judge_step(trial, current.position, heed_optional=False)

    async def judge(page: Page) -> StepJudgement:
        return (await try_on(page))[2]

    sweeps = StepSweeps(witness, judge, deadline, compares_with_whole=began_whole)
    while True:
        trial, read, judgement = await try_on(sweeps.page)
        lacks_a_value = not all(each.value for each in read)
        holds = all(result.outcome is Outcome.HELD for result in judgement.checks) and not lacks_a_value
        if carried_out and sweeps.would_help(judgement, lacks_a_value=lacks_a_value):
            await sweeps.sweep(judgement)
            late = joined(late, witness.effect())
            continue
        if sweeps.undisturbed:
            break
        if not holds and await _look_again(current, deadline):
            late = joined(late, witness.effect())
            continue
        if not holds and sweeps.forget_if_early():
            continue
        if holds and time.monotonic() < deadline and (due := still_due(step_at(trial, current.position))):
            await witness.await_writes(due, deadline - time.monotonic())
            await witness.look(max(deadline - time.monotonic(), _GRACE_SECONDS))
            late = joined(late, witness.effect())
            continue
        if holds and may_await_rows and await await_first_rows(witness, judgement, start, deadline):
            may_await_rows, late = False, joined(late, witness.effect())
            continue
        if not holds and may_outwait and await outwait_polls(witness, judgement, step.timeout):
            may_outwait, late, deadline = False, joined(late, witness.effect()), time.monotonic()
            continue
        time_left = deadline - time.monotonic()
        if not (may_ask and await _ask_for_checks(current, step, trial, judgement)):
            break
        may_ask, deadline = False, time.monotonic() + time_left
    if refusal := current.refusal():
        raise AddressRefused(refusal)
    current.script.values |= {each.name: each.value for each in read if each.value}
    is_watched = carried_out and not step.teardown
    if (is_watched and await current.context.proposer.watch(trial, current.position)) or step.optional:
        judgement = judge_step(trial, current.position)
    ended = Ended(current.position, carried_out, acts, round((time.monotonic() - began) * 1000))
    trial.events[-1] = ended
    current.record.adopt(trial)
    return judgement


async def _ask_for_checks(current: CurrentStep, step: Step, trial: Record, judgement: StepJudgement) -> bool:
    """Puts each sentence that the parser left open to the outside pilot. Returns whether there was one."""
    outside, evidence, asked = current.outside, step_at(trial, current.position), False
    if outside is None or judgement.verdict is Verdict.FAILED or any(f.excuses_app for f in judgement.findings):
        return False
    for at, (expectation, result) in enumerate(zip(step.expectations, judgement.expectations, strict=True)):
        if not expectation.sentence or at in evidence.taught or not is_open_to_teaching(evidence.bound[at], evidence):
            continue
        unread = result.problem or next(c.seen for c in result.checks if c.outcome is Outcome.UNDECIDED)
        sentence, page = sentence_of(evidence, at), current.witness.page
        things, picture = SubjectTable(sentence), partial(numbered, current.witness.window, page)
        request = SentenceRequest(
            result.source, page, "", current.position, current.note, things, picture, unread, evidence.plan.do
        )
        asked = True
        if await has_borrowed_checks(current, step, at, sentence):
            continue
        try:
            made = await outside.checks_for(sentence, at, request)
        except Decline as decline:
            current.note_decline(decline)
            break
        if made is None:
            break
        current.replay.learn_taught_sentence(step, made)
    return asked


async def _look_again(current: CurrentStep, deadline: float) -> bool:
    """Returns once there is something new to judge; False when the time is up, or nothing more can come within it."""
    witness = current.witness
    seen = (witness.page, witness.view.waiting_for, witness.view.left_over)
    while (left := deadline - time.monotonic()) > 0:
        may_change = await witness.pause(left)
        began = time.monotonic()
        await witness.look(max(deadline - began, 0 if witness.view.waiting_for else _GRACE_SECONDS))
        if time.monotonic() > max(deadline, began) + _SLOW_READ_SECONDS:
            current.note(
                Troubled(current.position, Trouble.SLOW_READ, f"reading the page took {time.monotonic() - began:.0f} s")
            )
        if seen != (witness.page, witness.view.waiting_for, witness.view.left_over) or witness.has_news():
            return True
        if not may_change:
            break
    return False


def joined(first: Effect, second: Effect) -> Effect:
    most = 40
    requests = {request.id: request for request in (*first.requests, *second.requests)}
    return Effect(
        appeared=tuple(dict.fromkeys(first.appeared + second.appeared))[:most],
        vanished=tuple(dict.fromkeys(first.vanished + second.vanished))[:most],
        address=second.address or first.address,
        new_document=first.new_document or second.new_document,
        fields=(first.fields + second.fields)[:most],
        other=tuple(dict.fromkeys(first.other + second.other)),
        requests=tuple(requests.values()),
        errors=tuple(dict.fromkeys(first.errors + second.errors)),
        dialogs=first.dialogs + second.dialogs,
        downloads=first.downloads + second.downloads,
        late_changes=first.late_changes + second.late_changes,
        copied=second.copied or first.copied,
        refused_address=first.refused_address or second.refused_address,
    )
