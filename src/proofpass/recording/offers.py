"""Offers expectations: for what a step changed, and for what a person points at.

Each is a sentence that the judge finds held, with no guess. One for a change is also false had nothing happened.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from proofpass.grounding.pointing.things import Thing, things_of
from proofpass.page import names, regions
from proofpass.page.difference import difference, held
from proofpass.page.listings import item_name, item_texts
from proofpass.page.passwords import takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets
from proofpass.record.checks import Sort
from proofpass.record.events import Outcome
from proofpass.recording.steadiness import Steadiness, changes_by_itself
from proofpass.recording.trying import Change, outcome_of
from proofpass.recording.variables import Variables
from proofpass.spec.errors import SpecError
from proofpass.spec.steps import quoted
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold, tidy

MOST_OFFERS = 6
_MOST_OF_A_KIND, _MOST_TRIED_OF_A_KIND = 2, 5
_MOST_RUNS = 2000
_PARTS_OF_AN_ADDRESS = re.compile(r"[/?&#]")


class _Sentences:
    """Each method gives the ways to say one thing, plainest first. None has a text that another run would lack."""

    def __init__(self, steadiness: Steadiness) -> None:
        self.steadiness = steadiness

    def of(self, form: str, *texts: str) -> list[str]:
        with suppress(SpecError):
            if all(text and self.steadiness.is_steady(text) for text in texts):
                return [form.format(*(quoted(tidy(text)) for text in texts))]
        return []

    def of_a_part(self, form: str, text: str) -> list[str]:
        return self.of(form, self.steadiness.longest_part(text))

    def text(self, text: str) -> list[str]:
        return self.of_a_part("The page shows {}", text)

    def message(self, text: str) -> list[str]:
        return self.of_a_part("A message says {}", text) + self.text(text)

    def heading(self, node: Node) -> list[str]:
        return self.of("The page heading is {}", node.text) + self.text(node.text)

    def name_of(self, row: Node) -> str:
        texts = [text for text in (item_name(row), *item_texts(row)) if self.steadiness.is_steady(text)]
        return max(texts, key=lambda text: (self.steadiness.is_own(text), not text.isdigit()), default="")

    def row(self, row: Node) -> list[str]:
        return self.of("{} is listed", self.name_of(row)) + self.text(self.name_of(row))

    def in_a_row(self, row: Node, text: str) -> list[str]:
        name = self.name_of(row)
        return self.of("The row for {} shows {}", name, text) if fold(name) != fold(text) else self.row(row)

    def value(self, thing: Thing) -> list[str]:
        in_its_row = self.in_a_row(thing.row, thing.content) if thing.row else []
        labelled = [] if thing.row else self.of("{} is {}", thing.name, thing.content)
        return in_its_row + labelled

    def control(self, node: Node) -> list[str]:
        name, row = names.bare(targets.name_of(node)), targets.row_around(node)
        if node.has(Flag.CHECKABLE):
            form = "{} is ticked" if node.has(Flag.CHECKED) else "{} is not ticked"
            return self.of(form, name) + (self.of(form, self.name_of(row)) if row else [])
        if not node.has(Flag.FIELD):
            state = "disabled" if node.has(Flag.DISABLED) else "enabled"
            return self.of(f"The {{}} button is {state}", name) if node.role == "button" else []
        if takes_a_password(node):
            return []
        if not held(node):
            return self.of("The {} field is empty", name)
        return self.of("The {} field is set to {}", name, held(node)) + self.of("{} is {}", name, held(node))


def offers_for(change: Change, variables: Variables, entered: str) -> list[str]:
    """The most telling first. `entered` is what the person has typed or chosen so far."""
    say, offers = _Sentences(Steadiness(entered, _new_address(change))), list[str]()

    def is_proof(sentence: str) -> bool:
        holds = outcome_of(sentence, change, variables) is Outcome.HELD
        return holds and outcome_of(sentence, change.undone, variables) is Outcome.CONTRADICTED

    for kind in _KINDS:
        wordings = (
            _written(ways, variables) for ways in islice(filter(None, kind(change, say)), _MOST_TRIED_OF_A_KIND)
        )
        fresh = (ways for ways in wordings if not any(_says_the_same(ways, offer) for offer in offers))
        for offer in islice(filter(None, (next(filter(is_proof, ways), "") for ways in fresh)), _MOST_OF_A_KIND):
            offers.append(offer)
        if len(offers) >= MOST_OFFERS:
            break
    return offers[:MOST_OFFERS]


def expectation_about(node: Node, variables: Variables, entered: str) -> str:
    """Nothing, where no sentence about it is sure and would hold in another run."""
    page, say = node.page, _Sentences(Steadiness(entered, path_of(node.page.url)))
    ways = _written(_about(node, say), variables) if not changes_by_itself(node) else []
    return next((each for each in ways if outcome_of(each, Change(page, page), variables) is Outcome.HELD), "")


def _about(node: Node, say: _Sentences) -> Iterator[str]:
    control, row = node.closest(lambda up: up.has(Flag.CONTROL)), targets.row_around(node)
    if control:
        yield from say.control(control)
    if control and control.has(Flag.FIELD):
        return
    for sort in (Sort.MESSAGE, Sort.HEADING, Sort.ROW, Sort.CELL, Sort.TEXT):
        for thing in (each for each in things_of(sort, node.page) if each.node.contains(node)):
            if sort is Sort.MESSAGE:
                yield from say.message(thing.node.text)
            elif sort is Sort.HEADING:
                yield from say.heading(thing.node)
            elif sort is Sort.ROW:
                yield from say.row(thing.node) if thing.node.text == node.text or thing.node is node else ()
            else:
                yield from say.value(thing)
    yield from say.in_a_row(row, node.text) if row else ()
    yield from say.text(_with_its_words(node))


def _with_its_words(node: Node) -> str:
    """A bare figure comes with the words on its line, or in its cell."""
    if any(map(str.isalpha, node.text)):
        return node.text
    text, inside = node.page.text, node.page.text.index(node.text, node.start)
    start = max(text.rfind(gap, 0, inside) for gap in "\n\t") + 1
    return re.split("[\n\t]", text[start:], maxsplit=1)[0]


def _written(ways: Iterable[str], variables: Variables) -> list[str]:
    return [variables.written(way) for way in ways if variables.can_write(way)]


def _says_the_same(ways: list[str], offer: str) -> bool:
    return any(way == offer or (way.startswith("The page ") and _last_text(way) in offer) for way in ways)


def _last_text(sentence: str) -> str:
    return re.split('["«]', sentence[:-1])[-1]


def _new_address(change: Change) -> str:
    return path_of(change.after.url) if change.after.url != change.before.url else ""


def _steady(sort: Sort, page: Page) -> list[Thing]:
    return [thing for thing in things_of(sort, page) if not changes_by_itself(thing.node)]


def _witnessed(change: Change, say: _Sentences) -> Iterator[list[str]]:
    for effect in (act.effect for act in change.acts):
        yield from (say.of("A file named {} is downloaded", file.name) for file in effect.downloads)
        yield from (
            say.of_a_part("The dialog says {}", each.message) for each in effect.dialogs if each.kind == "alert"
        )


def _messages(change: Change, say: _Sentences) -> Iterator[list[str]]:
    shown = (thing.node.text for page in (change.after, *change.glimpses) for thing in _steady(Sort.MESSAGE, page))
    return (say.message(text) for text in dict.fromkeys(shown) if text not in change.before.text)


def _rows_only_on(page: Page, other: Page, say: _Sentences) -> list[Node]:
    """Those that hold what the person entered come first."""
    known = {text for thing in things_of(Sort.ROW, other) for text in item_texts(thing.node)}
    rows = (thing.node for thing in things_of(Sort.ROW, page) if not regions.in_chrome(thing.node))
    return sorted(
        (row for row in rows if say.name_of(row) not in known), key=lambda r: not say.steadiness.is_own(r.text)
    )


def _new_rows(change: Change, say: _Sentences) -> Iterator[list[str]]:
    rows = _rows_only_on(change.after, change.before, say)
    return (say.row(row) for row in rows if say.steadiness.is_own(row.text) or _is_same_place(change))


def _lost_rows(change: Change, say: _Sentences) -> Iterator[list[str]]:
    for row in _rows_only_on(change.before, change.after, say) if _is_same_place(change) else ():
        yield say.of("{} is not listed", say.name_of(row)) + say.of("The page does not show {}", say.name_of(row))


def _is_same_place(change: Change) -> bool:
    return change.before.url.partition("#")[0].partition("?")[0] == change.after.url.partition("#")[0].partition("?")[0]


def _values(change: Change, say: _Sentences) -> Iterator[list[str]]:
    def by_name(page: Page) -> dict[tuple[str, str], Thing]:
        things = (*_steady(Sort.CELL, page), *(each for each in _steady(Sort.TEXT, page) if each.name))
        return {(each.name, item_name(each.row) if each.row else ""): each for each in things}

    was = by_name(change.before)
    changed = (now for key, now in by_name(change.after).items() if key in was and was[key].content != now.content)
    return map(say.value, changed)


def _first_rows(change: Change, say: _Sentences) -> Iterator[list[str]]:
    for thing in things_of(Sort.LIST, change.after) if _is_same_place(change) else ():
        if thing.listing and thing.listing.is_content and len(thing.listing.items) > 1:
            yield say.of("The first row is {}", say.name_of(thing.listing.items[0]))


def _headings(change: Change, say: _Sentences) -> Iterator[list[str]]:
    known = {thing.node.text for thing in things_of(Sort.HEADING, change.before)}
    new = (thing.node for thing in _steady(Sort.HEADING, change.after) if thing.node.text not in known)
    return map(say.heading, sorted(new, key=lambda node: (regions.in_chrome(node), regions.heading_level(node))))


def _texts_only_on(page: Page, other: Page, say: _Sentences) -> list[str]:
    """Those that hold what the person entered come first, and menus last."""
    changed = "\n".join(difference(other, page).appeared)
    runs = (run for run in islice(page.root.runs(), _MOST_RUNS) if run.text and tidy(run.text) in changed)
    texts = (_with_its_words(run) for run in sorted(runs, key=regions.in_chrome) if not changes_by_itself(run))
    new = dict.fromkeys(text for text in texts if text not in other.text)
    return sorted(new, key=lambda text: not say.steadiness.is_own(text))


def _new_texts(change: Change, say: _Sentences) -> Iterator[list[str]]:
    pages = (change.after, *change.glimpses)
    return (say.text(text) for page in pages for text in _texts_only_on(page, change.before, say))


def _states(change: Change, say: _Sentences) -> Iterator[list[str]]:
    def state(node: Node) -> tuple[str, bool]:
        return held(node) if node.has(Flag.FIELD | Flag.CHECKABLE) else "", node.has(Flag.DISABLED)

    pairs = ((change.before.find(node.identity), node) for node in change.after.controls)
    return (say.control(now) for was, now in pairs if was and state(was) != state(now))


def _address(change: Change, say: _Sentences) -> Iterator[list[str]]:
    known = set(_PARTS_OF_AN_ADDRESS.split(change.before.url))
    new = [part for part in _PARTS_OF_AN_ADDRESS.split(_new_address(change)) if part not in known]
    yield [way for part in (_new_address(change), *new) for way in say.of("The URL contains {}", part)]


def _lost_texts(change: Change, say: _Sentences) -> Iterator[list[str]]:
    texts = _texts_only_on(change.before, change.after, say) if _is_same_place(change) else ()
    return (say.of_a_part("The page does not show {}", text) for text in texts)


_KINDS = (
    *(_witnessed, _messages, _new_rows, _lost_rows, _values, _first_rows),
    *(_headings, _new_texts, _states, _address, _lost_texts),
)
