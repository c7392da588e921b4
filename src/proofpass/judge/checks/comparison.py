"""Compares what a page shows with what a sentence expects: as amounts, as dates, or as text."""

import operator
import re
from collections.abc import Callable
from typing import Any

from proofpass.record.checks import Phrase, Relation, Wording
from proofpass.text.dates import dates_in, days_in, read_date, read_day, read_time
from proofpass.text.folding import fold
from proofpass.text.matching import Presence, presence
from proofpass.text.numbers import Amount, Notation, amounts_in, read_amount

ORDERINGS: dict[Relation, Callable[[Any, Any], bool]] = {
    Relation.MORE_THAN: operator.gt,
    Relation.LESS_THAN: operator.lt,
    Relation.AT_LEAST: operator.ge,
    Relation.AT_MOST: operator.le,
}
_DECORATION = " .:*×✕\"'"


def in_relation(seen: Any, relation: Relation, expected: Any) -> bool:
    return ORDERINGS[relation](seen, expected) if relation in ORDERINGS else bool(seen == expected)


def compare(seen: str, relation: Relation, expected: Phrase, notation: Notation = Notation.POINT) -> bool | None:
    """None where the two cannot be compared, or where the difference may be one of wording alone."""
    text, wanted = fold(seen), fold(expected.text)
    if relation in (Relation.STARTS_WITH, Relation.ENDS_WITH):
        return _is_at_edge(text, wanted, relation)
    if relation not in ORDERINGS and _undecorated(text) == _undecorated(wanted):
        return True
    if presence(seen, wanted) is Presence.NEGATED:
        return None if relation is Relation.CONTAINS else False
    if days := read_date(wanted):
        return _compare_dates(dates_in(seen), relation, days) if text else False
    if relation not in ORDERINGS and len(part := read_day(wanted)) == 1 and (days_shown := days_in(seen)):
        within = {day.is_within(*part) for day in days_shown}
        return within.pop() if len(within) == 1 else None
    if (moment := read_time(wanted)) and (shown := read_time(text)):
        return in_relation(shown, relation, moment)
    # Leading zeros make it a code, not a quantity.
    if (amount := read_amount(expected.text)) and not re.match(r"0\d", wanted):
        # A tester may write an amount the page's way or their own.
        is_the_page_s = notation is Notation.COMMA and re.search(r",\d{1,2}(?!\d)", wanted)
        return _compare_amounts(
            seen, relation, (is_the_page_s and read_amount(expected.text, notation)) or amount, notation
        )
    if relation in ORDERINGS:
        return None
    found = presence(seen, wanted)
    if found is Presence.PRESENT:
        lines = [fold(line) for line in re.split(r"[\n\t]", seen)]
        return True if relation is Relation.CONTAINS or wanted in lines else None
    # "3 days" against a bare 3: the unit may be in the label.
    if (figure := read_amount(text)) and expected.wording is not Wording.EXACT and figure in amounts_in(wanted):
        return None
    return False if expected.wording is not Wording.PROSE else None


def _undecorated(text: str) -> str:
    return text.lstrip(_DECORATION.replace(".", "")).rstrip(_DECORATION)


def _is_at_edge(text: str, wanted: str, relation: Relation) -> bool | None:
    """A match that begins or ends inside a word or a number is no proof."""
    at_start = relation is Relation.STARTS_WITH
    if not (text.startswith(wanted) if at_start else text.endswith(wanted)):
        return False
    return (
        presence(text[: len(wanted) + 3] if at_start else text[-len(wanted) - 12 :], wanted) is Presence.PRESENT or None
    )


def _compare_dates(shown: frozenset[Any], relation: Relation, expected: frozenset[Any]) -> bool | None:
    answers = {in_relation(day, relation, wanted) for day in shown for wanted in expected}
    return answers.pop() if len(answers) == 1 else None


def _compare_amounts(seen: str, relation: Relation, expected: Amount, notation: Notation) -> bool | None:
    shown = amounts_in(seen, notation)
    if dates_in(seen):
        return False if read_date(seen) else None
    if not shown:
        return None if any(char.isdigit() for char in seen) else False
    # Accounts put a loss in brackets, and 1.234 may be a thousand and more.
    if re.fullmatch(r"\(\W?[\d.,]+\W?\)", fold(seen)) and expected.unit:
        return None
    if (
        notation is not Notation.COMMA
        and re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])", seen)
        and any(a.value * 1000 == expected.value for a in shown)
    ):
        return None
    # A tax is both a rate and a sum.
    if expected.unit and all(amount.unit and (amount.unit == "%") != (expected.unit == "%") for amount in shown):
        return None
    if expected.unit and any(amount.unit == expected.unit for amount in shown):
        shown = [amount for amount in shown if amount.unit == expected.unit]
    answers = {a.comparable_with(expected) and in_relation(a.value, relation, expected.value) for a in shown}
    if relation is Relation.CONTAINS:
        return True in answers
    return answers.pop() if len(answers) == 1 else None
