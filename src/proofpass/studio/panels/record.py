"""Recording: the person uses the app, and gets steps to add to the open test or to a new one."""

from collections import ChainMap
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct

from proofpass.browser.gestures import Text
from proofpass.oracles.baselines import slug
from proofpass.recording.saving import keep_bindings, with_recorded
from proofpass.recording.steps import Recorded
from proofpass.spec import editing
from proofpass.spec.editing import NewStep, SpecFile
from proofpass.spec.loading import read_edited
from proofpass.spec.model import Spec
from proofpass.spec.sources import PROJECT_NAMES, YAML_SUFFIXES
from proofpass.spec.variables import UID
from proofpass.spec.writing import literal
from proofpass.studio.panel import Panel, Refusal
from proofpass.studio.panels.live import Point
from proofpass.studio.recordings import Recording
from proofpass.studio.studio import Studio


class NewTest(Struct):
    name: str
    url: str


class Which(Struct):
    at: int
    words: str
    """So that a page which has fallen behind changes no other step."""


class Offer(Which):
    sentence: str
    is_wanted: bool


class Reply(Struct):
    text: str = ""


async def start(studio: Studio) -> None:
    """After the last step that the open test has taken."""
    _require_no_recording(studio)
    session = studio.opened
    if session.spec.path.suffix.lower() not in YAML_SUFFIXES:
        raise Refusal("Steps can be recorded only into a YAML spec.")
    if session.is_touched and session.position in session.results:
        raise Refusal("You have used the page since the last step, and a run would not. Run to that step again first.")
    await session.stop()
    async with session.paused() as run:
        if run.position and not _was_carried_out(studio, run.position):
            raise Refusal("The last step was not carried out. Mend it, or run only to the step before it.")
        if session.spec.steps:
            # Before the person has done any work, in case there is no place for it.
            editing.add_steps_at(studio.file_of_open_test().text, session.spec, run.position, [NewStep("Reload")])
        await session.catch_up()
        studio.screen.drop_outlines()
        studio.recording = Recording(session, run, studio.suite.given.environ, studio.changed)


def _was_carried_out(studio: Studio, position: int) -> bool:
    """A step with no result was done by hand."""
    result = studio.opened.results.get(position)
    return result is None or result.carried_out or result.verdict == "skipped"


async def start_new(studio: Studio, asked: NewTest) -> None:
    """Its file is written when its first steps are saved."""
    _require_no_recording(studio)
    name, url, suite = " ".join(asked.name.split()), asked.url.strip(), studio.suite
    if not name or not url:
        raise Refusal("Give the test a name, and the address at which it begins.")
    text, path = editing.new_spec(name, literal(url)), _free_path(studio, name)
    # A spec cannot be read until it has a step.
    (spec,) = read_edited(editing.add_step(text, NewStep("Reload")), path, suite.given, suite.project)
    session = await studio.open(replace(spec, steps=(), text=text))
    await session.go_to(0)
    await session.stop()
    opening = session.results.get(0)
    if session.trouble or not (opening and opening.carried_out):
        why = session.trouble or " ".join(note.message for note in (opening.notes if opening else ()))
        raise Refusal(f"The page did not open. {why}")
    await start(studio)


def _free_path(studio: Studio, name: str) -> Path:
    place = studio.suite.paths[0]
    folder, stem = place.parent if place.is_file() else place, slug(name) or "test"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in range(1, 10_000))
    return next(path for path in paths if not path.exists() and path.name not in PROJECT_NAMES)


async def expect_at(studio: Studio, asked: Point) -> None:
    async with _listening(studio).session.paused():
        await _listening(studio).recorder.expect_at(asked.x, asked.y)


async def choose(studio: Studio, asked: Offer) -> None:
    step = _step(studio, asked)
    if asked.sentence not in (*step.offers, *step.expect):
        raise Refusal("That is no longer offered.")
    step.expect[:] = [*(each for each in step.expect if each != asked.sentence), *[asked.sentence] * asked.is_wanted]


async def remove(studio: Studio, asked: Which) -> None:
    step = _step(studio, asked)
    await _recording(studio).finish()
    _recording(studio).recorder.forget(step)


