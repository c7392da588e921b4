"""Reads numbers and amounts of money, with their sign and separators."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

from proofpass.text.folding import DIGIT_GAP, fold_keeping_breaks

_CODES = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹"}
CURRENCY = r"(?:US|CA|AU|NZ|HK|MX|[ACRS])?\$|[€£¥₹₩₽]|USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|NZD|CNY|SEK|NOK|DKK|PLN|BRL"
_AMOUNT = re.compile(
    rf"(?<![\w.,])(?<!\w-)(?P<sign>[-–])?(?:(?P<before>{CURRENCY}) ?)?(?P<late_sign>-)?"
    rf"(?P<digits>\d+(?:[.,'{DIGIT_GAP}]\d+)*)(?: ?(?P<after>{CURRENCY}|%)(?!\d))?"
)
# "5k" and "1.2 million" are rounded, and are not 5 and 1.2.
_MAGNITUDE = re.compile(r"(?:[kKMB]|bn| ?(?:thousand|million|billion))\b")
_NOTATIONS = (
    (re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[,'{DIGIT_GAP}]\d{{3}})+)(?:\.\d+)?"), "."),
    (re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[.'{DIGIT_GAP}]\d{{3}})+)(?:,\d+)?"), ","),
    (re.compile(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?"), "."),  # lakhs and crores
)


class Notation(Enum):
    """The mark before the decimals, which settles what 1.250 and 1,250 are."""

    POINT = "."
    COMMA = ","
    UNCLEAR = ""


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str = ""

    def comparable_with(self, other: "Amount") -> bool:
        return not self.unit or not other.unit or self.unit == other.unit


def _amount(match: re.Match[str], notation: Notation) -> Amount | None:
    if _MAGNITUDE.match(match.string, match.end("digits")):
        return None
    digits = match["digits"]
    worth = {
        mark: Decimal(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
        for form, mark in _NOTATIONS
        if form.fullmatch(digits)
    }
    value = next(iter(worth.values())) if len(set(worth.values())) == 1 else worth.get(notation.value)
    if value is None:
        return None
    unit = match["before"] or match["after"] or ""
    unit = "$" if unit.endswith("$") else _CODES.get(unit.lower(), unit)
    return Amount(-value if match["sign"] or match["late_sign"] else value, unit)


def amounts_in(text: str, notation: Notation = Notation.POINT) -> list[Amount]:
    return [amount for match in _AMOUNT.finditer(fold_keeping_breaks(text)) if (amount := _amount(match, notation))]


def read_amount(text: str, notation: Notation = Notation.POINT) -> Amount | None:
    """The amount, if the text is one and nothing else. None too where an unclear notation leaves it two values."""
    match = _AMOUNT.fullmatch(fold_keeping_breaks(text))
    return _amount(match, notation) if match else None
