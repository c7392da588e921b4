"""What someone knows about a run that the judge cannot: whether the app was really broken."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from proofpass.judge.judgement import Judgement
from proofpass.record.calibration import Grade
from proofpass.record.events import Started, Verdict


class Answer(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BROKEN = "broken"
    HEALTHY = "healthy"


class UnclearAnswer(Exception):
    pass


class Label(Struct, frozen=True, omit_defaults=True):
    """All that calibration needs of a run, so that it outlives the run's certificate."""

    spec: str
    name: str
    broken: bool
    """Whether the run should not have passed."""
    points_to: Verdict
    """Its shadow verdict, had there been no floor."""
    grades: tuple[Grade, ...] = ()
    """What that verdict rested on. Empty for a record of format 1, which did not sign that."""
    runs: Annotated[int, Meta(ge=1)] = 1
    """How many runs were alike in all of this."""

    @property
    def is_false_pass(self) -> bool:
        return self.broken and self.points_to is Verdict.PASSED

    @property
    def is_right(self) -> bool:
        return self.points_to is (Verdict.FAILED if self.broken else Verdict.PASSED)


def means_broken(answer: Answer, verdict: Verdict) -> bool:
    """`verdict` is the one that the run reported, of which `right` and `wrong` speak."""
    if answer in (Answer.BROKEN, Answer.HEALTHY):
        return answer is Answer.BROKEN
    if verdict is Verdict.INCOMPLETE:
        raise UnclearAnswer(
            "An Incomplete run is neither right nor wrong. Label it `broken` if it should not have passed, "
            "or `healthy` if it should."
        )
    return (verdict is Verdict.FAILED) == (answer is Answer.RIGHT)


def label_of(started: Started, judgement: Judgement, broken: bool) -> Label:
    points_to = judgement.shadow
    if "below-confidence-floor" in judgement.gates:
        failed = any(step.verdict is Verdict.FAILED for step in judgement.steps)
        points_to = Verdict.FAILED if failed else Verdict.PASSED
    used = {link.grade for link in judgement.links}
    return Label(started.spec_path, started.name, broken, points_to, tuple(grade for grade in Grade if grade in used))


def by_spec(labels: Sequence[Label]) -> list[list[Label]]:
    """The independent cases. Runs of one file, or of files that give the same name, are one case."""
    joined: dict[tuple[str, str], tuple[str, str]] = {}

    def root(key: tuple[str, str]) -> tuple[str, str]:
        while joined.setdefault(key, key) != key:
            key = joined[key]
        return key

    for label in labels:
        joined[root(("file", label.spec))] = root(("name", label.name))
    cases: dict[tuple[str, str], list[Label]] = {}
    for label in labels:
        cases.setdefault(root(("file", label.spec)), []).append(label)
    return list(cases.values())
