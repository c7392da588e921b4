"""Has a person pick the control for a step. The verb and the value come from the step's own words."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from proofpass.browser.hitting import Hit
from proofpass.grounding.admission.alike import gives, shared
from proofpass.grounding.admission.doubts import refusals
from proofpass.grounding.admission.values import lost_values
from proofpass.grounding.controls.ranking import rank, shipped_model
from proofpass.grounding.controls.request import Use, request_of
from proofpass.language.steps import Clause, Intent, answer_in, clauses
from proofpass.language.terms import terms_in
from proofpass.page import names
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot.builtin import entering
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline, Slip
from proofpass.pilot.revealing import revealed
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.studio.screen import Outlined
from proofpass.text.folding import quote

MOST_CANDIDATES = 6
_CAN_BE_PICKED_AGAIN = (Cause.MISSING, Cause.AMBIGUOUS, Cause.UNREADABLE)
_POINTER_VERBS = {
    Intent.DOUBLE_CLICK: Verb.DOUBLE_CLICK,
    Intent.RIGHT_CLICK: Verb.RIGHT_CLICK,
    Intent.HOVER: Verb.HOVER,
}


@dataclass(frozen=True)
class Question:
    words: str
    """The part of the step that is asked about."""
    why: str
    likeliest: Sequence[Node]
    has_acted: bool
    found: Sequence[Node] | None = None
    """Those with the words that the person is searching for."""

    @property
    def candidates(self) -> Sequence[Node]:
        return self.likeliest if self.found is None else self.found

    @property
    def outlined(self) -> list[Outlined]:
        return numbered(self.candidates)


@dataclass(frozen=True)
class Pick:
    hit: Hit
    is_on_the_way: bool = False
    """It only leads to the control that the words mean, as a menu does."""
    value: str = ""
    """Where the words do not show which of them are to be entered."""


class Done:
    pass


class LeaveToPilot:
    pass


class GiveUp:
    pass


Answer = Pick | Done | LeaveToPilot | GiveUp


def numbered(nodes: Sequence[Node]) -> list[Outlined]:
    return [Outlined(Region.of(node), "candidate", str(number)) for number, node in enumerate(nodes, 1)]


def candidates_for(clause: Clause | None, page: Page, declined: Decline | None) -> list[Node]:
    """The likeliest first."""
    rivals = filter(None, (page.find(node.identity) for node in (declined.rivals if declined else ())))
    ranked = (each.node for each in rank(request_of(clause), page, shipped_model())) if clause else ()
    shown = (node for node in (*rivals, *ranked) if not node.has(Flag.CONCEALED | Flag.BLOCKED))
    return list(dict.fromkeys(shown))[:MOST_CANDIDATES]


def control_at(hit: Hit, page: Page) -> Node | None:
    """Plain text will do, since a page may react to it."""
    node = hit.field_on(page) or hit.node_on(page)
    found = node and (node.closest(lambda up: up.has(Flag.CONTROL)) or node.closest(lambda up: up.tag))
    return found if found and found.parent and found.tag != "body" else None


async def consult(hands: Hands, declined: Decline | None, pose: Callable[[Question], Awaitable[Answer]]) -> None:
    """Without `declined` the person is correcting the step, and is asked about each of its clauses."""
    parts, is_correcting = clauses(hands.step.words), declined is None
    why, done_before = declined.message if declined else "", len(hands.deeds)
    while True:
        clause = parts[min(hands.clause, len(parts)) - 1] if parts else None
        words = clause.whole.source if clause and len(parts) > 1 else hands.step.plain_words
        has_acted = len(hands.deeds) > done_before
        answer = await pose(Question(words, why, candidates_for(clause, hands.page, declined), has_acted))
        if isinstance(answer, GiveUp):
            raise declined or Decline(Cause.MISSING, "no control was picked")
        try:
            if isinstance(answer, Pick):
                await _act_on(answer, hands, clause, parts)
                declined, why = None, "pick the next control" if answer.is_on_the_way else _left_to_do(clause, hands)
                if why:
                    continue
            if not isinstance(answer, LeaveToPilot):
                if hands.clause >= len(parts):
                    return None
                hands.clause, done_before, why = hands.clause + 1, len(hands.deeds), ""
                if is_correcting:
                    continue
            return await builtin.carry_out(hands, hands.clause - 1)
        except Slip as slip:
            why = str(slip)
        except Decline as decline:
            # A guard binds a person too.
            if decline.cause not in _CAN_BE_PICKED_AGAIN:
                raise
            declined, why, hands.clause = decline, decline.message, max(hands.clause, 1)


def _left_to_do(clause: Clause | None, hands: Hands) -> str:
    lost = refusals(lost_values(terms_in(clause), hands.deeds, is_taught=True)) if clause else []
    return lost[0] if lost else ""


async def _act_on(pick: Pick, hands: Hands, clause: Clause | None, parts: Sequence[Clause]) -> None:
    node = control_at(pick.hit, hands.page)
    if node is None or node.has(Flag.BLOCKED):
        raise Slip("that is behind a dialog" if node else "there is no control there")
    if pick.value and not gives(hands.step.plain_words, pick.value):
        raise Slip(f"the step does not say {quote(pick.value)}, and only its own words can be entered")
    if node.has(Flag.CONCEALED):
        node = await revealed(hands, node)
    driver, intent = Driver(hands), clause.intent if clause else Intent.OTHER
    following = [*parts[hands.clause :], *clauses(hands.step.next_words)]
    driver.answer = answer_in(following[0]) if following else None
    value = pick.value or (_value_for(node, clause, hands) if clause else "")
    if intent is Intent.UPLOAD and not pick.is_on_the_way:
        await driver.do(Verb.UPLOAD, node, value)
    elif node.has(Flag.CHECKABLE) and node.has(Flag.FIELD):
        turns_off = intent in (Intent.TOGGLE, Intent.CLICK) and node.has(Flag.CHECKED) and node.role != "radio"
        await driver.do(Verb.UNTICK if turns_off or intent in (Intent.UNTICK, Intent.CLEAR) else Verb.TICK, node)
    elif node.has(Flag.FIELD) and value:
        await entering.enter(driver, node, value)
        if intent is Intent.SEARCH and not pick.is_on_the_way and (field := hands.page.find(node.identity)):
            await driver.do(Verb.PRESS, field, "Enter")
    elif node.has(Flag.EDITABLE) and intent is Intent.CLEAR:
        await driver.do(Verb.FILL, node, "")
    elif node.has(Flag.EDITABLE) and intent in (Intent.TYPE, Intent.FILL, Intent.SET, Intent.SEARCH):
        raise Slip("the words do not show what goes into that field; give the text, and pick it again")
    else:
        await driver.do(_POINTER_VERBS.get(intent, Verb.CLICK), node)


def _value_for(field: Node, clause: Clause, hands: Hands) -> str:
    """Of the values that are still to be entered: the one beside the field's label, or else the first."""
    request, label = request_of(clause), names.label(field)
    if clause.intent is Intent.UPLOAD:
        return next((token.text for token in clause.rest if token.is_literal or "." in token.text[1:-1]), "")
    if request.use in (Use.PRESS, Use.OPEN):
        return ""
    terms = sorted(terms_in(clause), key=lambda term: not shared(" ".join(term.labels), label))
    options = (option.label for option in field.raw.options if gives(clause.rest.text, option.label))
    entered = {deed.action.value for deed in hands.deeds}
    values = (*(term.text for term in terms), request.value, *options)
    return next((each for each in values if each and each not in entered and entering.fits(field, each)), "")
