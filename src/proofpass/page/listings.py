"""The lists on a page, whatever they are built from: table rows, list items, options or cards."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import log2

from proofpass.page import regions, wording
from proofpass.page.figures import rows_before_the_sums
from proofpass.page.names import bare, caption, has_words, values
from proofpass.page.purposes import Purpose, purpose_of
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tables import ITEM_ROLES, Table, heading_text, lays_out_a_form, tables
from proofpass.page.tree import Node, Page
from proofpass.page.wording import marked_as, marked_as_an_item, markup_words
from proofpass.text.dates import read_day
from proofpass.text.folding import fold, tidy
from proofpass.text.numbers import read_amount
from proofpass.text.words import words

_CONCEALED = int(Flag.CONCEALED)
_CARD_TAGS = frozenset({"div", "a", "section", "figure", "button", "label", "details"})


class Form(IntEnum):
    """How surely something is a list of records; the lowest is surest."""

    TABLE = 0
    LIST = 1
    OPTIONS = 2
    CARDS = 3


_WEIGHTS = {Form.TABLE: 1.0, Form.LIST: 0.7, Form.OPTIONS: 0.4, Form.CARDS: 0.55}
_MOST_BOXES_OF_A_LAYOUT = 6
_FEWEST_WORDS_OF_PROSE = 4
_TIME_SINCE = re.compile(r"just now|\w+(?: \w+){1,3} ago")


@dataclass(frozen=True)
class Listing:
    node: Node
    items: list[Node]
    form: Form
    table: Table | None = None

    @cached_property
    def purpose(self) -> Purpose:
        """Choices, and links on one line, are the content where the page has no other."""
        if self._looks_like in (Purpose.FACETS, Purpose.LINKS) and not self.node.page.derived(_has_records):
            return Purpose.RECORDS
        return self._looks_like

    @cached_property
    def _looks_like(self) -> Purpose:
        return purpose_of(self.node, self.items, self.table)

    @property
    def is_content(self) -> bool:
        return self.purpose is Purpose.RECORDS

    @cached_property
    def prominence(self) -> float:
        """From 0, for what is not content, to 1 for the list that a person would call the page's own."""
        return self._weight / self.node.page.derived(_greatest_weight) if self._weight else 0.0

    @cached_property
    def _weight(self) -> float:
        if not self.is_content:
            return 0.0
        node, items = self.node, self.items
        if self.form is Form.TABLE:
            # Its headings say that it is the page's list, however few rows a search has left.
            weight = _WEIGHTS[self.form] * log2(8 + len(node.text))
        else:
            weight = _WEIGHTS[self.form] * log2(2 + sum(len(item.text) for item in items))
        holders = (listing_of(item) for item in items_around(node))
        lessening = (
            regions.in_sidebar(node),
            regions.is_behind_a_dialog(node),
            node.looks(Look.STRIP),
            bool(node.page.with_role("main"))
            and not node.closest(lambda up: up.role == "main" or up.has(Flag.FLOATING)),
            any(holder and not holder._is_layout for holder in holders),
            self._is_layout,
        )
        return float(weight * 0.4 ** sum(lessening))

    @cached_property
    def _is_layout(self) -> bool:
        """A few boxes, one of which holds a list that says most of what they do."""
        if self.form is not Form.CARDS or len(self.items) > _MOST_BOXES_OF_A_LAYOUT:
            return False
        known = self.node.page.derived(_listing_by_node)
        inner = (node for item in self.items for node in item.subtree() if node.index in known)
        return any(len(node.text) * 2 > len(self.node.text) for node in inner)

    @cached_property
    def title(self) -> str:
        own = self.node.raw.name or (caption(self.node) if self.node.has(Flag.FIELD) else "")
        heading = next((child for child in self.node.children if child.tag == "caption"), None)
        across = [cell for cell in self.table.headings.values() if cell.raw.span > 1] if self.table else []
        heading = heading or (across[0] if self.table and len(across) == len(self.table.headings) == 1 else None)
        heading = heading or regions.heading_over(self.node)
        return bare(own or (heading.text if heading else ""))

    @cached_property
    def tab(self) -> str:
        panel = self.node.closest(lambda up: up.role == "tabpanel")
        return panel.raw.name if panel else ""

    @cached_property
    def described_by(self) -> frozenset[str]:
        """The words in its title, its tab, its column headings and the markup of it and its items."""
        columns = map(heading_text, self.table.headings.values()) if self.table else ()
        wrappers = [*list(self.node.lineage())[:2], *self.items[:1]]
        return frozenset(words(" ".join([self.title, self.tab, *columns]))).union(*map(markup_words, wrappers))


