"""Folds away the differences in text that a reader does not notice."""

import re
import unicodedata

from proofpass.text.caching import cached_by_text

LINE, CELL, DIGIT_GAP = "\n", "\t", "\u202f"

# Soft hyphen and joiners; marks of writing direction; invisible operators; emoji selectors.
ZERO_WIDTH = (
    "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\ufeff"
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    "\u2061\u2062\u2063\u2064"
    "\ufe0e\ufe0f"
)

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(ZERO_WIDTH)
    | dict.fromkeys("‘’‚‛ʼ", "'")
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
)
_THOUSANDS_GAP = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_PLACEHOLDER = "\U0010fffd"
_SPACE_RUN = re.compile(r"\s{2,}|[^\S \n\t]")


def _strongest(run: re.Match[str]) -> str:
    return LINE if LINE in run[0] else CELL if CELL in run[0] else " "


def fold_keeping_breaks(text: str) -> str:
    """Like `tidy`, but one character still tells a line, a cell and a thousands gap from a space."""
    if text.isascii():
        return _SPACE_RUN.sub(_strongest, text).strip()
    text = unicodedata.normalize("NFKC", _THOUSANDS_GAP.sub(_PLACEHOLDER, text).translate(_TYPOGRAPHY))
    return _SPACE_RUN.sub(_strongest, text).strip().replace(_PLACEHOLDER, DIGIT_GAP)


def flatten(folded: str) -> str:
    return folded.replace(LINE, " ").replace(CELL, " ").replace(DIGIT_GAP, " ")


@cached_by_text
def tidy(text: str) -> str:
    """Folds white space, Unicode forms and curly quotes, and keeps letter case."""
    return " ".join(text.split()) if text.isascii() else flatten(fold_keeping_breaks(text))


def tidy_lines(text: str) -> list[str]:
    """Those that say anything."""
    return list(filter(None, map(tidy, text.split(LINE))))


def fold(text: str) -> str:
    return tidy(text).casefold()


def shorten(text: str, limit: int = 120) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str, limit: int = 120) -> str:
    return f"“{shorten(text, limit)}”"
