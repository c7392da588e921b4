"""What differs between two observations of a page, leaving out what changes by itself."""

from collections import Counter
from dataclasses import dataclass

from proofpass.page.names import label, values
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.folding import tidy_lines

_STATE = int(Flag.CHECKED | Flag.SELECTED | Flag.EXPANDED | Flag.DISABLED | Flag.INVALID | Flag.STRUCK)
_CONTROL = int(Flag.CONTROL)
_DRAWN = frozenset({"img", "canvas", "video", "svg", "iframe"})


@dataclass(frozen=True)
class Difference:
    appeared: list[str]
    vanished: list[str]
    reordered: bool
    fields: list[tuple[str, str, str]]
    """Name, value before and value after."""
    states: bool
    """A control came, went or changed its state."""

    @property
    def in_text(self) -> bool:
        return bool(self.appeared or self.vanished or self.reordered)


def _restless(page: Page) -> frozenset[tuple[str, int]]:
    return frozenset(node.identity for node in page.flagged(Flag.RESTLESS))


def lines(page: Page, leaving_out: frozenset[tuple[str, int]] = frozenset()) -> list[str]:
    known = page.derived(_known_lines)
    if leaving_out not in known:
        pieces, end = [], 0
        for node in sorted(filter(None, map(page.find, leaving_out)), key=lambda node: node.start):
            pieces.append(page.text[end : node.start])
            end = max(end, node.end)
        known[leaving_out] = tidy_lines("".join([*pieces, page.text[end:]]).replace("\0", ""))
    return known[leaving_out]


def _known_lines(page: Page) -> dict[frozenset[tuple[str, int]], list[str]]:
    return {}


def _states(page: Page) -> list[tuple[str, str, int]]:
    drawn = (node for node in page.elements if node.raw.flags & _CONTROL or node.tag in _DRAWN)
    return [(node.role, node.raw.name, node.raw.flags & _STATE) for node in drawn]


def held(field: Node) -> str:
    if field.has(Flag.CHECKABLE):
        return "ticked" if field.has(Flag.CHECKED) else "not ticked"
    return values(field)[0]


def _surplus(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """The lines that there are more of, and fewer of, each once and in the page's order."""
    was, now = Counter(old), Counter(new)
    more = [line for line, count in now.items() if count > was.get(line, 0)]
    return more, [line for line, count in was.items() if count > now.get(line, 0)]


def difference(before: Page, after: Page) -> Difference:
    if before is after:
        return Difference([], [], False, [], False)
    restless = before.derived(_restless) | after.derived(_restless)
    old, new = ([], []) if before.text == after.text else (lines(before, restless), lines(after, restless))
    appeared, vanished = _surplus(old, new)
    pairs = ((before.find(field.identity), field) for field in after.fields)
    return Difference(
        appeared=appeared,
        vanished=vanished,
        reordered=old != new and not appeared and not vanished,
        fields=[(label(now), held(was), held(now)) for was, now in pairs if was and held(was) != held(now)],
        states=before.derived(_states) != after.derived(_states),
    )
