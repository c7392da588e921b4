"""Finds the list and the rows that a sentence speaks of."""

import re

from proofpass.judge import wording
from proofpass.judge.checks.answers import Answer, Scene, missing_subject, quoted, unknown, whole
from proofpass.judge.checks.columns import only_refers_to
from proofpass.judge.checks.scopes import find_scope, naming_words
from proofpass.page.listings import Form, Listing, item_name, item_texts, listings
from proofpass.page.regions import Region, heading_level, in_chrome, in_message, innermost, sections
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Phrase, Row, Wording
from proofpass.text.folding import fold, quote, tidy
from proofpass.text.matching import occurs
from proofpass.text.patterns import deferred
from proofpass.text.words import has_run, words

_DELIMITER = deferred(r"\s*(?:[,;:|·•()\[\]\"×]|\s[-–—]\s)\s*|\s(?=[$€£]\d)")
_MOST_NAMESAKES = 20


def listings_in(page: Page, scope: str) -> list[Listing] | None:
    """The lists of the page's content, or of one part of it. None if there is no such part."""
    every = page.derived(listings)
    if wording.OPTION.intersection(words(scope)) and len(naming_words(scope)) == 1:
        return [listing for listing in every if listing.form is Form.OPTIONS or listing.node.has(Flag.FLOATING)]
    content = [listing for listing in every if listing.is_content]
    parts = find_scope(page, scope)
    if not parts:
        described = [listing for listing in content if listing.described_by.issuperset(naming_words(scope))]
        return described or None
    if parts == [whole(page)]:
        tables = [listing for listing in content if listing.table]
        return tables if tables and {"table", "grid"}.intersection(words(scope)) else content
    return [listing for listing in every if any(part.contains(listing.node) for part in parts)]


def main_listings(candidates: list[Listing], noun: str = "") -> list[Listing]:
    """Of these, the ones that "the list" or "the books" most likely means."""
    wanted = set(words(noun)) - wording.ANY_ITEM
    if wanted & wording.OPTION:
        return [listing for listing in candidates if listing.form is Form.OPTIONS]
    sure = [listing for listing in candidates if listing.form is not Form.CARDS and listing.items]
    own = [
        listing for listing in candidates if not any(other is not listing and _nested(listing, other) for other in sure)
    ]
    described = [listing for listing in own if wanted and wanted <= listing.described_by]
    tables = [listing for listing in own if listing.form is Form.TABLE]
    if described and not (tables and all(listing.form is Form.CARDS for listing in described)):
        own = described
    own = [listing for listing in own if listing.items or listing.form is Form.TABLE] or own
    best = min((listing.form for listing in own), default=Form.TABLE)
    return [listing for listing in own if listing.form is best]


def _nested(listing: Listing, other: Listing) -> bool:
    """A list inside another's item is a detail of it; cards round a real list are only layout."""
    if listing.form is Form.CARDS and listing.node.contains(other.node):
        return other.form is Form.TABLE or sum(item.contains(other.node) for item in listing.items) == 0
    return listing.form is not Form.TABLE and other.node.contains(listing.node)


def is_named(item: Node, name: str) -> bool:
    """Whether the row says this name and no more, in a cell, line, link or field."""
    wanted = fold(name).removeprefix("the ").strip(" .#")
    if wanted not in fold(item.doubtful_text) and not item.holds(Flag.FIELD):
        return False
    texts = [fold(text) for text in item_texts(item)]
    texts += [part for text in texts for part in _DELIMITER.split(text)]
    return any(text.removeprefix("the ").strip(" .#") == wanted for text in texts)


def mentions(item: Node, name: str) -> bool:
    return occurs(item.doubtful_text, name)


def _is_part_of_longer_name(item: Node, name: str) -> bool:
    """As "Winter Ferry" is of "Winter Ferry Returns"."""
    longer = re.compile(rf"(?i:{re.escape(tidy(name))}) [A-Z]|[A-Z]\w* (?i:{re.escape(tidy(name))})")
    return all(longer.search(text) for text in item_texts(item) if occurs(text, name))