def listings(page: Page) -> list[Listing]:
    found = [
        Listing(
            table.node,
            _records(_without_sums(table)),
            Form.TABLE if table.headings else Form.LIST,
            table,
        )
        for table in page.derived(tables).values()
        if not lays_out_a_form(table)
    ]
    skip_until, rows = -1, {row.index for listing in found for row in listing.items}
    for node in page.elements:
        if (node.role == "row" or node.index in rows) and node.size < 60:
            skip_until = node.last
        listing = _listing(node) if node.index > skip_until and _may_be_listing(node) else None
        if listing and not any(item.index in rows for item in listing.items):
            found.append(listing)
    cards = {item.index for listing in found if listing.form is Form.CARDS for item in listing.items}
    found = [listing for listing in found if not (listing.node.index in cards and _is_only_lines(listing))]
    holders = {item: listing for listing in found for item in listing.items}
    found = [listing for listing in found if not _is_a_wrapper_in_an_item(listing, holders)]
    return sorted(_with_indexes_joined(_with_pieces_joined(found)), key=lambda listing: listing.node.index)


def _is_a_wrapper_in_an_item(listing: Listing, holders: dict[Node, Listing]) -> bool:
    """A lone card in an item is how that item is built. In a column of a layout, it may be all that a search found."""
    if len(listing.items) != 1 or not (listing.form is Form.CARDS or listing.items[0].role == "article"):
        return False
    item = listing.node.closest(holders.__contains__)
    if item is None:
        return False
    return holders[item].form is not Form.CARDS or (marked_as(item, "item") and item.text == listing.node.text)


def _with_indexes_joined(found: list[Listing]) -> list[Listing]:
    """An index is drawn as one list under each initial, and often each in a box of its own."""
    by_box: dict[Node, list[tuple[str, Listing]]] = {}
    for listing in found:
        node, parent = listing.node, listing.node.parent
        if listing.form is Form.LIST and parent and node is not parent.children[0]:
            over = next(up for up in node.page.nodes[node.index - 1].lineage() if up.parent is parent)
            if over.end - over.start < 4 and len(over.text) == 1:
                box = parent.parent if len(parent.children) == 2 and parent.parent else parent
                by_box.setdefault(box, []).append((fold(over.text), listing))
    for box, lettered in by_box.items():
        filed = [(initial, item) for initial, piece in lettered for item in piece.items]
        # Some are filed under another word than their first.
        if len(lettered) > 1 and sum(fold(item.text).startswith(initial) for initial, item in filed) * 2 > len(filed):
            replaced = {box, *(piece.node for _, piece in lettered)}
            found = [listing for listing in found if listing.node not in replaced]
            found.append(Listing(box, [item for _, item in filed], Form.LIST))
    return found


def _without_sums(table: Table) -> list[Node]:
    """A row "Total" with blank cells is no record. "Total Recall" is one."""
    end = rows_before_the_sums(table) if table.headings else 0
    said = [cell.text for cell in table.rows[end].children if cell.text] if 0 < end < len(table.rows) else []
    is_a_sum = (
        said and wording.SUM_ROW.fullmatch(fold(said[0]).rstrip(":")) and all(read_amount(text) for text in said[1:])
    )
    return table.rows[:end] if is_a_sum else table.rows


