"""Finds spec files and reads their tests."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from proofpass.spec import document
from proofpass.spec.binding import Given
from proofpass.spec.conditions import conditions_of
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError, UnreadableSpecs, UnsetSecret, at_line, in_file
from proofpass.spec.feature_faults import stopped
from proofpass.spec.model import Conditions, Spec
from proofpass.spec.needs import needed_files, uploads
from proofpass.spec.project import Project, ProjectChoice, find_project_file, read_project
from proofpass.spec.reading import Reader
from proofpass.spec.selection import Selection
from proofpass.spec.sources import FEATURE_SUFFIX, PROJECT_NAMES, YAML_SUFFIXES, Sources
from proofpass.text.addresses import origin_of

T = TypeVar("T")
R = TypeVar("R")
SUFFIXES = (*YAML_SUFFIXES, FEATURE_SUFFIX)
_EVERY_TEST = Selection()


@dataclass(frozen=True)
class Listed:
    """A test, as far as its files alone tell."""

    key: str
    version: str
    name: str
    path: Path
    case: str
    feature: str
    tags: tuple[str, ...]
    files: tuple[Path, ...]
    """What it needs besides its own file: the project file, flows, a CSV file, logins and uploads."""
    secrets: tuple[str, ...]
    """The environment variables that it reads, apart from its logins'."""
    texts: tuple[str, ...] = ()
    """What `version` is the digest of."""
    conditions: Conditions = field(default_factory=Conditions, repr=False)
    floor: float | None = None


def load_specs(
    paths: Sequence[Path],
    *,
    base_url: str,
    overrides: Mapping[str, str],
    environ: Mapping[str, str],
    project: ProjectChoice | None = None,
    selection: Selection = _EVERY_TEST,
    last_base_url: str = "",
) -> list[Spec]:
    """Without `project`, no project file is read. Only the selected tests need their secrets."""
    _require_address(base_url)
    reader = Reader(Sources(), Given(base_url, overrides, environ, last_base_url))
    return _read_all(paths, project, selection, reader, lambda draft: _bound(draft, reader))


def list_tests(
    paths: Sequence[Path],
    *,
    project: ProjectChoice | None = None,
    selection: Selection = _EVERY_TEST,
    overrides: Mapping[str, str] | None = None,
) -> list[Listed]:
    """Needs no secret, variable or base URL."""
    reader = Reader(Sources(), Given(overrides=overrides or {}))
    return _read_all(paths, project, selection, reader, lambda draft: _listed(draft, reader))


def read_spec(
    text: str, path: Path, *, base_url: str, overrides: Mapping[str, str], environ: Mapping[str, str]
) -> Spec:
    """A text that is one test."""
    reader = Reader(Sources(), Given(base_url, overrides, environ))
    try:
        drafts = reader.drafts(text, path, Project())
        if len(drafts) != 1:
            raise SpecError(f"the text holds {len(drafts)} tests, and one is needed", "Give one spec, without `data`.")
        return _bound(drafts[0], reader)
    except SpecError as error:
        raise replace(error, path=None if error.path == path else error.path) from None


def read_confined(
    text: str,
    path: Path,
    root: Path,
    *,
    base_url: str,
    overrides: Mapping[str, str],
    secrets: Mapping[str, str],
    project: ProjectChoice | None = None,
) -> list[Spec]:
    """The tests of a text that nobody vouches for. Every path is relative to `root`, and none leads out of it."""
    _require_address(base_url)
    reader = Reader(Sources(root), Given(base_url, overrides, secrets))
    return _read_text(text, path, project, reader, lambda draft: _bound(draft, reader))


def read_edited(text: str, path: Path, given: Given, project: ProjectChoice) -> list[Spec]:
    """The tests that a file would hold with this text in it. A flow holds none."""
    _require_address(given.base_url)
    reader, choice = Reader(Sources(), given), replace(project, file=project.file or find_project_file(path.parent))
    return _read_text(text, path, choice, reader, lambda draft: _bound(draft, reader))


def list_confined(text: str, path: Path, root: Path, *, project: ProjectChoice | None = None) -> list[Listed]:
    reader = Reader(Sources(root), Given())
    return _read_text(text, path, project, reader, lambda draft: _listed(draft, reader))


def _require_address(base_url: str) -> None:
    if base_url and not origin_of(base_url):
        raise UnreadableSpecs([SpecError(f"--base-url `{base_url}` is not a web address", "Begin it with https://.")])


def _read_text(
    text: str, path: Path, choice: ProjectChoice | None, reader: Reader, finish: Callable[[Draft], R]
) -> list[R]:
    try:
        reader.sources.on_disk(path)
        project = read_project(choice.file, choice.environment, reader.sources) if choice else Project()
        with in_file(path):
            # As a file of this text would be read, so that both are the same version of the test.
            text = document.decode(text.encode(errors="surrogatepass"))
        drafts = reader.drafts(text, path, project)
        for line, upload in (found for draft in drafts for found in uploads(draft)):
            with in_file(path), at_line(line):
                reader.sources.on_disk(upload)
    except SpecError as error:
        raise UnreadableSpecs([error]) from None
    errors: list[SpecError] = []
    finished = _finished(drafts, finish, errors, set())
    if errors:
        raise UnreadableSpecs(errors[:1])
    return finished


