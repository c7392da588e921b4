"""The replay file of a spec: what worked for each step and sentence, by its exact words."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from proofpass.files import write_atomically
from proofpass.pilot.replay.namesakes import Use
from proofpass.record.actions import Action
from proofpass.record.checks import Check, Pointed
from proofpass.record.events import Approval
from proofpass.record.redaction import has_token
from proofpass.spec.errors import SpecError
from proofpass.spec.variables import expand, names_in

FORMAT = 2
S = TypeVar("S", bound=Struct)
# The members that hold a step's or a page's own text.
_TEXTS = frozenset(
    {"value", "text", "name", "names", "row", "section", "href", "scope", "about", "noun", "column", "ids"}
    | {"label", "expected", "only_for", "card"}
)


class SavedAction(Struct, frozen=True, omit_defaults=True):
    clause: int
    action: Action
    place: tuple[int, int] | None = None
    """Of a taught action: which of the controls with the same name, from 0, and how many there were."""


class Awaits(Struct, frozen=True, omit_defaults=True):
    """Why a taught entry needs a person's approval, and the last run that showed it."""

    reason: str
    run: str
    position: int
    wrote: bool = False
    """Its actions sent a write, so they are not repeated until they are approved."""


class SavedStep(Struct, frozen=True, omit_defaults=True):
    words: str
    by: str
    actions: tuple[SavedAction, ...]
    occurrence: int = 1
    """Which of the spec's steps with these words."""
    taught_from: int | None = None
    """The first of the actions that an outside pilot chose."""
    only_for: str = ""
    """The words with their values, where the actions cannot follow a change of variable."""
    page: str = ""
    """Marks the page that it was taught on, for other specs."""
    untried: bool = False
    """It was taught, and no run has passed with it yet."""
    awaits: Awaits | None = None
    approved: Approval | None = None
    among: tuple[Use, ...] = ()
    """Of a taught entry: the uses of its words that `occurrence` counts."""


class SavedSentence(Struct, frozen=True, omit_defaults=True):
    words: str
    by: str
    checks: tuple[Check, ...]
    taught: bool = False
    only_for: str = ""
    page: str = ""
    occurrence: int = 1
    """Which of the spec's sentences with these words."""
    defines: bool = False
    untried: bool = False
    awaits: Awaits | None = None
    approved: Approval | None = None
    among: tuple[Use, ...] = ()

    @property
    def fits_any_page(self) -> bool:
        """Whether it follows from the words alone, and so serves them in a later step too."""
        is_pointed = any(isinstance(check, Pointed) for check in self.checks)
        return not (is_pointed or self.defines or self.awaits or self.approved)


class _Header(Struct):
    format: int


@dataclass
class Lessons:
    steps: dict[tuple[str, int], SavedStep] = field(default_factory=dict)
    sentences: dict[tuple[str, int], SavedSentence] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.steps) + len(self.sentences)

    @property
    def numbering(self) -> set[tuple[Use, ...]]:
        return {step.among for step in self.steps.values()} | {each.among for each in self.sentences.values()}

    @property
    def has_teaching(self) -> bool:
        """Whether it holds anything that only an outside pilot could work out again."""
        taught_steps = any(step.taught_from is not None for step in self.steps.values())
        return taught_steps or any(sentence.taught for sentence in self.sentences.values())


class Contents(Struct, frozen=True):
    format: int
    spec: str
    path: str = ""
    """Of the spec, from the folder that holds the home. Format 1 has none."""
    steps: tuple[SavedStep, ...] = ()
    sentences: tuple[SavedSentence, ...] = ()

    @property
    def lessons(self) -> Lessons:
        steps = {(step.words, step.occurrence): step for step in self.steps}
        return Lessons(steps, {(each.words, each.occurrence): each for each in self.sentences})


class DamagedFile(Exception):
    pass


class NewerFile(DamagedFile):
    """Written by a later proofpass, and so to be left as it is."""


def read(file: Path) -> Contents:
    try:
        data = file.read_bytes()
        if (found := msgspec.json.decode(data, type=_Header).format) > FORMAT:
            raise NewerFile(f"{file.name} has format {found}, and this proofpass reads up to {FORMAT}")
        return msgspec.json.decode(data, type=Contents)
    except FileNotFoundError:
        return Contents(FORMAT, "")
    except (OSError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedFile(f"{file.name} cannot be read ({error})") from None


def load(file: Path) -> Lessons:
    return read(file).lessons


def save(file: Path, name: str, path: str, lessons: Lessons) -> None:
    contents = Contents(FORMAT, name, path, tuple(lessons.steps.values()), tuple(lessons.sentences.values()))
    data = msgspec.json.format(msgspec.json.encode(contents), indent=2) + b"\n"
    if not file.exists() or file.read_bytes() != data:
        write_atomically(file, data)


def _map_texts(value: Any, change: Callable[[str], str], is_text: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _map_texts(item, change, key in _TEXTS) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_texts(item, change, is_text) for item in value]
    return change(value) if is_text and isinstance(value, str) else value


def _changed(saved: S, change: Callable[[str], str]) -> S:
    return msgspec.convert(_map_texts(msgspec.to_builtins(saved), change), type(saved))


def with_texts(saved: S, change: Callable[[str], str]) -> S:
    """With every text changed, its words too."""

    def walk(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: walk(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(walk, value))
        return change(value) if isinstance(value, str) else value

    return msgspec.convert(walk(msgspec.to_builtins(saved)), type(saved))


def with_variables(saved: S, template: str, values: Mapping[str, str]) -> S | None:
    """Puts `${name}` back wherever a variable's value stands. None if that cannot be done without guessing."""
    own = {value: name for name in names_in(template) if (value := expand(f"${{{name}}}", values))}
    literal = expand(template, values, lambda value: " ")
    if len(own) < len(set(names_in(template))) or any(value in literal for value in own):
        return None
    names = {value: name for name, value in values.items() if name == "uid" or has_token(value)} | own
    alternatives = (
        re.escape(v) if len(v) > 3 else rf"(?<!\w){re.escape(v)}(?!\w)" for v in sorted(names, key=len, reverse=True)
    )
    pattern, used = re.compile(r"\$\{|" + "|".join(alternatives)), set()

    def restore(match: re.Match[str]) -> str:
        used.add(match[0])
        return f"${{{names[match[0]]}}}" if match[0] in names else "$${"

    restored = _changed(saved, lambda text: pattern.sub(restore, text))
    return restored if used.issuperset(own) else None


def as_taught(saved: S, template: str, values: Mapping[str, str]) -> S:
    """With its variables where that is certain, and otherwise for today's values alone."""
    pinned = msgspec.structs.replace(saved, only_for=expand(template, values))
    return with_variables(saved, template, values) or with_variables(pinned, "", values) or pinned


def with_values(saved: S, values: Mapping[str, str]) -> S | None:
    try:
        return _changed(saved, lambda text: expand(text, values))
    except SpecError:
        return None
