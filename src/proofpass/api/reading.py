"""Reads tests for Python callers: from files, or a step at a time."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Number
from pathlib import Path

from proofpass.spec.binding import Given
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError
from proofpass.spec.loading import load_specs
from proofpass.spec.model import Spec
from proofpass.spec.project import Project, ProjectChoice, find_project_file, read_project
from proofpass.spec.reading import Reader
from proofpass.spec.sources import Sources
from proofpass.spec.writing import inline, literal


def as_texts(values: Mapping[str, object]) -> dict[str, str]:
    return {name: _text(name, value) for name, value in values.items()}


def _text(name: str, value: object) -> str:
    """Any other object's `str` is seldom on a page, so expecting its absence would prove nothing."""
    if not isinstance(value, str | Number):
        raise SpecError(f"`{name}` is given {type(value).__name__}", "Give a text or a number.")
    return str(value)


def _require_plain(name: str, value: object) -> None:
    if isinstance(value, Mapping):
        for key, item in value.items():
            _require_plain(key, item)
    elif isinstance(value, list | tuple):
        for item in value:
            _require_plain(name, item)
    else:
        _text(name, value)


@dataclass(frozen=True)
class Circumstances:
    """What the caller adds to the files."""

    choice: ProjectChoice
    base_url: str = ""
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)

    def specs(self, paths: Sequence[Path]) -> list[Spec]:
        return load_specs(
            paths, base_url=self.base_url, overrides=self.variables, environ=os.environ, project=self.choice
        )

    def reader(self) -> Reader:
        return Reader(Sources(), Given(self.base_url, self.variables, os.environ))

    def project_of(self, path: Path) -> Project:
        return read_project(self.choice.file or find_project_file(path.parent), self.choice.environment, Sources())

    def drafts(self, path: Path) -> list[Draft]:
        """Needs no secret and no base URL. A flow has none."""
        return self.reader().drafts(Sources().read(path), path, self.project_of(path))

    def secret_sources(self, spec: Spec) -> dict[str, str]:
        """The environment variable of each secret that it or its login declares."""
        login = spec.login.spec if spec.login else None
        drafts = [d for each in (login, spec) if each for d in self.drafts(each.path) if d.spec.case == each.case]
        return {name: each.source for draft in drafts for name, each in draft.layer.variables.items() if each.source}


@dataclass(frozen=True)
class Opening:
    """How a live test begins."""

    path: Path
    name: str
    url: str
    login: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)


class GrowingSpec:
    """Its text is read as a file's is, so a live test means what the same spec would."""

    def __init__(self, opening: Opening, circumstances: Circumstances) -> None:
        self._opening, self._project = opening, circumstances.project_of(opening.path)
        given = {**circumstances.variables, **as_texts(opening.secrets)}
        self._reader = replace(circumstances, variables=given).reader()
        declared = {name: literal(value) for name, value in as_texts(opening.variables).items()}
        hidden = {name: {"secret": name} for name in opening.secrets}
        head = {"name": literal(opening.name), "login": opening.login, "vars": {**declared, **hidden}}
        self._text = "".join(f"{key}: {inline(value)}\n" for key, value in head.items() if value)
        self._text += f"url: {inline(opening.url)}\nsteps:\n"
        self.empty = replace(self._naming(self._usable_variables()), steps=(), text=self._text)
        """A run learns its variables and secrets before its first step, so this has all that the project offers."""

    def _usable_variables(self) -> list[str]:
        usable = []
        for name in self._project.layer.variables:
            with suppress(SpecError):
                self._naming([name])
                usable.append(name)
        return usable

    def _naming(self, names: Sequence[str]) -> Spec:
        """A file must have a step, and is given only the project's variables that it names."""
        words = " ".join(["Type", *(f"${{{name}}}" for name in names)])
        return self._read(f"{self._text}  - {inline(words)}\n")

    def add(self, step: Mapping[str, object]) -> Spec:
        _require_plain("step", step)
        text = f"{self._text}  - {inline(step)}\n"
        spec, self._text = self._read(text), text
        return spec

    def _read(self, text: str) -> Spec:
        path = self._opening.path
        try:
            (draft,) = self._reader.drafts(text, path, self._project)
            return replace(self._reader.spec(draft), case=self._opening.name)
        except SpecError as error:
            # The lines of this text are not those of the caller's file.
            raise replace(error, path=None, line=0) if error.path == path else error from None
