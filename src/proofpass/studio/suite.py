"""The spec files, as they are on disk now. One that cannot be read keeps none of the others out."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofpass.spec import document
from proofpass.spec.binding import Given
from proofpass.spec.editing import SpecFile
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import list_tests, read_edited, spec_files
from proofpass.spec.model import Spec
from proofpass.spec.project import ProjectChoice
from proofpass.studio.panel import Refusal

_POLL_SECONDS = 0.3
_MOST_OF_THE_TIME = 0.1

_Stamps = dict[Path, tuple[int, int] | None]


@dataclass(frozen=True)
class Entry:
    file: SpecFile
    stamps: _Stamps
    """Of the file and of all that its tests draw on, from before they were read."""
    tests: Sequence[Spec] = ()
    problem: str = ""

    @property
    def saved_at(self) -> int:
        """The second in which the last of its files was."""
        return max((stamp[0] for stamp in self.stamps.values() if stamp), default=0) // 10**9


class Suite:
    def __init__(self, paths: Sequence[Path], given: Given, project: ProjectChoice) -> None:
        self.paths, self.given, self.project = paths, given, project
        self.entries: dict[Path, Entry] = {}

    def test(self, key: str) -> Spec:
        found = (spec for entry in self.entries.values() for spec in entry.tests if spec.key == key)
        if spec := next(found, None):
            return spec
        raise Refusal("That test is no longer in the suite, or its file cannot be read.")

    def save(self, file: SpecFile, text: str) -> Sequence[Spec]:
        """Only a text that can be run, and never over a file that has changed since it was read."""
        self._tests_in(text, file.path)
        file.save(text)
        self.entries = self.entries | {file.path: self._read(file.path)}
        return self.entries[file.path].tests

    def refresh(self) -> None:
        self.entries = self._scan(self.entries)

    async def saves(self) -> AsyncIterator[list[Spec]]:
        """Whenever another program has changed the files: the tests that are now different."""
        while True:
            began, known = time.monotonic(), self.entries
            found = await asyncio.to_thread(self._scan, known)
            pause = max(_POLL_SECONDS, (time.monotonic() - began) / _MOST_OF_THE_TIME * (found == known))
            # A save of our own in the meantime has made this scan old.
            if self.entries is known and found != known:
                self.entries = found
                pairs = ((entry, known[path]) for path, entry in found.items() if path in known)
                yield [spec for now, was in pairs for spec in now.tests if spec not in was.tests]
            await asyncio.sleep(pause)

    def _scan(self, known: dict[Path, Entry]) -> dict[Path, Entry]:
        def current(path: Path) -> Entry:
            entry = known.get(path)
            return entry if entry and entry.stamps == _stamps_of(list(entry.stamps)) else self._read(path)

        # An editor may take a file away for a moment as it saves.
        with suppress(OSError):
            return {path: current(path) for path in spec_files(list(filter(Path.exists, self.paths)), self.project)}
        return known

    def _read(self, path: Path) -> Entry:
        stamps, file = _stamps_of([path]), SpecFile(path)
        with suppress(SpecError, UnreadableSpecs):
            stamps = (
                _stamps_of([each for test in list_tests([path], project=self.project) for each in test.files]) | stamps
            )
        try:
            file = SpecFile.read(path)
            return Entry(file, stamps, self._tests_in(document.decode(file.stored or b""), path))
        except (SpecError, UnreadableSpecs) as error:
            # What mends it may be saved in another file.
            earlier = self.entries[path].stamps if path in self.entries else ()
            return Entry(file, _stamps_of(list(earlier)) | stamps, problem=str(error))

    def _tests_in(self, text: str, path: Path) -> list[Spec]:
        return read_edited(text, path, self.given, self.project)


def _stamps_of(paths: Sequence[Path]) -> _Stamps:
    stamps: _Stamps = dict.fromkeys(paths)
    for path in paths:
        with suppress(OSError):
            found = path.stat()
            stamps[path] = found.st_mtime_ns, found.st_size
    return stamps
