"""What waits for a person, and its approval: what a model or an agent taught, and a run's pictures and audits."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import structs

from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.judge.checks.phrasing import describe
from proofpass.oracles.baselines import BaselineFile
from proofpass.pilot.replay import files, places
from proofpass.pilot.replay.files import Awaits, Lessons, SavedSentence, SavedStep
from proofpass.record.events import Approval
from proofpass.record.log import digest
from proofpass.spec.model import Spec


@dataclass(frozen=True)
class Pending:
    file: Path
    spec: str
    """Its name."""
    entry: SavedStep | SavedSentence
    awaits: Awaits

    @property
    def name(self) -> str:
        """It changes with what was taught, so that an approval by name is of the very thing that was listed."""
        return digest(self.file.name.encode() + msgspec.json.encode(structs.replace(self.entry, awaits=None)))[-8:]

    @property
    def kind(self) -> str:
        return "step" if isinstance(self.entry, SavedStep) else "definition" if self.entry.defines else "sentence"

    @property
    def meaning(self) -> list[str]:
        """Its actions or its checks, in words."""
        if isinstance(self.entry, SavedStep):
            return [str(each.action) for each in self.entry.actions]
        return list(map(describe, self.entry.checks))


def awaiting_approval(home: Home, spec: Spec | None = None) -> list[Pending]:
    """The taught steps and sentences of one spec, or of the whole home, that no person has approved yet.

    A run that meets one is Incomplete, with the gate `awaiting-approval`. A file that cannot be read has none.
    """
    folder = home.replay_folder
    looked_in = [places.file_for(spec, folder)] if spec else sorted(folder.glob("*.json"))
    return [each for file in looked_in for each in _in(file)]


def _in(file: Path) -> Iterator[Pending]:
    with suppress(files.DamagedFile):
        contents = files.read(file)
        entries: list[SavedStep | SavedSentence] = [*contents.steps, *contents.sentences]
        yield from (Pending(file, contents.spec, each, each.awaits) for each in entries if each.awaits)


def approve(pending: Pending, approval: Approval) -> None:
    """Raises `DamagedFile` or `OSError`. An entry that has changed since it was listed stays as it is."""
    contents = files.read(pending.file)
    lessons = contents.lessons
    for key, step in lessons.steps.items():
        if step == pending.entry:
            lessons.steps[key] = structs.replace(step, awaits=None, approved=approval)
    for key, sentence in lessons.sentences.items():
        if sentence == pending.entry:
            lessons.sentences[key] = structs.replace(sentence, awaits=None, approved=approval)
    files.save(pending.file, contents.spec, contents.path, lessons)


def reject(pending: Pending) -> None:
    """Drops it, so that its words are worked out afresh. Raises as `approve` does."""
    contents = files.read(pending.file)
    steps = {key: each for key, each in contents.lessons.steps.items() if each != pending.entry}
    sentences = {key: each for key, each in contents.lessons.sentences.items() if each != pending.entry}
    files.save(pending.file, contents.spec, contents.path, Lessons(steps, sentences))


def is_approved(file: BaselineFile, home: Home) -> bool:
    path = home.baselines_folder / file.path
    return path.is_file() and path.read_bytes() == file.content


def approve_baseline(file: BaselineFile, home: Home) -> None:
    home.prepare()
    write_atomically(home.baselines_folder / file.path, file.content)
