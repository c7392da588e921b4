"""Does what a clause asks for, on the control that a person has picked. The verb and the value are the step's own."""

from contextlib import suppress
from functools import partial

from proofpass.grounding.admission.alike import gives, shared
from proofpass.grounding.admission.deeds import Deed
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import refusals
from proofpass.grounding.admission.strays import stray_actions
from proofpass.grounding.admission.values import enters
from proofpass.grounding.controls.ranking import shipped_model
from proofpass.grounding.controls.request import Use, request_of
from proofpass.language.steps import Clause, Intent, answer_in, clauses
from proofpass.language.terms import Term, TermKind, terms_in
from proofpass.language.tokens import mark_variable
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot.builtin import entering
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.builtin.pilot import follow_clauses
from proofpass.pilot.builtin.rehearsal import Rehearsal
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline, Slip
from proofpass.record.actions import Action, Verb
from proofpass.text.folding import quote
from proofpass.text.matching import occurs

_POINTER_VERBS = {
    Intent.DOUBLE_CLICK: Verb.DOUBLE_CLICK,
    Intent.RIGHT_CLICK: Verb.RIGHT_CLICK,
    Intent.HOVER: Verb.HOVER,
}
_IF_IT_IS_RIGHT = "If it is right, say that it only leads there, or reword the step"
_ENTERING = (Intent.TYPE, Intent.FILL, Intent.SET, Intent.SEARCH)


class _PersonsDriver(Driver):
    def is_a_guess(self, node: Node) -> bool:
        return False


async def act_on(node: Node, hands: Hands, clause: Clause | None, value: str, *, is_on_the_way: bool) -> None:
    """Raises `Slip` where nothing was done. `value` is the person's, for words that do not show theirs."""
    if value and not gives(hands.step.plain_words, value):
        raise Slip(f"the step does not say {quote(value)}, and only its own words can be entered")
    # What follows an action may explain it.
    has_a_sequel = is_on_the_way or hands.clause < len(clauses(hands.step.words))
    has_a_sequel |= clause is not None and len(_still_to_enter(clause, hands)) > 1
    vet, hands.vet = hands.vet, None if has_a_sequel else partial(_refuse_a_stray, hands, len(hands.deeds))
    try:
        await _act_on(node, hands, clause, value, is_on_the_way=is_on_the_way)
    finally:
        hands.vet = vet


def _refuse_a_stray(hands: Hands, done_before: int, action: Action, node: Node) -> None:
    """What admission is bound to refuse is not done, so the page stays as it is for a better pick."""
    if len(hands.deeds) == done_before and not action.incidental:
        strays = stray_actions(Demand(hands.step.words), [*hands.deeds, Deed(action, node, node.page, is_free=True)])
        for reason in refusals(strays):
            raise Slip(f"that was not done, as it would leave the step: {reason}. {_IF_IT_IS_RIGHT}")


async def _act_on(node: Node, hands: Hands, clause: Clause | None, value: str, *, is_on_the_way: bool) -> None:
    driver = _PersonsDriver(hands)
    intent = clause.intent if clause and not is_on_the_way else Intent.OTHER
    following = [*clauses(hands.step.words)[hands.clause :], *clauses(hands.step.next_words)]
    driver.answer = answer_in(following[0]) if following else None
    if clause and intent is Intent.UPLOAD:
        files = (token.text for token in clause.rest if token.quoted or "." in token.text[1:-1])
        await driver.do(Verb.UPLOAD, node, value or next(files, ""))
    elif node.has(Flag.CHECKABLE) and node.has(Flag.FIELD):
        turns_off = intent not in (Intent.TICK, Intent.CHOOSE) and node.has(Flag.CHECKED) and node.role != "radio"
        await driver.do(Verb.UNTICK if turns_off or intent in (Intent.UNTICK, Intent.CLEAR) else Verb.TICK, node)
    elif node.has(Flag.FIELD) and clause and (value := value or _value_for(node, clause, hands)):
        await entering.enter(driver, node, value)
        await _enter_the_others(driver, clause)
        if intent is Intent.SEARCH and (field := hands.page.find(node.identity)):
            await driver.do(Verb.PRESS, field, "Enter")
    elif node.has(Flag.EDITABLE) and intent is Intent.CLEAR:
        await driver.do(Verb.FILL, node, "")
    elif node.has(Flag.EDITABLE) and intent in _ENTERING:
        raise Slip("the words do not show what goes into that field; give the text, and pick it again")
    else:
        await driver.do(_POINTER_VERBS.get(intent, Verb.CLICK), node)


def _still_to_enter(clause: Clause, hands: Hands) -> list[Term]:
    """A name that has picked a row or a control is no value."""
    targets = " , ".join(str(deed.action.target) for deed in hands.deeds if deed.action.target)
    left = (term for term in terms_in(clause) if not any(enters(deed, term) for deed in hands.deeds))
    return [term for term in left if not (term.kind is TermKind.NAME and occurs(targets, term.text))]


def _field_of(term: Term, hands: Hands) -> Node | None:
    """The one that the built-in pilot is sure of, by the words beside the value."""
    for label in term.labels if term.kind is not TermKind.NAME else ():
        words = f"Set the {label} to {mark_variable(term.text)}"
        with suppress(Decline):
            move = Rehearsal(hands.page, words, hands.memory, shipped_model(), may_guess=False).first_move(
                follow_clauses
            )
            if move and move.node and move.node.has(Flag.FIELD):
                return move.node
    return None


def _value_for(field: Node, clause: Clause, hands: Hands) -> str:
    """The one beside the field's label, or else the first that belongs in no other field."""
    request, label = request_of(clause), names.label(field)
    if request.use in (Use.PRESS, Use.OPEN):
        return ""
    terms = [term for term in _still_to_enter(clause, hands) if _field_of(term, hands) in (None, field)]
    terms.sort(key=lambda term: (not shared(" ".join(term.labels), label), term.kind is TermKind.NAME, term.describes))
    options = (option.label for option in field.raw.options if gives(clause.rest.text, option.label))
    values = (*(term.text for term in terms), request.value * (len(terms_in(clause)) < 2), *options)
    return next((each for each in values if each and entering.fits(field, each)), "")


async def _enter_the_others(driver: Driver, clause: Clause) -> None:
    """The built-in pilot enters none of a clause's values while one of them has no field."""
    for term in _still_to_enter(clause, driver.hands):
        if field := _field_of(term, driver.hands):
            await entering.enter(driver, field, term.text)
