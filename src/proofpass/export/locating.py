"""Finds a Playwright locator for an element: the most readable one that matches it, and nothing else, on the page."""

import re
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from functools import partial

from proofpass.browser.probing import Identity, Probe
from proofpass.export.calls import PAGE, Call, Chain, Gap, Like, Matching, Words, call, evaluated
from proofpass.export.patterns import signs_of_waiting
from proofpass.export.steady import steady
from proofpass.language.lexicon import ORDINALS
from proofpass.page import names
from proofpass.page.listings import Listing, item_name, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.text.folding import tidy
from proofpass.text.matching import occurs
from proofpass.text.words import written_words

# Frameworks number the ids and hash the classes that they make up.
_STEADY_NAME = re.compile(r"(?!.*\d\d)[A-Za-z][\w-]*", re.ASCII)
_OTHER_TEST_IDS = ("data-test", "data-test-id", "data-cy", "data-qa")
_LONGEST_NAME = 80
_MOST_ANCHORS = 4


class Locating:
    def __init__(self, probe: Probe, reveal: Callable[[str], str], told: str) -> None:
        """`told` has the steps' words and the variables' values: "Open it" may mean the order that they name."""
        self._probe, self._reveal = probe, reveal
        self._told = set(written_words(told))

    async def holds(self, subject: Chain, matcher: Call) -> bool:
        options = {name: evaluated(value, None, self._reveal) for name, value in matcher.options}
        arguments = evaluated(list(matcher.arguments), None, self._reveal)
        return await self._probe.holds(self._subject(subject), matcher.name, arguments, options)

    def _subject(self, chain: Chain) -> Callable[[object], object]:
        return partial(evaluated, chain, reveal=self._reveal)

    async def signs_shown(self, frame: Chain) -> list[str]:
        """The names of the signs of waiting that it has."""
        signs = await self._probe.counts(lambda page: signs_of_waiting(self._subject(frame)(page)))
        return [name for name, count in signs.items() if count]

    async def identify(self, node: Node) -> Identity:
        if identity := await self._probe.identify(node):
            return identity
        raise Gap(f"{targets.describe(node)} had left the page before a locator could be tried")

    async def first_matching(self, candidates: Sequence[Chain], nodes: Sequence[Node]) -> Chain | None:
        wanted = [(await self.identify(node)).place for node in nodes]
        for chain in candidates:
            if await self._probe.places(self._subject(chain)) == wanted:
                return chain
        return None

    async def frame_of(self, node: Node) -> Chain:
        host = node.closest(lambda up: up.frame != node.frame)
        return (await self.element(host)).then("content_frame") if host else PAGE

    async def control(self, node: Node, words: str) -> Chain:
        """One that a step names by its position is found by that, or a wrong order would go unnoticed."""
        item = next(iter(items_around(node)), None)
        positions = [ORDINALS[word] for word in written_words(words) if word in ORDINALS]
        position = positions[-1] if item and positions and not occurs(words, item_name(item)) else 0
        by_text = not position or occurs(words, names.display_name(node))
        return await self.element(node, words, by_text=by_text, position=position)

    async def element(self, node: Node, words: str = "", *, by_text: bool = False, position: int = 0) -> Chain:
        """Without `by_text`, the locator does not depend on what the element says."""
        node = node if node.tag else node.parent or node
        if node.parent is None:
            return PAGE.then("locator", "body")
        if listing_of(node) and (position or (occurs(words, item_name(node)) and not by_text)):
            return await self.row(node, words, position)
        told = self._told.intersection(written_words(names.accessible_name(node)))
        own, scopes = list(_own(node, await self.identify(node), by_text, " ".join([words, *told]))), []
        async for scope in self._scopes(node, words, position):
            scopes.append(scope)
            plain = [scope + each for each in own]
            if found := await self.first_matching([*plain, *(c.shown for c in plain if c.shown != c)], [node]):
                return found
            if position:
                break
        if listing_of(node):
            return await self.row(node, words)
        is_in_row = position or _named_row(node, words)
        return await self._nth(scopes[0 if is_in_row else min(1, len(scopes) - 1)], node)

    async def _nth(self, scope: Chain, node: Node) -> Chain:
        alike = scope.then("locator", css_of(node))
        places, place = await self._probe.places(self._subject(alike)), (await self.identify(node)).place
        if place not in places:
            raise Gap(f"no locator finds {targets.describe(node)}")
        return alike.then("nth", places.index(place)) if len(places) > 1 else alike

    async def _scopes(self, node: Node, words: str, position: int) -> AsyncIterator[Chain]:
        items = [item for item in items_around(node) if item is not node]
        if first := (items[0] if position and items else _named_row(node, words)):
            yield await self.row(first, words, position, node)
        frame = await self.frame_of(node)
        yield frame
        if words and not first and (row := targets.row_around(node)) and row is not node:
            yield await self.row(row, words, 0, node)
        anchors = [up for up in list(node.lineage())[1:] if up.frame == node.frame and _may_anchor(up)]
        for anchor in anchors[:_MOST_ANCHORS]:
            own = _own(anchor, await self.identify(anchor), by_text=False)
            if found := await self.first_matching([frame + each for each in own], [anchor]):
                yield found

    async def row(self, item: Node, words: str, position: int = 0, part: Node | None = None) -> Chain:
        listing = listing_of(item)
        assert listing
        said = [text for text in (item_name(item), part and targets.describe(part, words).row) if text]
        for name in () if position else sorted(dict.fromkeys(said[::-1]), key=lambda text: not occurs(words, text)):
            for rows in await self.like(item):
                if found := await self.first_matching(await self.naming(rows, name, item), [item]):
                    return found
        rows, at = await self.rows(listing), listing.items.index(item)
        return rows.then("last") if position < 0 and item is listing.items[-1] else rows.then("nth", at)

    async def naming(self, rows: Chain, name: str, near: Node) -> list[Chain]:
        """Those of the rows that have this name: the strictest reading first."""
        frame = await self.frame_of(near)
        return [
            rows.then("filter", has=frame.then("get_by_text", Words(name), exact=True)),
            rows.then("filter", has=frame.then("get_by_text", Matching(name))),
            rows.then("filter", has_text=Matching(name)),
        ]

    async def like(self, item: Node) -> list[Chain]:
        """Everything in its frame that is built as this row is."""
        frame = await self.frame_of(item)
        by_role = [frame.then("get_by_role", item.role)] if item.role else []
        return [*by_role, frame.then("locator", css_of(item)).shown]

    async def rows(self, listing: Listing) -> Chain:
        box, items = await self.element(listing.node), listing.items
        if items:
            shared = [css for css in (css_of(items[0]), items[0].tag) if css in (css_of(items[-1]), items[-1].tag)]
            selectors = ["tbody > tr", "tr:has(td)"] * bool(listing.table) + [
                f"{lead}{css}" for css in shared[::-1] for lead in ("> ", "")
            ]
            candidates = [box.then("locator", selector).shown for selector in selectors]
            candidates += [box.then("get_by_role", items[0].role)] * bool(items[0].role)
        else:
            selectors = ["tbody > tr", "tr:has(td)"] if listing.table else ["> *"]
            candidates = [box.then("locator", selector).shown for selector in selectors]
        if found := await self.first_matching(candidates, items):
            return found
        raise Gap("no locator finds exactly the rows of that list")


