"""Has a person pick the control for a step."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from proofpass.browser.hitting import Hit
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import refusals
from proofpass.grounding.admission.omissions import unserved_words
from proofpass.grounding.controls.ranking import rank, shipped_model
from proofpass.grounding.controls.request import request_of
from proofpass.language.steps import Clause, clauses
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline, Slip
from proofpass.pilot.person.acting import act_on
from proofpass.record.events import Cause

MOST_CANDIDATES = 6
CAN_BE_PICKED_FOR = (Cause.MISSING, Cause.AMBIGUOUS, Cause.UNREADABLE)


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
    why, done_before, takes_several = declined.message if declined else "", len(hands.deeds), False
    while True:
        clause = parts[min(hands.clause, len(parts)) - 1] if parts else None
        words = clause.whole.source if clause and len(parts) > 1 else hands.step.plain_words
        has_acted = len(hands.deeds) > done_before
        answer = await pose(Question(words, why, candidates_for(clause, hands.page, declined), has_acted))
        if isinstance(answer, GiveUp):
            raise declined or Decline(Cause.MISSING, "no control was picked")
        try:
            if isinstance(answer, Pick):
                await act_on(_picked(answer, hands), hands, clause, answer.value, is_on_the_way=answer.is_on_the_way)
                declined, left = None, _left_to_do(hands, clause, is_last=hands.clause >= len(parts))
                # Words that took several picks do not show which is the last: a Save may follow the last value.
                takes_several |= bool(left) and not answer.is_on_the_way
                why = f"nothing serves {left} yet" if left else "pick the next control, or say that that was all"
                if takes_several or answer.is_on_the_way:
                    continue
            if not isinstance(answer, LeaveToPilot):
                if hands.clause >= len(parts):
                    return None
                hands.clause, done_before, why, takes_several = hands.clause + 1, len(hands.deeds), "", False
                if is_correcting:
                    continue
            return await builtin.carry_out(hands, hands.clause - 1)
        except Slip as slip:
            why = str(slip)
        except Decline as decline:
            # A guard binds a person too.
            if decline.cause not in CAN_BE_PICKED_FOR:
                raise
            declined, why, hands.clause = decline, decline.message, max(hands.clause, 1)


def _picked(pick: Pick, hands: Hands) -> Node:
    node = control_at(pick.hit, hands.page)
    if node is None or node.has(Flag.BLOCKED):
        raise Slip("that is behind a dialog" if node else "there is no control there")
    return node


def _left_to_do(hands: Hands, clause: Clause | None, *, is_last: bool) -> str:
    """The first words that admission would find unserved."""
    demand = Demand(hands.step.words if is_last or clause is None else clause.whole.source)
    first = next((deed.node.page for deed in hands.deeds if deed.node), None)
    # These deeds lack the browser's own dialogs, whose answers may serve the words.
    is_answered = any(deed.action.answer for deed in hands.deeds)
    return "" if is_answered else next(iter(refusals(unserved_words(demand, first, hands.deeds))), "")
