"""The only way in which a pilot touches the page: under the guards, and into the record."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from proofpass.browser.input import Order
from proofpass.browser.numbering import numbered
from proofpass.browser.whole_pages import drawn, read_whole
from proofpass.browser.witness import Attempt, Witness
from proofpass.grounding.admission.deeds import Deed
from proofpass.judge.gates.execution import changed_something
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.page.undrawn import is_undrawn
from proofpass.pilot import banners, guards, guessing, overtaking, showing, suggestions, targets
from proofpass.pilot.assignment import Assignment
from proofpass.pilot.finality.controls import BY_NAME
from proofpass.pilot.finality.wording import is_final_question
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline, Overtaken, Slip, Undelivered
from proofpass.record.actions import Action, Answer, Delivery, Effect, Target, Verb
from proofpass.record.checks import Locator
from proofpass.record.events import Acted, Approval, Cause, Delegated, Repaired, StepEvent, Trouble, Troubled
from proofpass.record.redaction import Redactor, has_token
from proofpass.record.remarks import Decided
from proofpass.record.undeclared import Undeclared
from proofpass.text.folding import quote
from proofpass.text.words import words

T = TypeVar("T")
_MOST_TRIES = 3
_LONGEST_DUE_SECONDS = 3
_MOST_INCIDENTAL = 200
_OUT_OF_REACH = (Delivery.COVERED, Delivery.GONE)
_UNCOUNTED = (Verb.HOVER, Verb.SCROLL, Verb.WAIT)


def _is_named(action: Action, step_words: str) -> bool:
    names = [action.value] if action.verb is Verb.PRESS else [t.name for t in (action.target, action.onto) if t]
    names += [action.value] if action.verb is Verb.CHOOSE else []
    return all(words(name) and set(words(name)) <= set(words(step_words)) for name in names)


class Hands:
    def __init__(
        self,
        witness: Witness,
        step: Assignment,
        memory: Memory,
        note: Callable[[StepEvent], None],
        keep_page: Callable[[Page], str],
    ) -> None:
        self._witness, self.step, self.memory, self.note, self._keep_page = witness, step, memory, note, keep_page
        self.teacher = ""
        """The outside pilot that chose the actions from `taught_from` on."""
        self.taught_from = 0
        self.approval: Approval | None = None
        """Of the person who has just picked all that was taught."""
        self.is_asked_now = False
        """An outside pilot is choosing, and not a replay of its choices."""
        self.places: dict[int, tuple[int, int]] = {}
        """For an entry of `done` whose target has twins: which of them, and of how many."""
        self.pilot = ""
        self.done: list[tuple[int, Action]] = []
        """What a replay would repeat, each with the clause that it served."""
        self.deeds: list[Deed] = []
        """All that was done, with the controls as they were."""
        self.clause = 0
        self.repeatable = True
        """False once the step has relied on a position or on what came before, which a replay cannot know."""
        self.has_written = False
        self.vet: Callable[[Action, Node], None] | None = None
        """Raises `Decline` for a control that a replay has ruled out."""
        self.has_repaired = False
        self.locator: Locator | None = None
        """What gave the control of the clause in hand, if its words did not."""
        self._counted = self._incidental = 0
        self._may_choose_again = self._is_aside = False
        self._was_covered = self._has_swept = False
        self._left: tuple[str, int] | None = None
        self._whole: tuple[Page, Page] | None = None
        """A page as it is drawn, and with all that scrolling showed of it."""

    @property
    def page(self) -> Page:
        return self._whole[1] if self._whole and self._whole[0] is self._witness.page else self._witness.page

    @property
    def redactor(self) -> Redactor:
        return self._witness.window.redactor

    @property
    def undeclared(self) -> Undeclared:
        return self._witness.window.undeclared

    @property
    def in_popup(self) -> bool:
        return len(self._witness.window.tabs) > 1

    async def picture(self, parts: Mapping[int, Region]) -> bytes:
        return await numbered(self._witness.window, self.page, parts)

    async def wait(self, deadline: float) -> bool:
        """Waits for the page to change. False once the time is up, or nothing more can come within it."""
        left, page = deadline - time.monotonic(), self._witness.page
        if left <= 0:
            return False
        may_change = await self._witness.pause(left)
        await self._witness.look(left)
        return may_change or self._witness.page is not page

    async def wait_for_what_is_due(self) -> bool:
        """A timer that the last action set may yet bring a dialog. Returns whether there was one to wait for."""
        if not (due := self._seconds_until_due()):
            return False
        deadline = time.monotonic() + due
        while await self.wait(deadline):
            pass
        await self._witness.look(self.step.timeout)
        return True

    async def choosing_afresh(self, choose_and_act: Callable[[], Awaitable[T]]) -> T:
        """Runs it again where the page moved on between its choice and its first action."""
        counted, guess, tries, self._has_swept = self._counted, self.memory.guess, 0, False
        while True:
            tries += 1
            self._may_choose_again = tries <= _MOST_TRIES
            try:
                return await choose_and_act()
            except Overtaken:
                self._counted, self.memory.guess = counted, guess
            finally:
                self._may_choose_again = False

    async def do_aside(self, verb: Verb, node: Node | None = None, value: str = "") -> Effect | None:
        """Only to look: it may change no data, and is not waited for. None where the control could not be reached."""
        memory, incidental = self.memory, self._incidental
        in_hand, self._is_aside = (memory.last_target, memory.row), True
        try:
            return await self.do(verb, node, value, incidental=True)
        except Overtaken:
            return None
        finally:
            (memory.last_target, memory.row), self._is_aside, self._incidental = in_hand, False, incidental

    def save_aside(self, verb: Verb, node: Node) -> None:
        self.done.append((self.clause, Action(verb, targets.describe(node, self.step.plain_words), incidental=True)))

    async def sweep(self, is_enough: Callable[[], bool] = bool) -> None:
        """Until the page changes, `page` has the rows and sections that only scrolling shows."""

        async def is_enough_with(page: Page) -> bool:
            self._whole = self._witness.page, page
            return is_enough()

        whole = await read_whole(self._witness, is_enough_with)
        self._whole, self._has_swept = (whole.drawn, whole.page), True

    async def look_for_rivals(self, verb: Verb, node: Node) -> None:
        """Has the choice made again with all that scrolling shows, where that may hold a control that fits as well."""
        is_open = self._may_choose_again and not self._has_swept
        if is_open and overtaking.may_have_undrawn_rivals(verb, node, self.step.plain_words):
            await self.sweep(lambda: True)
            raise Overtaken

    async def in_sight(self, node: Node) -> Node:
        """Scrolls to its row, where that is not drawn."""
        is_of_the_whole, self._whole = self._whole and node.page is self._whole[1], None
        if not is_undrawn(node):
            return (self.page.find(node.identity) if is_of_the_whole else None) or node
        if found := await drawn(self._witness, node):
            return found
        raise Decline(Cause.MISSING, f"{targets.describe(node)} was not there when its row was scrolled to")

    async def do(
        self,
        verb: Verb,
        node: Node | None = None,
        value: str = "",
        *,
        onto: Node | None = None,
        answer: Answer | None = None,
        incidental: bool = False,
        guess: bool = False,
    ) -> Effect:
        onto = onto and await self.in_sight(onto)
        node = node and await self.in_sight(node)
        if node and self.locator:
            # It may have been chosen in a part of the page, and the guards need all that is round it.
            node = self.page.find(node.identity) or node
        undeclared = self.undeclared
        # An outside pilot knows a password only as its token.
        value, answer = undeclared.reveal(value), answer and Answer(answer.accept, undeclared.reveal(answer.text))
        described = [targets.describe(part, self.step.plain_words) if part else None for part in (node, onto)]
        action = Action(verb, described[0], value, described[1], answer, incidental)
        if node and guess:
            self._allow_guess(action, node)
        if node and verb is Verb.FILL:
            undeclared.before_fill(action, node, self.step.plain_words)
        if self.teacher and node and action.target and len(twins := targets.twins(action.target, node.page)) > 1:
            self.places[len(self.done)] = (twins.index(node) if node in twins else -1, len(twins))
        if self.vet and node:
            self.vet(action, node)
        try:
            file = self.step.upload(value) if verb is Verb.UPLOAD else None
            effect = await self._carry_out(Order(action, node, onto, file))
        except Undelivered:
            # A taught step that ends at a disabled control has to end there again.
            self.done += [(self.clause, action)] * bool(self.teacher)
            raise
        self.done.append((self.clause, action))
        self.deeds.append(Deed(action, node))
        return effect

    def _allow_guess(self, action: Action, node: Node) -> None:
        is_secret = has_token(self.redactor.text(action.value))
        if is_secret or not guessing.is_harmless(action.verb, node):
            why = "no secret is typed" if is_secret else "nothing that may write is done"
            raise Decline(
                Cause.MISSING, f"{action.target} is only a guess at what the step means, and {why} on a guess"
            )
        self.memory.guess = action

    def hand_over(self, teacher: str, reason: str, approved: Approval | None = None, has_passed: bool = False) -> None:
        """From here on the actions are an outside pilot's, and the judge holds them to the step's words."""
        self.taught_from = min(self.taught_from, len(self.done)) if self.teacher else len(self.done)
        self.teacher, self.approval = teacher, None
        self.note(Delegated(self.step.position, teacher, reason, approved, has_passed))

    def note_repair(self, saved: Target, found: Node) -> None:
        self.has_repaired = True
        self.note(Repaired(self.step.position, saved, targets.describe(found, self.step.plain_words)))

    def begin_again(self, clauses_done: int) -> None:
        """Forgets the half-done clause that another pilot is about to take over."""
        self.done = [entry for entry in self.done if entry[0] <= clauses_done]
        self.places = {at: place for at, place in self.places.items() if at < len(self.done)}
        self._counted = sum(not action.incidental for _, action in self.done)

    def already_so(self, verb: Verb, node: Node | None, why: str, *, guess: bool = False) -> None:
        """For a clause that asks for what is the case already."""
        action = Action(verb, targets.describe(node, self.step.plain_words) if node else None)
        self.note(Decided(self.step.position, self.pilot, why))
        page = self._keep_page(self.page) if self.teacher else ""
        self.note(Acted(self.step.position, action, Delivery.ALREADY_SO, page=page, guess=guess))
        self.deeds.append(Deed(action, node))
        self.repeatable = False

    def _guard(self, order: Order) -> bool:
        """Returns whether the action is a final one."""
        action, step = order.action, self.step
        if action.verb is Verb.GOTO:
            raise Decline(Cause.ORIGIN, "a pilot may not open an address; use `goto`")
        self._incidental += action.incidental or action.verb in _UNCOUNTED
        self._counted += not action.incidental and action.verb not in _UNCOUNTED
        if self._counted > step.max_actions or self._incidental > _MOST_INCIDENTAL:
            raise Decline(Cause.ACTION_LIMIT, f"it needs more than its limit of {step.max_actions} actions")
        return self._is_final(action, order.node)

    def _is_final(self, action: Action, node: Node | None) -> bool:
        """Raises where it is, and may not be pressed."""
        # A locator may find a box, and a press on that lands on whatever is in its middle.
        inside = [each for each in node.subtree()[1:] if each.has(Flag.CONTROL)] if node and self.locator else []
        finals = (guards.final_control(action.verb, action.value, each, self.page) for each in (node, *inside))
        final = next(filter(None, finals), None)
        # A disabled control cannot be pressed, and that it is disabled is a finding.
        if final and not final.control.has(Flag.DISABLED):
            self._require_consent(str(final))
        return final is not None

    def _require_consent(self, why: str) -> None:
        if not self.step.allow_final:
            raise Decline(Cause.FINAL, why)
        if self.memory.guess:
            raise Decline(Cause.FINAL, f"{why}, and {self.memory.guess} before it was only a guess")
        if self.step.is_disputed():
            raise Decline(
                Cause.FINAL, f"{why}, and an earlier part of the run is disputed", suggestion="mend that first"
            )

    async def _carry_out(self, order: Order) -> Effect:
        position, began, self._whole = self.step.position, time.monotonic(), None
        is_final = self._guard(order)
        if self._may_choose_again and not self._is_aside and await self._waits_first(order.action):
            self._stop_if_overtaken(order.node, None, None)
        self.note(Decided(position, self.pilot, str(order.action)))
        may_agree = self.step.allow_final and not self.memory.guess and not self.step.is_disputed()
        self._witness.window.refuses = None if may_agree else is_final_question
        before, chosen, tries = self.page, order.node, 0
        while True:
            attempt = await self._witness.attempt(order, self.step.timeout)
            tries += attempt.delivery not in (Delivery.COVERED, Delivery.DISABLED)
            retried = None if attempt.delivery.arrived else await self._retry(order, attempt, tries, began, is_final)
            if attempt.delivery in (Delivery.COVERED, Delivery.GONE) or (
                self._is_aside and not attempt.delivery.arrived
            ):
                self._stop_if_overtaken(chosen, attempt, retried)
            if retried is None:
                break
            order = retried
        took = round((time.monotonic() - began) * 1000)
        is_a_slip = self.is_asked_now and not order.action.incidental and attempt.delivery in _OUT_OF_REACH
        slip = Slip(f"{order.action} was not done: {attempt.detail or 'its control went away'}")
        # That the step's own control is covered stays in the record, until the same action gets through.
        if is_a_slip and not (attempt.delivery is Delivery.COVERED and _is_named(order.action, self.step.plain_words)):
            raise slip
        self.note(
            Acted(
                position,
                order.action,
                attempt.delivery,
                attempt.effect,
                attempt.detail,
                max(tries, 1),
                attempt.kept,
                took,
                self._keep_page(chosen.page if chosen else before) if chosen or self.teacher else "",
                chosen.identity if chosen else None,
                built_in=not self.teacher,
                guess=order.action is self.memory.guess,
                locator=self.locator,
                reworded=not (self.locator or _is_named(order.action, self.step.plain_words)),
            )
        )
        if attempt.delivery is Delivery.NOT_RECEIVED or (attempt.delivery.arrived and tries > 1):
            self.note(Troubled(position, Trouble.DROPPED_INPUT, f"{order.action} did not reach the page at first"))
        if attempt.delivery in (Delivery.TIMED_OUT, Delivery.GONE):
            self.note(
                Troubled(position, Trouble.TIMED_OUT, f"{order.action}: {attempt.detail or 'its control went away'}")
            )
        if not attempt.delivery.arrived:
            raise slip if is_a_slip else Undelivered
        self._after(order, attempt.effect, before)
        return attempt.effect

    async def _waits_first(self, action: Action) -> bool:
        if not self._seconds_until_due():
            return False
        is_in_doubt = action is self.memory.guess or overtaking.has_begun_loading(self._witness.before, self.page)
        return is_in_doubt and await self.wait_for_what_is_due()

    def _seconds_until_due(self) -> float:
        due = max((activity.long_timer for activity in self._witness.view.activities), default=0)
        return due if due <= min(self.step.timeout, _LONGEST_DUE_SECONDS) else 0

    def _stop_if_overtaken(self, chosen: Node | None, attempt: Attempt | None, retried: Order | None) -> None:
        if self._is_aside:
            is_over = retried is None
        elif chosen is None or not self._may_choose_again:
            return
        elif attempt and attempt.delivery is Delivery.GONE:
            is_over = overtaking.has_moved_off(chosen, retried.node if retried else None)
        else:
            is_over = overtaking.has_new_rivals(chosen, self.page)
        if is_over:
            if attempt and retried is None:
                self._witness.keep_unreported(attempt.effect)
            raise Overtaken

    def _after(self, order: Order, effect: Effect, before: Page) -> None:
        memory, node, answer = self.memory, order.node, order.action.answer
        if effect.refused_address:
            raise Decline(Cause.ORIGIN, f"it leads to {effect.refused_address}, outside the spec's origins")
        refused = [d for d in effect.dialogs if answer and answer.accept and not d.accepted]
        if refused:
            self._require_consent(f"agreeing to {quote(refused[0].message)} {BY_NAME}")
        if self._is_aside or (
            order.action.incidental and node and showing.is_unasked(order.action, node, self.step.plain_words)
        ):
            showing.require_no_change(order.action, effect, node, self.page)
        self._may_choose_again &= order.action.incidental
        self.has_written |= any(request.writes for request in effect.requests)
        memory.answered_ahead = bool(answer) and any(dialog.kind != "validation" for dialog in effect.dialogs)
        memory.note(order.action, effect)
        if node and node.has(Flag.FIELD) and order.action.verb in (Verb.FILL, Verb.CHOOSE, Verb.TICK, Verb.UNTICK):
            memory.entered.add(node.identity)
        if node and order.action.target:
            memory.page_before, memory.last_target = before, node.identity
            memory.row = order.action.target.row or memory.row
            memory.last_field = node.identity if node.has(Flag.FIELD) and node.role != "listbox" else memory.last_field

    async def _retry(self, order: Order, attempt: Attempt, tries: int, began: float, is_final: bool) -> Order | None:
        """The order to try next, if the last try provably had no effect and something may now be different."""
        deadline = began + self.step.timeout * (not self._is_aside)
        if attempt.delivery is Delivery.NOT_RECEIVED:
            if is_final or tries >= _MOST_TRIES or changed_something(attempt.effect):
                return None
        elif attempt.delivery is Delivery.GONE and tries < _MOST_TRIES:
            await self._witness.look(self.step.timeout)
        elif (
            attempt.delivery is Delivery.COVERED and not order.action.incidental and await self._uncover(attempt.cover)
        ):
            pass
        elif attempt.delivery is Delivery.DISABLED and (typed := self._not_yet_left()):
            # An app may check a field, and enable its button, only once the field is left.
            self._left = typed.identity
            await self._carry_out(Order(Action(Verb.PRESS, value="Tab", incidental=True)))
        elif attempt.delivery not in (Delivery.COVERED, Delivery.DISABLED) or not await self.wait(deadline):
            return None
        self._witness.keep_unreported(attempt.effect)
        if order.node is None:
            return order
        was_covered, self._was_covered = self._was_covered, False
        again = partial(
            overtaking.found_again, page=self.page, words=self.step.plain_words, by_locator=bool(self.locator)
        )
        node = again(order.node, was_covered=was_covered)
        if node:
            self._is_final(order.action, node)
        return Order(order.action, node, order.onto and again(order.onto), order.file) if node else None

    def _not_yet_left(self) -> Node | None:
        typed = self.memory.last_field and self.page.find(self.memory.last_field)
        if not typed or typed.identity == self._left or typed.tag not in ("input", "textarea"):
            return None
        return typed if typed.has(Flag.FOCUSED) and not typed.has(Flag.EXPANDED | Flag.CHECKABLE) else None

    async def _uncover(self, cover: Node | None) -> bool:
        if cover is None or self._incidental > _MOST_INCIDENTAL // 20:
            return False
        if button := banners.dismissal(cover):
            await self._carry_out(Order(Action(Verb.CLICK, targets.describe(button), incidental=True), button))
            return True
        return await self._close_suggestions(cover)

    async def _close_suggestions(self, cover: Node) -> bool:
        memory = replace(self.memory)
        typed = memory.last_field and self.page.find(memory.last_field)
        before = memory.page_before if memory.last_target == memory.last_field else None
        if not typed or not (ways := suggestions.ways_to_close(cover, typed, before)):
            return False
        for way in ways:
            await self._carry_out(way)
            suggestions.require_text_kept(typed, self.page)
            if (still := self.page.find(cover.identity)) is None or still.has(Flag.CONCEALED):
                break
        self.memory.last_target, self.memory.row, self._was_covered = memory.last_target, memory.row, True
        return True
