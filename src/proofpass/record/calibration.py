"""How often each grade of evidence was right on labelled runs."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from proofpass.record.bounds import lower_bound

DEFAULT_LEVEL = 0.95

Count = Annotated[int, Meta(ge=0, le=100_000)]
Level = Annotated[float, Meta(gt=0, lt=1)]


class Grade(StrEnum):
    """How a piece of evidence was obtained, from the strongest way to the weakest."""

    EXACT = "exact"
    LOOSE = "loose match"
    REPAIRED = "repaired target"
    MODEL_CHOICE = "model's choice"
    MODEL_CHECK = "model-written check"
    TRUE_BEFOREHAND = "true beforehand"

    @property
    def weakness(self) -> int:
        return list(Grade).index(self)


class Tally(Struct, frozen=True):
    """The specs with a labelled verdict that rested on a grade. One wrong verdict makes its spec wrong."""

    grade: Grade
    right: Count
    wrong: Count


class Calibration(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    level: Level = DEFAULT_LEVEL
    tallies: tuple[Tally, ...] = ()

    def tally(self, grade: Grade) -> Tally:
        return next((tally for tally in self.tallies if tally.grade is grade), Tally(grade, 0, 0))

    def specs(self, grade: Grade) -> int:
        tally = self.tally(grade)
        return tally.right + tally.wrong

    def bound(self, grade: Grade) -> float:
        return lower_bound(self.tally(grade).right, self.specs(grade), self.level)
