"""Carries out an action and writes down what came of it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from msgspec import structs

from proofpass.browser import input as page_input
from proofpass.browser.errors import DocumentGone
from proofpass.browser.input import Order, Undeliverable
from proofpass.browser.sweeping import has_failed
from proofpass.browser.window import View, Window
from proofpass.oracles.members import members_of
from proofpass.page import names, regions
from proofpass.page.boxes import boxes_from
from proofpass.page.difference import difference, held
from proofpass.page.snapshot import Flag, Frame, Snapshot
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.actions import Delivery, Effect, FieldChange, Request, Verb
from proofpass.record.checks import Check, Downloaded, Holds, Requested, Topic
from proofpass.record.policy import Level, OracleLevels
from proofpass.text.folding import fold, quote, shorten
from proofpass.text.matching import occurs
from proofpass.text.personal_data import without_logged_data

_MOST_LINES = 40
_MOST_GLIMPSES = 12
_LOADS = (Verb.GOTO, Verb.RELOAD)
_PRESSES = (Verb.CLICK, Verb.DOUBLE_CLICK, Verb.RIGHT_CLICK, Verb.PRESS, Verb.DRAG)
# How long to watch a page that did not react at once: for a late reaction, and for a clock's second tick.
_LATE_REACTION_SECONDS, _SECOND_TICK_SECONDS = 0.4, 1.2
_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.25, 1.0


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery
    effect: Effect = Effect()  # noqa: RUF009
    detail: str = ""
    kept: str | None = None
    cover: Node | None = None


class Witness:
    """Holds the latest view of a window, and what was seen since the last action."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.view = View(Page(Snapshot((Frame("about:blank", "", ()),))), (), [])
        self.before = self._reported = self.view.page
        """The page before the last action."""
        self.before_action: Callable[[Order], Awaitable[None]] | None = None
        """Lets a saboteur see each order first."""
        self.swept_steps: dict[int, bool] = {}
        """Those in which a sweep showed more than was drawn, each with whether a timer was then still to run."""
        self.failed_on_scrolling = ""
        """The document in which scrolling set off a request that failed. Its lists may have more, and not ask again."""
        self._seen: list[Page] = []
        self._glimpsed = False
        self._still_since = 0.0
        self._carried: tuple[Request, ...] = ()
        self._drawn: set[tuple[str, int]] = set()

    @property
    def page(self) -> Page:
        return self.view.page

    def begin_step(self, position: int, seconds: float, words: str) -> None:
        self.window.traffic.step_words[position] = words
        self.window.step, self.window.patience = position, seconds
        self._drawn.clear()

    def drawn_again(self, start: Page) -> tuple[tuple[str, int], ...]:
        """The identities of that page's short texts which were drawn since the step began, and say the same."""
        pairs = ((start.find(identity), self.page.find(identity)) for identity in sorted(self._drawn))
        same = [now for was, now in pairs if was and now and _is_short(now) and was.text == now.text]
        same.sort(key=lambda node: not regions.in_message(node))
        return tuple(node.identity for node in same[:_MOST_LINES])

    def attend_to(self, checks: Sequence[Check], levels: OracleLevels) -> None:
        """Says which evidence is wanted that is otherwise not kept."""
        traffic = self.window.traffic
        traffic.asked_about = tuple(unquote(c.address) for c in checks if isinstance(c, Requested))
        is_asked = any(isinstance(c, Holds) and c.topic in (Topic.DATA, Topic.RESPONSES) for c in checks)
        traffic.reads_json = is_asked or levels.consistency is not Level.OFF
        files = (check for check in checks if isinstance(check, Downloaded))
        traffic.downloads.keeps_text = any(check.expected or check.rows is not None for check in files)

    async def look(self, seconds: float) -> None:
        """Reads the page again once it has settled. The earlier view becomes a glimpse."""
        view = await self.window.settle(seconds)
        frames, self.window.reports.glimpses[:] = list(self.window.reports.glimpses), []
        self._glimpsed = bool(frames)
        self._drawn.update(identity for activity in view.activities for identity in activity.drawn)
        for page in [self.page, *(self.window.as_page(Snapshot((frame,))) for frame in frames)]:
            if page is not self.before and not any(page.text == other.text for other in self._seen):
                self._seen.append(page)
        if view.page.snapshot == self.page.snapshot:
            view = View(self.page, view.waiting_for, view.activities, view.left_over)
        else:
            self._still_since = time.monotonic()
        self.view = view

    async def pause(self, most_seconds: float) -> bool:
        """Until the page tells of a change. False, at once, where it cannot change within this time."""
        if await self.window.stays_still(most_seconds):
            return False
        # A field's value changes untold, so the pause is shorter the less the page has stood still.
        seconds = min(max(time.monotonic() - self._still_since, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        await self.window.wait_for_change(min(seconds, most_seconds))
        return True

    async def await_writes(self, requests: Sequence[Request], seconds: float) -> None:
        ids, traffic = {request.id for request in requests}, self.window.traffic
        await self.window.wait_until(lambda: all(write.id not in ids for write in traffic.open_writes()), seconds)

    def start_afresh(self) -> None:
        """For a step with no action of its own: nothing seen before it is its evidence."""
        self.before, self._still_since = self.page, time.monotonic()
        self._seen.clear()
        self.window.reports.glimpses.clear()

    def glimpses(self) -> list[Page]:
        """The pages that showed text which was not there before the last action, and is not there now."""
        by_news: dict[frozenset[str], Page] = {}
        for page in self._seen:
            gone = frozenset(difference(self.page, page).appeared)
            if brief := gone and gone.intersection(difference(self.before, page).appeared):
                # A counter that ticks tells nothing new; only its first and last state are kept.
                shape = frozenset("".join(char for char in line if not char.isdigit()) for line in brief)
                by_news[shape if shape not in by_news else shape | {""}] = page
        pages = [page for page in self._seen if page in by_news.values()]
        return pages if len(pages) <= _MOST_GLIMPSES else pages[: _MOST_GLIMPSES // 2] + pages[-_MOST_GLIMPSES // 2 :]

    async def attempt(self, order: Order, seconds: float) -> Attempt:
        action, node, window = order.action, order.node, self.window
        if node and _is_already_so(order, node):
            return Attempt(Delivery.ALREADY_SO)
        if self.before_action:
            await self.before_action(order)
        self.start_afresh()
        # What changed before the input is not its effect.
        self._reported = self.page
        window.begin_action(loads=action.verb in _LOADS)
        window.answer = action.answer
        if action.verb in (Verb.FILL, Verb.CHOOSE):
            window.traffic.inputs.add(window.redactor.reveal(action.value))
        try:
            typed = await page_input.send(window, order)
        except Undeliverable as refusal:
            cover = refusal.cover and self.page.find(refusal.cover)
            return Attempt(refusal.delivery, self.effect(), refusal.detail or _cover_name(refusal, cover), cover=cover)
        await self.look(seconds)
        if not window.reports.received:
            return Attempt(Delivery.NOT_RECEIVED, self.effect(), "the page saw no such input")
        if action.verb in _PRESSES:
            await self._wait_for_reaction(seconds)
        effect = self.effect()
        if action.verb in _PRESSES and not (effect.new_document or any(each.prompt for each in self.view.activities)):
            effect = structs.replace(effect, unheard=True)
        if action.verb is Verb.SCROLL:
            self.note_scrolling(effect)
        needless = (
            node
            and action.verb is Verb.CLICK
            and _is_current(node)
            and not (effect.appeared or effect.vanished or effect.requests)
        )
        return Attempt(Delivery.ALREADY_SO if needless else Delivery.DELIVERED, effect, kept=self._kept(order, typed))

    async def before_own_input(self) -> Page:
        """For a person's input, which comes by another way. Returns the page as it is, without waiting."""
        window = self.window
        with suppress(DocumentGone):
            reading = await window.read()
            self.view = View(window.as_page(reading.snapshot), (), reading.activities)
            await asyncio.gather(*(window.tab.call(frame, "takeKeys", 0) for frame in window.tab.frames()))
        self.start_afresh()
        self.effect()
        window.begin_action(loads=False)
        return self.page

    async def after_own_input(self, seconds: float, *, waits_for_a_reaction: bool) -> None:
        await self.look(seconds)
        if waits_for_a_reaction:
            await self._wait_for_reaction(seconds)

    def note_scrolling(self, effect: Effect) -> None:
        if any(map(has_failed, effect.requests)):
            self.failed_on_scrolling = self.page.document

    async def _wait_for_reaction(self, seconds: float) -> None:
        window, activities = self.window, self.view.activities
        sure = window.traffic.has_own_request() or window.reports.dialogs or window.reports.other
        if sure or self.before.document != self.page.document or self.before.url != self.page.url:
            return
        patience = max(_LATE_REACTION_SECONDS, *(min(a.long_timer + 0.1, seconds) for a in activities))
        deadline = time.monotonic() + patience
        while not self._has_changed() and (left := deadline - time.monotonic()) > 0:
            await window.wait_for_change(left)
            await self.look(seconds)
        ambient = window.traffic.has_background or any(activity.repeats for activity in activities)
        if ambient and self._has_changed() and not any(activity.prompt for activity in self.view.activities):
            await asyncio.sleep(_SECOND_TICK_SECONDS)
            with suppress(DocumentGone):
                await asyncio.gather(*(window.tab.call(frame, "markRepeaters") for frame in window.tab.frames()))
            await self.look(seconds)

    def _has_changed(self) -> bool:
        changes = difference(self.before, self.page)
        in_text = changes.appeared or (changes.in_text and self._reacted())
        return bool(in_text or changes.fields or self._other(changes.states) or self.window.traffic.has_own_request())

    def _reacted(self) -> bool:
        """Things also go because the pointer has moved off them, or because an old toast's time is up."""
        return any(activity.mutated for activity in self.view.activities)

    def _other(self, states_changed: bool) -> list[str]:
        unseen = (kind for activity in self.view.activities for kind in activity.other)
        return [*(["state"] if states_changed and self._reacted() else []), *unseen]

    def effect(self) -> Effect:
        """What changed since this was last asked."""
        before, after, reports = self._reported, self.page, self.window.reports
        changes = difference(before, after)
        new_document = before.document != after.document
        brief = [line for page in self.glimpses() for line in difference(before, page).appeared]
        other = [] if new_document or before is after else self._other(changes.states)
        effect = Effect(
            appeared=_abridged([*changes.appeared, *(brief if before is self.before else ())], new_document),
            vanished=() if new_document or not self._reacted() else _abridged(changes.vanished, new_document),
            address=after.url if after.url != before.url else "",
            new_document=new_document,
            fields=tuple(
                FieldChange(name, shorten(old, 300), shorten(new, 300))
                for name, old, new in changes.fields[:_MOST_LINES]
            ),
            other=tuple(dict.fromkeys([*(["order"] if changes.reordered else []), *other, *reports.other])),
            requests=(*self._carried, *self.window.traffic.drain(lambda reply: members_of(reply, after))),
            errors=tuple(structs.replace(e, message=self._fit_to_keep(e.message)) for e in reports.errors),
            dialogs=tuple(reports.dialogs),
            refused_address=reports.refused_address,
            downloads=self.window.traffic.downloads.drain(),
            late_changes=tuple(dict.fromkeys(reports.late_changes))[-_MOST_LINES:],
            copied=reports.clipboard.drain(self.window.redactor.text),
        )
        self._reported, self._carried, reports.refused_address = after, (), ""
        for collected in (reports.errors, reports.dialogs, reports.other, reports.late_changes):
            collected.clear()
        return effect

    def _fit_to_keep(self, error: str) -> str:
        return shorten(without_logged_data(self.window.redactor.text(error)[:3000]), 300)

    def has_news(self) -> bool:
        """Whether something happened that does not show on the page."""
        reports = self.window.reports
        return bool(
            reports.errors
            or reports.dialogs
            or reports.other
            or self.window.traffic.has_own_request()
            or self.window.traffic.has_news_of_writes()
            or self.window.traffic.downloads.has_news()
            or self._glimpsed
        )

    def keep_unreported(self, effect: Effect) -> None:
        """Takes back the effect of a try that is not recorded, so that the next one reports it."""
        self._carried = (*effect.requests, *self._carried)
        self.window.reports.errors[:0] = effect.errors
        self.window.reports.dialogs[:0] = effect.dialogs
        self.window.reports.late_changes[:0] = effect.late_changes

    def _kept(self, order: Order, typed: str | None) -> str | None:
        verb, value = order.action.verb, order.action.value
        now = order.node and self.page.find(order.node.identity)
        if verb in (Verb.TICK, Verb.UNTICK):
            return (
                (Verb.TICK if now.has(Flag.CHECKED) else Verb.UNTICK).value if now and now.has(Flag.CHECKABLE) else None
            )
        if verb is Verb.CHOOSE and now and not now.has(Flag.MULTIPLE) and self.before.text == self.page.text:
            return held(now)
        if verb is not Verb.FILL or now is None or (order.node and boxes_from(order.node)):
            return typed
        # An editor that draws only the end of a long text has not lost the rest.
        if now.has(Flag.PARTIAL) and now.raw.value and "".join(value.split()).endswith("".join(now.raw.value.split())):
            return None
        # A field that turns its text into a tag, or hands it on key by key, has lost nothing.
        moved_on = (
            any(occurs(line, value) for line in difference(self.before, self.page).appeared) and not now.raw.value
        )
        spread = "".join(after for _, _, after in difference(self.before, self.page).fields)
        return value if moved_on or (len(now.raw.value) == 1 and spread == value) else now.raw.value


def _is_short(node: Node) -> bool:
    return 0 < node.end - node.start <= regions.LONGEST_MESSAGE


def _abridged(lines: list[str], new_document: bool) -> tuple[str, ...]:
    most = _MOST_LINES // 4 if new_document else _MOST_LINES
    distinct = list(dict.fromkeys(lines))
    kept = distinct if len(distinct) <= most else distinct[: most // 2] + distinct[-most // 2 :]
    return tuple(shorten(line, 300) for line in kept)


def _is_already_so(order: Order, node: Node) -> bool:
    verb = order.action.verb
    if node.has(Flag.DISABLED):
        return False
    if verb in (Verb.TICK, Verb.UNTICK):
        return node.has(Flag.CHECKABLE) and node.has(Flag.CHECKED) == (verb is Verb.TICK)
    chosen = (option.label for option in node.raw.options if option.selected)
    return verb is Verb.CHOOSE and order.action.value in chosen


def _is_current(node: Node) -> bool:
    """A tab, option or link that is the chosen one already."""
    if node.has(Flag.SELECTED) or (node.role == "radio" and node.has(Flag.CHECKED)):
        return True
    marked = any({"active", "selected", "current"} & markup_words(part) for part in list(node.lineage())[:2])
    return node.role in ("link", "tab") and (
        marked or (node.raw.href == node.page.url and not node.raw.href.endswith("#"))
    )


def _cover_name(refusal: Undeliverable, cover: Node | None) -> str:
    if refusal.delivery is not Delivery.COVERED:
        return ""
    layer = cover and (cover.closest(lambda up: up.has(Flag.FLOATING)) or cover)
    if layer and fold(names.content_name(layer)):
        return quote(names.content_name(layer), 60)
    return f"a layer ({layer.raw.ids or layer.raw.classes or layer.tag})" if layer else "an invisible layer"
