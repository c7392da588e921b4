"""Puts recorded steps into a spec."""

from collections.abc import Mapping, Sequence

from proofpass.recording.steps import Recorded
from proofpass.recording.variables import Secret
from proofpass.spec import editing, references


def with_recorded(text: str, steps: Sequence[Recorded], secrets: Mapping[str, Secret], after: int = 0) -> str:
    """After the step on that line, or else at the end. Raises `SpecError`."""
    kept = [step for step in steps if step.words or step.expect]
    for step in reversed(kept) if after else kept:
        text = editing.add_step(text, step.for_the_spec, after=after)
    used = references.mentioned(words for step in kept for words in (step.words, *step.expect))
    for name in (name for name in secrets if name in used):
        text = editing.add_secret(text, name, secrets[name].source, after)
    return text
