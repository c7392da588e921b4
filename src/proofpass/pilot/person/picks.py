"""A person who is not at the run: they are offered a declined step's controls, and a later run brings their pick.

Invariant: a pick is taken only for the question that it answered, and only for the very control that was offered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct, structs

from proofpass.browser.hitting import Hit
from proofpass.browser.outlining import boxes_of
from proofpass.browser.tab import Tab
from proofpass.page.regions import Region
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.person import asking
from proofpass.pilot.replay import files
from proofpass.record.actions import Target
from proofpass.record.events import BY_PERSON, Approval
from proofpass.record.remarks import Offer, Offered


class Picked(Struct, frozen=True, omit_defaults=True):
    """The answer to one `Offer`."""

    words: str
    """Of the step, as the spec has them."""
    occurrence: int
    turn: int
    clause: int
    approval: Approval
    offered: Offered | None = None
    """None to say that the clause needs nothing more."""
    is_on_the_way: bool = False
    asked: str = ""
    """The clause as the record has it, which hides passwords."""

    @property
    def step(self) -> tuple[str, int]:
        return self.words, self.occurrence


@dataclass(frozen=True)
class _Unanswered:
    candidates: Sequence[Node]
    clause: int
    deeds: int
    has_acted: bool


class AbsentPerson:
    """For one step. `words` are those of the spec, and `values` fill them in."""

    def __init__(self, hands: Hands, words: str, values: Mapping[str, str], picks: Sequence[Picked]) -> None:
        self._hands, self._words, self._values = hands, words, values
        self._picks, self._turn = {pick.turn: pick for pick in picks}, 0
        self._unanswered: _Unanswered | None = None

    async def carry_out(self, declined: Decline) -> None:
        """Raises `Decline` where the picks do not finish the step."""
        if declined.cause not in asking.CAN_BE_PICKED_FOR:
            raise declined
        self._hands.clause, self._turn = max(self._hands.clause, 1), 0
        await asking.consult(self._hands, declined, self._answer)

    async def offer(self, tab: Tab) -> Offer | None:
        """None where nothing was left open, or another pilot has acted since."""
        left = self._unanswered
        if left is None or left.deeds != len(self._hands.deeds):
            return None
        nodes = left.candidates
        boxes = await boxes_of(tab, list(map(Region.of, nodes)))
        controls = tuple(
            Offered(self._described(node), self._place_of(node), box) for node, box in zip(nodes, boxes, strict=True)
        )
        return Offer(self._turn, left.clause, controls, left.has_acted)

    async def _answer(self, question: asking.Question) -> asking.Answer:
        hands, pick = self._hands, self._picks.get(self._turn)
        answer = self._as_answer(pick, question) if pick and pick.clause == hands.clause else None
        if pick is None or answer is None:
            self._unanswered = _Unanswered(question.candidates, hands.clause, len(hands.deeds), self._has_acted())
            return asking.GiveUp()
        # The approval must not come to cover what a model chose earlier in the step.
        is_all_theirs = hands.teacher in ("", BY_PERSON)
        hands.hand_over(BY_PERSON, "", pick.approval)
        hands.pilot, hands.is_asked_now, hands.approval = BY_PERSON, True, pick.approval if is_all_theirs else None
        self._turn, self._unanswered = self._turn + 1, None
        return answer

    def _has_acted(self) -> bool:
        return any(clause == self._hands.clause and not action.incidental for clause, action in self._hands.done)

    def _as_answer(self, pick: Picked, question: asking.Question) -> asking.Answer | None:
        if pick.offered is None:
            return asking.Done() if self._has_acted() else None
        for node in question.candidates:
            is_alike = _lasting(self._described(node)) == _lasting(pick.offered.control)
            if is_alike and self._place_of(node) == pick.offered.place:
                return asking.Pick(Hit((node.identity,)), pick.is_on_the_way)
        return None

    def _described(self, node: Node) -> Target:
        target = self._hands.redactor.struct(targets.describe(node, self._hands.step.plain_words))
        templated = (files.with_variables(target, words, self._values) for words in (self._words, ""))
        return next(filter(None, templated), target)

    def _place_of(self, node: Node) -> tuple[int, int]:
        words = self._hands.step.plain_words
        own = targets.describe(node, words)
        twins = sorted({node, *targets.twins(own, node.page)}, key=lambda twin: twin.index)
        alike = [twin for twin in twins if _lasting(targets.describe(twin, words)) == _lasting(own)]
        return alike.index(node), len(alike)


def _lasting(target: Target) -> Target:
    """Without what an app may generate anew for each visit."""
    return structs.replace(target, ids="", classes="", href="")
