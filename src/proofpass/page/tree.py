"""A snapshot as one tree, with frames grafted in and the readable text laid out."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar, cast

from proofpass.page.snapshot import Flag, RawNode, Snapshot

T = TypeVar("T")
_DOUBTFUL = int(Flag.DOUBTFUL)


class Node:
    __slots__ = ("children", "end", "frame", "index", "last", "page", "parent", "raw", "role", "start", "tag")

    def __init__(self, page: "Page", raw: RawNode, parent: "Node | None", frame: int, index: int, start: int) -> None:
        self.page, self.raw, self.parent, self.frame = page, raw, parent, frame
        self.tag, self.role = raw.tag, raw.role
        self.children: list[Node] = []
        self.index = self.last = index
        self.start = self.end = start

    def __repr__(self) -> str:
        return f"<{self.role or self.tag or 'text'} {self.raw.name or self.text[:40]!r}>"

    def has(self, flags: Flag) -> bool:
        """Whether any of these flags is set."""
        return bool(self.raw.flags & flags._value_)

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
        return "".join(run.raw.gap + run.raw.text for run in self.subtree() if not run.tag).strip()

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
        return next((node for node in self.lineage() if wanted(node)), None)

    @property
    def size(self) -> int:
        return self.last - self.index + 1


class Page:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        top = snapshot.frames[0]
        self.url, self.title, self.status, self.document = top.url, top.title, top.status, top.document
        self.root = Node(self, RawNode(-1, "html"), None, 0, 0, 0)
        self.nodes = [self.root]
        self._pieces: list[str] = []
        self._length = 0
        self._derived: dict[object, Any] = {}
        self._embedded = {frame.host: at for at, frame in enumerate(snapshot.frames) if frame.host}
        self._graft(0, self.root)
        for node in reversed(self.nodes):
            if node.children:
                node.last, node.end = node.children[-1].last, node.children[-1].end
        self.text = "".join(self._pieces)

    def _graft(self, frame: int, host: Node) -> None:
        path, nodes = [host], self.nodes
        for raw in self.snapshot.frames[frame].nodes:
            del path[raw.depth + 1 :]
            node = Node(self, raw, path[-1], frame, len(nodes), self._length)
            path[-1].children.append(node)
            path.append(node)
            nodes.append(node)
            if not raw.tag:
                piece = raw.gap if raw.flags & _DOUBTFUL else raw.gap + raw.text
                self._pieces.append(piece)
                node.end = self._length = self._length + len(piece)
            elif self._embedded and (inner := self._embedded.pop((frame, raw.key), 0)):
                self._graft(inner, node)

    def derived(self, compute: Callable[["Page"], T]) -> T:
        """`compute(self)`, worked out once: a page never changes."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast(T, self._derived[compute])

    def flagged(self, flags: Flag) -> list[Node]:
        mask = int(flags)
        return [node for node in self.nodes if node.raw.flags & mask]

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
        index: dict[str, list[Node]] = {}
        for node in self.elements:
            index.setdefault(node.role, []).append(node)
        return index

    def with_role(self, *roles: str) -> list[Node]:
        found = [node for role in roles for node in self._by_role.get(role, ())]
        return sorted(found, key=lambda node: node.index) if len(roles) > 1 else found

    @cached_property
    def _by_identity(self) -> dict[tuple[str, int], Node]:
        return {node.identity: node for node in self.nodes[1:] if node.tag}

    def find(self, identity: tuple[str, int]) -> Node | None:
        return self._by_identity.get(identity)
