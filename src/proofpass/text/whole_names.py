"""Tells whether a text has a name as a whole, or only as a part of a longer one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from proofpass.text.caching import cached_by_text
from proofpass.text.folding import fold_keeping_breaks
from proofpass.text.words import ARTICLES, entries, load_word_lists, singular

_LISTS = {name: frozenset(entries(words)) for name, words in load_word_lists(__package__, "name_words.toml").items()}
_PIECE = re.compile(r"⟦[^⟧]*⟧|[A-Z]{1,2}-(?!\S)|[^\W_]+(?:(?<=[^\W\d_])(?:\+\+|[+#])(?!\w))?")
_JOINER = re.compile(r"[-–_./+&@']+")
_BREAK = re.compile(r"[\n\t,;:|·•()\[\]\"«»×!?—›>→…$€£]|\s[-–/]\s|\.\s")
_CELL_BREAK = re.compile(r"[\n\t]")
_VERSION = re.compile(r"v\d+")


class Fit(IntEnum):
    """How a text has a name; the lowest is best."""

    WHOLE = 0
    INFLECTED = 1
    """Garden for Gardens, but also Williams for William."""
    AMONG_WORDS = 2
    """Sun hat in “Sun hat box”."""
    QUALIFIED = 3
    """Ann Lee in “Mary Ann Lee”."""
    EXTENDED = 4
    """Winter Ferry in “Winter Ferry Returns”."""
    ANOTHER = 5
    """1003 in “1003-B”, Ann Lee in “Ann Lee, Jr”."""
    ABSENT = 6


@dataclass(frozen=True)
class _Piece:
    text: str
    key: str
    gap: str
    """What parts it from the piece before."""


@cached_by_text
def _pieces(text: str) -> tuple[_Piece, ...]:
    """Without articles. The A of "Plan A" is none."""
    text, end = fold_keeping_breaks(text), 0
    found: list[_Piece] = []
    gap = ""
    for match in _PIECE.finditer(text):
        own, end = text[end : match.start()], match.end()
        gap, key = gap + own, match[0].casefold()
        is_letter = match[0] == "A" and found and not _CELL_BREAK.search(gap)
        if key not in ARTICLES or is_letter or _JOINER.fullmatch(own) or text[end : end + 1] != " ":
            found.append(_Piece(match[0], key, gap))
            gap = ""
    return tuple(found)


def size_of(name: str) -> int:
    return len(_pieces(name))


def without_opening(name: str, opening: str) -> str:
    """ "Ann Lee" from "Edit Ann Lee" and "Edit"; the name as it is where it does not begin so."""
    rest = re.sub(rf"^{re.escape(opening)}\s+", "", name, flags=re.IGNORECASE) if opening else name
    return rest or name


def known_from(step: str) -> frozenset[str]:
    """A step's words, and each two in a row, which the page may join as in "Sign-up"."""
    said = _pieces(step)
    pairs = (_pair(first, second) for first, second in pairwise(said) if not _BREAK.search(second.gap))
    return frozenset((*(singular(piece.key) for piece in said), *pairs))


def _pair(first: _Piece, second: _Piece) -> str:
    return f"{singular(first.key)} {singular(second.key)}"


def fit_in(text: str, name: str, known: Collection[str] = ()) -> Fit:
    """`known` has the words, folded and singular, that may stand beside the name without making it another."""
    return min(_fits(_pieces(text), _pieces(name), known), default=Fit.ABSENT)


def _stem(key: str) -> str:
    return singular(key.rstrip("+#-"))


def _fits(text: tuple[_Piece, ...], name: tuple[_Piece, ...], known: Collection[str]) -> Iterator[Fit]:
    written = [piece.key for piece in name]
    is_code = len(name) > 0 and written[-1][-1].isdigit()
    for wanted in dict.fromkeys((tuple(written), tuple(key for key in written if key != "a"))):
        stems = [_stem(key) for key in wanted]
        for start in range(len(text) - len(wanted) + 1) if wanted else ():
            end = start + len(wanted)
            if _stem(text[start].key) != stems[0] or [_stem(piece.key) for piece in text[start:end]] != stems:
                continue
            if [singular(piece.key) for piece in text[start:end]] != [singular(key) for key in wanted]:
                yield Fit.ANOTHER  # C# in "C++".
                continue
            as_written = [piece.key for piece in text[start:end]] == written
            # "Invoice 1003" and "1003 Draft" are both 1003.
            stands_alone = is_code and not any(" " in piece.gap for piece in name[1:])
            sides = (_before(text, start, known), _after(text, end, known, name))
            fit = max(side if side is Fit.ANOTHER or not stands_alone else Fit.WHOLE for side in sides)
            yield max(fit, Fit.WHOLE if as_written else Fit.INFLECTED)


