"""Edits a YAML spec, and keeps its author's comments and layout.

Each edit takes a text and returns another. A step or an expectation is named by a line that it stands on. New texts
are written as a spec has them, so `${name}` is a variable: pass what a page or a person's keys gave through `literal`.
"""

import codecs
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import webencodings
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from proofpass.files import write_atomically
from proofpass.spec import document, scalars
from proofpass.spec.errors import SpecError, in_file
from proofpass.spec.model import Spec
from proofpass.spec.sources import YAML_SUFFIXES
from proofpass.spec.splicing import Entry, Source, dashed, entry_of, is_empty, is_inline, line_of, refuse_anchors
from proofpass.spec.writing import inline, scalar

Expected = str | Mapping[str, object]
"""A sentence, or the keys of a structured check."""

_LISTS = ("setup", "steps", "teardown")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class NewStep:
    do: str = ""
    goto: str = ""
    expect: tuple[Expected, ...] = ()
    allow_final: bool = False
    user: str = ""

    @property
    def lines(self) -> list[str]:
        """As an entry of a list, without its dash."""
        if self == NewStep():
            raise SpecError("the step does nothing and expects nothing", "Say what to do, what to expect, or both.")
        if self == NewStep(self.do):
            return [scalar(self.do)]
        lines = [f"{key}: {_written(value)}" for key, value in self._keys.items()]
        if len(self.expect) == 1:
            return [*lines, f"expect: {_written(self.expect[0])}"]
        return [*lines, *["expect:"] * bool(self.expect), *(f"  - {_written(each)}" for each in self.expect)]

    @property
    def _keys(self) -> dict[str, object]:
        keys = {"as": self.user, "do": self.do, "goto": self.goto, "allow_final": self.allow_final}
        return {key: value for key, value in keys.items() if value}

    @property
    def entry(self) -> Entry:
        return Entry(self.lines, inline(self._keys | ({"expect": self.expect} if self.expect else {})))


class ChangedOnDisk(SpecError):
    """Saving would write over what somebody else saved."""


@dataclass(frozen=True)
class SpecFile:
    path: Path
    text: str = ""
    """With the file's own line endings."""
    stored: bytes | None = None
    """What the file held when it was read; None for one that is not there yet."""

    @classmethod
    def read(cls, path: Path) -> "SpecFile":
        with in_file(path):
            stored = _bytes_of(path)
            if stored is None:
                raise SpecError("there is no such file", "Name a spec file.")
            document.decode(stored)
        return cls(path, webencodings.decode(stored, "utf-8")[0], stored)

    def save(self, text: str) -> "SpecFile":
        """In the encoding that it had. Returns the file as it now is."""
        stored = self.stored or b""
        mark = next(filter(stored.startswith, _MARKS), b"")
        with in_file(self.path):
            if self.path.suffix.lower() not in YAML_SUFFIXES:
                raise SpecError("only a YAML spec can be edited here", "Make the change in your editor.")
            if _bytes_of(self.path) != self.stored:
                cause = "a file of this name is there already" if self.stored is None else "the file changed on disk"
                raise ChangedOnDisk(cause, "Open it again, and then make the change.")
            try:
                data = mark + text.encode(webencodings.decode(mark, "utf-8")[1].codec_info.name)
                write_atomically(self.path, data)
            except (OSError, UnicodeEncodeError) as error:
                raise SpecError(f"cannot be written: {error}", "Check the folder and the text.") from None
        return replace(self, text=text, stored=data)


def _bytes_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SpecError(f"cannot be read: {error.strerror}", "Name a spec file.") from None


def new_spec(name: str, url: str, login: str = "") -> str:
    """It cannot run until it has a step."""
    keys = {"name": name, "url": url, "login": login}
    return "".join(f"{key}: {scalar(value)}\n" for key, value in keys.items() if value) + "steps:\n"


