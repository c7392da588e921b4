"""What a check means on one page: the nodes that it is about, and the test to put to them.

`grounding/` makes these, and `judge/checks/` decides them. A node is its position on the stored page.
"""

from enum import StrEnum

from msgspec import Struct

from proofpass.record.checks import Check, Condition, Equation, Phrase, Ranked, Relation, Text, Title, Url


class Aspect(StrEnum):
    """What is read of a subject."""

    CONTENT = "content"
    """What a field holds or a cell says, be it text, its one field's value or the name of a picture."""
    TEXT = "text"
    """Only what counts as readable text."""
    LABEL = "label"
    OPTION = "option"
    """One option of a drop-down."""
    DIALOG = "dialog"
    """One of the browser's own dialogs. It has no node."""


class Part(Struct, frozen=True, omit_defaults=True):
    first: int = 0
    last: int = 0
    """The node with which it ends, where that is another."""
    aspect: Aspect = Aspect.CONTENT
    which: int = 0
    """Of the options, or of the step's dialogs."""
    stretch: tuple[int, int] | None = None
    """Where a label and its value share one text."""


Subject = int | Part
"""A bare position stands for that node's content."""


class Quantity(Struct, frozen=True, array_like=True):
    relation: Relation
    number: int


SOME = Quantity(Relation.AT_LEAST, 1)


class _Test(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    negated: bool = False


class _OfSubjects(_Test, frozen=True):
    """With no `quantity` and no `every`, the subjects are rivals and must agree. With none, it fails both ways."""

    subjects: tuple[Subject, ...]
    quantity: Quantity | None = None
    """Of how many of them it must be so."""
    every: bool = False
    within: Subject | None = None
    """Where they were looked for. An answer that rests on having found them all needs this read in full."""
    instead: str = ""
    """What was there, where no subject was."""


class Exists(_OfSubjects, frozen=True):
    pass


class Shows(_OfSubjects, frozen=True, kw_only=True):
    expected: Phrase
    relation: Relation = Relation.CONTAINS
    as_text: bool = False
    """Compared letter for letter, and not as an amount or a date."""
    unsigned: bool = False
    """A minus only says that the amount is taken off."""


class InState(_OfSubjects, frozen=True, kw_only=True):
    condition: Condition


class InOrder(_Test, frozen=True):
    """Each group is the rows that go by one name."""

    groups: tuple[tuple[int, ...], ...]


class Differs(_Test, frozen=True):
    """`was` is on the page before the step, unless `than` takes its place. With `counts`, their number is compared."""

    now: tuple[Subject, ...]
    was: tuple[Subject, ...] = ()
    than: str = ""
    relation: Relation = Relation.EQUALS
    by: str = ""
    counts: bool = False


class Doubt(StrEnum):
    """Why a check is undecided."""

    NO_SUBJECT = "subject not found"
    AMBIGUOUS = "ambiguous"
    WORDING = "may be worded otherwise"
    NO_WITNESS = "absence without a witness"
    GUESS = "guessed subject"
    EVIDENCE = "not in the evidence"
    """The page does not show it either way, so no other binding would help."""


class Unbound(_Test, frozen=True):
    doubt: Doubt
    why: str
    candidates: tuple[str, ...] = ()
    """What it may have meant, likeliest first."""


Test = Exists | Shows | InState | InOrder | Differs | Unbound | Text | Url | Title | Equation | Ranked


class Moment(StrEnum):
    """The pages of a step, beside the settled one and the glimpses."""

    START = "start"
    BEFORE = "before"
    LATER = "later"


class Binding(Struct, frozen=True, omit_defaults=True):
    check: Check
    """The reading that was chosen."""
    test: Test | None = None
    """None where the check names no subject, and is its own test on every page."""
    likely: bool = False
    """The subject or the reading is a guess, so it can hold but not contradict."""
    stays: bool = False
    """The words expect it to have been there before."""
    looked_at: str = ""
    """The subject in words."""
    others: dict[Moment, Test] = {}
    """The same reading, bound on the step's other pages."""
    glimpses: tuple[Test, ...] = ()
