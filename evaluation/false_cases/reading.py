"""What a step's pages showed, read with plain searches and none of the judge's code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.judge.evidence import StepEvidence
from proofpass.page.snapshot import RawNode


def has(text: str, wanted: str) -> bool:
    """As whole words and numbers, in any case. Where in doubt it says yes, which only costs a mutant."""
    pattern = r"\s*".join(map(re.escape, wanted.split()))
    return bool(re.search(rf"(?<![^\W_])(?<!\d[.,]){pattern}(?![^\W_]|[.,]\d)", text, re.IGNORECASE))


@dataclass(frozen=True)
class Reading:
    text: str
    """Every text, label, value, title and dialog of the settled page, and of those that showed on the way."""
    address: str
    rows: tuple[tuple[str, ...], ...]
    """The cells of each table row."""

    def shows(self, wanted: str) -> bool:
        return has(self.text, wanted)


def reading_of(step: StepEvidence) -> Reading:
    assert step.page
    frames = [frame for page in (step.page, *step.glimpses) for frame in page.snapshot.frames]
    nodes = [node for frame in frames for node in frame.nodes]
    aside = [text for node in nodes for text in (node.name, node.value, *(option.label for option in node.options))]
    aside += [*(frame.title for frame in frames), *(dialog.message for dialog in step.dialogs)]
    rows = (
        tuple(_text(cell) for cell in _subtrees(row, "td"))
        for frame in step.page.snapshot.frames
        for row in _subtrees(list(frame.nodes), "tr")
    )
    return Reading("\n".join([_text(nodes), *filter(None, aside)]), step.page.url, tuple(filter(None, rows)))


def _text(nodes: list[RawNode]) -> str:
    return " ".join("".join(node.gap + node.text for node in nodes if not node.tag).split())


def _subtrees(nodes: list[RawNode], tag: str) -> Iterator[list[RawNode]]:
    for at, node in enumerate(nodes):
        if node.tag == tag:
            end = next((to for to in range(at + 1, len(nodes)) if nodes[to].depth <= node.depth), len(nodes))
            yield nodes[at:end]