def add_step(text: str, step: NewStep, *, after: int = 0, before: int = 0) -> str:
    """Beside the step on that line, or else after the last of `steps`."""
    source = _source(text)
    if after or before:
        steps, index = _step_at(source, after or before)
        return _checked(source.inserted(steps, index + bool(after), step.entry))
    key, steps = _steps_of(_document_at(source, 0))
    if is_empty(steps):
        return _checked(source.filled(key, dashed(step.lines)))
    return _checked(source.inserted(steps, len(steps.value), step.entry))


def add_steps_at(text: str, spec: Spec, position: int, steps: Sequence[NewStep]) -> str:
    """After that many of the spec's steps, for the user who took the last. After its setup they begin the test."""
    earlier, later = spec.steps[:position], spec.steps[position:]
    if earlier and later and earlier[-1].line == later[0].line:
        raise SpecError("that place is inside a flow or a phrase", "Add the step after its end.", later[0].line)
    begins_the_test = later and (not earlier or (later[0].number and not earlier[-1].number))
    place = {"before": later[0].line} if begins_the_test else {"after": earlier[-1].line} if earlier else {}
    for step in reversed(steps) if place else steps:
        text = add_step(text, replace(step, user=earlier[-1].user if earlier else ""), **place)
    return text


def replace_step(text: str, line: int, step: NewStep) -> str:
    source = _source(text)
    steps, index = _step_at(source, line)
    lines = [step.entry.inline] if is_inline(steps) else step.lines
    return _checked(source.replaced(steps.value[index], lines))


def remove_step(text: str, line: int) -> str:
    source = _source(text)
    return _checked(source.removed(*_step_at(source, line)))


def set_key(text: str, line: int, key: str, value: object) -> str:
    """Of the step on that line, whose other keys stay. Its words are its `do`."""
    source = _source(text)
    steps, index = _step_at(source, line)
    step = steps.value[index]
    if not isinstance(step, MappingNode):
        if key == "do":
            return _with_value(source, step, value, is_inline(steps))
        return set_key(source.keyed(step, "do", is_inline(steps)), line, key, value)
    if not (found := entry_of(step, key)):
        entry = Entry([f"{key}: {_written(value)}"], f"{key}: {inline(value)}")
        return _checked(source.inserted(step, len(step.value), entry))
    return _with_value(source, found[1], value, is_inline(step))


def add_expectation(text: str, line: int, expected: Expected) -> str:
    """After those that the step on that line has."""
    source = _source(text)
    steps, index = _step_at(source, line)
    step = steps.value[index]
    if not (found := entry_of(step, "expect")):
        return set_key(text, line, "expect", expected)
    key, section = found
    if is_empty(section):
        return _checked(source.filled(key, dashed([_written(expected)])))
    if not isinstance(section, SequenceNode):
        return add_expectation(source.listed(key, section, is_inline(step)), line_of(step), expected)
    return _checked(source.inserted(section, len(section.value), Entry([_written(expected)], inline(expected))))


def replace_expectation(text: str, line: int, expected: Expected, nth: int = 0) -> str:
    """`nth` counts from 0 among the expectations that begin on that line."""
    source = _source(text)
    _, parent, node = _expectation_at(source, line, nth)
    return _with_value(source, node, expected, is_inline(parent))


def remove_expectation(text: str, line: int, nth: int = 0) -> str:
    """A step that is left with nothing to do or expect goes with it."""
    source = _source(text)
    step, parent, node = _expectation_at(source, line, nth)
    if parent is not step and len(parent.value) > 1:
        return _checked(source.removed(parent, parent.value.index(node)))
    if len(step.value) == 1:
        return remove_step(text, line)
    return _checked(source.removed(step, step.value.index(entry_of(step, "expect"))))


