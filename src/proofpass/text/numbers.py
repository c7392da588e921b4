"""Reads numbers and amounts of money, with their sign and separators."""

import re
from dataclasses import dataclass
from decimal import Decimal

from proofpass.text.folding import DIGIT_GAP, fold_keeping_breaks
from proofpass.text.patterns import deferred

_CODES = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹"}
CURRENCY = r"(?:US|CA|AU|NZ|HK|MX|[ACRS])?\$|[€£¥₹₩₽]|USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|NZD|CNY|SEK|NOK|DKK|PLN|BRL"
_AMOUNT = deferred(
    rf"(?<![\w.,])(?<!\w-)(?P<sign>[-–])?(?:(?P<before>{CURRENCY}) ?)?(?P<late_sign>-)?"
    rf"(?P<digits>\d+(?:[.,'{DIGIT_GAP}]\d+)*)(?: ?(?P<after>{CURRENCY}|%)(?!\d))?"
)
# "5k" and "1.2 million" are rounded, and are not 5 and 1.2.
_MAGNITUDE = deferred(r"(?:[kKMB]|bn| ?(?:thousand|million|billion))\b")
_NOTATIONS = (
    (deferred(rf"(?:\d+|[1-9]\d{{0,2}}(?:[,'{DIGIT_GAP}]\d{{3}})+)(?:\.\d+)?"), "."),
    (deferred(rf"(?:\d+|[1-9]\d{{0,2}}(?:[.'{DIGIT_GAP}]\d{{3}})+)(?:,\d+)?"), ","),
    (deferred(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?"), "."),  # lakhs and crores
)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str = ""

    def comparable_with(self, other: "Amount") -> bool:
        return not self.unit or not other.unit or self.unit == other.unit


def _amount(match: re.Match[str]) -> Amount | None:
    if _MAGNITUDE.match(match.string, match.end("digits")):
        return None
    for notation, point in _NOTATIONS:
        if notation.fullmatch(match["digits"]):
            value = Decimal(re.sub(rf"[^\d{point}]", "", match["digits"]).replace(",", "."))
            unit = match["before"] or match["after"] or ""
            unit = "$" if unit.endswith("$") else _CODES.get(unit.lower(), unit)
            return Amount(-value if match["sign"] or match["late_sign"] else value, unit)
    return None


def amounts_in(text: str) -> list[Amount]:
    return [amount for match in _AMOUNT.finditer(fold_keeping_breaks(text)) if (amount := _amount(match))]


def read_amount(text: str) -> Amount | None:
    """The amount, if the text is one and nothing else."""
    match = _AMOUNT.fullmatch(fold_keeping_breaks(text))
    return _amount(match) if match else None
