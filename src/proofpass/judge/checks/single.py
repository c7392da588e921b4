"""Reads the one value that some words or a locator stand for, where a check would compare it."""

from dataclasses import dataclass

from proofpass.judge.checks import rows
from proofpass.judge.checks.answers import Answer, Scene, quoted, whole
from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.readings import Reading, cell_text, column_named, readings
from proofpass.judge.checks.scopes import find_scope
from proofpass.page import names
from proofpass.page.listings import listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Locator, Row
from proofpass.text.folding import quote, tidy


@dataclass(frozen=True)
class Unread:
    why: str
    several: bool = False
    """There are rival values, so waiting will not help."""


def located(page: Page, locator: Locator) -> Reading | Unread:
    if locator.selector and locator.selector not in page.snapshot.frames[0].selectors:
        return Unread(f"the browser could not use the selector {quote(locator.selector)}")
    found = [Reading(_held_by(node), node) for node in locate(locator, page)]
    return _only(found, "the locator") if found else Unread("no visible element matches")


def _held_by(node: Node) -> str:
    return names.values(node)[0] if node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE) else cell_text(node)


def named(page: Page, labels: tuple[str, ...], row: Row | None = None, scope: str = "") -> Reading | Unread:
    """`labels` are the wordings of its label or column, best first."""
    if row is None:
        return _in_parts(find_scope(page, scope) if scope else [whole(page)], labels)
    found = rows.find_rows(Scene(page), row, scope)
    if isinstance(found, Answer):
        return Unread(found.seen)
    cells = [cell for item in found if (cell := _cell(item, labels))]
    if cells:
        return _only([Reading(cell_text(cell), cell) for cell in cells], quote(labels[0]))
    return _in_parts(list(map(Region.of, found)), labels)


def _cell(row: Node, labels: tuple[str, ...]) -> Node | None:
    listing = listing_of(row)
    if not listing or not (table := listing.table):
        return None
    return table.cell(row, next((at for label in labels if (at := column_named(table, label)) is not None), -1))


def _in_parts(parts: list[Region], labels: tuple[str, ...]) -> Reading | Unread:
    found: list[Reading] = []
    for part in parts:
        tiers = zip(*(readings(part, label) for label in labels), strict=True)
        found += next((best for tier in tiers for best in tier if best), [])
    return (
        _only(found, quote(labels[0])) if found else Unread(f"no field, label or column is called {quote(labels[0])}")
    )


def _only(found: list[Reading], what: str) -> Reading | Unread:
    texts = list(dict.fromkeys(tidy(reading.text) for reading in found))
    if len(texts) > 1:
        return Unread(f"{what} is ambiguous: {quoted(texts)}", several=True)
    if any(node.has(Flag.DOUBTFUL) for node in found[0].node.subtree()) and not _has_field(found[0].node):
        return Unread(f"{quote(texts[0])} is cut short")
    return Reading(texts[0], found[0].node, found[0].certain)


def _has_field(node: Node) -> bool:
    return any(inner.has(Flag.FIELD) for inner in node.subtree())
