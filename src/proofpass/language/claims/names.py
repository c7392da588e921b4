"""Joins the words of a date, a range, or a text that the app has shown, so that nothing in them is read as grammar."""

from collections.abc import Collection

from proofpass.language.claims.words import KINDS, LINKS, PRONOUNS, WORDS
from proofpass.language.lexicon import DETERMINERS, NUMBERS, ORDINALS
from proofpass.language.tokens import Span, Token
from proofpass.text.dates import read_date
from proofpass.text.folding import fold
from proofpass.text.ranges import read_range
from proofpass.text.words import lemma

_LONGEST_NAME, _LONGEST_DATE = 24, 6
_GRAMMAR = frozenset(
    {*DETERMINERS, *NUMBERS, *ORDINALS, *LINKS, *PRONOUNS, *WORDS.words("speakers"), *WORDS.words("openers")}
    | {"no", "not", "all", "only", "every", "each", "both", "none", "there", "new"}
)
_TABLES = ("kinds", "verbs", "complements", "conditions", "links", "relations", "directions", "sequence")
_LISTS = ("adverbs", "modals", "negations", "earlier", "idle", "judging", "outcomes", "removals", "on_the_screen")
_LEXICON = _GRAMMAR.union(*(phrase.split() for name in (*_TABLES, *_LISTS) for phrase in WORDS.phrases(name)))
_COUNTING = frozenset({*NUMBERS, "no", "all", "every", "each"})
_EDGES = " .:*!"


def as_name(text: str) -> str:
    """The form in which a page's texts are looked up."""
    return fold(text).strip(_EDGES).removeprefix("the ").removeprefix("a ")


def as_written(word: str) -> str:
    """The form in which a page's text is looked up where it is one word in lower case."""
    return f"={word}"


def with_names_joined(span: Span, names: Collection[str]) -> Span:
    tokens: list[Token] = []
    at = 0
    while at < len(span):
        opens = not at or span.words[at - 1] in (".", ";")
        size = _is_a_plain_name(span, at, names) or _name_at(span[at : at + _LONGEST_NAME], names, opens=opens)
        date = 0 if size else _date_at(span[at : at + _LONGEST_DATE])
        joined = span[at : at + (size or date)]
        # A date keeps its key, as it is one with or without a page.
        key = fold(joined.text) if date else ""
        tokens.append(Token(joined.text, key, span[at].space, is_name=True) if joined else span[at])
        at += len(joined) or 1
    return Span(tokens)


def _is_a_plain_name(span: Span, at: int, names: Collection[str]) -> bool:
    """An app may write its names in lower case. Beside a number or another name, such a word is a noun or a label."""

    def is_known(word: str) -> bool:
        return bool(word) and as_written(word) in names and word not in _LEXICON and lemma(word) not in _LEXICON

    before, after = span[max(at - 1, 0) : at], span[at + 1 : at + 2]
    is_apart = not any(token.is_literal for token in before + after) and not before.has(_COUNTING)
    return is_known(span.words[at]) and is_apart and not any(map(is_known, after.words))


def _date_at(span: Span) -> int:
    has_digits = (
        any(token.text[:1].isdigit() for token in span[:2])
        and not any(t.quoted for t in span[:2])
        and span[0].key != "the"
    )
    texts = ((size, span[:size].text) for size in range(len(span), 1, -1) if has_digits)
    return next((size for size, text in texts if read_date(text) or read_range(text)), 0)


def _name_at(span: Span, names: Collection[str], *, opens: bool) -> int:
    """It must begin as a name does, and not be followed by more of one."""
    first = span[0]
    if not names or not (first.text[:1].isupper() or first.variable) or first.quoted or first.text == "I":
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
        is_long = (size > 2 and first.key == "new") or (
            size > 1 and first.key in ORDINALS and words.keys[1] not in KINDS
        )
        if opens and not (is_a_sentence or is_long) and (first.key in _GRAMMAR or (size == 1 and first.key in KINDS)):
            return 0
        # What is all capitals and numbers is a name anyway.
        return size if opens or not all(token.is_literal for token in words) else 0
    return 0
