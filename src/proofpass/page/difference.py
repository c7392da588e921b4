"""What differs between two observations of a page, leaving out what changes by itself."""

from collections import Counter
from dataclasses import dataclass

from proofpass.page.names import label, values
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.folding import tidy

_STATE = int(Flag.CHECKED | Flag.SELECTED | Flag.EXPANDED | Flag.DISABLED | Flag.INVALID | Flag.STRUCK)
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
    text = page.text
    for node in filter(None, map(page.find, leaving_out)):
        text = text[: node.start] + "\0" * (node.end - node.start) + text[node.end :]
    return [line for part in text.replace("\0", "").split("\n") if (line := tidy(part))]


def _states(page: Page) -> list[tuple[str, str, int]]:
    drawn = (node for node in page.elements if node.has(Flag.CONTROL) or node.tag in _DRAWN)
    return [(node.role, node.raw.name, node.raw.flags & _STATE) for node in drawn]


def held(field: Node) -> str:
    if field.has(Flag.CHECKABLE):
        return "ticked" if field.has(Flag.CHECKED) else "not ticked"
    return values(field)[0]


def difference(before: Page, after: Page) -> Difference:
    restless = before.derived(_restless) | after.derived(_restless)
    old, new = ([], []) if before.text == after.text else (lines(before, restless), lines(after, restless))
    appeared, vanished = Counter(new) - Counter(old), Counter(old) - Counter(new)
    pairs = ((before.find(field.identity), field) for field in after.fields)
    return Difference(
        appeared=list(appeared),
        vanished=list(vanished),
        reordered=old != new and not appeared and not vanished,
        fields=[(label(now), held(was), held(now)) for was, now in pairs if was and held(was) != held(now)],
        states=before.derived(_states) != after.derived(_states),
    )
