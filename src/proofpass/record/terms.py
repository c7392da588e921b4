"""The names and values in a step's words, to which every pilot's actions are held."""

from enum import StrEnum

from msgspec import Struct


class TermKind(StrEnum):
    NAME = "name"
    """It may pick a row or a control. Beside a field's label it may be a value."""
    VALUE = "value"
    """To be typed or chosen."""
    TEXT = "text"
    """To be typed. What the page then suggests may be longer."""
    PASSWORD = "password"


class Term(Struct, frozen=True, omit_defaults=True):
    kind: TermKind
    text: str
    labels: tuple[str, ...] = ()
    """The words beside it that may be the label of its field."""
    describes: bool = False
    """It says what a thing is like, as in "the Mug", and need not be all of its name."""
    is_object: bool = False
    """It stands as in "Redeem SPRING" or "Register as Ann", so any empty field of the form may be meant."""
