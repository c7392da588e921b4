"""Finds figures as a page prints them, with their places in its text, in any currency and notation."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from proofpass.text.plain_words import entries, load_word_lists

_MONEY = load_word_lists(__package__, "currencies.toml")
_LETTERS = "|".join(map(re.escape, sorted(entries(_MONEY["letters"]), key=len, reverse=True)))
_CURRENCY = rf"(?:[A-Z]{{0,2}}\$|[{_MONEY['symbols']}]|(?<![^\W\d])(?:{_LETTERS})(?![^\W\d]))"
_GAP, _MINUS = "[ \u00a0\u2009\u202f\u200e\u200f]{0,2}", "[-−–]"
_DIGITS = r"\d{1,3}(?:[ '’\u00a0\u2009\u202f]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
_FIGURE = re.compile(
    # A dash with a space after it is a sign only where it opens a cell: "Mug - $5" is not minus five.
    rf"(?<![\w.,])(?P<open>(?<![^\t\n])\()?(?P<sign>(?<![^\t\n]){_MINUS}{_GAP}(?={_CURRENCY}|\d+[.,]\d\d)|{_MINUS})?"
    rf"(?:(?P<before>{_CURRENCY}){_GAP}(?P<late_sign>{_MINUS})?)?(?P<digits>{_DIGITS})(?:[.,][-–])?"
    rf"(?:{_GAP}(?P<after>%|{_CURRENCY})(?!\d))?(?(open)\)(?![^\t\n]))"
)
# "5k" is rounded, and is not 5. A date, a time or a code is no figure.
_NOT_A_FIGURE = re.compile(r"[kKMB]\b|bn\b| ?(?:thousand|million|billion)\b|[-/:]\d|\+")
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}(?:\D\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PRICED_MARK = re.compile(rf"{_CURRENCY}{_GAP}(?:[\d.,]*\d([.,])\d\d(?!\d)|0([.,])\d)|\d([.,])\d\d{_GAP}{_CURRENCY}")
_ANY_MARK = re.compile(r"\d([.,])\d\d(?![\d.,])|(?<![\d.,])0([.,])\d")
_MOST_DIGITS = 24


class Printed(NamedTuple):
    start: int
    end: int
    digits: str
    unit: str
    negative: bool

    @property
    def has_currency(self) -> bool:
        return self.unit not in ("", "%")

    @property
    def is_money(self) -> bool:
        return self.has_currency or (not self.unit and self.digits[-3:-2] in (".", ","))

    def value(self, decimal_mark: Callable[[bool], str]) -> Decimal | None:
        """With as many places as are printed. `decimal_mark` settles 1.234, and is told whether that is a price."""
        digits = self.digits
        at = max(digits.rfind("."), digits.rfind(","))
        if _EITHER.fullmatch(digits):
            at = at if self.unit == "%" or digits[at] == decimal_mark(self.has_currency) else -1
        elif at > 0 and digits.count(digits[at]) > 1:
            at = -1
        whole, places = (digits, "") if at < 0 else (digits[:at], digits[at + 1 :])
        if not whole.isdecimal():
            if not _GROUPED.fullmatch(whole):
                return None
            whole = re.sub(r"\D", "", whole)
        return Decimal(f"{'-' * self.negative}{whole}.{places}") if len(whole + places) <= _MOST_DIGITS else None


def printed_in(text: str, start: int = 0, end: int | None = None) -> list[Printed]:
    """The figures in a stretch of text, which is read as if nothing stood round it."""
    found, stretch = [], text[start:end]
    for match in _FIGURE.finditer(stretch):
        opened, sign, before, late_sign, digits, after = match.groups()
        is_tail = match.start() > 1 and stretch[match.start() - 1] in "-/:" and stretch[match.start() - 2].isdigit()
        if is_tail or _NOT_A_FIGURE.match(stretch, match.end("digits")):
            continue
        unit = before or after or ""
        unit = "$" if unit.endswith("$") else _MONEY["same"].get(unit, unit)
        in_brackets = bool(opened) and unit != "%" and not (digits.isdecimal() and not unit)
        found.append(
            Printed(start + match.start(), start + match.end(), digits, unit, bool(sign or late_sign or in_brackets))
        )
    return found


def decimal_marks_in(text: str, *, of_prices: bool) -> set[str]:
    """The marks before the cents, as the text's prices use them."""
    found = _PRICED_MARK.findall(text) or ([] if of_prices else _ANY_MARK.findall(text))
    return set(map("".join, found))
