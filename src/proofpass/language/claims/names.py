"""Joins the words of a date, and of a text that the app has shown, so that nothing in them is read as grammar."""

from collections.abc import Collection

from proofpass.language.claims.words import KINDS, LINKS, PRONOUNS, WORDS
from proofpass.language.lexicon import DETERMINERS, NUMBERS, ORDINALS
from proofpass.language.tokens import Span, Token
from proofpass.text.dates import read_date
from proofpass.text.folding import fold

_LONGEST_NAME, _LONGEST_DATE = 24, 5
_GRAMMAR = frozenset(
    {*DETERMINERS, *NUMBERS, *ORDINALS, *LINKS, *PRONOUNS, *WORDS.words("speakers"), *WORDS.words("openers")}
    | {"no", "not", "all", "only", "every", "each", "both", "none", "there", "new"}
)
_EDGES = " .:*!"


def as_name(text: str) -> str:
    """The form in which a page's texts are looked up."""
    return fold(text).strip(_EDGES).removeprefix("the ").removeprefix("a ")


def with_names_joined(span: Span, names: Collection[str]) -> Span:
    tokens: list[Token] = []
    at = 0
    while at < len(span):
        opens = not at or span.words[at - 1] in (".", ";")
        size = _name_at(span[at : at + _LONGEST_NAME], names, opens=opens) if names else 0
        date = 0 if size else _date_at(span[at : at + _LONGEST_DATE])
        joined = span[at : at + (size or date)]
        # A date keeps its key, as it is one with or without a page.
        tokens.append(
            Token(joined.text, fold(joined.text) * bool(date), span[at].space, is_name=True) if joined else span[at]
        )
        at += len(joined) or 1
    return Span(tokens)


def _date_at(span: Span) -> int:
    has_digits = any(token.text[:1].isdigit() for token in span[:2]) and not span[0].quoted and span[0].key != "the"
    return next((size for size in range(len(span), 1, -1) if has_digits and read_date(span[:size].text)), 0)


def _name_at(span: Span, names: Collection[str], *, opens: bool) -> int:
    """It must begin as a name does, and not be followed by more of one."""
    first = span[0]
    if not (first.text[:1].isupper() or first.variable) or first.quoted or first.text == "I":
        return 0
    for size in range(len(span), 0, -1):
        words, following = span[:size], span[size : size + 1]
        if (words[-1].is_mark and words[-1].key != ")") or any(token.quoted for token in words):
            continue
        if as_name(words.text) not in names or (
            following and following[0].text[:1].isupper() and not following[0].quoted
        ):
            continue
        is_a_sentence = size > 2 and following.words in ((), (".",))
        if opens and not is_a_sentence and (first.key in _GRAMMAR or (size == 1 and first.key in KINDS)):
            return 0
        # What is all capitals and numbers is a name anyway.
        return size if opens or not all(token.is_literal for token in words) else 0
    return 0
