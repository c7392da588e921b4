"""The sentences that can be said of a thing on a page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from proofpass.grounding.pointing.row_names import rows_beside
from proofpass.grounding.pointing.things import Thing, things_of
from proofpass.grounding.subjects.rows import is_named
from proofpass.page import names, wording
from proofpass.page.difference import held
from proofpass.page.listings import item_name, item_texts
from proofpass.page.passwords import takes_a_password
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.record.checks import Sort
from proofpass.recording.steadiness import Steadiness
from proofpass.spec.errors import SpecError
from proofpass.spec.steps import quoted
from proofpass.text.folding import fold, tidy
from proofpass.text.matching import occurs


class Sentences:
    """Each method gives the ways to say one thing, plainest first. None has a text that another run would lack."""

    def __init__(self, steadiness: Steadiness) -> None:
        self.steadiness = steadiness

    def of(self, form: str, *texts: str) -> list[str]:
        with suppress(SpecError):
            if all(text and self.steadiness.is_steady(text) for text in texts):
                return [form.format(*(quoted(tidy(text)) for text in texts))]
        return []

    def of_a_part(self, form: str, text: str) -> list[str]:
        return self.of(form, self.steadiness.longest_part(text))

    def text(self, text: str) -> list[str]:
        return self.of_a_part("The page shows {}", text)

    def message(self, node: Node) -> list[str]:
        """Without the buttons at its ends, like Close and Undo."""
        said = [
            run
            for run in node.runs()
            if not run.closest(lambda up: up.has(Flag.CONTROL) and up is not node and node.contains(up))
        ]
        text = node.page.text[said[0].start : said[-1].end] if said else ""
        # A number in a message is as likely the id of what was made.
        part = replace(self.steadiness, doubts_counts=True).longest_part(text)
        return [] if wording.PROGRESS.search(fold(text)) else self.of("A message says {}", part) + self.text(part)

    def heading(self, node: Node) -> list[str]:
        return self.of("The page heading is {}", node.text) + self.text(node.text)

    def name_of(self, row: Node) -> str:
        texts = [text for text in (item_name(row), *item_texts(row)) if self.steadiness.is_steady(text)]
        return max(texts, key=lambda text: (self.steadiness.is_own(text), any(map(str.isalpha, text))), default="")

    def row(self, row: Node) -> list[str]:
        return self.of("{} is listed", self.name_of(row)) + self.text(self.name_of(row))

    def in_a_row(self, row: Node, text: str, column: str = "") -> list[str]:
        """By its column where it has one, since another cell of the row may show the same."""
        name = self.name_of(row)
        if fold(name) == fold(text):
            return self.row(row)
        others = [each for each in rows_beside(row) if each is not row]
        worded = (each for each in item_texts(row) if any(map(str.isalpha, each)) and fold(each) != fold(text))
        own = filter(self.steadiness.is_steady, (name, *worded))
        name = next((each for each in own if not any(is_named(other, each) for other in others)), name)
        by_column = self.of(f"The {column} of {{}} is {{}}", name, text) if _is_plain(column) else []
        return by_column + self.of("The row for {} shows {}", name, text)

    def value(self, thing: Thing) -> list[str]:
        if thing.row:
            return self.in_a_row(thing.row, thing.content, thing.name)
        return self.labelled(thing.name, thing.content)

    def labelled(self, name: str, value: str) -> list[str]:
        if name.endswith(("(", "[")):
            return []
        return (self.of(f"The {name} is {{}}", value) if _is_plain(name) else []) + self.of("{} is {}", name, value)

    def control(self, node: Node) -> list[str]:
        name, row = names.bare(targets.name_of(node)), targets.row_around(node)
        if node.has(Flag.CHECKABLE):
            form = "{} is ticked" if node.has(Flag.CHECKED) else "{} is not ticked"
            return self.of(form, name) + (self.of(form, self.name_of(row)) if row else [])
        if not node.has(Flag.FIELD):
            state = "disabled" if node.has(Flag.DISABLED) else "enabled"
            return self.of(f"The {{}} button is {state}", name) if node.role == "button" else []
        if takes_a_password(node) or node.looks(Look.CHARACTER):
            return []
        if not held(node):
            return self.of("The {} field is empty", name)
        return self.of("The {} field is set to {}", name, held(node)) + self.labelled(name, held(node))


def _is_plain(name: str) -> bool:
    return name.replace(" ", "").isalpha()


def about(node: Node, say: Sentences) -> Iterator[str]:
    control, row = node.closest(lambda up: up.has(Flag.CONTROL)), targets.row_around(node)
    if control:
        yield from say.control(control)
    if control and control.has(Flag.FIELD):
        cells = (each for each in things_of(Sort.CELL, node.page) if each.node.contains(control))
        if row and (cell := next(cells, None)) and not (control.has(Flag.CHECKABLE) or takes_a_password(control)):
            yield from say.in_a_row(row, held(control), cell.name)
        return
    for sort in (Sort.MESSAGE, Sort.HEADING, Sort.ROW, Sort.CELL, Sort.TEXT):
        for thing in (each for each in things_of(sort, node.page) if each.node.contains(node)):
            if sort is Sort.MESSAGE:
                yield from say.message(thing.node)
            elif sort is Sort.HEADING:
                yield from say.heading(thing.node)
            elif sort is Sort.ROW:
                yield from say.row(thing.node) if thing.node.text == node.text or thing.node is node else ()
            else:
                yield from say.value(thing)
    yield from say.in_a_row(row, node.text) if row else ()
    # What another row shows too would hold whatever became of this one. A click between rows is about none.
    is_shared = row and any(occurs(other.text, node.text) for other in rows_beside(row) if other is not row)
    if not (is_shared or any(node.contains(each.node) for each in things_of(Sort.ROW, node.page))):
        yield from say.text(with_its_words(node))


def with_its_words(node: Node) -> str:
    """A bare figure comes with the words on its line, or in its cell."""
    if any(map(str.isalpha, node.text)):
        return node.text
    text, inside = node.page.text, node.page.text.index(node.text, node.start)
    start = max(text.rfind(gap, 0, inside) for gap in "\n\t") + 1
    return re.split("[\n\t]", text[start:], maxsplit=1)[0]
