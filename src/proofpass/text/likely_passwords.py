"""Guesses at the passwords in a step that was not carried out, so that no field ever said which word is one."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from proofpass.text.secret_words import NO_VALUE, PASSWORD, SIGNING_IN, TYPING

_ABOUT_ONE = re.compile(rf"(?<![^\W_])(?:(?:{PASSWORD})s?|{SIGNING_IN}|secret|(?-i:PIN)|access code)(?![^\W_])", re.I)
_WORD = re.compile(r"""(?<!\S)["“'‘(]{0,4}(\S{1,200}?)[,;:.)"”'’]{0,4}(?!\S)""")
_USER = re.compile(r"""\b(?:as|for|user(?:name)?:?) ["“'‘]?$""", re.IGNORECASE)
_OTHER_VALUE = re.compile(r"^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$|://|^/|\$\{|^<.*>$|⟦")
_MIXED = re.compile(r"[^\W\d_].*\d|\d.*[^\W\d_]|\w[!#$%&*+@^_~]|[a-z][A-Z]|\w-\w+-\w")
_NAMES_A_FIELD = re.compile(r"\b(?:fills?|sets?|search\w*|filters?|replaces?|rows?|the \w+ with)\b", re.IGNORECASE)
_OFFERS = re.compile(rf"""\b(?:{TYPING}|using|try|tries|retry|time|one) ["“'‘]?$""", re.IGNORECASE)
_CLAUSE_END = r"""["”'’]?\s*(?:$|[,;.)]|(?:and|then|again|instead|this time|too)\b)"""
_PHRASE = re.compile(
    rf"(?:\b(?:{TYPING}|using) (?:\w+ ){{0,2}}(?:{PASSWORD}):?|(?:{PASSWORD})(?::| to| is| with)) "
    rf"(\w\S{{0,200}}(?: \w\S{{0,200}}?){{1,7}}?)(?={_CLAUSE_END}| (?:in|into|on|for)\b)",
    re.IGNORECASE,
)
_SHORTEST, _SHORTEST_PIN = 6, 4
_NEAR = 40


def speaks_of_passwords(text: str, labels: Sequence[str] = ()) -> bool:
    """In any spelling. `labels` are those of the password fields met so far."""
    is_misspelt = get_close_matches("password", re.findall(r"\bp\w+", text.lower()), cutoff=0.8)
    return bool(is_misspelt or _ABOUT_ONE.search(text)) or any(label in text for label in labels if label)


def likely_in(words: str, labels: Sequence[str] = ()) -> Iterator[str]:
    """For a step of a spec that deals with passwords."""
    is_about_one, field = speaks_of_passwords(words, labels), _NAMES_A_FIELD.search(words)
    for found in _WORD.finditer(words):
        start, end = found.span(1)
        word, before = found[1], words[max(start - _NEAR, 0) : start]
        if is_about_one:
            # What comes before the mark in `ada:…` or `password=…` is no part of it.
            value = re.sub(r"^[\w.@+-]+[:=/](?!/)", "", word)
            is_given = value != word or not _USER.search(before)
        else:
            value, is_last = word, re.match(_CLAUSE_END, words[end : end + _NEAR], re.IGNORECASE)
            is_given = bool(is_last and _OFFERS.search(before)) and not (field and field.start() < start)
        is_pin = is_about_one and value.isdigit() and len(value) >= _SHORTEST_PIN
        if is_given and (is_pin or (len(value) >= _SHORTEST and _MIXED.search(value))):
            yield from [] if _OTHER_VALUE.search(value) else [value]
    for phrase in (found[1] for found in _PHRASE.finditer(words)):
        # "Correct" may open a phrase, and "the" may not.
        first, *rest = phrase.lower().split()
        if NO_VALUE.isdisjoint(rest) and first not in NO_VALUE - {"correct"} and not _OTHER_VALUE.search(phrase):
            yield phrase