def add_secret(text: str, name: str, variable: str, line: int = 0) -> str:
    """Declares `${name}` as read from that environment variable. `line` picks one of a file's several tests."""
    source = _source(text)
    root = _document_at(source, line)
    key = scalar(scalars.name(name, "variable", line))
    written = f"{key}: {{secret: {scalar(scalars.name(variable, 'variable', line))}}}"
    if not (found := entry_of(root, "vars")):
        lists = [root.value.index(pair) for each in _LISTS if (pair := entry_of(root, each))]
        entry = Entry(["vars:", f"  {written}"], f"vars: {{{written}}}")
        return _checked(source.inserted(root, min(lists, default=0) or len(root.value), entry))
    heading, variables = found
    if is_empty(variables):
        return _checked(source.filled(heading, [written]))
    if not isinstance(variables, MappingNode):
        raise SpecError("`vars` must be a mapping", "Write `name: value` pairs.", line_of(variables))
    if any(declared.value == name for declared, _ in variables.value):
        raise SpecError(f"the variable `{name}` is there already", "Choose another name.", line_of(variables))
    return _checked(source.inserted(variables, len(variables.value), Entry([written], written)))


def step_lines(text: str) -> list[int]:
    """Where each step begins, in the order of the file."""
    return [line_of(step) for steps in _lists(_source(text)) for step in steps.value]


def _written(value: object) -> str:
    return scalar(value) if isinstance(value, str) else inline(value)


def _with_value(source: Source, node: Node, value: object, is_in_brackets: bool) -> str:
    if is_empty(node):
        raise SpecError("a key has no value", "Give it one, or remove it.", line_of(node))
    # A comment that follows plain text could be taken for more of it.
    needs_quotes = is_in_brackets or source.is_commented(node)
    return _checked(source.replaced(node, [inline(value) if needs_quotes else _written(value)]))


def _checked(text: str) -> str:
    document.parse_all(document.text_of(text.encode(errors="surrogatepass")))
    return text


def _source(text: str) -> Source:
    return Source(_checked(text))


def _document_at(source: Source, line: int) -> Node:
    found = [root for root in source.documents if not line or line_of(root) <= line <= source.last_line(root)]
    if len(found) != 1:
        raise SpecError(f"the text holds {len(found)} tests, and one is needed", "Say which step it goes beside.", line)
    return found[0]


def _steps_of(root: Node) -> tuple[Node, Node]:
    found = entry_of(root, "steps")
    if not found or not (is_empty(found[1]) or isinstance(found[1], SequenceNode)):
        raise SpecError("the spec has no list of `steps`", "Add `steps:`.", line_of(root))
    refuse_anchors(found[1])
    return found


def _lists(source: Source) -> Iterator[Node]:
    entries = (entry_of(root, key) for root in source.documents for key in _LISTS)
    lists = (entry[1] for entry in entries if entry and isinstance(entry[1], SequenceNode))
    yield from sorted(lists, key=line_of)


def _step_at(source: Source, line: int) -> tuple[Node, int]:
    found = [
        (steps, index)
        for steps in _lists(source)
        for index, step in enumerate(steps.value)
        if line_of(step) <= line <= source.last_line(step)
    ]
    for steps, _ in found:
        refuse_anchors(steps)
    if len(found) > 1:
        raise SpecError("several steps share this line", "Put each on a line of its own.", line)
    if not found:
        raise SpecError("no step is on this line", "Open the file again.", line)
    return found[0]


def _expectation_at(source: Source, line: int, nth: int) -> tuple[Node, Node, Node]:
    """Its step, the list or else the step that holds it, and itself."""
    steps, index = _step_at(source, line)
    step = steps.value[index]
    found = entry_of(step, "expect")
    parent = found[1] if found and isinstance(found[1], SequenceNode) else step
    entries = parent.value if parent is not step else found[1:] if found else ()
    on_line = [node for node in entries if line_of(node) == line]
    if nth >= len(on_line):
        raise SpecError("no expectation under `expect` begins on this line", "Change the step's words instead.", line)
    return step, parent, on_line[nth]