def _read_all(
    paths: Sequence[Path],
    choice: ProjectChoice | None,
    selection: Selection,
    reader: Reader,
    finish: Callable[[Draft], R],
) -> list[R]:
    project_in = cache(lambda file: read_project(file, choice.environment, reader.sources) if choice else Project())
    project_for = cache(lambda folder: project_in(choice and (choice.file or find_project_file(folder))))

    def read(path: Path) -> list[Draft]:
        return reader.drafts(reader.sources.read(path), path, project_for(path.parent))

    errors: list[SpecError] = []
    drafts = [draft for found in _each(spec_files(paths, choice), read, errors) for draft in found]
    if not drafts and not errors:
        advice = "Specs are .yaml, .yml or .feature files. A flow or the project file is not one."
        errors.append(SpecError(f"no spec in {', '.join(map(str, paths))}", advice))
    running: set[Path] = set()
    # While a file is unreadable, its tags and names are unknown, and so is what the selection holds.
    if not errors:
        try:
            chosen = selection.keys_among([draft.spec for draft in drafts])
        except SpecError as error:
            raise UnreadableSpecs([error]) from None
        running = {draft.spec.path for draft in drafts if draft.spec.key not in chosen and not draft.fault}
        drafts = [draft for draft in drafts if draft.spec.key in chosen]
    elif selection != _EVERY_TEST:
        drafts = []
    finished = _finished(drafts, finish, errors, running)
    if errors:
        raise UnreadableSpecs(sorted(errors, key=lambda error: str(error.path)))
    return finished


def _finished(
    drafts: Sequence[Draft], finish: Callable[[Draft], R], errors: list[SpecError], running: set[Path]
) -> list[R]:
    """A scenario with a fault of its own stays a test, as long as its file has one that can run.

    `running` are the files with such a one outside the selection, in another shard perhaps.
    """
    faults: dict[Path, list[SpecError]] = {}

    def attempt(draft: Draft) -> R:
        path = draft.spec.path
        try:
            done = finish(draft)
        except SpecError as error:
            # An unset secret or a missing base URL is the caller's to mend.
            is_in_a_step = error.path != draft.project.file and error.line != draft.url_line
            is_in_a_step = is_in_a_step and not isinstance(error, UnsetSecret)
            if path.suffix.lower() != FEATURE_SUFFIX or draft.fault or not is_in_a_step:
                raise
            draft = stopped(draft, error, ((step.line, step.do) for step in draft.spec.steps))
            done = finish(draft)
        if draft.fault:
            faults.setdefault(path, []).append(replace(draft.fault, path=draft.fault.path or path))
        else:
            running.add(path)
        return done

    finished = _each(drafts, attempt, errors)
    errors += [found[0] for path, found in faults.items() if path not in running]
    return finished


def _each(inputs: Iterable[T], read: Callable[[T], R], errors: list[SpecError]) -> list[R]:
    """Goes on after a fault, and notes only once one that several tests share."""
    results = []
    for each in inputs:
        try:
            results.append(read(each))
        except SpecError as error:
            errors += [error] * (error not in errors)
    return results


def spec_files(paths: Sequence[Path], choice: ProjectChoice | None) -> list[Path]:
    project_file = choice.file.resolve() if choice and choice.file else None
    by_place: dict[Path, Path] = {}
    for file in (file for given in paths for file in _files(given)):
        by_place.setdefault(file.parent.resolve() / file.name, file)
    return [file for place, file in by_place.items() if file.name not in PROJECT_NAMES and place != project_file]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folders, files = [path], []
    for folder in folders:
        found = [each for each in sorted(folder.rglob("*")) if not _is_hidden(each.relative_to(folder))]
        files += [file for file in found if file.suffix.lower() in SUFFIXES and not file.is_dir()]
        # `rglob` follows no link. One that leads back up would take in all that lies round the folder.
        for link in (each for each in found if each.is_symlink() and each.is_dir()):
            if not any(taken.resolve().is_relative_to(link.resolve()) for taken in folders):
                folders.append(link)
    # A file that lies in the folder itself keeps its own path, whatever link leads to it too.
    return sorted({file.parent.resolve() / file.name: file for file in reversed(files)}.values())


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _bound(draft: Draft, reader: Reader) -> Spec:
    return replace(reader.spec(draft), conditions=conditions_of(draft, reader))


def _listed(draft: Draft, reader: Reader) -> Listed:
    spec, used = draft.spec, draft.mentioned()
    variables = draft.layer.variables.items()
    sources = {v.source for name, v in variables if v.source and (name in used or v.file != draft.project.file)}
    files = needed_files(draft, reader)
    return Listed(
        spec.key,
        spec.version,
        spec.name,
        spec.path,
        spec.case,
        spec.feature,
        spec.tags,
        files,
        tuple(sorted(sources)),
        (spec.text, *spec.included),
        conditions_of(draft, reader),
        draft.layer.settings.floor,
    )