def _with_pieces_joined(found: list[Listing]) -> list[Listing]:
    """A history is drawn as one list for each day, or as one table for each line."""
    alike: dict[object, list[Listing]] = {}
    for listing in found:
        node = listing.node
        may_be_a_piece = listing.form is Form.LIST and node.raw.classes and node.parent and not node.raw.name
        alike.setdefault((node.parent, shape(node)) if may_be_a_piece else id(listing), []).append(listing)
    known, joined = {listing.node for listing in found}, []
    for pieces in alike.values():
        box = pieces[0].node.parent
        if len(pieces) > 1 and box and box not in known and _has_only_dates_beside(box, pieces):
            joined.append(Listing(box, [item for piece in pieces for item in piece.items], Form.LIST))
        else:
            joined += pieces
    return joined


def _has_only_dates_beside(box: Node, pieces: list[Listing]) -> bool:
    """Lists under other headings are different lists."""
    nodes = {piece.node for piece in pieces}
    beside = (child.text for child in box.children if child not in nodes and child.text)
    return all(map(read_day, beside))


def _greatest_weight(page: Page) -> float:
    return max(listing._weight for listing in page.derived(listings))


def _has_records(page: Page) -> bool:
    records = (listing for listing in page.derived(listings) if listing._looks_like is Purpose.RECORDS)
    return any(listing.form is Form.TABLE or not _wraps_a_list(listing) for listing in records)


def _wraps_a_list(listing: Listing) -> bool:
    return not listing.items or listing._is_layout


def _listing_by_node(page: Page) -> dict[int, Listing]:
    return {listing.node.index: listing for listing in page.derived(listings)}


def _is_only_lines(listing: Listing) -> bool:
    """As a tile's caption and figure are."""
    return listing.form is Form.CARDS and all(item.tag == "div" and item.size <= 2 for item in listing.items)


def _records(items: list[Node]) -> list[Node]:
    """The items, unless the only one says that there are none."""
    if len(items) == 1 and (wording.NOTHING.search(fold(items[0].text)) or marked_as(items[0], "empty")):
        return []
    return items


def _may_be_listing(node: Node) -> bool:
    """Most elements hold one run of text, or nothing."""
    children = node.children
    return len(children) > 1 or bool(children and children[0].tag) or node.role in ("list", "listbox")


def _listing(node: Node) -> Listing | None:
    children = [child for child in node.children if child.tag and not child.raw.flags & _CONCEALED]
    if node.role == "listbox":
        return Listing(node, _records([inner for inner in node.subtree() if inner.role == "option"]), Form.OPTIONS)
    items = [child for child in children if child.role in ITEM_ROLES and _has_content(child)]
    if items and items[0].role == "option" and node.closest(lambda up: up.role == "listbox"):
        return None
    is_the_content = len(items) == 1 and items[0].role == "article" and not _is_a_lone_record(items[0])
    if node.role == "list" or (items and not is_the_content):
        return Listing(node, _records(items or list(filter(_has_content, children))), Form.LIST)
    cards = _cards(children)
    return Listing(node, _records(cards), Form.CARDS) if cards and not _are_links_in_prose(node, cards) else None


def _is_a_lone_record(node: Node) -> bool:
    """With no sibling to be like, only its markup tells. The page's title, or a form, is in no record."""
    return marked_as_an_item(node) and not any(inner.tag == "h1" or _is_a_form(inner) for inner in node.subtree())


def _is_a_form(node: Node) -> bool:
    """A line of a cart has one field of its own."""
    return node.tag == "form" and sum(inner.has(Flag.EDITABLE) for inner in node.subtree()) > 1


def _are_links_in_prose(node: Node, cards: list[Node]) -> bool:
    if cards[0].tag != "a":
        return False
    between = " ".join(child.raw.text for child in node.children if not child.tag)
    return sum(map(str.isalpha, between.split())) >= max(_FEWEST_WORDS_OF_PROSE, len(cards) + 1)


def _has_content(node: Node) -> bool:
    return has_words(node.doubtful_text) or any(inner.raw.name or inner.raw.value for inner in node.subtree())


def shape(node: Node) -> tuple[str, str, str]:
    return node.tag, node.role, node.raw.classes.partition(" ")[0]


