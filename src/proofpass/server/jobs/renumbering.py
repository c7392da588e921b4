"""Keeps what was taught with its own step when an edit adds, removes or moves steps that have the same words.

Replay entries and picks know a step as the first, second, … with its words. So each test keeps the outline that those
numbers count in, and a run of another outline is given them renumbered.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from django.db import transaction
from msgspec import Struct, structs

from proofpass.pilot.person.picks import Picked
from proofpass.pilot.replay.files import FORMAT, Contents, SavedSentence, SavedStep
from proofpass.pilot.replay.places import file_for
from proofpass.record.chain import text_bytes
from proofpass.record.log import digest
from proofpass.server.core.models import Case, Project
from proofpass.server.core.storable import from_text, storable, to_text
from proofpass.server.jobs.models import KeptOutline
from proofpass.spec.model import Spec

Numbered = TypeVar("Numbered", SavedStep, SavedSentence, Picked)


class _Use(Struct, frozen=True):
    """One use of some words, by digests."""

    step: str
    story: str
    """Of its step and all before it."""


_Uses = Mapping[str, Sequence[_Use]]
"""By the digest of their words, in order."""


class _Outline(Struct, frozen=True):
    version: str
    steps: dict[str, list[_Use]]
    sentences: dict[str, list[_Use]]


def is_numbered_for(case: Case, version: str) -> bool:
    """False once a run of another version of the spec has begun."""
    return all(from_text(kept.json, _Outline).version == version for kept in KeptOutline.objects.filter(case=case))


@transaction.atomic
def renumber(case: Case, spec: Spec) -> None:
    """Changes the scenario's own replay file and picks, before a run that may add to them."""
    now = _outline_of(spec)
    kept = KeptOutline.objects.select_for_update().get_or_create(case=case, defaults={"json": to_text(now)})[0]
    if (before := from_text(kept.json, _Outline)) == now:
        return
    for file in case.project.stored_files.select_for_update().filter(path=_path_of(spec)):
        file.content = _renumbered_file(bytes(file.content), before, now)
        file.save()
    picks = [from_text(row.json, Picked) for row in case.picks.order_by("id")]
    case.picks.all().delete()
    for pick in _renumbered(picks, before.steps, now.steps):
        case.picks.create(json=to_text(pick))
    kept.json = to_text(now)
    kept.save()


def as_lent(project: Project, spec: Spec, home: Mapping[str, bytes]) -> dict[str, bytes]:
    """For a run that only borrows a scenario's replay file, like one of a branch. A file that it brought stays."""
    path, outlines = _path_of(spec), KeptOutline.objects.filter(case__project=project, case__scenario__archived=False)
    kept = outlines.filter(case__key=storable(spec.key)).first()
    if kept and path in home and project.stored_files.filter(path=path, content=home[path]).exists():
        return {**home, path: _renumbered_file(home[path], from_text(kept.json, _Outline), _outline_of(spec))}
    return dict(home)


def _path_of(spec: Spec) -> str:
    return file_for(spec, Path("replay")).as_posix()


def _digest(*texts: str) -> str:
    return digest(text_bytes("\n".join(texts)))[-12:]


def _outline_of(spec: Spec) -> _Outline:
    steps, sentences, story = defaultdict(list), defaultdict(list), ""
    for step in spec.steps:
        own = _digest(step.do, step.goto, step.user, *map(str, step.expectations))
        story = _digest(story, own)
        steps[_digest(step.do)].append(_Use(own, story))
        for at, expectation in enumerate(step.expectations):
            if expectation.sentence:
                sentences[_digest(expectation.sentence)].append(_Use(own, _digest(story, str(at))))
    return _Outline(spec.version, dict(steps), dict(sentences))


def _renumbered_file(content: bytes, before: _Outline, now: _Outline) -> bytes:
    try:
        contents = msgspec.json.decode(content, type=Contents)
    except msgspec.DecodeError:
        # The run reports a file that cannot be read.
        return content
    steps = _renumbered(contents.steps, before.steps, now.steps)
    sentences = _renumbered(contents.sentences, before.sentences, now.sentences)
    changed = structs.replace(contents, steps=steps, sentences=sentences)
    return content if changed == contents or contents.format > FORMAT else msgspec.json.encode(changed)


def _renumbered(entries: Iterable[Numbered], before: _Uses, now: _Uses) -> tuple[Numbered, ...]:
    """Without those whose step is gone or cannot be told from its namesakes, so that they are asked about again."""
    kept = []
    for entry in entries:
        words = _digest(entry.words)
        if words not in before:
            kept.append(entry)
        elif occurrence := _moves(before[words], now.get(words, ())).get(entry.occurrence):
            kept.append(structs.replace(entry, occurrence=occurrence))
    return tuple(kept)


def _moves(before: Sequence[_Use], now: Sequence[_Use]) -> dict[int, int]:
    """From each old occurrence to its new one."""
    old_steps, new_steps, moves = [use.step for use in before], [use.step for use in now], {}
    for occurrence, use in enumerate(before, 1):
        if use in now:
            moves[occurrence] = now.index(use) + 1
        elif old_steps.count(use.step) == new_steps.count(use.step) == 1:
            moves[occurrence] = new_steps.index(use.step) + 1
    are_edited_in_place = len(before) == len(now) and all(old == new for old, new in moves.items())
    return {each: each for each in range(1, len(now) + 1)} if are_edited_in_place else moves
