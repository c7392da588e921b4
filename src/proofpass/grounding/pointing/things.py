"""The things on a page that a claim can be about, each with the name that it keeps whatever it holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from proofpass.judge.checks.subjects import content_of
from proofpass.page import names, regions
from proofpass.page.listings import Form, Listing, item_name, items_around, listing_of, listings
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import heading_text
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Sort
from proofpass.text.folding import fold, tidy

_LONGEST_LABEL, _LONGEST_TEXT, _DEEPEST_LABEL = 40, 400, 3
_MOST_COLUMNS, _LONGEST_CARD = 3, 200
_OWN_LABEL = re.compile(r"([^:\d\n]{1,40}):\s+(?=\S)")
_LABEL_TAGS = ("label", "dt", "th", "legend")
_PART_ROLES = ("banner", "contentinfo", "complementary", "navigation", "region", "tabpanel", "form", "main", "menu")


@dataclass(frozen=True, eq=False)
class Thing:
    sort: Sort
    region: Region
    name: str = ""
    """Its label, its column's heading or its title."""
    listing: Listing | None = None
    """Of a list or a column."""
    cells: tuple[Node, ...] = ()
    """Of a column."""
    skips: int = 0
    """The length of a label with which its own text begins."""

    @property
    def node(self) -> Node:
        return self.region.first

    @cached_property
    def row(self) -> Node | None:
        if self.sort in (Sort.ROW, Sort.CELL):
            return items_around(self.node)[0]
        is_within = self.sort in (Sort.CONTROL, Sort.TEXT, Sort.HEADING)
        around = (item for item in items_around(self.node) if (home := listing_of(item)) and home.is_content)
        item = next((item for item in around if fold(item.text) != fold(self.node.text)), None) if is_within else None
        # A column of the layout is no record, and nor is a label with its value.
        is_no_record = item and (_is_layout(item) or fold(names.bare(item_name(item))) == fold(self.name))
        return None if is_no_record and not (self.name and self.node.role == "link") else item

    @property
    def content(self) -> str:
        if self.sort is Sort.CONTROL and not self.node.has(Flag.FIELD):
            return self.node.text[self.skips :] or names.display_name(self.node)
        return content_of(self.node)[self.skips :] if self.sort in HOLD_ONE_VALUE else self.region.text


LABELLED = (Sort.CELL, Sort.CONTROL, Sort.TEXT)
HOLD_ONE_VALUE = (*LABELLED, Sort.HEADING)


def _is_layout(item: Node) -> bool:
    listing = listing_of(item)
    is_of_boxes = listing is not None and listing.form is Form.CARDS and len(listing.items) <= _MOST_COLUMNS
    return is_of_boxes and listing is not None and any(len(each.text) > _LONGEST_CARD for each in listing.items)


def things_of(sort: Sort, page: Page) -> list[Thing]:
    return page.derived(_FINDERS[sort])


def every_thing(page: Page) -> list[Thing]:
    """In the page's order, each before what it holds."""
    order = list(Sort)
    found = (thing for sort in Sort for thing in things_of(sort, page))
    return sorted(found, key=lambda thing: (thing.node.index, order.index(thing.sort)))


def _page(page: Page) -> list[Thing]:
    return [Thing(Sort.PAGE, Region.of(page.root))]


def _dialogs(page: Page) -> list[Thing]:
    def title(dialog: Node) -> str:
        own = (heading.text for heading in page.derived(regions.headings) if dialog.contains(heading))
        return tidy(dialog.raw.name or next(own, dialog.text.partition("\n")[0][:_LONGEST_LABEL]))

    return [Thing(Sort.DIALOG, Region.of(node), title(node)) for node in page.derived(regions.dialogs)]


def _parts(page: Page) -> list[Thing]:
    titled = [Thing(Sort.PART, part, names.bare(tidy(title.text))) for title, part in page.derived(regions.sections)]
    marked = dict.fromkeys([*page.with_role(*_PART_ROLES), *page.derived(regions.sidebars)])
    return [*titled, *(Thing(Sort.PART, Region.of(node), tidy(node.raw.name)) for node in marked if node.text)]


def _lists(page: Page) -> list[Thing]:
    return [Thing(Sort.LIST, Region.of(each.node), tidy(each.title), each) for each in page.derived(listings)]


def _rows(page: Page) -> list[Thing]:
    content = (each for each in page.derived(listings) if each.is_content)
    return [Thing(Sort.ROW, Region.of(item)) for each in content for item in each.items]


