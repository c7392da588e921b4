"""What each check looked at: in words from its binding, and as boxes on the step's picture."""

from collections import defaultdict
from dataclasses import dataclass

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import StepJudgement
from proofpass.record.bindings import Binding, Doubt, Unbound
from proofpass.record.events import Bound, Outcome
from proofpass.record.remarks import Box, Pictured


@dataclass(frozen=True)
class Sighting:
    number: int
    """Of the check among its step's, from 1."""
    outcome: Outcome
    looked_at: str = ""
    is_a_guess: bool = False
    doubt: Doubt | None = None
    """Why its words were bound to nothing."""
    candidates: tuple[str, ...] = ()
    boxes: tuple[Box, ...] = ()

    @property
    def is_out_of_view(self) -> bool:
        return bool(self.boxes) and all(left == right or top == bottom for left, top, right, bottom in self.boxes)

    @property
    def in_words(self) -> str:
        guess = "a guess, which can hold but not fail the test" * self.is_a_guess
        return f"{self.looked_at} ({guess})" if self.looked_at and guess else self.looked_at or guess


Sightings = dict[tuple[int, int], Sighting]
"""By the position of the expectation and of its check."""


def sightings_of(step: StepEvidence, judged: StepJudgement) -> Sightings:
    """A record of an earlier format has neither bindings nor outlines, and its checks are only numbered."""
    bound = {event.expectation: event.bindings for event in step.of(Bound)}
    boxes = defaultdict(list)
    for outline in (outline for event in step.of(Pictured)[-1:] for outline in event.outlines):
        boxes[outline.expectation, outline.check].append(outline.box)
    found: Sightings = {}
    for at, expectation in enumerate(judged.expectations):
        bindings = dict(enumerate(bound.get(at, ())))
        for check, result in enumerate(expectation.checks):
            binding = bindings.get(check) or Binding(result.check)
            unbound = (
                binding.test if isinstance(binding.test, Unbound) and result.outcome is Outcome.UNDECIDED else None
            )
            found[at, check] = Sighting(
                number=len(found) + 1,
                outcome=result.outcome,
                looked_at=binding.looked_at,
                is_a_guess=binding.likely and not unbound,
                doubt=unbound.doubt if unbound else None,
                candidates=unbound.candidates if unbound else (),
                boxes=tuple(boxes[at, check]),
            )
    return found
