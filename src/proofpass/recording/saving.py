"""Puts recorded steps into a spec, and the person's bindings into its replay file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from proofpass.pilot.replay import blanks, files, upkeep
from proofpass.pilot.replay.files import SavedStep
from proofpass.record.events import BY_PERSON, Approval
from proofpass.record.undeclared import Undeclared
from proofpass.recording.steps import Recorded
from proofpass.recording.variables import Secret
from proofpass.spec import editing, references
from proofpass.spec.model import Spec


def with_recorded(
    text: str, spec: Spec, position: int, steps: Sequence[Recorded], secrets: Mapping[str, Secret]
) -> str:
    """After the step at that position of the spec that the text holds. Raises `SpecError`."""
    text = editing.add_steps_at(text, spec, position, [step.for_the_spec for step in steps])
    used = references.mentioned(words for step in steps for words in (step.words, *step.expect))
    for name in (name for name in secrets if name in used):
        text = editing.add_secret(text, name, secrets[name].source, spec.steps[0].line if spec.steps else 0)
    return text


def keep_bindings(
    spec: Spec, first: int, steps: Sequence[Recorded], values: Mapping[str, str], folder: Path, approval: Approval
) -> None:
    """Of the steps that the spec now has from the index `first` on. Raises `DamagedFile` or `OSError`."""
    bound = {at: step.binding for at, step in enumerate(steps, first) if step.binding}
    if not bound:
        return
    lessons = blanks.for_spec(files.load(upkeep.source_for(spec, folder)), spec)
    for at, actions in bound.items():
        words = spec.steps[at].do
        occurrence = sum(step.do == words for step in spec.steps[: at + 1])
        saved = SavedStep(words, BY_PERSON, actions, occurrence, taught_from=0, untried=True, approved=approval)
        lessons.steps[words, occurrence] = files.as_taught(saved, words, values)
    upkeep.store(spec, folder, blanks.for_spec(lessons, spec), Undeclared())
