"""Changes one place in a YAML text, and leaves every other character as it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from proofpass.spec.errors import SpecError

_LINE_END = re.compile(r"\r\n|\r|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
# The reader of specs takes these for spaces too.
_NO_BREAK_SPACES = str.maketrans("\u00a0\u202f", "  ")


@dataclass(frozen=True)
class Entry:
    """What is added to a list or a mapping, in both ways of writing it."""

    lines: Sequence[str]
    inline: str


def entry_of(mapping: Node, key: str) -> tuple[Node, Node] | None:
    pairs = mapping.value if isinstance(mapping, MappingNode) else ()
    return next((pair for pair in pairs if str(pair[0].value).strip().lower() == key), None)


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def is_inline(node: Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _all_in(node: Node) -> Iterator[Node]:
    yield node
    for child in () if isinstance(node, ScalarNode) else node.value:
        for part in child if isinstance(child, tuple) else (child,):
            yield from _all_in(part)


def refuse_anchors(node: Node) -> None:
    for anchored in (each for each in _all_in(node) if each.anchor):
        cause = f"`&{anchored.anchor}` stands for text in several places, so one of them cannot be changed alone"
        raise SpecError(cause, "Write it out, or make the change in your editor.", line_of(anchored))


class Source:
    """A text with its nodes. Each change returns the new text."""

    def __init__(self, text: str) -> None:
        self.text = text
        nodes = YAML(typ="base", pure=True).compose_all(text.translate(_NO_BREAK_SPACES))
        self.documents: list[Node] = [node for node in nodes if isinstance(node, MappingNode)]
        first = _LINE_END.search(text)
        self._line_end = first[0] if first else "\n"

    def last_line(self, node: Node) -> int:
        return len(_LINE_END.findall(self.text, 0, self._end(node))) + 1

    def is_commented(self, node: Node) -> bool:
        return "#" in self.text[self._end(node) : self._end_of_line(self._end(node))]

    def replaced(self, node: Node, lines: Sequence[str]) -> str:
        written = ("\n" + " " * node.start_mark.column).join(lines)
        return self._spliced(node.start_mark.index, self._end(node), written)

    def inserted(self, parent: Node, index: int, entry: Entry) -> str:
        """Into a list or a mapping. A comment above an entry stays with it. A mapping's first entry stays first."""
        if is_inline(parent):
            return self._inserted_inline(parent, index, entry.inline)
        column = self._column(parent)
        lines = dashed(entry.lines) if isinstance(parent, SequenceNode) else entry.lines
        if index:
            return self._after(self._span(parent, index - 1)[1], column, lines)
        start = self._dash(parent.value[0]) - column
        return self._spliced(start, start, "".join(f"{' ' * column}{line}\n" for line in lines))

    def filled(self, key: Node, lines: Sequence[str]) -> str:
        """Under a key that has no value."""
        return self._after(key.end_mark.index, key.start_mark.column + 2, lines)

    def removed(self, parent: Node, index: int) -> str:
        start, end = self._span(parent, index)
        is_last = index + 1 == len(parent.value)
        if is_inline(parent) and is_last:
            return self._spliced(self._span(parent, index - 1)[1] if index else start, end, "")
        if is_inline(parent) or (isinstance(parent, MappingNode) and index == 0 and not is_last):
            return self._spliced(start, self._span(parent, index + 1)[0], "")
        if isinstance(parent, SequenceNode):
            start = self._dash(parent.value[index])
        above = self.text[: start - self._column(parent)].removesuffix("\n").removesuffix("\r")
        return above + self.text[self._end_of_line(end) :]

    def keyed(self, node: Node, key: str, inline: bool) -> str:
        """The node as the value of a mapping's only key."""
        return self._wrapped(node, f"{{{key}: ", "}", 0) if inline else self._wrapped(node, f"{key}: ", "", 2)

    def listed(self, key: Node, node: Node, inline: bool) -> str:
        """A key's value as the only entry of a list."""
        if inline:
            return self._wrapped(node, "[", "]", 0)
        if line_of(node) > line_of(key):
            return self._wrapped(node, "- ", "", 2)
        before = self.text[: node.start_mark.index].rstrip(" ")
        rest = self._wrapped(node, f"\n{' ' * key.start_mark.column}  - ", "", 2)[node.start_mark.index :]
        return before + rest

    def _wrapped(self, node: Node, opening: str, closing: str, shift: int) -> str:
        start, end = node.start_mark.index, self._end(node)
        inner = re.sub(r"(?<=[\r\n])(?=[^\r\n])", " " * shift, self.text[start:end])
        return self.text[:start] + opening.replace("\n", self._line_end) + inner + closing + self.text[end:]

    def _inserted_inline(self, parent: Node, index: int, written: str) -> str:
        if index:
            end = self._span(parent, index - 1)[1]
            return self._spliced(end, end, f", {written}")
        start = self._span(parent, 0)[0] if parent.value else parent.end_mark.index - 1
        return self._spliced(start, start, written + ", " * bool(parent.value))

    def _after(self, position: int, column: int, lines: Sequence[str]) -> str:
        end = self._end_of_line(position)
        return self._spliced(end, end, "".join(f"\n{' ' * column}{line}" for line in lines))

    def _spliced(self, start: int, end: int, written: str) -> str:
        return self.text[:start] + written.replace("\n", self._line_end) + self.text[end:]

    def _span(self, parent: Node, index: int) -> tuple[int, int]:
        entry = parent.value[index]
        first, last = entry if isinstance(entry, tuple) else (entry, entry)
        if first is not last and is_empty(last):
            return first.start_mark.index, self.text.index(":", first.end_mark.index) + 1
        return first.start_mark.index, self._end(last)

    def _end(self, node: Node) -> int:
        """The parser ends a block where the next thing begins, which is after any comments and empty lines."""
        if isinstance(node, ScalarNode) or is_inline(node):
            return len(self.text[: node.end_mark.index].rstrip())
        return self._span(node, -1)[1]

    def _end_of_line(self, position: int) -> int:
        rest = _REST_OF_LINE.match(self.text, position)
        return rest.end() if rest else position

    def _dash(self, item: Node) -> int:
        """Where an entry of a list begins."""
        end: int = item.start_mark.index
        while not (line := self.text[self._start_of_line(end) : end]).lstrip().startswith("-"):
            end -= len(line) + 1
        return end - len(line.lstrip())

    def _start_of_line(self, position: int) -> int:
        return max(self.text.rfind(ending, 0, position) for ending in "\r\n") + 1

    def _column(self, parent: Node) -> int:
        start = self._dash(parent.value[0]) if isinstance(parent, SequenceNode) else self._span(parent, 0)[0]
        return start - self._start_of_line(start)


def dashed(lines: Sequence[str]) -> list[str]:
    return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]
