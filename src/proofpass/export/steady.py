"""A page's own words, without the ids, counts and times that another run would not see again."""

import re

from proofpass.export.calls import Changing, Like, Matching, Words
from proofpass.language.lexicon import NUMBERS
from proofpass.text.dates import MONTHS
from proofpass.text.words import written_words

_MONTH = "|".join(f"{name}|{name[:3]}" for name in MONTHS)
_CHANGING = (
    rf"(?i:\b(?:{_MONTH})\b(?=\.? \d)|(?<=\d )(?:{_MONTH}|[ap]m)\b)"
    r"|(?:(?<=#)|(?i:(?<=\bid )|(?<=\bid: )|(?<=reference )|(?<=reference: )))[A-Z]{4,}(?![\w-])"
    r"|(?<![A-Za-z\d])(?=(?:[A-Za-z]+[-_])*[A-Za-z]*\d)[A-Za-z\d]+(?:[-_.,:/][A-Za-z\d]+)*"
)
# A secret's name is no id, and "0 saved" does not mean what "7 saved" does.
_KEPT = (r"⟦[^⟧]*⟧", r"0(?:[.,]0+)?(?![\w-]|[.,:]\d)")


def steady(shown: str, said: str) -> Matching | Like:
    """`said` is the test's own wording. What that names stays as it is."""
    own = set(written_words(said))
    numbers = {word for word in own if word in NUMBERS or any(map(str.isdigit, word))}
    if not numbers.issubset(written_words(shown)):
        # The page writes one of them in another way, so any of its numbers may be the one that is meant.
        return Matching(shown)
    named = [rf"(?<![^\W_])(?i:{re.escape(word)})(?![^\W_]|[.,:]\d)" for word in sorted(own, key=len, reverse=True)]
    parts: list[Words | Changing] = []
    end = 0
    for found in re.finditer(f"{'|'.join([*_KEPT, *named])}|(?P<changing>{_CHANGING})", shown):
        if found["changing"]:
            # An id of letters and digits may have no digit next time.
            by_chance = any(map(str.isalpha, found[0])) and not re.fullmatch(r"[A-Za-z]+[-_]\d+", found[0])
            parts += [Words(shown[end : found.start()].strip()), Changing.WORD if by_chance else Changing.NUMBER]
            end = found.end()
    return (
        Like(tuple(part for part in (*parts, Words(shown[end:].strip())) if part != "")) if parts else Matching(shown)
    )
