"""Tells what a machine drew by chance from what a person wrote."""

import re

_RUN = re.compile(r"[A-Za-z0-9]{6,}")
_PIECE = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_UNSPEAKABLE = re.compile(r"[b-df-hj-np-tv-xz]{7}|\d{16}", re.IGNORECASE)
_LONGEST_WORD = 24


def looks_random(text: str) -> bool:
    """Words, slugs, dates, `camelCase` and `Summer2024` do not."""
    return any(map(_is_random_run, _RUN.findall(text)))


def _is_random_run(run: str) -> bool:
    pieces = _PIECE.findall(run)
    if max(map(len, pieces)) > _LONGEST_WORD or (len(run) >= 12 and _UNSPEAKABLE.search(run)):
        return True
    numbers = sum(map(str.isdigit, pieces))
    return len(pieces) >= 3 and (numbers > 1 or len(run) < 3.2 * len(pieces))
