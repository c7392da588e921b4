"""Puts operands and formulas into words."""

from collections.abc import Callable

from proofpass.record.operands import Constant, Formula, Named, Operand, Operation, Rows
from proofpass.text.folding import quote

_BINDS = {Operation.PLUS: 0, Operation.MINUS: 0, Operation.TIMES: 1, Operation.OVER: 1, Operation.SUM: 2}


def name_of(operand: Operand) -> str:
    match operand:
        case Formula():
            return f"the sum of {in_words(operand.operands[0])}"
        case Rows():
            return "the number of rows"
        case Constant():
            return operand.text
        case Named():
            return quote(operand.names[0])
    return quote(operand.name, 60)


def in_words(operand: Operand, leaf: Callable[[Operand], str] = name_of) -> str:
    """`leaf` words each figure, and each sum of a column."""
    if not isinstance(operand, Formula) or operand.operation is Operation.SUM:
        return leaf(operand)
    parts = []
    for at, inner in enumerate(operand.operands):
        needed = _BINDS[operand.operation] + (at > 0 and operand.operation in (Operation.MINUS, Operation.OVER))
        is_looser = isinstance(inner, Formula) and _BINDS[inner.operation] < needed
        parts.append(f"({in_words(inner, leaf)})" if is_looser else in_words(inner, leaf))
    return f" {operand.operation} ".join(parts)
