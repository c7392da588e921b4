"""Carries out one step: its e-mail, its address, or its words by the first pilot that can."""

import time

from proofpass.browser.input import Order
from proofpass.judge.taught.sentences import Sentence
from proofpass.judge.verdict import judge_step
from proofpass.language.terms import terms_of
from proofpass.language.tokens import tokenize
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Assignment, Hands
from proofpass.pilot.outcomes import Decline, Undelivered
from proofpass.pilot.outside import PilotUnavailable
from proofpass.pilot.replay.pilot import replay
from proofpass.record.actions import Action, Effect, Verb
from proofpass.record.events import (
    Acted,
    Asked,
    Cause,
    Compiled,
)
from proofpass.runner.turn import Turn
from proofpass.spec.model import Step

_GATES_ON_WORK_SO_FAR = frozenset(
    {"input-lost", "handler-threw", "success-over-failed-write", "write-not-confirmed"}
    | {"value-not-in-step", "page-instruction-followed"}
)


async def carry_out(turn: Turn, step: Step, compiled: list[Compiled]) -> bool:
    for event, expectation in zip(compiled, step.expectations, strict=True):
        turn.note(event)
        if expectation.sentence:
            turn.notebook.learn_sentence(expectation.sentence, event.checks, event.by)
    recalled = _recall_checks(turn, step)
    unread = any(event.problem and event.expectation not in recalled for event in compiled)
    if step.mail:
        mailed = await turn.errands.fetch_mail(step.mail, turn.position, step.timeout)
        if mailed.problem or (mailed.link and not await open_address(turn, mailed.link, step.timeout)):
            return False
        if mailed.link and not (step.do or step.goto):
            return True
    await turn.errands.refresh_codes(turn.position)
    return await _act(turn, step, unreadable=unread and turn.consultant is None)


async def open_address(turn: Turn, address: str, seconds: float, *, incidental: bool = False) -> bool:
    began, action = time.monotonic(), Action(Verb.GOTO, value=address, incidental=incidental)
    attempt = await turn.witness.attempt(Order(action), seconds)
    took = round((time.monotonic() - began) * 1000)
    turn.note(Acted(turn.position, action, attempt.delivery, attempt.effect, attempt.detail, milliseconds=took))
    return attempt.delivery.arrived and not attempt.effect.refused_address


def _recall_checks(turn: Turn, step: Step) -> set[int]:
    """Notes the checks that were taught for the step's sentences, and returns which sentences have some."""
    plan, recalled = turn.script.plan[turn.position], set()
    words_so_far = "\n".join(earlier.do for earlier in turn.script.plan[: turn.position + 1])
    for at, expectation in enumerate(step.expectations):
        sentence = Sentence(plan.expectations[at], plan.variables, words_so_far)
        if saved := turn.notebook.taught_sentence(expectation.sentence, sentence):
            turn.note(Compiled(turn.position, at, saved.checks, saved.by, taught=True))
            recalled.add(at)
    return recalled


async def _act(turn: Turn, step: Step, *, unreadable: bool) -> bool:
    plan, witness = turn.script.plan[turn.position], turn.witness
    if plan.goto:
        return await open_address(turn, plan.goto, step.timeout)
    if not step.do:
        # An action and its expectation may be written as two steps, and a brief message spans both.
        previous = turn.script.steps[turn.position - 1]
        if previous.expectations or not previous.do:
            witness.start_afresh()
        return True
    hands = Hands(witness, _assignment(turn, step, unreadable), turn.seat.memory, turn.note, turn.record.store_page)
    turn.note(Asked(turn.position, terms_of(hands.step.words)))
    try:
        await _pilot(turn, step, hands)
    except Decline as decline:
        turn.note_decline(decline)
    except Undelivered:
        if hands.teacher:
            turn.notebook.learn_step(step, hands)
    except PilotUnavailable:
        pass
    else:
        turn.notebook.learn_step(step, hands)
        return True
    return False


def _assignment(turn: Turn, step: Step, unreadable: bool) -> Assignment:
    return Assignment(
        position=turn.position,
        words=turn.script.words_of(turn.position),
        plain_words=turn.script.plan[turn.position].do,
        timeout=step.timeout,
        max_actions=step.max_actions,
        allow_final=step.allow_final,
        folder=turn.script.spec.path.parent,
        is_disputed=lambda: turn.follows_dispute() or unreadable or bool(turn.refusal()) or _is_disputed_so_far(turn),
        next_words=turn.script.words_of(turn.position + 1),
        root=turn.script.spec.root,
    )


def _is_disputed_so_far(turn: Turn) -> bool:
    """Whether a gate objects to what this step has done up to now."""
    if not (acts := turn.acts()):
        return False
    trial = turn.trial(turn.witness.before, True, len(acts), Effect())
    gates = {finding.gate for finding in judge_step(trial, turn.position).findings}
    return not gates.isdisjoint(_GATES_ON_WORK_SO_FAR)


async def _pilot(turn: Turn, step: Step, hands: Hands) -> None:
    consultant, declined = turn.consultant, None
    if consultant is None or not consultant.takes(step):
        try:
            return await _pilot_from_within(turn, step, hands)
        except Decline as decline:
            # A guard binds every pilot, and no pilot can know which of two controls the author meant.
            if consultant is None or decline.is_for_the_user or decline.cause not in (Cause.UNREADABLE, Cause.MISSING):
                raise
            declined = decline
    await consultant.carry_out(hands, declined)
    return builtin.remember_subject(turn.seat.memory, tokenize(hands.step.words))


async def _pilot_from_within(turn: Turn, step: Step, hands: Hands) -> None:
    saved = turn.notebook.saved_step(step, hands.step.words)
    if saved is None:
        await builtin.carry_out(hands)
    elif unfinished := await replay(hands, saved):
        with unfinished.taken_over():
            await builtin.carry_out(hands, unfinished.clauses_done)
    else:
        builtin.remember_subject(turn.seat.memory, tokenize(hands.step.words))