def _columns(page: Page) -> list[Thing]:
    found = []
    for each in page.derived(listings):
        table = each.table if each.is_content else None
        for column, heading in table.headings.items() if table else ():
            cells = tuple(cell for row in each.items if table and (cell := table.cell(row, column)))
            found.append(Thing(Sort.COLUMN, Region.of(heading), tidy(heading_text(heading)), each, cells))
    return [column for column in found if column.name]


def _cells(page: Page) -> list[Thing]:
    columns = things_of(Sort.COLUMN, page)
    return [
        Thing(Sort.CELL, Region.of(cell), each.name) for each in columns for cell in each.cells if items_around(cell)
    ]


def _messages(page: Page) -> list[Thing]:
    def about(node: Node) -> str:
        field = regions.field_beside(node) if regions.is_error(node) and regions.is_of_a_field(node) else None
        return names.bare(names.label(field)) if field else ""

    shown = dict.fromkeys([*page.derived(regions.messages), *page.derived(regions.errors)])
    return [Thing(Sort.MESSAGE, Region.of(node), about(node)) for node in shown if node.text]


def _headings(page: Page) -> list[Thing]:
    return [Thing(Sort.HEADING, Region.of(node)) for node in page.derived(regions.headings) if node.text]


def _controls(page: Page) -> list[Thing]:
    def name(node: Node) -> str:
        return tidy(names.bare(names.label(node) if node.has(Flag.FIELD) else names.label_and_value(node)[0]))

    shown = (node for node in page.controls if not node.has(Flag.CONCEALED))
    named = ((node, name(node)) for node in shown if node.role not in ("row", "cell"))
    return [Thing(Sort.CONTROL, Region.of(node), label, skips=_own_label(node, label)) for node, label in named]


def _own_label(control: Node, label: str) -> int:
    """The length of "Order: " in "Order: Newest"."""
    own = None if control.has(Flag.FIELD) else _OWN_LABEL.match(control.text)
    return own.end() if own and tidy(own[1]) == label else 0


def _texts(page: Page) -> list[Thing]:
    """What is no other thing: a line, a badge, or a value beside its label."""
    own_things = (Sort.CELL, Sort.HEADING, Sort.MESSAGE, Sort.COLUMN, Sort.CONTROL)
    taken = {thing.node: thing for sort in own_things for thing in things_of(sort, page)}
    found = []
    for node in dict.fromkeys(_holders(page)):
        around = node.closest(taken.__contains__)
        if around and (taken[around].sort is Sort.CELL or fold(around.text) == fold(node.text)):
            continue
        own = _OWN_LABEL.match(content_of(node))
        found.append(
            Thing(Sort.TEXT, Region.of(node), tidy(own[1]) if own else _label(node), skips=own.end() if own else 0)
        )
    return found


def _holders(page: Page) -> Iterator[Node]:
    for run in page.root.runs():
        box = run.parent
        if box and names.has_words(run.raw.text):
            is_one_text = box.end - box.start <= _LONGEST_TEXT and not box.holds(Flag.FIELD)
            yield box if is_one_text and "\n" not in box.text else run


def _label(node: Node) -> str:
    """The short text before it, where markup, a colon, or their being alone together makes that its label."""
    for branch in islice(node.lineage(), _DEEPEST_LABEL):
        said = [each for each in branch.parent.children if names.has_words(each.text)] if branch.parent else []
        if len(said) < 2 or branch not in said:
            continue
        at = said.index(branch)
        is_over_its_caption = at == 0 and len(said) == 2 and node.text[:1].isdigit()
        other = said[1] if is_over_its_caption else said[at - 1] if at else None
        if other is None and branch.text != node.text:
            return ""
        if other is None:
            continue
        is_marked = other.tag in _LABEL_TAGS or other.text.endswith(":")
        is_short = len(other.text) <= _LONGEST_LABEL and not any(map(str.isdigit, other.text))
        return tidy(names.bare(other.text)) if is_short and (is_marked or len(said) == 2) else ""
    return ""


_FINDERS: dict[Sort, Callable[[Page], list[Thing]]] = {
    Sort.PAGE: _page,
    Sort.DIALOG: _dialogs,
    Sort.PART: _parts,
    Sort.LIST: _lists,
    Sort.COLUMN: _columns,
    Sort.ROW: _rows,
    Sort.CELL: _cells,
    Sort.MESSAGE: _messages,
    Sort.HEADING: _headings,
    Sort.CONTROL: _controls,
    Sort.TEXT: _texts,
}
