"""A login's session values are hidden in the record, and a test may well expect a part of one, such as a slug."""

import re

from proofpass.text.folding import fold
from proofpass.text.patterns import deferred

MAY_BE_HIDDEN = "it may be in a value of the login's session, which the record hides"
_SESSION_VALUE = deferred(r"⟦secret:session \d+⟧")
_PART_OF_ONE = deferred(r"[\w.+=%-]+", re.ASCII)


def without_marks(text: str, wanted: str) -> str:
    """The words of the mark that stands for a value are not the page's."""
    return text if _SESSION_VALUE.search(wanted) else _SESSION_VALUE.sub("⟦⟧", text)


def visible_parts(text: str, wanted: str) -> list[str]:
    """For each way in which `wanted` could run into a hidden value, the part of it that the text does show.

    It cannot run over a whole one, since that would be hidden in `wanted` too.
    """
    if not _SESSION_VALUE.search(text):
        return []
    pieces, wanted = _SESSION_VALUE.split(fold(text)), fold(wanted)
    cuts = [(wanted[:at], wanted[at:]) for at in range(len(wanted) + 1)]
    heads = [head for head, rest in cuts if _PART_OF_ONE.fullmatch(rest) and any(p.endswith(head) for p in pieces[:-1])]
    tails = [
        tail for rest, tail in cuts if _PART_OF_ONE.fullmatch(rest) and any(p.startswith(tail) for p in pieces[1:])
    ]
    return heads + tails
