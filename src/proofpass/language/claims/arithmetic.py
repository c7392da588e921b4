"""Reads sentences in which one figure is worked out from others: "The total equals the subtotal plus tax"."""

from proofpass.language.claims.forms import FORMS, Match
from proofpass.language.claims.phrases import labels, phrase
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.words import WORDS
from proofpass.language.tokens import Phrases, Span, lowered, tokenize
from proofpass.record.checks import Check, Equation
from proofpass.record.operands import Constant, Formula, Named, Operand, Operation, minus, plus, summed, times
from proofpass.text.printed import printed_in
from proofpass.text.words import entries, singular

_OPERATORS = Phrases({word: Operation(sign) for sign, words in FORMS["operators"].items() for word in entries(words)})
_DEDUCTIONS = WORDS.words("deductions")
_LOOSE, _TIGHT = (Operation.PLUS, Operation.MINUS), (Operation.TIMES, Operation.OVER)


def equation(match: Match) -> list[Check]:
    result = match.parts["result"]
    by_row = result.keys[0] in ("every", "each")
    subject = _named(result[1:] if by_row else result, column=by_row)
    if match.kind == "sum_of_column":
        way = summed(_named(match.parts["column"][match.parts["column"].keys[0] == "all" :], column=True))
    elif match.kind == "sum":
        way = plus(*(_term(part, column=by_row) for part in match.parts["parts"].split((",", "and"))))
    elif match.kind == "apart":
        by = Constant(phrase(match.parts["by"]).text)
        way = (plus if "more" in match.parts else minus)(_formula(match.parts["formula"], _LOOSE, column=by_row), by)
    else:
        formula = match.parts["formula"]
        # In "The name is Ada - Byron" and "The size is 10 × 20" the signs are part of a value.
        if "verb" not in match.parts and formula[0].is_literal and not formula.has(("the", "of")):
            raise Unreadable(formula)
        way = _formula(formula, _LOOSE, column=by_row)
    return [Equation(subject, (way,), negated=match.negated)]


def written_equation(result: str, formula: str, *, by_row: bool) -> Equation:
    """For a structured expectation. Raises `Unreadable`."""
    return Equation(Named((result,), by_row), (_formula(tokenize(formula), _LOOSE, column=by_row),))


def _formula(span: Span, level: tuple[Operation, ...], *, column: bool) -> Operand:
    """Cuts at the last operator of this level, so that the rest is worked out from the left."""
    for at in range(len(span) - 2, 0, -1):
        found = span[at:].starts(_OPERATORS)
        if found and found[0] in level:
            operation, rest = found
            left = _formula(span[:at], level, column=column)
            right = _formula(rest, _TIGHT, column=column) if level is _LOOSE else _term(rest, column=column)
            if operation is Operation.MINUS and isinstance(right, Named) and _is_a_deduction(right):
                right = Named(right.names, right.column, unsigned=True)
            return Formula(operation, (left, right))
    return _formula(span, _TIGHT, column=column) if level is _LOOSE else _term(span, column=column)


def _is_a_deduction(named: Named) -> bool:
    return not _DEDUCTIONS.isdisjoint(named.names[0].lower().split())


def _term(span: Span, *, column: bool) -> Operand:
    if len(span) > 2 and span[0].text.endswith("%") and span.words[1] == "of":
        return times(_term(span[:1], column=column), _term(span[2:], column=column))
    found = printed_in(span.text)
    if len(found) == 1 and found[0].end - found[0].start == len(span.text):
        return Constant(span.text)
    if span.keys[:2] == ("sum", "of") and not column:
        return summed(_named(span[2:], column=True))
    return _named(span, column=column)


def _named(span: Span, *, column: bool) -> Named:
    if not span or span.has(("of", "for", "in", "on", "than", "before", "is")) or not any(map(str.isalpha, span.text)):
        raise Unreadable(span)
    names = labels(lowered(span))
    if column:
        # "The line totals" stand in a column that may be called Total or Amount.
        last = singular(names[0].lower().split()[-1])
        names = (*names, last, *["amount"] * (last == "total")) if names[0].lower().startswith("line ") else names
    return Named(tuple(dict.fromkeys(names)), column)
