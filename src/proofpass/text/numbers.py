"""Reads numbers and amounts of money, with their sign and separators."""

import re
from dataclasses import dataclass
from decimal import Decimal

from proofpass.text.folding import DIGIT_GAP, fold_keeping_breaks

_CODES = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹"}
_UNIT = "[$€£¥₹₩₽]|USD|EUR|GBP|JPY|INR"
_AMOUNT = re.compile(
    rf"(?<![\w.,])(?<!\w-)(?P<sign>[-–])?(?:(?P<before>{_UNIT}) ?)?(?P<late_sign>-)?"
    rf"(?P<digits>\d+(?:[.,'{DIGIT_GAP}]\d+)*)(?: ?(?P<after>{_UNIT}|%)(?!\d))?"
)
_NOTATIONS = (
    (re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[,'{DIGIT_GAP}]\d{{3}})+)(?:\.\d+)?"), "."),
    (re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[.'{DIGIT_GAP}]\d{{3}})+)(?:,\d+)?"), ","),
)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str = ""

    def comparable_with(self, other: "Amount") -> bool:
        return not self.unit or not other.unit or self.unit == other.unit


def _amount(match: re.Match[str]) -> Amount | None:
    for notation, point in _NOTATIONS:
        if notation.fullmatch(match["digits"]):
            value = Decimal(re.sub(rf"[^\d{point}]", "", match["digits"]).replace(",", "."))
            unit = match["before"] or match["after"] or ""
            return Amount(-value if match["sign"] or match["late_sign"] else value, _CODES.get(unit.lower(), unit))
    return None


def amounts_in(text: str) -> list[Amount]:
    return [amount for match in _AMOUNT.finditer(fold_keeping_breaks(text)) if (amount := _amount(match))]


def read_amount(text: str) -> Amount | None:
    """The amount, if the text is one and nothing else."""
    match = _AMOUNT.fullmatch(fold_keeping_breaks(text))
    return _amount(match) if match else None
