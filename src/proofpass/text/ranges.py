"""Reads what a pager says of the rows that it shows."""

import re

_NUMBER = r"(\d{1,3}(?:,\d{3})+|\d{1,9})"
RANGE = re.compile(rf"(?<![\d.,]){_NUMBER} ?(?:-|–|—|to|\.\.) ?{_NUMBER} (?:out )?of {_NUMBER}(?![\d,]?\d)")


def read_range(text: str) -> tuple[int, ...] | None:
    """The first, the last and the total of "1-10 of 24"."""
    found = RANGE.fullmatch(text)
    return tuple(int(number.replace(",", "")) for number in found.groups()) if found else None
