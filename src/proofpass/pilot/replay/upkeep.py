"""Keeps the replay folder in step with the specs: moves what has moved, and drops what is stale.

Invariant: an entry is dropped only where its spec was read and lacks its words, or is surely gone.
"""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from proofpass.pilot.replay import blanks, files, places
from proofpass.pilot.replay.files import Contents, Lessons
from proofpass.record.undeclared import Undeclared
from proofpass.spec.binding import Given
from proofpass.spec.errors import SpecError
from proofpass.spec.loading import SUFFIXES
from proofpass.spec.model import NO_FILE, Spec
from proofpass.spec.project import find_project_file, read_project
from proofpass.spec.reading import Reader
from proofpass.spec.sources import FEATURE_SUFFIX, Sources

_MOST_FOLDERS = 20_000
_NOT_THE_PROJECTS = frozenset({"node_modules", "site-packages", "__pycache__"})


def source_for(spec: Spec, folder: Path) -> Path:
    """The file to read: its own, or else one from before it moved or from format 1."""
    own, former = places.file_for(spec, folder), places.format_1_file_for(spec, folder)
    if own.exists() or former.exists():
        return own if own.exists() else former
    for file in places.namesakes(spec, folder):
        with suppress(files.DamagedFile):
            contents = files.read(file)
            has_moved = not (places.anchor_of(folder) / contents.path).exists()
            fitting = len(blanks.for_spec(contents.lessons, spec))
            if fitting and (has_moved or (contents.spec == spec.name and fitting == len(contents.lessons))):
                return file
    return own


def store(spec: Spec, folder: Path, lessons: Lessons, secrets: Undeclared) -> None:
    file = places.file_for(spec, folder)
    if not lessons:
        return file.unlink(missing_ok=True)
    hidden = blanks.without_secrets(lessons, blanks.words_of(spec), secrets)
    return files.save(file, secrets.text(spec.name), places.path_of(spec, folder), hidden)


def take_out_secrets(file: Path) -> None:
    """Of a file in format 1 that has to stay, since a spec elsewhere may own it."""
    contents = files.read(file)
    words = [step.words for step in contents.steps]
    # A data row's values were part of the name.
    name = contents.spec.partition(" [")[0]
    files.save(file, name, "", blanks.without_secrets(contents.lessons, words, Undeclared()))


def tidy(folder: Path, running: Sequence[Spec]) -> None:
    """Before the runs of a call, which see to their own files. A file that cannot be read or changed stays."""
    upkeep, own = _Upkeep(folder, running), {places.file_for(spec, folder) for spec in running}
    for file in sorted(set(folder.glob("*.json")) - own):
        with suppress(files.DamagedFile, OSError):
            upkeep.see_to(file, files.read(file))


