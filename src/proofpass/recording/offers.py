"""Offers expectations: for what a step changed, and for what a person points at.

Each is a sentence that the judge finds held, with no guess. One for a change is also false had nothing happened.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from proofpass.grounding.pointing.things import Thing, things_of
from proofpass.page import regions
from proofpass.page.difference import difference, held
from proofpass.page.listings import Form, Listing, item_name, item_texts, listings
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Sort
from proofpass.recording.sentences import Sentences, about, with_its_words
from proofpass.recording.steadiness import Steadiness, changes_by_itself
from proofpass.recording.trying import Change, holds, proves
from proofpass.recording.variables import Variables
from proofpass.text.addresses import path_of
from proofpass.text.folding import tidy

MOST_OFFERS = 6
_MOST_OF_A_KIND, _MOST_TRIED_OF_A_KIND = 2, 5
_MOST_RUNS = 2000
_LEAST_PROMINENCE, _MOST_BOXES = 0.6, 2
_FIGURE = re.compile(r"\d[\d.,]*")
_PARTS_OF_A_TITLE = re.compile(r"\s[|·•–—-]\s")
_PARTS_OF_AN_ADDRESS = re.compile(r"[/?&#]")


def offers_for(change: Change, variables: Variables, entered: str) -> list[str]:
    """The most telling first. `entered` is what the person has typed or chosen so far."""
    # What another page counts is seldom the work of this step.
    steadiness = Steadiness(entered, _new_address(change), doubts_counts=not _is_same_place(change))
    say, offers = Sentences(steadiness), list[str]()

    is_proof = partial(proves, change=change, variables=variables)
    for kind in _IN_PLACE if _is_same_place(change) else _ON_ARRIVAL:
        wordings = (
            _written(ways, variables) for ways in islice(filter(None, kind(change, say)), _MOST_TRIED_OF_A_KIND)
        )
        fresh = (ways for ways in wordings if not any(_says_the_same(ways, offer) for offer in offers))
        for offer in islice(filter(None, (next(filter(is_proof, ways), "") for ways in fresh)), _MOST_OF_A_KIND):
            offers.append(offer)
        if len(offers) >= MOST_OFFERS:
            break
    return offers[:MOST_OFFERS]


def expectation_about(node: Node, change: Change, variables: Variables, entered: str) -> str:
    """For the step that `change` tells of. Nothing, where no sentence about it would hold in another run."""
    page, say = node.page, Sentences(Steadiness(entered, path_of(node.page.url)))
    ways = _written(about(node, say), variables) if not changes_by_itself(node) else []
    return next((each for each in ways if holds(each, replace(change, after=page), variables)), "")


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


def _witnessed(change: Change, say: Sentences) -> Iterator[list[str]]:
    for effect in (act.effect for act in change.acts):
        yield from (say.of("A file named {} is downloaded", file.name) for file in effect.downloads)
        yield from (
            say.of_a_part("The dialog says {}", each.message) for each in effect.dialogs if each.kind == "alert"
        )


def _messages(change: Change, say: Sentences) -> Iterator[list[str]]:
    shown = (thing.node for page in (change.after, *change.glimpses) for thing in _steady(Sort.MESSAGE, page))
    return (say.message(node) for node in shown if node.text not in change.before.text)


def _main_lists(page: Page) -> list[Listing]:
    found = (each for each in page.derived(listings) if each.prominence >= _LEAST_PROMINENCE)
    return [each for each in found if each.form in (Form.TABLE, Form.LIST) or len(each.items) > _MOST_BOXES]


def _rows_only_on(page: Page, other: Page, say: Sentences) -> list[Node]:
    """Those that hold what the person entered come first."""
    known = {text for each in other.derived(listings) for row in each.items for text in item_texts(row)}
    rows = (row for listing in _main_lists(page) for row in listing.items)
    return sorted(
        (row for row in rows if say.name_of(row) not in known), key=lambda r: not say.steadiness.is_own(r.text)
    )


def _new_rows(change: Change, say: Sentences) -> Iterator[list[str]]:
    rows = _rows_only_on(change.after, change.before, say)
    return (say.row(row) for row in rows if say.steadiness.is_own(row.text) or _is_same_place(change))


def _lost_rows(change: Change, say: Sentences) -> Iterator[list[str]]:
    for row in _rows_only_on(change.before, change.after, say):
        yield say.of("{} is not listed", say.name_of(row)) + say.of("The page does not show {}", say.name_of(row))


def _is_same_place(change: Change) -> bool:
    """A list that was filtered is, and a record that was opened from it is not."""
    was, now = urlsplit(change.before.url), urlsplit(change.after.url)
    routes = {each.fragment.partition("?")[0] for each in (was, now)}
    titles = [_title_of(page) for page in (change.before, change.after)]
    return was.path == now.path and titles[0] == titles[1] and (len(routes) == 1 or titles[0] != "")


def _title_of(page: Page) -> str:
    outside_dialogs = (each for each in page.derived(regions.headings) if not regions.in_dialog(each))
    return next((each.text for each in sorted(outside_dialogs, key=regions.heading_level)), "")


def _values(change: Change, say: Sentences) -> Iterator[list[str]]:
    def by_name(page: Page) -> dict[tuple[str, str], list[Thing]]:
        """Rows may share a name."""
        found = defaultdict(list)
        for each in (*_steady(Sort.CELL, page), *(each for each in _steady(Sort.TEXT, page) if each.name)):
            found[each.name, item_name(each.row) if each.row else ""].append(each)
        return found

    earlier = by_name(change.before)
    alike = ((earlier[key], things) for key, things in by_name(change.after).items())
    pairs = (pair for old, new in alike if len(old) == len(new) for pair in zip(old, new, strict=True))
    return (say.value(now) for was, now in pairs if was.content != now.content)


def _first_rows(change: Change, say: Sentences) -> Iterator[list[str]]:
    longer = (each for each in _main_lists(change.after) if len(each.items) > 1)
    return (say.of("The first row is {}", say.name_of(each.items[0])) for each in longer)


def _heading(change: Change, say: Sentences) -> Iterator[list[str]]:
    known = {thing.node.text for thing in things_of(Sort.HEADING, change.before)}
    new = (thing.node for thing in _steady(Sort.HEADING, change.after) if thing.node.text not in known)
    return map(say.heading, sorted(new, key=lambda node: (regions.in_chrome(node), regions.heading_level(node)))[:1])


def _texts_only_on(page: Page, other: Page, say: Sentences) -> list[str]:
    """Those that hold what the person entered come first, and menus last."""
    changed = "\n".join(difference(other, page).appeared)
    runs = (run for run in islice(page.root.runs(), _MOST_RUNS) if run.text and tidy(run.text) in changed)
    texts = (with_its_words(run) for run in sorted(runs, key=regions.in_chrome) if not changes_by_itself(run))
    new = dict.fromkeys(text for text in texts if text not in other.text)
    return sorted(new, key=lambda text: (not say.steadiness.is_own(text), len(_FIGURE.findall(text)) > 1))


def _new_texts(change: Change, say: Sentences) -> Iterator[list[str]]:
    return map(say.text, _texts_only_on(change.after, change.before, say))


def _states(change: Change, say: Sentences) -> Iterator[list[str]]:
    def state(node: Node) -> tuple[str, bool]:
        return held(node) if node.has(Flag.FIELD | Flag.CHECKABLE) else "", node.has(Flag.DISABLED)

    pairs = ((change.before.find(node.identity), node) for node in change.after.controls)
    changed = (now for was, now in pairs if was and state(was) != state(now))
    return (say.control(node) for node in changed if node.role != "radio" or node.has(Flag.CHECKED))


def _address(change: Change, say: Sentences) -> Iterator[list[str]]:
    known = set(_PARTS_OF_AN_ADDRESS.split(change.before.url))
    new = [part for part in _PARTS_OF_AN_ADDRESS.split(_new_address(change)) if part not in known]
    # Where much of it is new, no one part tells what was done.
    parts = (_new_address(change), *(new if len(new) <= _MOST_OF_A_KIND else filter(say.steadiness.is_own, new)))
    yield [way for part in parts for way in say.of("The URL contains {}", part)]


def _lost_texts(change: Change, say: Sentences) -> Iterator[list[str]]:
    texts = _texts_only_on(change.before, change.after, say)
    return (say.of_a_part("The page does not show {}", text) for text in texts)


def _own_texts(change: Change, say: Sentences) -> Iterator[list[str]]:
    return map(say.text, filter(say.steadiness.is_own, _texts_only_on(change.after, change.before, say)))


def _title(change: Change, say: Sentences) -> Iterator[list[str]]:
    yield say.of_a_part("The page title contains {}", _PARTS_OF_A_TITLE.split(change.after.title)[0])


def _own_title(change: Change, say: Sentences) -> Iterator[list[str]]:
    yield from _title(change, say) if say.steadiness.is_own(change.after.title) else ()


# The kinds of change, the most telling first.
_IN_PLACE = (
    *(_witnessed, _messages, _new_rows, _values, _lost_rows, _first_rows),
    *(_heading, _new_texts, _states, _address, _lost_texts),
)
_ON_ARRIVAL = (_witnessed, _messages, _new_rows, _own_title, _heading, _own_texts, _title, _address, _new_texts)
