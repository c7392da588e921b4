"""Reads the one value that some words or a locator stand for, where a check would compare it."""

import re
from dataclasses import dataclass

from proofpass.grounding.claims.holders import holders
from proofpass.grounding.claims.situation import Found, Situation
from proofpass.grounding.subjects.labels import Labelled, best_values, column_named
from proofpass.grounding.subjects.parts import find_scope
from proofpass.judge.checks.answers import quoted, whole
from proofpass.judge.checks.deciding import ask
from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.subjects import PARTLY_DRAWN, content_of
from proofpass.language.claims.changes import value_named
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.words import WORDS
from proofpass.language.tokens import lowered, tokenize
from proofpass.page import names
from proofpass.page.listings import listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Locator, Row
from proofpass.text.folding import quote, tidy

_CODE_NOUNS = WORDS.words("codes")


@dataclass(frozen=True)
class Unread:
    why: str
    several: bool = False
    """There are rival values, so waiting will not help."""


def located(page: Page, locator: Locator) -> Labelled | Unread:
    if locator.selector and locator.selector not in page.snapshot.frames[0].selectors:
        return Unread(f"the browser could not use the selector {quote(locator.selector)}")
    found = [Labelled(content_of(node), node) for node in locate(locator, page)]
    return _only(found, "the locator") if found else Unread("no visible element matches")


def named(page: Page, labels: tuple[str, ...], row: Row | None = None, scope: str = "") -> Labelled | Unread:
    """`labels` are the wordings of its label or column, best first."""
    if row is None:
        return _in_parts(find_scope(page, scope) if scope else [whole(page)], labels)
    at = Situation(page)
    found = holders(row, scope, at)
    if isinstance(found, Found):
        return Unread(ask(found.test, at.scene).seen)
    cells = [cell for each in found.regions if (cell := _cell(each.first, labels))]
    if cells:
        return _only([Labelled(content_of(cell), cell) for cell in cells], quote(labels[0]))
    return _in_parts(found.regions, labels)


def _cell(row: Node, labels: tuple[str, ...]) -> Node | None:
    listing = listing_of(row)
    if not listing or not (table := listing.table):
        return None
    return table.cell(row, next((at for label in labels if (at := column_named(table, label)) is not None), -1))


def _in_parts(parts: list[Region], labels: tuple[str, ...]) -> Labelled | Unread:
    found = [each for part in parts for each in best_values(part, labels)]
    return (
        _only(found, quote(labels[0])) if found else Unread(f"no field, label or column is called {quote(labels[0])}")
    )


def _only(found: list[Labelled], what: str) -> Labelled | Unread:
    texts = list(dict.fromkeys(tidy(reading.text) for reading in found))
    if len(texts) > 1:
        return Unread(f"{what} is ambiguous: {quoted(texts)}", several=True)
    if any(node.has(Flag.DOUBTFUL) for node in found[0].node.subtree()) and not _has_field(found[0].node):
        return Unread(f"{quote(texts[0])} is cut short")
    return Unread(PARTLY_DRAWN) if names.is_partly_drawn(found[0].node) else found[0]


def _has_field(node: Node) -> bool:
    return any(inner.has(Flag.FIELD) for inner in node.subtree())


def value_on(page: Page, what: str | Locator) -> str | Unread:
    """For "the order number", "the price of Blue Mug" or "the total in the Summary"."""
    if isinstance(what, Locator):
        found = located(page, what)
        return found if isinstance(found, Unread) else tidy(found.text)
    try:
        labels, row, scope = value_named(lowered(tokenize(what)))
    except Unreadable as error:
        return Unread(f"the words {quote(error.words)} do not name a value")
    found = named(page, labels, row, scope)
    text = found if isinstance(found, Unread) else tidy(found.text)
    is_settled = found.several if isinstance(found, Unread) else found.certain and " " not in found.text
    return text if row or scope or is_settled else _code_in_prose(page, labels[0]) or text


def _code_in_prose(page: Page, label: str) -> str | Unread | None:
    """The order number of "Your order number is A-17" or "Order #17 placed"."""
    thing, _, last = label.lower().rpartition(" ")
    if last not in _CODE_NOUNS:
        return None
    lead = rf"{re.escape(thing)}(?: (?:{'|'.join(map(re.escape, _CODE_NOUNS))})\.?)?" if thing else re.escape(last)
    pattern = re.compile(rf"\b{lead}(?: is)?:? #?((?=[\w/-]*\d)\w+(?:[-/]\w+)*)(?![.,:]?\w| \d)", re.IGNORECASE)
    codes = list(dict.fromkeys(code for line in page.text.split("\n") for code in pattern.findall(tidy(line))))
    if len(codes) > 1:
        return Unread(f"{quote(label)} is ambiguous: {', '.join(map(quote, codes[:6]))}", several=True)
    return codes[0] if codes else None
