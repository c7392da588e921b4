"""The ranker's say in a clause: it stops an unlikely choice, and guesses where no reading is sure."""

from collections.abc import Callable
from functools import partial

from proofpass.grounding.admission.deeds import Deed
from proofpass.grounding.admission.steps import breaks_terms
from proofpass.grounding.controls.features import Fit
from proofpass.grounding.controls.profiles import Profile
from proofpass.grounding.controls.ranking import what_it_does
from proofpass.grounding.controls.request import Part, Request, Use, request_of
from proofpass.language.steps import Clause, Intent
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import guessing, targets, vocabulary
from proofpass.pilot.builtin import entering, exactly, hints
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Action, Verb
from proofpass.record.events import Cause

_POINTING = {
    Intent.DOUBLE_CLICK: Verb.DOUBLE_CLICK,
    Intent.RIGHT_CLICK: Verb.RIGHT_CLICK,
    Intent.HOVER: Verb.HOVER,
    **dict.fromkeys((Intent.CLICK, Intent.PRESS, Intent.OPEN, Intent.EXPAND, Intent.COLLAPSE), Verb.CLICK),
    **dict.fromkeys((Intent.CHOOSE, Intent.FILTER, Intent.PAGE, Intent.CLOSE, Intent.BACK), Verb.CLICK),
    **dict.fromkeys((Intent.CREATE, Intent.EDIT, Intent.OTHER), Verb.CLICK),
}
_TICKING = {Intent.TICK: Verb.TICK, Intent.CHOOSE: Verb.TICK, Intent.CLICK: Verb.CLICK, Intent.UNTICK: Verb.UNTICK}
_POINTING_AT_ONE = frozenset(
    {Intent.CLICK, Intent.PRESS, Intent.DOUBLE_CLICK, Intent.RIGHT_CLICK, Intent.OPEN, Intent.EXPAND, Intent.COLLAPSE}
    | {Intent.CHOOSE, Intent.TICK, Intent.UNTICK}
)
_FILLING_ONE = frozenset({Intent.TYPE, Intent.FILL, Intent.SET})
_UNLIKELY, _EVEN = 0.05, 0.5
"""The least belief in the rules' choice: where they are sure, and where they guess."""
_RIVAL, _OUTDONE = 0.4, 2.5
"""A rival with this belief, and this many times their choice's, stops it too."""
_SURPASSING = 1_000


async def carry_out(driver: Driver, clause: Clause, plan: Callable[[], Plan]) -> None:
    """The control that the step names gets the step's whole time to appear, before anything is guessed."""
    step, deeds = driver.hands.step, len(driver.hands.deeds)
    is_exact = exactly.is_exact(step, driver.page)
    try:
        sure = await driver.eventually(plan)
        driver.second_opinion = None if is_exact else partial(_refuse_if_unlikely, driver, clause)
        await sure()
    except Decline as decline:
        driver.second_opinion = None
        # What an optional step names may well be absent.
        may_guess = not (step.is_optional or is_exact or decline.nearest or len(driver.hands.deeds) > deeds)
        if not (guess := may_guess and decline.cause is Cause.MISSING and _guess(driver, clause)):
            raise
        await guess()


def _refuse_if_unlikely(driver: Driver, clause: Clause, node: Node) -> None:
    """Rules that explain each word by itself now and then arrive at a control that no person would take."""
    is_simple = not clause.refers_back and not clause.rest.has((",", "and", ">", *vocabulary.PRONOUNS))
    if not is_simple or clause.intent not in _POINTING_AT_ONE | _FILLING_ONE:
        return
    is_a_guess = driver.is_a_guess(node)
    if not is_a_guess and (driver.finder.relied_on_state or Fit(request_of(clause), Profile(node)).is_plain):
        return
    ranked, control = driver.ranked(clause), node.closest(lambda up: up.has(Flag.CONTROL))
    related = (each for each in ranked if node.contains(each.node) or (control and _is_alike(each.node, control)))
    own, best = sum(each.belief for each in related), ranked[0].belief if ranked else 0
    # The ranker knows nothing of plain text, and little of where a value ends.
    least = 0 if control is None or clause.intent in _FILLING_ONE else _EVEN if is_a_guess else _UNLIKELY
    if own < least or best > max(_RIVAL, own * _OUTDONE):
        raise hints.missing(driver.page, clause.rest + clause.place, "control")


def _is_alike(one: Node, other: Node) -> bool:
    return what_it_does(one) == what_it_does(other)


def _guess(driver: Driver, clause: Clause) -> Plan | None:
    best = next(iter(driver.ranked(clause)), None)
    if best is None or best.belief < driver.model.likely or not best.fit.leaves_nothing_out:
        return None
    node, request, hands = best.node, best.fit.request, driver.hands
    verb = _verb_for(clause.intent, request, node)
    if verb is None or node.has(Flag.BLOCKED | Flag.DISABLED) or not guessing.is_harmless(verb, node):
        return None
    value = request.value if verb in (Verb.FILL, Verb.CHOOSE) else ""
    deed = Deed(Action(verb, targets.describe(node, hands.step.plain_words), value), node)
    if breaks_terms(driver.terms, hands.step.plain_words, [*hands.deeds, deed], is_taught=False):
        return None
    driver.memory.fits[node.identity], driver.belief = (_SURPASSING, False), best.belief
    if value:
        return lambda: entering.enter(driver, node, value, typing=clause.intent is Intent.TYPE)
    return (lambda: driver.click(node)) if verb is Verb.CLICK else (lambda: driver.do(verb, node))


def _verb_for(intent: Intent, request: Request, node: Node) -> Verb | None:
    """None where one action on this control would not be all that the clause asks for."""
    if node.has(Flag.CHECKABLE) and node.has(Flag.FIELD):
        return _TICKING.get(intent)
    if node.has(Flag.FIELD) and request.use in (Use.TYPE, Use.SET, Use.CHOOSE):
        # "300 characters" describes a value.
        is_given = {each.token.is_literal for each in request.said if each.part is Part.VALUE} == {True}
        if node.raw.options:
            return Verb.CHOOSE if entering.option_label(node, request.value) and request.value else None
        takes_it = entering.is_custom_list(node) or (node.has(Flag.EDITABLE) and request.use is not Use.CHOOSE)
        return Verb.FILL if is_given and takes_it and entering.fits(node, request.value) else None
    # No harmless press does what "delete" asks for.
    asks_to_write = any(each.token.key in guessing.WRITING for each in request.said if each.part is Part.VERB)
    if asks_to_write or (node.has(Flag.FIELD) and request.use is not Use.PRESS):
        return None
    is_so = node.has(Flag.COLLAPSED if intent is Intent.COLLAPSE else Flag.EXPANDED) and request.use is Use.OPEN
    return None if is_so else _POINTING.get(intent)
