"""The text and the fields that belong to a button, and not to another one on its page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from proofpass.page import names, regions
from proofpass.page.listings import Form, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot.finality import wording
from proofpass.pilot.finality.terms import Said, said

_FARTHEST = 400
"""In nodes. It bounds the work on a page with thousands of controls."""
_FURNITURE = frozenset({"navigation", "banner", "contentinfo", "complementary", "search"})


def is_button(node: Node) -> bool:
    """Also a link or a box that is made to be one."""
    if not node.has(Flag.CONTROL) or node.has(Flag.FIELD):
        return False
    looks_so = "btn" in node.raw.classes or "button" in node.raw.classes.casefold()
    return node.role in ("button", "menuitem", "") or (node.role == "link" and (looks_so or _leads_nowhere(node)))


def _leads_nowhere(link: Node) -> bool:
    return not link.raw.href or link.raw.href.endswith("#") or link.raw.href.startswith("javascript:")


def may_commit(node: Node) -> bool:
    """A shown button that neither backs out nor only looks."""
    if not is_button(node) or node.has(Flag.CONCEALED) or node.tag == "summary":
        return False
    name = names.display_name(node)
    return names.has_words(name) and (not wording.is_harmless(said(name)) or wording.reads_as_final(name))


def dialog_around(node: Node) -> Node | None:
    by_role = node.closest(lambda up: up.role in ("dialog", "alertdialog"))
    return by_role or next((dialog for dialog in node.page.derived(regions.dialogs) if dialog.contains(node)), None)


def form_around(node: Node) -> Node | None:
    return node.closest(lambda up: up.tag == "form")


def row_around(node: Node) -> Node | None:
    """A row of a table or a list. Boxes that are merely built alike may be the parts of one dialog."""
    item = next((item for item in items_around(node) if item.role in ("row", "listitem", "treeitem")), None)
    listing = item and listing_of(item)
    is_record = listing and listing.form is not Form.OPTIONS and listing.is_content and item and item.text != node.text
    dialog = is_record and item and dialog_around(node)
    return item if is_record and item and not (dialog and item.contains(dialog)) else None


def _is_prose(node: Node) -> bool:
    """Readable text that is no caption of a button or link."""
    is_caption = node.closest(lambda up: up.role in ("button", "link", "menuitem", "tab", "option"))
    return not node.tag and not is_caption and not node.has(Flag.DOUBTFUL)


def _shared_depth(one: Node, other: Node) -> int:
    shared = one.closest(lambda up: up.contains(other))
    return sum(1 for _ in shared.lineage()) if shared else 0


@dataclass(frozen=True)
class Stretch:
    """Some nodes, in reading order."""

    nodes: list[Node]

    @cached_property
    def sentences(self) -> list[Said]:
        runs = (node for node in self.nodes if not node.tag)
        return wording.sentences("".join(run.raw.gap + run.raw.text if _is_prose(run) else " " for run in runs))

    @cached_property
    def fields(self) -> list[Node]:
        return [node for node in self.nodes if node.has(Flag.FIELD) and not node.has(Flag.CONCEALED | Flag.CHECKABLE)]

    @property
    def headings(self) -> list[str]:
        return [node.text for node in self.nodes if regions.heading_level(node)]

    @property
    def has_amount(self) -> bool:
        return any(sentence.has_amount for sentence in self.sentences)


class Surroundings:
    def __init__(self, control: Node) -> None:
        self.control = control
        self.dialog, self.form, self.row = dialog_around(control), form_around(control), row_around(control)
        if self.dialog and self.form and self.form.contains(self.dialog):
            self.form = None
        self._bounds = self.row or self.dialog or control.page.root

    def _walk(self, start: Node, step: int, bounds: Node) -> Iterator[Node]:
        """The nodes before or after one, nearest first, without the page's furniture and other dialogs."""
        nodes = start.page.nodes
        indices = range(start.index - 1, bounds.index - 1, -1) if step < 0 else range(start.last + 1, bounds.last + 1)
        for node in (nodes[at] for at in islice(indices, _FARTHEST)):
            apart = node.closest(lambda up: up.role in _FURNITURE or up.role in ("dialog", "alertdialog"))
            if apart is None or apart.contains(self.control):
                yield node

    def _sides(self, step: int) -> tuple[list[Node], list[Node], Node | None]:
        """On one side: the buttons that stand together with it, what lies beyond them, and the next button."""
        together: list[Node] = []
        beyond: list[Node] = []
        is_parted = False
        for node in self._walk(self.control, step, self._bounds):
            if may_commit(node) and not node.contains(self.control):
                if is_parted:
                    return together, beyond, node
                together.append(node)
            is_parted |= node.has(Flag.FIELD) or (_is_prose(node) and len(node.raw.text) > len("or"))
            beyond.append(node)
        return together, beyond, None

    @cached_property
    def _before(self) -> tuple[list[Node], list[Node], Node | None]:
        return self._sides(-1)

    @cached_property
    def _after(self) -> tuple[list[Node], list[Node], Node | None]:
        return self._sides(1)

    @property
    def companions(self) -> list[Node]:
        """The other buttons of its bar."""
        return self._before[0] + self._after[0]

    def _leading(self) -> list[Node]:
        """Back to the button before, less what stands in that button's own box. Nearest first."""
        _, nodes, other = self._before
        return [n for n in nodes if not other or _shared_depth(n, self.control) >= _shared_depth(n, other)]

    def _trailing(self) -> list[Node]:
        """Small print under it. Text between two buttons belongs to the second, unless a box or a heading says not."""
        _, nodes, other = self._after
        end = next((at for at, node in enumerate(nodes) if regions.heading_level(node) or node.has(Flag.FIELD)), None)
        box = self.control.closest(lambda up: up.tag in ("form", "section", "fieldset", "article")) or self._bounds
        own = [node for node in nodes[:end] if box.contains(node)]
        if other is None or end is not None:
            return own
        return [node for node in own if _shared_depth(node, self.control) > _shared_depth(node, other)]

    @cached_property
    def _whole_box(self) -> Node | None:
        """Its row, or its dialog where that asks one question."""
        if self.row or not self.dialog:
            return self.row
        others = [node for node in self.dialog.subtree() if may_commit(node) and node is not self.control]
        return self.dialog if all(node in self.companions for node in others) else None

    @property
    def is_asked(self) -> bool:
        """Whether it answers a dialog's one question."""
        return self.dialog is not None and self._whole_box is self.dialog

    @cached_property
    def near(self) -> Stretch:
        """What stands with it under its own heading, or in its own form."""
        if self._whole_box:
            return Stretch(self._whole_box.subtree())
        leading = self._leading()
        above = (node for node in leading if regions.heading_level(node))
        in_form = self.form.index if self.form and self.control.has(Flag.SUBMITS) else self.control.index
        first = min(in_form, next((heading.index for heading in above), 0))
        return Stretch([node for node in reversed(leading) if node.index >= first] + self._trailing())

    @cached_property
    def wide(self) -> Stretch:
        """Also what stands under earlier headings that have no button of their own."""
        if self._whole_box:
            return self.near
        return Stretch([*reversed(self._leading()), *self._trailing()])

    @cached_property
    def over_its_list(self) -> Stretch:
        """For a row's button: what introduces the list."""
        listing = self.row and listing_of(self.row)
        nodes: list[Node] = []
        for node in self._walk(listing.node, -1, self.dialog or self.control.page.root) if listing else ():
            if may_commit(node) or regions.heading_level(node):
                break
            nodes.append(node)
        return Stretch(nodes[::-1])

    @cached_property
    def sent(self) -> Stretch:
        """Where the fields are that it may send."""
        is_own_form = self.form and (self.control.has(Flag.SUBMITS) or not self.form.holds(Flag.SUBMITS))
        if self.form and is_own_form and self.form.holds(Flag.FIELD) and not self.row:
            return Stretch(self.form.subtree())
        if self.form or self._whole_box:
            return self.wide
        # A button that only keeps a coupon or an address does not part the card's fields from the one that pays.
        nodes: list[Node] = []
        for node in self._walk(self.control, -1, self._bounds):
            if may_commit(node) and node not in self.companions and not said(names.display_name(node)).has("saves"):
                break
            nodes.append(node)
        return Stretch(nodes[::-1])
