"""What an arithmetic check reads. An operand holds a place on the stored page, never the figure that is there."""

from enum import StrEnum

from msgspec import Struct


class _Operand(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    pass


class Spot(_Operand, frozen=True):
    """A stretch of the page's text. A percentage counts as a fraction."""

    start: int
    end: int
    name: str = ""
    unsigned: bool = False
    """Its sign only says that it is taken off."""


class Entry(_Operand, frozen=True):
    """What a field or a cell holds. `node` is its position on the page."""

    node: int
    name: str = ""
    unsigned: bool = False


class Column(_Operand, frozen=True):
    """The cells of one column in the first `rows` rows of a table."""

    table: int
    column: int
    rows: int
    name: str = ""


class Series(_Operand, frozen=True):
    """One figure from each item of a list."""

    items: tuple[Spot | Entry, ...]
    name: str = ""


class Rows(_Operand, frozen=True):
    """How many rows there are: these nodes, or none in the empty list at `within`."""

    items: tuple[int, ...] = ()
    within: int = 0


class Named(_Operand, frozen=True):
    """The value, or with `column` the column, that an expectation names. `names` are its wordings, best first."""

    names: tuple[str, ...]
    column: bool = False
    unsigned: bool = False


class Constant(_Operand, frozen=True):
    text: str


class Operation(StrEnum):
    PLUS = "+"
    MINUS = "−"
    TIMES = "×"
    OVER = "÷"
    SUM = "sum"
    """Of the rows of its one operand."""


class Formula(_Operand, frozen=True):
    operation: Operation
    operands: "tuple[Operand, ...]"


Operand = Spot | Entry | Column | Series | Rows | Named | Constant | Formula


def plus(*operands: Operand) -> Operand:
    return Formula(Operation.PLUS, operands) if len(operands) > 1 else operands[0]


def minus(left: Operand, right: Operand) -> Operand:
    return Formula(Operation.MINUS, (left, right))


def times(left: Operand, right: Operand) -> Operand:
    return Formula(Operation.TIMES, (left, right))


def over(left: Operand, right: Operand) -> Operand:
    return Formula(Operation.OVER, (left, right))


def summed(rows: Operand) -> Operand:
    return Formula(Operation.SUM, (rows,))
