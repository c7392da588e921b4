"""Finds the value that goes by a name: in a field, under a column, or beside a label."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from proofpass.grounding.subjects.parts import naming_words
from proofpass.judge.checks.subjects import content_of
from proofpass.page import names, regions
from proofpass.page.editors import editor_called
from proofpass.page.regions import Region, innermost
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table, column_heading, heading_text, table_of, tables
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.bindings import Aspect, Part, Subject
from proofpass.text.folding import fold
from proofpass.text.words import has_run, identifier_words, root, words

_LONGEST_VALUE = 200
_LABEL_TAGS = frozenset({"label", "dt", "th", "legend"})
_FIELD, _FIELD_OR_CONCEALED = int(Flag.FIELD), int(Flag.FIELD | Flag.CONCEALED)
_FIGURE = re.compile(r"[-$€£]*\d[\d.,]*\s?[%kKmM]?")
_ASIDE = re.compile(r"\s*\([^)]*\)")


@dataclass(frozen=True)
class Labelled:
    text: str
    node: Node
    certain: bool = True
    """False where only nearness ties the value to the name."""
    is_drawn: bool = True
    """False where only markup gives it the name, which a person does not see."""

    @property
    def subject(self) -> Subject:
        if self.node.role == "radio":
            return Part(self.node.index, aspect=Aspect.LABEL)
        return subject_showing(self.node, self.text)


def subject_showing(node: Node, text: str) -> Subject:
    """The node, or that stretch of it or of its line which is this text."""
    if (content := content_of(node)) == text:
        return node.index
    if (at := content.find(text)) >= 0:
        return Part(node.index, stretch=(at, at + len(text)))
    box = node.closest(lambda up: text in up.page.text[node.start : up.end]) or node
    at = box.text.find(text, max(node.start - box.start - 2, 0))
    return Part(box.index, aspect=Aspect.TEXT, stretch=(at, at + len(text))) if at >= 0 else node.index


def _same(text: str, name: str) -> bool:
    wanted = naming_words(name) or words(name)
    own = (words(_ASIDE.sub("", text)), words(text))
    if words(text) == words(name) or wanted in (*own, tuple(word for word in own[0] if word != "of")):
        return True
    # What is "billed to" somebody stands under "Bill to".
    is_a_verb = len(wanted) == 2 and wanted[0].endswith("ed")
    return is_a_verb and tuple(map(root, words(text))) == tuple(map(root, wanted))


def column_named(table: Table, name: str) -> int | None:
    headings = {column: heading_text(cell) for column, cell in table.headings.items()}
    wanted = naming_words(name) or words(name)
    for matching in (
        [column for column, text in headings.items() if _same(text, name)],
        [
            column
            for column, text in headings.items()
            if has_run(naming_words(text), wanted) or has_run(words(text), wanted)
        ],
        [column for column, text in headings.items() if wanted[-1:] == ("name",) and words(text) == wanted[:-1]],
        [column for column, text in headings.items() if tuple(map(root, words(text))) == tuple(map(root, wanted))],
    ):
        if len(matching) == 1:
            return matching[0]
    return None


def field_names(field: Node) -> list[str]:
    return [text for text in (names.label(field), field.raw.placeholder) if text]


def fields_named(within: Region, name: str, *, exactly: bool) -> list[Node]:
    fields = [node for node in within.nodes if node.raw.flags & _FIELD_OR_CONCEALED == _FIELD]
    fields = [field for field in fields if not field.has(Flag.BLOCKED)] or fields
    wanted = naming_words(name)
    if exactly:
        return [field for field in fields if any(_same(text, name) for text in field_names(field))]
    editor = editor_called(fields, words(name))
    if not wanted:
        is_a_field = not {"field", "box", "input"}.isdisjoint(words(name))
        return editor or [field for field in fields if is_a_field and field.has(Flag.EDITABLE)]
    return (
        [field for field in fields if any(has_run(words(text), wanted) for text in field_names(field))]
        or [field for field in fields if set(wanted) <= identifier_words(f"{field.raw.ids} {field.raw.type}")]
        or editor
    )


def _of_fields(fields: list[Node]) -> list[Labelled]:
    return [Labelled(names.values(field)[0], field) for field in fields if not field.has(Flag.CHECKABLE)]


def labelled_values(within: Region, name: str) -> Iterator[list[Labelled]]:
    """The candidates for the value called `name`, in tiers from the surest down."""
    yield _of_fields(fields_named(within, name, exactly=True))
    yield _of_single_rows(within, name)
    yield _beside_labels(within, name)
    yield _by_markup(within, name)
    alike = _of_fields(fields_named(within, name, exactly=False))
    yield [replace(each, is_drawn=has_run(words(names.label(each.node)), naming_words(name))) for each in alike]


def best_values(within: Region, wordings: Iterable[str]) -> list[Labelled]:
    """The surest tier that any wording of the label has something in."""
    tiers = zip(*(labelled_values(within, name) for name in wordings), strict=True)
    return next((found for tier in tiers for found in tier if found), [])


def every_label(page: Page) -> list[str]:
    headings = (heading_text(cell) for table in page.derived(tables).values() for cell in table.headings.values())
    marked = (node.text for node in page.elements if node.tag in _LABEL_TAGS)
    return list(filter(None, map(names.bare, (*map(names.label, page.fields), *headings, *marked))))


def _of_single_rows(within: Region, name: str) -> list[Labelled]:
    if _beside_labels(within, name):
        return []
    single = [t for t in within.first.page.derived(tables).values() if len(t.rows) == 1 and within.contains(t.node)]
    found = (t.cell(t.rows[0], column) for t in single if (column := column_named(t, name)) is not None)
    return [Labelled(content_of(cell), cell) for cell in found if cell]


def _by_markup(within: Region, name: str) -> list[Labelled]:
    wanted = set(naming_words(name))
    short = [n for n in within.nodes if n.tag and n.end - n.start < _LONGEST_VALUE and n.tag != "label"]
    short = [node for node in short if not node.has(Flag.FIELD | Flag.CONCEALED) and node.role != "columnheader"]
    named = [node for node in short if node.raw.name and not node.has(Flag.CONTROL) and _same(node.raw.name, name)]
    by_id = [node for node in short if wanted and wanted <= identifier_words(node.raw.ids)]
    closest = [node for node in by_id if wanted == identifier_words(node.raw.ids)] or by_id
    by_class = [node for node in short if wanted and wanted <= markup_words(node)]
    found = innermost(named or closest or [node for node in by_class if content_of(node)])
    return [Labelled(content_of(node), node, certain=bool(named or closest), is_drawn=False) for node in found]


def _beside_labels(within: Region, name: str) -> list[Labelled]:
    found = []
    first_word = (naming_words(name) or words(name) or ("",))[0][:3]
    for run in within.nodes:
        if run.tag or first_word not in run.raw.text.casefold() or not _may_be_label(run):
            continue
        label, rest = _split_label(run.raw.text)
        if not _same(label, name) or not run.parent:
            continue
        if names.has_words(rest):
            found.append(Labelled(rest.strip(), run))
        elif reading := _next_to(run, marked=":" in run.raw.text):
            found.append(reading)
    certain = [reading for reading in found if reading.certain]
    return certain or found


def _split_label(text: str) -> tuple[str, str]:
    """A label and its value in one run of text: "Total: $5", "Total $5" or "Cart (2)"."""
    match = re.match(r"([^:\d$€£]+?)\s*(?:\([^)]*\))?\s*(?::\s*(.*)|\s(-?[$€£]?\d.*)|\((\d+)\)\s*)$", text, re.DOTALL)
    return (match[1], match[2] or match[3] or match[4] or "") if match else (text, "")


def _may_be_label(run: Node) -> bool:
    cell = run.closest(lambda up: up.role == "columnheader")
    table = cell and table_of(cell)
    if term_of(run):
        return ":" in run.raw.text
    data = run.closest(lambda up: up.role == "cell")
    # A value in a row is no label of the next one.
    filled = [cell for cell in data.parent.children if cell.text] if data and data.parent else []
    if data and column_heading(data) and (len(filled) > 2 or data is not filled[0]):
        return ":" in run.raw.text
    return not (table and cell in table.headings.values()) and not run.closest(lambda up: up.role == "option")


def _next_to(run: Node, *, marked: bool) -> Labelled | None:
    marked = marked or any(up.tag in _LABEL_TAGS for up in list(run.lineage())[:3])
    if not marked and regions.in_chrome(run):
        return None
    branch = run
    while branch.parent and (marked or branch.role != "listitem"):
        siblings = branch.parent.children
        at = siblings.index(branch)
        after, before = _with_content(siblings[at + 1 :]), _with_content(siblings[:at])
        if after and not marked and len(before) == 1 and _FIGURE.fullmatch(before[0].text):
            # A figure over its caption has its trend below. Between two figures, either may be the caption's.
            return None if _FIGURE.fullmatch(after[0].text) else Labelled(before[0].text, before[0], False)
        if after:
            return _value_in(after, branch.parent, marked)
        if before:
            # A figure may stand over its caption.
            return Labelled(content_of(before[0]), before[0], False) if len(before) == 1 and not marked else None
        if branch.parent.has(Flag.CONTROL):
            return None
        branch = branch.parent
    return None


def _with_content(nodes: list[Node]) -> list[Node]:
    shown = (node for node in nodes if not node.has(Flag.CONCEALED))
    return [node for node in shown if node.holds(Flag.FIELD) or names.has_words(content_of(node))]


def _value_in(following: list[Node], box: Node, marked: bool) -> Labelled | None:
    value = following[0]
    radios = [node for sibling in following for node in sibling.subtree() if node.role == "radio"]
    if radios and value.contains(radios[0]):
        return next((Labelled(names.label(radio), radio) for radio in radios if radio.has(Flag.CHECKED)), None)
    if value.holds(Flag.CHECKABLE) or value.end - value.start > _LONGEST_VALUE:
        return None
    if value.holds(Flag.FIELD):
        fields = [node for node in value.subtree() if node.has(Flag.FIELD) and not node.has(Flag.CONCEALED)]
        return Labelled(content_of(value), fields[0] if len(fields) == 1 else value, marked)
    # The rest of the line, which markup may have cut into several pieces.
    line = re.split(r"[\n\t]", box.page.text[value.start : box.end].strip())[0]
    text = line if len(fold(line)) > len(fold(value.text)) else content_of(value)
    return Labelled(text, value, marked or (len(following) == 1 and value.role not in ("button", "group")))


def term_of(run: Node) -> str:
    """The label of a value in a list of terms, or empty."""
    value = run.closest(lambda up: up.tag == "dd")
    before = value.parent.children[: value.parent.children.index(value)] if value and value.parent else []
    return next((node.text for node in reversed(before) if node.tag == "dt"), "")
