"""What the ranker knows of a control, whatever the step: its names, what stands round it, its sort and its place."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from proofpass.grounding.controls.likeness import Bag, Word, bag_of, words_in
from proofpass.page import icons, names, regions
from proofpass.page.listings import Form, item_texts, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.text.addresses import path_of
from proofpass.text.words import identifier_words

_LONGEST_NAME, _LARGEST_ROW, _LARGEST_NEIGHBOURHOOD, _MOST_OPTIONS = 200, 200, 30, 300
_WIDTH, _HEIGHT = 1280, 720
_KINDS = {
    "link": "link",
    "button": "button",
    "tab": "tab",
    "combobox": "list",
    "listbox": "list",
    **dict.fromkeys(("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem"), "option"),
}
_REGIONS = {
    "header": {"banner", "header", "navbar", "topbar", "navigation"},
    "footer": {"contentinfo", "footer"},
    "navigation": {"navigation", "nav", "navbar", "menu", "menubar", "tablist", "sidebar", "breadcrumb", "dropdown"},
    "toolbar": {"toolbar", "tool", "action"},
    "table": {"table", "grid", "treegrid"},
}


def glyph_words(node: Node) -> frozenset[str]:
    """What people call the glyph that a tick box is drawn as."""
    glyph = node.raw.tooltip if node.has(Flag.CHECKABLE) and len(node.raw.tooltip) == 1 else ""
    return frozenset(word for icon in icons.every_icon() if glyph in icon.drawn for word in icon.called)


class Profile:
    def __init__(self, node: Node) -> None:
        self.node = node

    @cached_property
    def names(self) -> list[tuple[Word, ...]]:
        """The one that is shown comes first."""
        node, raw = self.node, self.node.raw
        if node.has(Flag.FIELD):
            found = [names.label(node), raw.placeholder, raw.tooltip]
        else:
            text = node.doubtful_text[:_LONGEST_NAME]
            found = [text, text.partition("\n")[0], names.label_and_value(node)[0], raw.name, raw.tooltip]
        return [words for name in dict.fromkeys(found) if (words := words_in(name[:_LONGEST_NAME]))]

    @cached_property
    def name(self) -> Bag:
        return Bag(word for name in self.names for word in name)

    @cached_property
    def icon(self) -> Bag:
        return bag_of(*sorted(icons.icon_words(self.node) | glyph_words(self.node)))

    @cached_property
    def markup(self) -> Bag:
        node = self.node
        address = identifier_words(" ".join(path_of(node.raw.href).split("/")[-3:]))
        return bag_of(*sorted(address.union([node.raw.type], *map(markup_words, node.subtree()[:4]))))

    @cached_property
    def choices(self) -> Bag:
        """What a list offers, or a field holds."""
        node = self.node
        held = names.values(node)[:1] if node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE) else []
        return bag_of(*(text[:_LONGEST_NAME] for text in held), *(o.label for o in node.raw.options[:_MOST_OPTIONS]))

    @cached_property
    def row(self) -> Node | None:
        for item in items_around(self.node):
            listing = listing_of(item)
            is_record = listing and listing.is_content and listing.form is not Form.OPTIONS
            if is_record and item.size <= _LARGEST_ROW and (item.text != self.node.text or item.holds(Flag.FIELD)):
                return item
        return None

    @cached_property
    def row_texts(self) -> list[tuple[Word, ...]]:
        return [words_in(text[:_LONGEST_NAME]) for text in item_texts(self.row)] if self.row else []

    @cached_property
    def row_words(self) -> Bag:
        return Bag(word for text in self.row_texts for word in text)

    @cached_property
    def row_positions(self) -> tuple[int, ...]:
        """Counted from the start, and from the end."""
        item = self.row or next(iter(items_around(self.node)), None)
        if item and regions.in_chrome(item) and self.kind not in ("option", "tab"):
            return ()
        return self.node.page.derived(_Positions).of_item(item) if item else ()

    @cached_property
    def leads_its_row(self) -> bool:
        parts = self.row.subtree() if self.row else []
        worded = (part for part in parts if part.role == "link" and names.has_words(part.text))
        return next(worded, self.row) is self.node

    @cached_property
    def nearby(self) -> Bag:
        """The few words round it, and its column's heading."""
        box = self.node
        while box.parent and box.parent.size <= _LARGEST_NEIGHBOURHOOD and box is not self.row:
            box = box.parent
        plain = (run.raw.text for run in box.runs() if not run.closest(lambda up: up.has(Flag.CONTROL)))
        return bag_of(column_heading(self.node), *(text[:_LONGEST_NAME] for text in plain))

    @cached_property
    def _names_beside(self) -> list[str]:
        """Of the shown control before it, which opens a concealed one, and of the control after it."""
        controls = self.node.page.controls
        at = bisect_left(controls, self.node.index, key=lambda node: node.index)
        before = reversed(controls[max(at - _LARGEST_NEIGHBOURHOOD, 0) : at])
        beside = [
            next((node for node in before if not node.has(Flag.CONCEALED)), self.node),
            *controls[at + 1 : at + 2],
        ]
        return [
            names.display_name(node)[:_LONGEST_NAME] if node.size <= _LARGEST_NEIGHBOURHOOD else "" for node in beside
        ]

    @cached_property
    def neighbours(self) -> Bag:
        return bag_of(*self._names_beside)

    @cached_property
    def section(self) -> Bag:
        """Its heading, the labels of what holds it, and that of the menu or the open list that offers it."""
        heading = regions.heading_over(self.node)
        labels = (up.raw.name[:_LONGEST_NAME] for up in self.node.lineage() if up is not self.node and up.raw.name)
        is_offered = self.kind == "option" or self.node.closest(lambda up: up.has(Flag.FLOATING))
        opened = self.node.page.derived(_open_lists) if is_offered else ()
        opener = self._names_beside[0] if self.node.has(Flag.CONCEALED) else ""
        return bag_of(heading.text[:_LONGEST_NAME] if heading else "", opener, *labels, *opened)

    @cached_property
    def kind(self) -> str:
        node = self.node
        if node.has(Flag.CHECKABLE):
            return "checkbox"
        if node.closest(lambda up: up.role == "columnheader") and not node.has(Flag.FIELD):
            return "heading"
        return _KINDS.get(node.role) or ("field" if node.has(Flag.FIELD) else "element")

    @cached_property
    def is_wordless(self) -> bool:
        return not self.node.has(Flag.FIELD) and sum(map(str.isalnum, self.node.doubtful_text[:_LONGEST_NAME])) < 2

    @cached_property
    def places(self) -> frozenset[str]:
        return frozenset(self._places())

    def _places(self) -> Iterator[str]:
        node = self.node
        marks = {word for up in node.lineage() if up.tag != "body" for word in (up.role, up.tag, *markup_words(up))}
        yield from (place for place, words in _REGIONS.items() if not marks.isdisjoint(words))
        if any(dialog.contains(node) for dialog in node.page.derived(regions.dialogs)):
            yield "dialog"
        if node.closest(lambda up: up.has(Flag.FLOATING)):
            yield from ("floating", "navigation")
        if regions.in_sidebar(node):
            yield from ("sidebar", "navigation")
        if box := node.raw.box:
            across, down = (box[0] + box[2] / 2) / _WIDTH, box[1] / _HEIGHT
            yield from ["left"] * (across < 0.4) + ["right"] * (across > 0.6) + ["top"] * (down < 0.3)
            yield from ["bottom"] * (down > 0.6) + ["header"] * (down < 0.12) + ["sidebar"] * (across < 0.17)

    @cached_property
    def namesake_positions(self) -> tuple[int, ...]:
        return self.node.page.derived(_Positions).among_namesakes.get(self.node.index, ())