async def agree(studio: Studio, asked: Reply) -> None:
    async with _listening(studio).session.paused():
        await _listening(studio).recorder.agree(asked.text)


async def type_uid(studio: Studio) -> None:
    """Into the field that has the cursor. The step gets `${uid}`, so that each run makes a name of its own."""
    recording = _listening(studio)
    await recording.session.pass_on(Text(recording.recorder.variables.values[UID]))


async def save(studio: Studio) -> list[str]:
    """Returns the environment variables that a run outside the studio will need."""
    recording, suite = _recording(studio), studio.suite
    await recording.finish()
    # Another save may have come first.
    _recording(studio)
    session, variables = recording.session, recording.recorder.variables
    steps = [step for step in recording.recorder.steps if step.words or step.expect]
    if not steps:
        raise Refusal("Nothing has been recorded yet.")
    file, place = _file_of(studio, session.spec)
    text = with_recorded(file.text, session.spec, recording.position, steps, variables.secrets)
    environ = suite.given.environ
    unset = {each.source: each.value for each in variables.secrets.values() if each.source not in environ}
    suite.given = replace(suite.given, environ=ChainMap(unset, dict(environ)))
    if not any(file.path.is_relative_to(each) for each in suite.paths):
        suite.paths = [*suite.paths, file.path]
    spec, done_by_hand = suite.save(file, text)[place], len(steps) * recording.is_listening
    await discard(studio)
    keep_bindings(
        spec, recording.position, steps, variables.values, studio.options.home.replay_folder, studio.approval()
    )
    if session is studio.session:
        await session.take_up(spec, done_by_hand=done_by_hand)
    return [source for source in unset if source in text]


def _file_of(studio: Studio, spec: Spec) -> tuple[SpecFile, int]:
    """With which of its tests this is."""
    entry = studio.suite.entries.get(spec.path)
    if not spec.steps:
        return SpecFile(spec.path, spec.text), 0
    if entry is None or spec not in entry.tests:
        raise Refusal("The test's file has changed on disk. Your steps are kept: mend the file, and save again.")
    return entry.file, list(entry.tests).index(spec)


async def discard(studio: Studio) -> None:
    recording, studio.recording = _recording(studio), None
    await recording.close()


def _require_no_recording(studio: Studio) -> None:
    if studio.recording:
        raise Refusal("Save or discard the steps that are recorded first.")


def _recording(studio: Studio) -> Recording:
    if studio.recording is None:
        raise Refusal("Nothing is being recorded.")
    return studio.recording


def _listening(studio: Studio) -> Recording:
    if not _recording(studio).is_listening:
        raise Refusal("The test has moved on, so the recording has ended. Its steps can still be saved.")
    return _recording(studio)


def _step(studio: Studio, asked: Which) -> Recorded:
    steps = _recording(studio).recorder.steps
    if not 0 <= asked.at < len(steps) or steps[asked.at].words != asked.words:
        raise Refusal("That step has changed.")
    return steps[asked.at]


@dataclass(frozen=True)
class _Step:
    words: str
    expect: list[str]
    offers: list[str]
    why_final: str
    is_pointed_at: bool
    changed_nothing: bool


def _shown(step: Recorded) -> _Step:
    offers = list(dict.fromkeys([*step.offers, *step.expect]))
    return _Step(step.words, step.expect, offers, step.why_final, bool(step.binding), step.changed_nothing)


def _state(studio: Studio) -> object:
    if (recording := studio.recording) is None:
        return None
    recorder, spec = recording.recorder, recording.session.spec
    question = recorder.question if recording.is_listening else None
    return {
        "name": spec.name,
        "path": spec.path.as_posix(),
        "steps": list(map(_shown, recorder.steps)),
        "is_listening": recording.is_listening,
        "is_writing": recording.is_writing,
        "notice": recorder.notice,
        "question": question and {"kind": question.kind, "message": recorder.hidden(question.message)},
    }


PANEL = Panel("record", (start, start_new, expect_at, choose, remove, agree, type_uid, save, discard), _state)
