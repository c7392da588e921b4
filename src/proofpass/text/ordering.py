"""Whether texts are in order, as amounts, as dates or as words."""

import re
from typing import Any

from proofpass.text.dates import dates_in, read_date
from proofpass.text.folding import fold
from proofpass.text.numbers import read_amount


def in_order(texts: list[str]) -> bool | None:
    """Whether the values rise. Text has several fair orders, so it is out of order only by all of them."""
    amounts, days = [read_amount(text) for text in texts], [read_date(text) for text in texts]
    if all(amounts):
        numbers = [amount.value for amount in amounts if amount]
        return numbers == sorted(numbers)
    if all(days):
        return None if any(len(day) > 1 for day in days) else _rising([min(day) for day in days])
    natural = [[int(p) if at % 2 else p for at, p in enumerate(re.split(r"(\d+)", fold(text)))] for text in texts]
    if _rising(natural) or _rising([fold(text) for text in texts]) or _rising(texts):
        return True
    return False if all(text.isascii() and text[:1].isalpha() and not dates_in(text) for text in texts) else None


def _rising(keys: list[Any]) -> bool:
    return bool(keys == sorted(keys))
