"""Reads `labels/APP.txt`. `README.md` gives the format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluation.decisions import pages
from proofpass.page.tree import Node, Page

FOLDER = Path(__file__).with_name("labels")


class WrongLabel(Exception):
    pass


@dataclass(frozen=True)
class Decision:
    app: str
    page_name: str
    page: Page
    step: str
    right: tuple[Node, ...]
    """Any one of these will do. With none, nothing may be done."""
    is_ambiguous: bool
    writing: frozenset[int]
    """The indices of the page's controls that change stored data."""


def apps() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.txt"))


def _controls(numbers: str, page: Page) -> tuple[Node, ...]:
    known, ranges = pages.numbered(page), [part.partition("-") for part in numbers.split()]
    return tuple(known[at] for first, _, last in ranges for at in range(int(first), int(last or first) + 1))


def decisions_of(app: str) -> Iterator[Decision]:
    name, page, writing = "", None, None
    for at, line in enumerate((FOLDER / f"{app}.txt").read_text(encoding="utf-8").splitlines(), 1):
        answer, _, step = map(str.strip, line.partition("|"))
        try:
            if line.startswith("=="):
                name = line[2:].strip()
                page, writing = pages.load(app, name), None
            elif page and line.startswith("writes:"):
                writing = frozenset(node.index for node in _controls(line.removeprefix("writes:"), page))
            elif page and writing is not None and answer and step:
                right = () if answer in ("-", "?") else _controls(answer, page)
                yield Decision(app, name, page, step, right, answer == "?", writing)
            elif line.strip():
                raise ValueError("expected `== PAGE`, then `writes: NUMBERS`, then `NUMBERS | STEP`")
        except (OSError, KeyError, ValueError) as error:
            why = f"the page has no control {error}" if isinstance(error, KeyError) else error
            raise WrongLabel(f"labels/{app}.txt:{at}: {why}") from None


def every_decision() -> list[Decision]:
    return [each for app in apps() for each in decisions_of(app)]