class _Positions:
    def __init__(self, page: Page) -> None:
        self._page, self._items = page, dict[int, tuple[int, int]]()

    def of_item(self, item: Node) -> tuple[int, ...]:
        if item.index not in self._items and (listing := listing_of(item)):
            self._items |= _counted(listing.items)
        return self._items.get(item.index, ())

    @cached_property
    def among_namesakes(self) -> dict[int, tuple[int, int]]:
        alike = defaultdict(list)
        for node in self._page.controls:
            if not node.has(Flag.BLOCKED) and node.size <= _LARGEST_NEIGHBOURHOOD:
                alike[node.role, names.display_name(node), node.has(Flag.CONCEALED)].append(node)
        return {at: place for group in alike.values() if len(group) > 1 for at, place in _counted(group).items()}


def _counted(nodes: list[Node]) -> dict[int, tuple[int, int]]:
    return {node.index: (at + 1, at - len(nodes)) for at, node in enumerate(nodes)}


def _open_lists(page: Page) -> list[str]:
    opened = (node for node in page.flagged(Flag.EXPANDED | Flag.FOCUSED) if node.has(Flag.FIELD | Flag.POPUP))
    return [names.display_name(node)[:_LONGEST_NAME] for node in opened][-2:]


def profiles(page: Page) -> list[Profile]:
    return list(map(Profile, page.controls))


def title_words(page: Page) -> Bag:
    main = [node.text[:_LONGEST_NAME] for node in page.with_role("heading") if not regions.in_chrome(node)][:2]
    return bag_of(page.title[:_LONGEST_NAME], *main)


def all_names(page: Page) -> Bag:
    shown = (each for each in page.derived(profiles) if not each.node.has(Flag.BLOCKED))
    return Bag(word for each in shown for name in each.names for word in name)
