"""Carries out one step: its e-mail, its address, or its words by the first pilot that can."""

import time

from msgspec import structs

from proofpass.browser.input import Order
from proofpass.grounding.admission.dead_ends import asked_for
from proofpass.grounding.admission.sentences import Sentence
from proofpass.judge.verdict import judge_step
from proofpass.language.tokens import tokenize
from proofpass.pilot.assignment import Assignment
from proofpass.pilot.builtin import exactly
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline, Undelivered
from proofpass.pilot.outside import PilotUnavailable
from proofpass.pilot.replay.pilot import replay
from proofpass.record.actions import Action, Delivery, Effect, Verb
from proofpass.record.events import (
    Acted,
    Cause,
    Compiled,
)
from proofpass.runner.borrowing import borrowed_step
from proofpass.runner.current_step import CurrentStep
from proofpass.spec.model import Step
from proofpass.spec.structured import filled_locator
from proofpass.spec.variables import expand

_OPEN_TO_TEACHING = (Cause.UNREADABLE, Cause.MISSING, Cause.AMBIGUOUS)
_GATES_ON_WORK_SO_FAR = frozenset(
    {"input-lost", "handler-threw", "success-over-failed-write", "write-not-confirmed"}
    | {"value-not-in-step", "page-instruction-followed"}
)


async def carry_out(current: CurrentStep, step: Step, compiled: list[Compiled]) -> bool:
    if current.script.plan[current.position - 1].expectations:
        current.context.memory.guess = None
    for event, expectation in zip(compiled, step.expectations, strict=True):
        current.note(event)
        if expectation.sentence:
            current.replay.learn_sentence(expectation.sentence, event.checks, event.by)
    if asked := asked_for(current.script.plan, current.position, compiled):
        current.note(asked)
    recalled = recall_checks(current, step)
    unread = any(event.problem and event.expectation not in recalled for event in compiled)
    if step.mail:
        mailed = await current.mail_and_codes.fetch_mail(step.mail, current.position, step.timeout)
        if mailed.problem or (mailed.link and not await open_address(current, mailed.link, step.timeout)):
            return False
        if mailed.link and not (step.do or step.goto):
            return True
    await current.mail_and_codes.refresh_codes(current.position)
    return await _act(current, step, unreadable=unread and current.outside is None)


async def open_address(current: CurrentStep, address: str, seconds: float, *, incidental: bool = False) -> bool:
    began, action = time.monotonic(), Action(Verb.GOTO, value=address, incidental=incidental)
    attempt = await current.witness.attempt(Order(action), seconds)
    took = round((time.monotonic() - began) * 1000)
    # Of an address that a server's worker refused, the browser knows only that the load broke off.
    detail = (attempt.delivery is Delivery.LOAD_FAILED and current.refusal()) or attempt.detail
    current.note(Acted(current.position, action, attempt.delivery, attempt.effect, detail, milliseconds=took))
    return attempt.delivery.arrived and not attempt.effect.refused_address


def recall_checks(current: CurrentStep, step: Step) -> set[int]:
    """Notes the checks that were taught for the step's sentences, and returns which sentences have some."""
    plan, recalled = current.script.plan[current.position], set()
    words_so_far = "\n".join(earlier.do for earlier in current.script.plan[: current.position + 1])
    for at in range(len(step.expectations)):
        sentence = Sentence(plan.expectations[at], plan.variables, words_so_far)
        if saved := current.replay.taught_sentence(step, at, sentence):
            made = Compiled(current.position, at, saved.checks, saved.by, taught=True, defines=saved.defines)
            current.note(structs.replace(made, approved=saved.approved, has_passed=not saved.untried))
            recalled.add(at)
    return recalled


async def _act(current: CurrentStep, step: Step, *, unreadable: bool) -> bool:
    plan, witness = current.script.plan[current.position], current.witness
    if plan.goto:
        return await open_address(current, plan.goto, step.timeout)
    if not step.do:
        # An action and its expectation may be written as two steps, and a brief message spans both.
        previous = current.script.steps[current.position - 1]
        if previous.expectations or not previous.do:
            witness.start_afresh()
        return True
    hands = Hands(
        witness, _assignment(current, step, unreadable), current.context.memory, current.note, current.record.store_page
    )
    try:
        await _pilot(current, step, hands)
    except Decline as decline:
        current.note_decline(decline)
    except Undelivered:
        if hands.teacher:
            current.replay.learn_step(step, hands)
    except PilotUnavailable:
        pass
    else:
        current.replay.learn_step(step, hands)
        return True
    return False


def _assignment(current: CurrentStep, step: Step, unreadable: bool) -> Assignment:
    return Assignment(
        position=current.position,
        words=current.script.words_of(current.position),
        plain_words=expand(step.do, current.script.values),
        timeout=step.timeout,
        max_actions=step.max_actions,
        allow_final=step.allow_final,
        folder=current.script.spec.path.parent,
        is_disputed=lambda: (
            current.follows_dispute() or unreadable or bool(current.refusal()) or _is_disputed_so_far(current)
        ),
        next_words=current.script.words_of(current.position + 1),
        root=current.script.spec.root,
        control=filled_locator(step.control, current.script.values),
        is_optional=current.script.plan[current.position].optional,
    )


def _is_disputed_so_far(current: CurrentStep) -> bool:
    """Whether a gate objects to what this step has done up to now."""
    if not (acts := current.acts()):
        return False
    trial = current.trial(current.witness.before, True, len(acts), Effect())
    gates = {finding.gate for finding in judge_step(trial, current.position).findings}
    return not gates.isdisjoint(_GATES_ON_WORK_SO_FAR)


async def _pilot(current: CurrentStep, step: Step, hands: Hands) -> None:
    current.replay.sharing.meet(current.position, step.do, hands.page)
    if exactly.is_exact(hands.step, hands.page):
        return await builtin.carry_out(hands)
    outside, declined = current.outside, None
    if outside is None or not outside.takes(step):
        try:
            return await _pilot_or_picks(current, step, hands)
        except Decline as decline:
            # A guard binds every pilot, and a choice between twins that cannot be undone is the user's.
            is_for_the_user = decline.is_for_the_user or (decline.cause is Cause.AMBIGUOUS and step.allow_final)
            if outside is None or is_for_the_user or decline.cause not in _OPEN_TO_TEACHING:
                raise
            declined = decline
    if not hands.done and await current.replay.sharing.has_waited():
        return await _pilot(current, step, hands)
    current.replay.sharing.note_asked()
    await outside.carry_out(hands, declined)
    return builtin.remember_subject(current.context.memory, tokenize(hands.step.words))


async def _pilot_or_picks(current: CurrentStep, step: Step, hands: Hands) -> None:
    try:
        await _pilot_from_within(current, step, hands)
    except Decline as decline:
        if hands.step.is_optional:
            raise
        await current.replay.person_for(step, hands).carry_out(decline)
        builtin.remember_subject(current.context.memory, tokenize(hands.step.words))


async def _pilot_from_within(current: CurrentStep, step: Step, hands: Hands) -> None:
    saved = current.replay.saved_step(step, hands.step.words) or borrowed_step(current, step, hands.step.words)
    if saved and saved.awaits and saved.awaits.wrote:
        raise Decline(Cause.UNAPPROVED, f"{saved.awaits.reason} It sends a write, so it was not done again.")
    if saved is None:
        await builtin.carry_out(hands)
    elif unfinished := await replay(hands, saved):
        with unfinished.taken_over():
            await builtin.carry_out(hands, unfinished.clauses_done)
    else:
        builtin.remember_subject(current.context.memory, tokenize(hands.step.words))