def _cards(children: list[Node]) -> list[Node]:
    """The largest group of siblings that are built alike."""
    alike: dict[object, list[Node]] = {}
    for child in children:
        if (child.tag in _CARD_TAGS or "-" in child.tag) and child.end > child.start and child.role != "row":
            parts = () if marked_as(child, "item") else [part for part in child.children[:3] if part.tag != "hr"][:2]
            inner = [part.tag for part in parts if not part.raw.flags & _CONCEALED]
            alike.setdefault((shape(child), *inner), []).append(child)
    group = max(alike.values(), key=len) if alike else []
    if len(group) < 2 and not (group and len(children) == 1 and _is_a_lone_record(group[0])):
        return []
    group = _with_its_like(group, children)
    is_layout = any(map(_holds_more_than_a_record, group)) or sum(map(_is_form_row, group)) * 2 >= len(group)
    return [] if is_layout else group


def _with_its_like(group: list[Node], children: list[Node]) -> list[Node]:
    """A card that has a badge more than the others is one of them."""
    parts = Counter(part.tag for part in group[0].children[:2] if not part.raw.flags & _CONCEALED)
    is_marked = group[0].raw.classes or any(regions.heading_level(part) for part in group[0].children[:2])
    if len(group) == len(children) or parts.total() < 2 or not is_marked:
        return group
    known, built = {card.index for card in group}, shape(group[0])
    return [
        child
        for child in children
        if child.index in known or (shape(child) == built and parts <= Counter(part.tag for part in child.children))
    ]


def _holds_more_than_a_record(node: Node) -> bool:
    return node.size > 150 or any(
        inner.role in ("table", "grid", "main", "search") or inner.raw.type == "password" for inner in node.subtree()
    )


def _is_form_row(node: Node) -> bool:
    fields = (part for part in node.subtree() if part.has(Flag.FIELD)) if node.holds(Flag.FIELD) else ()
    first = next((run for run in node.runs() if not regions.in_message(run)), None)
    if all(field.has(Flag.CHECKABLE) for field in fields):
        # A field that may only be read keeps its label.
        return bool(first and first.raw.text.endswith(":") and first.closest(lambda up: up.tag == "label"))
    return first is None or bool(first.closest(_begins_a_form_row))


def _begins_a_form_row(node: Node) -> bool:
    """A line of a cart has a field too, but begins with a link that is no breadcrumb."""
    return node.tag == "label" or (node.has(Flag.CONTROL) and (node.role != "link" or regions.in_chrome(node)))


def _listing_by_item(page: Page) -> dict[int, Listing]:
    return {item.index: listing for listing in page.derived(listings) for item in listing.items}


def listing_of(item: Node) -> Listing | None:
    return item.page.derived(_listing_by_item).get(item.index)


def items_around(node: Node) -> list[Node]:
    """The rows, items and cards that hold this node, innermost first."""
    known = node.page.derived(_listing_by_item)
    return [ancestor for ancestor in node.lineage() if ancestor.index in known]


def item_texts(item: Node) -> list[str]:
    """The separate things that a row says: its cells, lines, links and field values."""
    found = [part for line in item.doubtful_text.split("\n") for part in line.split("\t")]
    for node in item.subtree():
        if node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE | Flag.CONCEALED):
            found.append(values(node)[0])
        elif node.role in ("link", "heading", "cell", "rowheader") or node.tag in ("b", "strong", "label", "span"):
            found.append(node.doubtful_text)
    return [text for text in dict.fromkeys(map(tidy, found)) if has_words(text)]


def item_name(item: Node) -> str:
    """The first thing that a row says, other than the captions of its buttons, a badge, or how long ago it was."""
    buttons = {tidy(node.text) for node in item.subtree()[1:] if node.role == "button"}
    texts = [text for text in item_texts(item) if text not in buttons]
    named = [text for text in texts if not text.isdigit() and not any(button in text for button in buttons if button)]
    badges = {tidy(node.text) for node in item.subtree()[1:] if node.raw.classes and marked_as(node, "badge")}
    own = (text for text in named if text not in badges and not _TIME_SINCE.fullmatch(fold(text)))
    return next(own, (named or texts or [""])[0])
