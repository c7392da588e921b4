"""Refuses a spreadsheet's row of totals or of units. It is not skipped, since a test may have such a row on purpose."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from proofpass.spec.declaring import Variable
from proofpass.spec.errors import SpecError
from proofpass.text.folding import fold
from proofpass.text.numbers import CURRENCY, read_amount
from proofpass.text.words import any_of, load_word_lists

_LISTS = load_word_lists(__package__, "csv_words.toml")
_WORD = any_of(_LISTS["totals"])
_UNIT = re.compile(rf"\(.{{1,20}}\)|\[.{{1,20}}\]|(?:in )?(?:{CURRENCY}|%|{any_of(_LISTS['units']).pattern})", re.I)
_LABEL = re.compile(rf"\W*(?:{_WORD.pattern})(?: (?:{_WORD.pattern}))?\W*(?:\(.*\)\W*)?")
_FORMULA = re.compile(r"=\w+\(.*\d.*\)")


def refuse_units(rows: Sequence[Mapping[str, Variable]], case: str) -> None:
    first, *others = ({column: fold(cell.text) for column, cell in row.items()} for row in rows)
    units = [column for column, text in first.items() if _UNIT.fullmatch(text)]
    is_above_numbers = any(all(read_amount(row[column]) for row in others) for column in units)
    is_all_units = all(column in units or text in ("", "-") for column, text in first.items())
    if others and is_above_numbers and is_all_units:
        advice = f"Remove it. If it is a test, give it a name in a `{case}` column."
        raise SpecError("this row looks like the units of those below it", advice, next(iter(rows[0].values())).line)


def refuse_totals(rows: Sequence[Mapping[str, Variable]], case: str) -> None:
    """A row with a name of its own in the column `case` is a test."""
    sums: dict[str, Decimal] = {}
    always_text = set(rows[0])
    for above, row in enumerate(rows):
        texts = {column: fold(cell.text) for column, cell in row.items()}
        numbers = {column: amount.value for column, text in texts.items() if (amount := read_amount(text))}
        adds_up = any(value and value == sums.get(column) for column, value in numbers.items())
        has_figures = bool(numbers) or any(map(_FORMULA.fullmatch, texts.values()))
        is_labelled = any(map(_LABEL.fullmatch, texts.values()))
        is_hinted = any(_WORD.search(text) or not text for column, text in texts.items() if column in always_text)
        is_last = above == len(rows) - 1
        sums_up = (is_labelled and (adds_up or (is_last and has_figures))) or (is_hinted and adds_up and above > 1)
        if above and sums_up and not (texts.get(case) and not _WORD.match(texts[case])):
            advice = f"Remove it. If it is a test, give it another name in a `{case}` column."
            raise SpecError("this row looks like the totals of those above it", advice, next(iter(row.values())).line)
        always_text -= {column for column, text in texts.items() if not text or column in numbers or _WORD.search(text)}
        for column, value in numbers.items():
            sums[column] = sums.get(column, Decimal()) + value