class _Upkeep:
    def __init__(self, folder: Path, running: Sequence[Spec]) -> None:
        self._folder, self._anchor = folder, places.anchor_of(folder)
        self._running = {spec.path.parent.resolve() / spec.path.name for spec in running}
        self._tests: dict[Path, list[Spec] | None] = {}
        self._searched_all = True

    def see_to(self, file: Path, contents: Contents) -> None:
        spec_file = Path(os.path.normpath(self._anchor / contents.path))
        if not contents.path:
            self._migrate(file, contents)
        elif spec_file.suffix.lower() not in SUFFIXES:
            self._see_to_live_test(file, contents, spec_file)
        elif not spec_file.exists():
            self._hand_on(file, contents, is_gone=spec_file.parent.is_dir() or self._is_here(spec_file))
        elif spec_file in self._running or spec_file.stat().st_mtime_ns >= file.stat().st_mtime_ns:
            self._refit(file, contents, spec_file)

    def _is_here(self, *spec_files: Path) -> bool:
        """Whether the home lies in the project. One that lies elsewhere may serve specs that cannot be found."""
        return all(file.is_relative_to(self._anchor) for file in (*spec_files, *self._running))

    def _refit(self, file: Path, contents: Contents, spec_file: Path) -> None:
        if not (tests := self._tests_in(spec_file)):
            return
        owner = next((test for test in tests if places.name_for(contents.path, test.case) == file.name), None)
        if owner is None:
            self._hand_on(file, contents, is_gone=True)
            return
        store(owner, self._folder, blanks.for_spec(contents.lessons, owner), Undeclared())
        if file.exists():
            # So that the spec is not read again until it changes.
            file.touch()

    def _see_to_live_test(self, file: Path, contents: Contents, source: Path) -> None:
        if source.suffix == ".py" and not contents.lessons.has_teaching and self._is_here(source):
            function = contents.spec.partition("[")[0].partition(" ")[0].rpartition("::")[2]
            if not source.exists() or function.encode() not in source.read_bytes():
                file.unlink()

    def _migrate(self, file: Path, contents: Contents) -> None:
        alike = [each for each in self._files if places.stem_of(each) == file.name.rsplit(".", 2)[0]]
        tests = self._tests_among(alike)
        owners = [test for test in tests if places.format_1_file_for(test, self._folder) == file]
        for owner in owners:
            self._give(owner, contents.lessons)
        may_be_live = any(each.suffix == ".py" for each in alike) or file.name.startswith(f"{places.stem_of(NO_FILE)}.")
        is_sure = self._is_here() and self._searched_all and not may_be_live and self._can_read(alike)
        if not owners:
            self._hand_on(file, contents, is_gone=is_sure)
        elif is_sure or any(len(blanks.for_spec(contents.lessons, each)) == len(contents.lessons) for each in owners):
            file.unlink()
        if file.exists():
            take_out_secrets(file)

    def _hand_on(self, file: Path, contents: Contents, *, is_gone: bool) -> None:
        """To the tests that it may have become, by a new name or in a new place."""
        lessons = contents.lessons
        # What the built-in pilot worked out is not worth reading every spec for.
        near = [each for each in self._files if each in self._running or each.name == Path(contents.path).name]
        searched = self._files if lessons.has_teaching else near
        heirs = [test for test in self._tests_among(searched) if self._is_heir(test, contents)]
        for heir in heirs:
            self._give(heir, lessons)
        is_sure = is_gone and (not lessons.has_teaching or (self._searched_all and self._can_read(searched)))
        if is_sure or (heirs and contents.path):
            file.unlink()

    def _is_heir(self, test: Spec, contents: Contents) -> bool:
        fitting, own = blanks.for_spec(contents.lessons, test), places.file_for(test, self._folder)
        is_much_the_same = 2 * len(fitting) > len(contents.lessons)
        if fitting.has_teaching:
            return is_much_the_same or not own.exists()
        return is_much_the_same and not own.exists()

    def _give(self, test: Spec, lessons: Lessons) -> None:
        own = blanks.for_spec(files.load(places.file_for(test, self._folder)), test)
        given = blanks.for_spec(lessons, test)
        merged = Lessons(given.steps | own.steps, given.sentences | own.sentences)
        store(test, self._folder, blanks.for_spec(merged, test), Undeclared())

    @cached_property
    def _files(self) -> list[Path]:
        """That may hold tests: under the home's folder, and beside the specs that run."""
        outside = {file.parent for file in self._running if not file.is_relative_to(self._anchor)}
        found = set(self._running)
        for top in (self._anchor, *outside):
            walk = os.walk(top)
            for here, folders, names in islice(walk, _MOST_FOLDERS):
                folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_THE_PROJECTS]
                found.update(Path(here, name) for name in names if name.lower().endswith((*SUFFIXES, ".py")))
            self._searched_all &= next(walk, None) is None
        return sorted(found)

    def _tests_among(self, spec_files: Iterable[Path]) -> list[Spec]:
        return [test for file in spec_files for test in self._tests_in(file) or ()]

    def _can_read(self, spec_files: Iterable[Path]) -> bool:
        return all(self._tests_in(file) is not None for file in spec_files)

    def _tests_in(self, file: Path) -> list[Spec] | None:
        """None for a spec that cannot be read just now, such as one that is being written."""
        if file not in self._tests:
            try:
                self._tests[file] = _read(file) if file.suffix.lower() in SUFFIXES else []
            except SpecError:
                self._tests[file] = None
        return self._tests[file]


def _read(file: Path) -> list[Spec]:
    sources = Sources()
    text = sources.read(file)
    try:
        project = read_project(find_project_file(file.parent), "", sources)
        return [draft.spec for draft in Reader(sources, Given()).drafts(text, file, project)]
    except SpecError:
        # Other YAML, like a CI's, is no spec that is being written.
        if file.suffix.lower() == FEATURE_SUFFIX or re.search("^(?:steps|url):", text, re.MULTILINE):
            raise
        return []
