"""What waits for a person, and its approval: what a model or an agent taught, and a run's pictures and audits."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import structs

from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.evidence import steps_of
from proofpass.oracles.baselines import BaselineFile
from proofpass.pilot.person.picks import Picked
from proofpass.pilot.replay import files, places
from proofpass.pilot.replay.files import Awaits, Lessons, SavedSentence, SavedStep
from proofpass.record.events import Approval, Delegated, Gate
from proofpass.record.log import digest
from proofpass.runner.results import RunFinished
from proofpass.runner.visit import proven_until
from proofpass.spec.model import Spec


@dataclass(frozen=True)
class Taught:
    file: Path
    spec: str
    """Its name."""
    entry: SavedStep | SavedSentence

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


@dataclass(frozen=True)
class Pending(Taught):
    awaits: Awaits


def awaiting_approval(home: Home, spec: Spec | None = None) -> list[Pending]:
    """The taught steps and sentences of one spec, or of the whole home, that no person has approved yet.

    A run that meets one is Incomplete, with the gate `awaiting-approval`. A file that cannot be read has none.
    """
    folder = home.replay_folder
    looked_in = [places.file_for(spec, folder)] if spec else sorted(folder.glob("*.json"))
    return [each for file in looked_in for each in taught_in(file) if isinstance(each, Pending)]


def taught_in(file: Path) -> Iterator[Taught]:
    with suppress(files.DamagedFile):
        contents = files.read(file)
        entries: list[SavedStep | SavedSentence] = [*contents.steps, *contents.sentences]
        for each in entries:
            if each.awaits:
                yield Pending(file, contents.spec, each, each.awaits)
            elif each.taught_from is not None if isinstance(each, SavedStep) else each.taught:
                yield Taught(file, contents.spec, each)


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


def reject(taught: Taught) -> None:
    """Drops it, so that its words are worked out afresh. Raises as `approve` does."""
    contents = files.read(taught.file)
    steps = {key: each for key, each in contents.lessons.steps.items() if each != taught.entry}
    sentences = {key: each for key, each in contents.lessons.sentences.items() if each != taught.entry}
    files.save(taught.file, contents.spec, contents.path, Lessons(steps, sentences))


def spent_picks(picks: Sequence[Picked], run: RunFinished) -> list[Picked]:
    """Those that the run took, and that the replay file now holds or admission has refused."""
    spent: list[Picked] = []
    for step in steps_of(run.record)[1:] if picks else ():
        approvals = [event.approved for event in step.of(Delegated)]
        objections = (each for each in (step.admitted.objections if step.admitted else ()) if each.expectation is None)
        is_refused = any(each.gate is not Gate.AWAITING for each in objections)
        if is_refused or step.position <= proven_until(run.judgement):
            own = [pick for pick in picks if pick.step == step_key(run.spec, step.position)]
            spent += own if any(pick.approval in approvals for pick in own) else ()
    return spent


def step_key(spec: Spec, position: int) -> tuple[str, int]:
    """Its words, and which of the spec's steps with those words it is."""
    words = spec.steps[position - 1].do
    return words, sum(step.do == words for step in spec.steps[:position])


def is_approved(file: BaselineFile, home: Home) -> bool:
    path = home.baselines_folder / file.path
    return path.is_file() and path.read_bytes() == file.content


def approve_baseline(file: BaselineFile, home: Home) -> None:
    home.prepare()
    write_atomically(home.baselines_folder / file.path, file.content)
