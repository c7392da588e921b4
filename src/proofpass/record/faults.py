"""A fault that `challenge` put between the app and the browser."""

from enum import StrEnum

from msgspec import Struct


class FaultKind(StrEnum):
    NONE = "none"
    """A run to compare the others with. It may leave out steps, so it is no test of the app either."""
    DEAD_CONTROL = "dead control"
    SWALLOWED_WRITE = "swallowed write"
    FAILED_WRITE = "failed write"
    CHANGED_VALUE = "changed value"


class Fault(Struct, frozen=True, omit_defaults=True):
    """Its texts say `${uid}` where a run has its own."""

    kind: FaultKind
    position: int = 0
    """The step during which it is there."""
    subject: str = ""
    """The action on the control, or the request's method and path."""
    original: str = ""
    changed: str = ""
    struck: bool = False
    """A run announces its fault as it begins, and notes it again with this set once it has met it."""

    def __str__(self) -> str:
        return {
            FaultKind.NONE: "no fault",
            FaultKind.DEAD_CONTROL: f"{self.subject} does nothing",
            FaultKind.SWALLOWED_WRITE: f"{self.subject} is lost, and answered with success",
            FaultKind.FAILED_WRITE: f"{self.subject} is answered with 500",
            FaultKind.CHANGED_VALUE: f"{self.subject} brings “{self.changed}” for “{self.original}”",
        }[self.kind]
