"""The events that are there for a record's readers. No verdict rests on them, and the judge may not import them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from proofpass.record.actions import Target
from proofpass.record.events import Event, Outcome, StepEvent, Verdict
from proofpass.record.faults import Fault


class Began(StepEvent, frozen=True):
    pass


class Decided(StepEvent, frozen=True):
    """A pilot's choice of the next action. It is a claim, not evidence."""

    pilot: str
    text: str


class Receipted(StepEvent, frozen=True):
    """A model call's signed receipt, noted just before the `Decided`, `Compiled` or `Claimed` that it caused."""

    receipt: str


class SignedIn(StepEvent, frozen=True):
    """The browser context began with the state of a named login. The state itself is never recorded."""

    login: str


class Ground(StrEnum):
    LOOPBACK = "loopback"
    IGNORED = "ignore_https_errors"
    CA_FILE = "ca_file"


class Trusted(StepEvent, frozen=True):
    """An origin's TLS certificate was accepted, though a visitor's browser would not have."""

    origin: str
    ground: Ground


class Injected(StepEvent, frozen=True):
    """The run was sabotaged on purpose, so its verdict says nothing about the app."""

    fault: Fault


class Checked(StepEvent, frozen=True):
    """A check's outcome, for readers of the record. The judge decides it again from `Observed`."""

    expectation: int
    check: int
    outcome: Outcome
    seen: str = ""
    """Only in format 1, which stored no judgement."""


PICTURE_UNITS = 1000
_Edge = Annotated[int, Meta(ge=0, le=PICTURE_UNITS)]
Box = tuple[_Edge, _Edge, _Edge, _Edge]
"""Left, top, right and bottom, in `PICTURE_UNITS` of the picture's width and height."""


class Outline(Struct, frozen=True, array_like=True):
    """A part that a check looked at. One that is out of view is a line, at the edge that it lies beyond."""

    expectation: int
    check: int
    box: Box


class Offered(Struct, frozen=True):
    control: Target
    """With `${name}` where a variable's value stands."""
    place: tuple[int, int]
    """Which of the controls that are described alike, from 0, and how many there were."""
    box: Box | None = None


class Offer(Struct, frozen=True, omit_defaults=True):
    """The controls among which a person may pick for a step that was declined, the likeliest first."""

    turn: int
    """How many picks the step had taken."""
    clause: int
    controls: tuple[Offered, ...]
    has_acted: bool = False
    """Something was done for the clause, so that it may need nothing more."""


class Pictured(StepEvent, frozen=True):
    picture: str
    """The digest of a WebP blob."""
    final: bool = False
    outlines: tuple[Outline, ...] = ()
    offer: Offer | None = None


class Judged(Event, frozen=True):
    verdict: Verdict
    shadow: Verdict
    gates: tuple[str, ...]
    stopped_at: int | None