def css_of(node: Node) -> str:
    tag = node.tag if _STEADY_NAME.fullmatch(node.tag) else "*"
    first = node.raw.classes.partition(" ")[0]
    return f"{tag}.{first}" if _STEADY_NAME.fullmatch(first) else tag


def _named_row(node: Node, words: str) -> Node | None:
    row, name = targets.row_around(node), targets.describe(node, words).row
    is_named = name and not set(written_words(name)).isdisjoint(written_words(words))
    return row if is_named and row is not node else None


def _may_anchor(node: Node) -> bool:
    return node.parent is not None and bool(node.raw.ids or node.role or node.raw.classes)


def _own(node: Node, identity: Identity, by_text: bool, words: str = "") -> Iterator[Call]:
    """From the best way to name it to the worst."""
    attributes, name = identity.attributes, tidy(names.accessible_name(node))
    if node.has(Flag.FIELD) and node.raw.name:
        yield call("get_by_label", Words(node.raw.name), exact=True)
    if node.role and 0 < len(name) <= _LONGEST_NAME and (by_text or node.raw.name):
        if isinstance(pattern := steady(name, words), Like) and any(isinstance(part, Words) for part in pattern.parts):
            yield call("get_by_role", node.role, name=pattern)
        yield call("get_by_role", node.role, name=Words(name), exact=True)
        yield call("get_by_role", node.role, name=Matching(name))
    if node.raw.placeholder:
        yield call("get_by_placeholder", Words(node.raw.placeholder), exact=True)
    if by_text and not node.has(Flag.FIELD) and 0 < len(node.text) <= _LONGEST_NAME:
        yield call("get_by_text", Words(tidy(node.text)), exact=True)
    test_id = attributes.get("data-testid", "")
    is_numbered = isinstance(steady(test_id, words), Like)
    if test_id and not is_numbered:
        yield call("get_by_test_id", Words(test_id))
    for attribute in (*_OTHER_TEST_IDS, "id", "name"):
        if _STEADY_NAME.fullmatch(value := attributes.get(attribute, "")) and not any(map(str.isdigit, value)):
            yield call("locator", f"#{value}" if attribute == "id" else f"[{attribute}={value}]")
    if css_of(node) != node.tag:
        yield call("locator", css_of(node))
    if node.role:
        yield call("get_by_role", node.role)
    if is_numbered:
        yield call("get_by_test_id", Words(test_id))
