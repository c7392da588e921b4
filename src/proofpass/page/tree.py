"""A snapshot as one tree, with frames grafted in and the readable text laid out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct, structs

from proofpass.page.snapshot import Flag, Look, RawNode, Snapshot

T = TypeVar("T")
_DOUBTFUL = int(Flag.DOUBTFUL)
# Shared by all leaves, which are half of a page.
_NO_CHILDREN: list["Node"] = []


class Node(Struct, eq=False):
    page: "Page"
    raw: RawNode
    tag: str
    role: str
    parent: "Node | None"
    children: list["Node"]
    frame: int
    index: int
    last: int
    """The index of its last descendant."""
    start: int
    end: int
    """With `start`, its stretch of the page's text."""

    def __repr__(self) -> str:
        return f"<{self.role or self.tag or 'text'} {self.raw.name or self.text[:40]!r}>"

    def has(self, flags: Flag) -> bool:
        """Whether any of these flags is set."""
        return bool(self.raw.flags & flags._value_)

    def looks(self, look: Look) -> bool:
        return bool(self.raw.look & look._value_)

    @property
    def identity(self) -> tuple[str, int]:
        """The same for one element in every snapshot of its document."""
        return self.page.snapshot.frames[self.frame].document, self.raw.key

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end].strip()

    @property
    def shown_text(self) -> str:
        return "".join(run.raw.gap + (run.raw.shown or run.raw.text) for run in self.runs()).strip()

    @property
    def doubtful_text(self) -> str:
        """Its text, with the words that may or may not count as readable."""
        if not self.page.has_doubtful_text:
            return self.text
        return "".join([run.raw.gap + run.raw.text for run in self.subtree() if not run.tag]).strip()

    def holds(self, flags: Flag) -> bool:
        """Whether it, or anything in it, has any of these flags."""
        marked = self.page.indices_of(flags)
        return bisect_left(marked, self.index) != bisect_right(marked, self.last)

    def subtree(self) -> list["Node"]:
        return self.page.nodes[self.index : self.last + 1]

    def runs(self) -> Iterator["Node"]:
        """The runs of readable text in it."""
        return (node for node in self.subtree() if not node.tag and not node.raw.flags & _DOUBTFUL)

    def contains(self, other: "Node") -> bool:
        return self.index <= other.index <= self.last

    def lineage(self) -> Iterator["Node"]:
        """This node, then each ancestor."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def closest(self, wanted: Callable[["Node"], object]) -> "Node | None":
        node: Node | None = self
        while node and not wanted(node):
            node = node.parent
        return node

    @property
    def size(self) -> int:
        return self.last - self.index + 1


class _Layout:
    """Builds the tree. A page may have a million nodes, so the loops call as little as they can."""

    def __init__(self, page: "Page") -> None:
        self.nodes = [Node(page, RawNode(-1, "html"), "html", "", None, _NO_CHILDREN, 0, 0, 0, 0, 0)]
        self.pieces: list[str] = []
        self._embedded = {frame.host: at for at, frame in enumerate(page.snapshot.frames) if frame.host}
        self._graft(0, self.nodes[0], 0)
        for node in reversed(self.nodes):
            if node.children:
                final = node.children[-1]
                node.last, node.end = final.last, final.end

    def _graft(self, frame: int, host: Node, length: int) -> int:
        """Takes and returns the length of the text so far."""
        page, path, nodes, pieces, embedded = host.page, [host], self.nodes, self.pieces, self._embedded
        for raw in page.snapshot.frames[frame].nodes:
            del path[raw.depth + 1 :]
            parent, index = path[-1], len(nodes)
            node = Node(page, raw, raw.tag, raw.role, parent, _NO_CHILDREN, frame, index, index, length, length)
            if parent.children:
                parent.children.append(node)
            else:
                parent.children = [node]
            path.append(node)
            nodes.append(node)
            if not raw.tag:
                piece = raw.gap if raw.flags & _DOUBTFUL else raw.gap + raw.text
                pieces.append(piece)
                node.end = length = length + len(piece)
            elif embedded and (inner := embedded.pop((frame, raw.key), 0)):
                length = self._graft(inner, node, length)
        return length


class Page:
    """The tree is built when it is first needed, since many a page is only compared with the one before it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        top = snapshot.frames[0]
        self.url, self.title, self.status, self.document = top.url, top.title, top.status, top.document
        self.lang = top.lang
        self._derived: dict[object, Any] = {}
        self._indices: dict[Flag, list[int]] = {}

    @cached_property
    def _layout(self) -> tuple[list[Node], str]:
        layout = _Layout(self)
        return layout.nodes, "".join(layout.pieces)

    @cached_property
    def nodes(self) -> list[Node]:
        return self._layout[0]

    @cached_property
    def text(self) -> str:
        return self._layout[1]

    @property
    def root(self) -> Node:
        return self.nodes[0]

    def without(self, parts: list[Node]) -> "Page":
        """The page as it would be if these were not on it."""
        gone = {id(inner.raw) for part in parts for inner in part.subtree()}
        frames = (
            structs.replace(frame, nodes=tuple(raw for raw in frame.nodes if id(raw) not in gone))
            for frame in self.snapshot.frames
        )
        return Page(Snapshot(tuple(frames)))

    def derived(self, compute: Callable[["Page"], T]) -> T:
        """`compute(self)`, worked out once: a page never changes."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        value: T = self._derived[compute]
        return value

    def flagged(self, flags: Flag) -> list[Node]:
        mask = int(flags)
        return [node for node in self._with_any_flag if node.raw.flags & mask]

    def looking(self, look: Look) -> list[Node]:
        return [node for node in self._with_any_look if node.looks(look)]

    @cached_property
    def _with_any_look(self) -> list[Node]:
        return [node for node in self.nodes if node.raw.look]

    def indices_of(self, flags: Flag) -> list[int]:
        if flags not in self._indices:
            self._indices[flags] = [node.index for node in self.flagged(flags)]
        return self._indices[flags]

    @cached_property
    def _with_any_flag(self) -> list[Node]:
        return [node for node in self.nodes if node.raw.flags]

    @cached_property
    def has_doubtful_text(self) -> bool:
        return any(not node.tag for node in self.flagged(Flag.DOUBTFUL))

    @cached_property
    def elements(self) -> list[Node]:
        """The visible elements."""
        concealed = int(Flag.CONCEALED)
        return [node for node in self.nodes if node.tag and not node.raw.flags & concealed]

    @cached_property
    def controls(self) -> list[Node]:
        """Every control, the concealed ones included."""
        return self.flagged(Flag.CONTROL)

    @cached_property
    def fields(self) -> list[Node]:
        return [node for node in self.controls if node.has(Flag.FIELD) and not node.has(Flag.CONCEALED)]

    @cached_property
    def _by_role(self) -> dict[str, list[Node]]:
        index: dict[str, list[Node]] = defaultdict(list)
        for node in self.elements:
            index[node.role].append(node)
        return index

    def with_role(self, *roles: str) -> list[Node]:
        found: list[Node] = []
        for role in roles:
            found += self._by_role.get(role, ())
        return sorted(found, key=attrgetter("index")) if len(roles) > 1 else found

    @cached_property
    def _by_identity(self) -> dict[str, dict[int, Node]]:
        by_document: dict[str, dict[int, Node]] = {}
        by_frame = [by_document.setdefault(frame.document, {}) for frame in self.snapshot.frames]
        for node in self.nodes[1:]:
            if node.tag:
                by_frame[node.frame][node.raw.key] = node
        return by_document

    def find(self, identity: tuple[str, int]) -> Node | None:
        return self._by_identity.get(identity[0], {}).get(identity[1])
