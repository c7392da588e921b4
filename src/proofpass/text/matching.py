"""Finds a phrase in text as a reader would: whole words, whole numbers, and not negated."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum

from proofpass.text.caching import cached_by_text
from proofpass.text.folding import DIGIT_GAP, flatten, fold, fold_keeping_breaks
from proofpass.text.numbers import CURRENCY
from proofpass.text.plain_words import any_of, load_word_lists

# Thai, Lao, Myanmar, Khmer, kana and Han put no space between words; Hangul joins particles to them.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_SIGN_BEFORE = re.compile(rf"(?<![^\W_])(?<!-)[-+–](?:(?:{CURRENCY}) ?)?\Z", re.IGNORECASE)
_DIGITS_BEFORE = re.compile(rf"\d[.,:'{DIGIT_GAP}]\Z|(?<![\w.])\.\Z")
_DIGITS_AFTER = re.compile(rf"[.,:'{DIGIT_GAP}]\d")
_STARTS_AS_NUMBER = re.compile(rf"(?:(?:{CURRENCY}) ?)?\d", re.IGNORECASE)
_STARTS_WITH_SIGN = re.compile(r"[-+–]\d")
_NEGATION = {name: any_of(listing).pattern for name, listing in load_word_lists(__package__, "negation.toml").items()}
_BETWEEN = rf"(?: (?:{_NEGATION['between']}|[^\W\d]{{2,}}(?:ly|ment|mente)))"
_NEGATION_BEFORE = re.compile(
    rf"(?:{_NEGATION['denials']}|n't)(?! only ){_BETWEEN}{{0,4}} $|\b(?:non|un)-$|(?:未|不|没有?|沒有?|无法|無法)$"
)
_NO_BEFORE = re.compile(rf"(?:{_NEGATION['none']}{_BETWEEN}{{0,4}}) $")
# "None of the files were", "0 of 5 files": they deny what was done to the things, and not the things.
_NONE_OF_THEM = re.compile(rf"(?:{_NEGATION['none']}|(?<![^\s(])0)(?: (?!{_NEGATION['turns']})[^\W_]+){{0,6}} $")
_OUTCOME = re.compile(rf"(?:[^\W\d]+ ){{0,3}}(?:[a-z]{{2,}}[^\We]ed\b|{_NEGATION['outcomes']})")
_MOST_BEFORE = 60


class Presence(Enum):
    ABSENT = "absent"
    NEGATED = "negated"
    PRESENT = "present"


def _joins(char: str) -> bool:
    return (char.isalnum() or unicodedata.category(char)[0] == "M") and not _UNSPACED.match(char)


@cached_by_text
def _prepared(text: str) -> tuple[str, str]:
    with_breaks = fold_keeping_breaks(text).casefold()
    return with_breaks, flatten(with_breaks)


def _stands_whole(before: str, phrase: str, after: str) -> bool:
    if before and _joins(before[-1]) and _joins(phrase[0]):
        return False
    if after and _joins(phrase[-1]) and (_joins(after[0]) or re.match(r"'t\b", after)):
        return False
    # In "-US$5" the sign of "$5" stands before the rest of its currency.
    if _STARTS_AS_NUMBER.match(phrase) and _SIGN_BEFORE.search(before + "$" * phrase.startswith("$")):
        return False
    # The dash in "3-5" or "SO-5" is no sign.
    if _STARTS_WITH_SIGN.match(phrase) and before and _joins(before[-1]):
        return False
    if phrase[0].isdigit() and _DIGITS_BEFORE.search(before):
        return False
    return not (phrase[-1].isdigit() and _DIGITS_AFTER.match(after))


def lead_ins(text: str, phrase: str) -> Iterator[str]:
    """For each whole occurrence of the folded phrase, the text just before it."""
    with_breaks, flat = _prepared(text)
    start = flat.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        before = with_breaks[max(0, start - _MOST_BEFORE) : start]
        if _stands_whole(before, phrase, with_breaks[end : end + 3]):
            yield before
        start = flat.find(phrase, start + 1)


def occurs(text: str, phrase: str) -> bool:
    return next(lead_ins(text, fold(phrase)), None) is not None


def presence(text: str, phrase: str) -> Presence:
    phrase = fold(phrase)
    found = Presence.ABSENT
    for before in lead_ins(text, phrase):
        if not _is_denied(before, phrase):
            return Presence.PRESENT
        found = Presence.NEGATED
    return found


def _is_denied(before: str, phrase: str) -> bool:
    # "No 5" numbers a thing; "No results" denies it.
    if _NEGATION_BEFORE.search(before) or (phrase[0].isalpha() and _NO_BEFORE.search(before)):
        return True
    return bool(_OUTCOME.match(phrase) and _NONE_OF_THEM.search(before))