def _is_joined(text: tuple[_Piece, ...], at: int, known: Collection[str]) -> bool:
    """Whether this piece and the one before it are one word or one number, which the step does not say."""
    if _pair(text[at - 1], text[at]) in known:
        return False
    in_a_number = text[at].gap in (",", ":") and text[at - 1].key[-1].isdigit() and text[at].key[0].isdigit()
    return in_a_number or _JOINER.fullmatch(text[at].gap) is not None


def _is_known(piece: _Piece, known: Collection[str]) -> bool:
    return singular(piece.key) in known or singular(piece.key) in _LISTS["slight"]


def _negates(text: tuple[_Piece, ...], at: int) -> bool:
    piece, following = text[at], text[at + 1]
    if piece.key in _LISTS["opening_negations"]:
        opens = at == 0 or _CELL_BREAK.search(piece.gap)
        return bool(opens) and following.gap in (" ", ": ") and following.key.isalpha() and following.key != "of"
    is_a_word = piece.key != "t" or piece.gap == "'"
    return piece.key in _LISTS["negations"] and is_a_word and following.gap in (" ", ". ")


def _before(text: tuple[_Piece, ...], start: int, known: Collection[str]) -> Fit:
    if start and _is_joined(text, start, known):
        return Fit.ANOTHER
    for at in range(start - 1, -1, -1):
        piece = text[at]
        if _negates(text, at) and piece.key not in known:
            return Fit.ANOTHER
        if _BREAK.search(text[at + 1].gap) or piece.key in _LISTS["before"]:
            break
        if piece.key in _LISTS["variants"] and piece.key not in known:
            return Fit.ANOTHER
        if not _is_known(piece, known) and not piece.key.isdigit():
            is_one_name = at == start - 1 and piece.text[0].isupper() and not text[start].text[0].islower()
            return Fit.QUALIFIED if is_one_name else Fit.AMONG_WORDS
    return Fit.WHOLE


def _after(text: tuple[_Piece, ...], end: int, known: Collection[str], name: tuple[_Piece, ...]) -> Fit:
    if end == len(text):
        return Fit.WHOLE
    if (text[end].key, text[end].gap) == ("s", "'"):
        # "Ann Lee's assistant" is about her, and is somebody else.
        return min(_after(text, end + 1, known, name), Fit.AMONG_WORDS) if "s" not in known else Fit.WHOLE
    if _is_joined(text, end, known) or (_marks_a_variant(text, end, name) and text[end].key not in known):
        return Fit.ANOTHER
    is_proper = len(name) > 1 and name[-1].text[0].isupper()
    for at in range(end, len(text)):
        piece = text[at]
        is_a_price = at + 1 < len(text) and piece.key.isdigit() and text[at + 1].gap in (".", ",")
        goes_on = is_proper and piece.text.islower() and (piece.key in _LISTS["after"] or piece.key.endswith("ed"))
        if _BREAK.search(piece.gap) or is_a_price or goes_on:
            break
        if not _is_known(piece, known):
            return Fit.EXTENDED if at == end and not piece.text[0].islower() else Fit.AMONG_WORDS
    return Fit.WHOLE


def _marks_a_variant(text: tuple[_Piece, ...], at: int, name: tuple[_Piece, ...]) -> bool:
    piece, following = text[at], text[at + 1 : at + 2]
    is_last = not following or following[0].key.isdigit() or _BREAK.search(following[0].gap)
    is_a_letter = len(piece.key) == 1 and piece.text.isupper() and piece.key != "x"
    is_an_edition = name[-1].key[-1].isdigit() and (is_a_letter or piece.key in _LISTS["editions"])
    is_marker = piece.key in _LISTS["variants"] or _VERSION.fullmatch(piece.key) or is_an_edition
    return bool(is_marker and is_last) and not _CELL_BREAK.search(piece.gap)