def without_category(page: Page, name: Phrase, candidates: list[Listing]) -> list[str]:
    """The name less a word at either end that only says what kind of thing it is: "order WEB-1".

    In "Blue Mug" the capital makes the word part of the name, whatever the page is called, unless a code follows it.
    """
    parts = name.text.split()
    if name.wording is Wording.EXACT or len(parts) < 2:
        return []
    known = set(words(page.title)).union(wording.ANY_ITEM, *(listing.described_by for listing in candidates))
    if parts[-2].endswith(("'s", "’s")) and parts[-1].islower() and known.issuperset(words(parts[-1])):
        return [" ".join(parts[:-1])[:-2]]
    return [
        " ".join(rest)
        for word, rest in ((parts[0], parts[1:]), (parts[-1], parts[:-1]))
        if known.issuperset(words(word)) and (word.islower() or any(map(str.isdigit, "".join(rest))))
    ]


def named_rows(page: Page, name: Phrase, candidates: list[Listing], *, loosely: bool) -> list[Node]:
    items = sorted((item for listing in candidates for item in listing.items), key=lambda item: item.index)
    for text in (name.text, *without_category(page, name, candidates)):
        found = [item for item in items if is_named(item, text)]
        if not found and (loosely or (any(char.isdigit() for char in text) and not text.isdigit())):
            strict = name.wording is not Wording.PROSE
            found = [i for i in items if mentions(i, text) and not (strict and _is_part_of_longer_name(i, text))]
        if not found and loosely and name.wording is Wording.PROSE:
            found = [item for item in items if has_run(words(item.text), words(text))]
        if found := _without_references(found, text):
            return innermost(found)
    return []


def _without_references(found: list[Node], name: str) -> list[Node]:
    # Each look reads a whole column, and a word that many rows have is no row's name anyway.
    return found if len(found) > _MOST_NAMESAKES else [row for row in found if not only_refers_to(row, name)]


def find_rows(scene: Scene, row: Row | None, scope: str) -> list[Node] | Answer:
    """The rows meant (every row of the main list for None), or the answer where there is none."""
    page = scene.page
    candidates = listings_in(page, scope)
    if candidates is None:
        return unknown(f"no part of the page is called {quote(scope)}")
    main = main_listings(candidates)
    if row and row.name:
        found = named_rows(page, row.name, main, loosely=False) or named_rows(page, row.name, candidates, loosely=True)
        return found or _no_such_row(scene, row.name, main)
    if row and not scope and (elsewhere := under_another_heading(row.noun, page, main)):
        return elsewhere
    if len(main) != 1:
        return unknown(f"the page has {len(main) or 'no'} lists that this could mean")
    items = main[0].items
    position = row.position if row else 0
    if not items or abs(position) > len(items):
        return missing_subject(f"the list has {len(items)} rows", Region.of(main[0].node))
    if row and not position and len(items) > 1:
        return unknown(f"it does not say which of the {len(items)} rows it means")
    return [items[position - 1 if position > 0 else position]] if position else items


def under_another_heading(noun: str, page: Page, main: list[Listing]) -> Answer | None:
    """The page has a section "Comments (2)", and the list that was found is not in it."""
    wanted = words(noun)
    if not wanted or any(listing.described_by.issuperset(wanted) for listing in main):
        return None
    for heading, section in page.derived(sections):
        is_named = tuple(word for word in words(heading.text) if not word.isdigit()) == wanted
        is_apart = all(listing.title and not section.contains(listing.node) for listing in main)
        if is_named and is_apart and heading_level(heading) > 1:
            return unknown(f"found no list of {noun} under {quote(heading.text)}")
    return None


def _no_such_row(scene: Scene, name: Phrase, main: list[Listing]) -> Answer:
    rows = quoted(item_name(item) for listing in main for item in listing.items[:7])
    if (
        main
        and scene.is_literal(name)
        and not resembles_something(scene.page, name.text)
        and not _is_elsewhere(scene.page, name)
    ):
        return missing_subject(f"no row for {quote(name.text)}; the list has {rows}", whole(scene.page))
    return unknown(f"no row is clearly named {quote(name.text)}; the list has {rows}")


def _is_elsewhere(page: Page, name: Phrase) -> bool:
    """The name may be that of something which is no row."""
    return any(
        occurs(run.raw.text, name.text) and not in_chrome(run) and not in_message(run) for run in page.root.runs()
    )


def resembles_something(page: Page, name: str) -> bool:
    """Whether a list holds the name in part or in another order, so that its absence is not certain."""
    wanted = set(words(name))
    for listing in page.derived(listings):
        if listing.is_content and not wanted.isdisjoint(words(listing.node.doubtful_text)):
            for item in listing.items:
                own = words(item_name(item))
                if wanted <= set(words(item.doubtful_text)) or (own and has_run(words(name), own)):
                    return True
    return False
