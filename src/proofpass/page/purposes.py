"""What a list is for: the page's records, or a way to get about in them."""

import re
from enum import Enum

from proofpass.page import regions, wording
from proofpass.page.names import has_words
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tables import Table
from proofpass.page.tree import Node
from proofpass.text.folding import fold

_MOST_CHOICES = 60
_LONGEST_CHOICE = 60
_DAYS_OF_A_MONTH = 28
_COUNT = re.compile(r"[(\[]?\d[\d,.]*[)\]]?")
_ENDS_IN_A_COUNT = re.compile(r" ?[(\[]\d[\d,.]*[)\]][ |·,]*$")


class Purpose(Enum):
    RECORDS = "records"
    MENU = "menu"
    MESSAGES = "messages"
    PAGER = "pager"
    CALENDAR = "calendar or heat map"
    FACETS = "facets, or the choices of a field"
    LINKS = "strip of links"


def purpose_of(node: Node, items: list[Node], table: Table | None) -> Purpose:
    if regions.in_message(node):
        return Purpose.MESSAGES
    if _is_a_calendar(node, items, table):
        return Purpose.CALENDAR
    are_choices = 0 < len(items) <= _MOST_CHOICES and all(len(item.text) <= _LONGEST_CHOICE for item in items)
    are_choices = are_choices and not table and any(item.holds(Flag.CONTROL) for item in items)
    if are_choices and _is_a_pager(items):
        return Purpose.PAGER
    # The suggestions under a search box are no menu, though that box is in the header.
    if node.role == "listbox" and node.closest(lambda up: up.has(Flag.FLOATING)):
        return Purpose.RECORDS
    if regions.in_chrome(node) or "breadcrumb" in wording.markup_words(node):
        return Purpose.MENU
    if are_choices and (_are_facets(node, items) or all(map(_is_an_answer, items))):
        return Purpose.FACETS
    return Purpose.LINKS if are_choices and _is_a_strip_of_links(node, items) else Purpose.RECORDS


def _is_a_calendar(node: Node, items: list[Node], table: Table | None) -> bool:
    if table is None:
        is_dated = len(items) >= _DAYS_OF_A_MONTH and all(len(item.text) <= 2 for item in items)
        return is_dated and all(not item.text or item.text.isdecimal() for item in items)
    if len(table.headings) < 7 and not (table.grid and len(table.grid[0]) >= 7):
        return False
    cells = [cell for row in table.grid[:_MOST_CHOICES] for cell in row.values()]
    weekdays = sum(bool(wording.WEEKDAY.fullmatch(fold(cell.text))) for cell in table.headings.values())
    # A time sheet has the days for columns too, but a name on each row.
    is_a_month = weekdays == 7 and sum(cell.text[:1].isdigit() for cell in cells) >= _DAYS_OF_A_MONTH
    is_a_month = is_a_month and not any(row[0].text[:1].isalpha() for row in table.grid if 0 in row)
    is_blank = sum(not cell.text and not cell.holds(Flag.FIELD) for cell in cells) > len(cells) * 0.9
    return is_a_month or (len(cells) >= _DAYS_OF_A_MONTH and is_blank and not node.holds(Flag.FIELD))


def _is_a_pager(items: list[Node]) -> bool:
    texts = [fold(item.text).strip("<>«»‹›←→ .") for item in items]
    worded = [text for text in texts if has_words(text)]
    numbers = [int(text) for text in worded if text.isdecimal() and len(text) < 7]
    turns = [text for text in worded if wording.PAGING.fullmatch(text.removesuffix(" page"))]
    counts_up = numbers[:2] == [1, 2] or len(turns) > 1 or bool(turns and numbers)
    return len(numbers) + len(turns) == len(worded) and counts_up


def _are_facets(node: Node, items: list[Node]) -> bool:
    """Each is one choice with at most a count: all counted in brackets, or in a box that is marked as filters."""
    if not all(map(_is_one_choice, items)):
        return False
    is_marked = any(wording.marked_as(up, "facets") for up in list(node.lineage())[:4] if up.size < node.size * 8)
    return is_marked or all(_ENDS_IN_A_COUNT.search(item.text) for item in items)


def _is_an_answer(item: Node) -> bool:
    """A radio button or a form's tick box, with its label and no more. A task has a tick box too, but is in a list."""
    in_a_form = item.role != "listitem" and item.closest(lambda up: up.tag == "form")
    ticks = [node for node in item.subtree() if node.has(Flag.CHECKABLE)]
    is_plain = len(ticks) == 1 and sum(has_words(run.raw.text) for run in item.runs()) == 1
    return is_plain and (ticks[0].role == "radio" or bool(in_a_form and item.tag == "label"))


def _is_one_choice(item: Node) -> bool:
    controls = [node for node in item.subtree() if node.has(Flag.CONTROL) and not node.has(Flag.CONCEALED)]
    said = [run for run in item.runs() if has_words(run.raw.text) and not _COUNT.fullmatch(run.raw.text)]
    return len(controls) <= 1 and len(said) <= 1


def _is_a_strip_of_links(node: Node, items: list[Node]) -> bool:
    """The current item of a breadcrumb or a row of tabs may be no link."""
    is_one_line = node.looks(Look.STRIP) or "\n" not in node.text or all(item.tag == "button" for item in items)
    links = sum(
        any(part.role in ("link", "button") and part.text == item.text for part in item.subtree()) for item in items
    )
    return is_one_line and links >= max(len(items) - 1, 2) and all(map(_is_one_choice, items))
