"""Finds a secret that a page has cut short or set out in groups.

Both are sought among letters and digits alone. Ordinary words that a secret happens to hold are left: the page
"Muddy Paws" says nothing of the password `muddy-paws-31`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from proofpass.text.randomness import looks_random

_SHORTEST = 8
_SHORTEST_MARKED = 5
_LONG = 16
_MOST_PROBES = 32
_MARK = r"(?:…|\.\.\.|[*•●·]{2}|xxx)"
_MARK_AFTER, _MARK_BEFORE = (
    re.compile(rf"[\s_-]?{_MARK}", re.IGNORECASE),
    re.compile(rf"{_MARK}[\s_-]?$", re.IGNORECASE),
)
# An escape in an address parts two groups as its character would.
_LETTERS = re.compile(r"%(?:25)?[0-7][0-9a-fA-F]|([^\W_]+)")
_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())


def squeezed(text: str) -> bytes:
    """For a quick search with `Fragments.may_be_in`."""
    return text.lower().replace("%20", "").encode("ascii", "ignore").translate(None, _MARKS)


def _letters(text: str) -> tuple[str, list[int]]:
    """In lower case, with where each stands."""
    places = [at for match in _LETTERS.finditer(text) if match[1] for at in range(*match.span())]
    return "".join(text[at].lower()[0] for at in places), places


class Fragments:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._letters, self._places = _letters(secret)
        starts = {match.start() for match in _WORD.finditer(secret)}
        self._word_starts = {at for at, place in enumerate(self._places) if place in starts}
        # Its host is on every page, and is no secret.
        self._is_address = "://" in secret or bool(re.fullmatch(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", secret))
        size, letters = len(self._letters), self._letters
        stride = 1 + size // _MOST_PROBES
        probes = [letters[at : at + _SHORTEST] for at in range(0, size - _SHORTEST + 1, stride)]
        self._probes = {*probes, letters[:_SHORTEST_MARKED], letters[-_SHORTEST_MARKED:]} if probes else set()
        self._encoded = list(map(squeezed, self._probes))

    def may_be_in(self, squeezed_text: bytes) -> bool:
        return any(map(squeezed_text.__contains__, self._encoded))

    def found_in(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """The start and end of each, and whether it is the whole secret."""
        letters, places = _letters(text)
        for at, start, size in self._common_runs(letters):
            # A neighbouring word may chance to begin with the secret's next letter.
            while size > _SHORTEST and start + size < len(self._letters) and _opens_word(text, places[at + size - 1]):
                size -= 1
            while size > _SHORTEST and start and _ends_word(text, places[at]):
                at, start, size = at + 1, start + 1, size - 1
            left, right = places[at], places[at + size - 1] + 1
            is_whole = size == len(self._letters)
            gaps = [after - before > 1 for before, after in pairwise(places[at : at + size])]
            if self._is_grouped(text[left:right], gaps) if is_whole else self._is_cut(text, left, right, start, size):
                yield left, right, is_whole and not self._loses_marks(text[left:right])

    def _common_runs(self, letters: str) -> list[tuple[int, int, int]]:
        """Where each begins in the letters and in the secret's, and its length."""
        runs, own = set(), self._letters
        for probe in self._probes:
            starts = {own.find(probe), own.rfind(probe)}
            for found, start in ((m.start(), s) for m in re.finditer(re.escape(probe), letters) for s in starts):
                at, size = found, len(probe)
                while at and start and letters[at - 1] == own[start - 1]:
                    at, start, size = at - 1, start - 1, size + 1
                while start + size < len(own) and letters[at + size : at + size + 1] == own[start + size]:
                    size += 1
                runs.add((at, start, size))
        return sorted(runs)

    def _loses_marks(self, shown: str) -> bool:
        return re.sub(r"[\s.+-]|%20", "", shown).lower() != re.sub(r"[\s.+-]", "", self._secret).lower()

    def _is_grouped(self, shown: str, gaps: list[bool]) -> bool:
        splits_a_word = any(gap and at not in self._word_starts for at, gap in enumerate(gaps, 1))
        has_own_marks = shown.lower() in self._secret.lower()
        mixes = any(map(str.isdigit, self._letters)) and (sum(gaps) > 1 or has_own_marks)
        return splits_a_word or mixes or len(self._letters) >= _LONG or looks_random(self._secret)

    def _is_cut(self, text: str, left: int, right: int, start: int, size: int) -> bool:
        whole, end = len(self._letters), start + size
        part = self._secret[self._places[start] : self._places[end - 1] + 1]
        if size >= _SHORTEST and looks_random(part) and not part.isdigit():
            return True
        is_head, is_tail = start == 0, end == whole
        if (
            self._is_address
            or not (is_head or is_tail)
            or not (_opens_word(text, left) and _ends_word(text, right - 1))
        ):
            return False
        cut = end if is_head else start
        in_a_word = cut not in self._word_starts
        is_one_word = not any(start < at < end for at in self._word_starts)
        if _MARK_AFTER.match(text, right) if is_head else _MARK_BEFORE.search(text[max(left - 4, 0) : left]):
            return (in_a_word or not is_one_word) and (size >= _SHORTEST or 2 * size >= whole)
        if self._letters[start:end].isdigit():
            return size >= _SHORTEST
        return size >= _LONG or (size >= _SHORTEST and in_a_word and not is_one_word)


def _opens_word(text: str, at: int) -> bool:
    return not text[at - 1 : at].isalnum() or text[max(at - 3, 0) : at].startswith("%")


def _ends_word(text: str, at: int) -> bool:
    return not text[at + 1 : at + 2].isalnum()
