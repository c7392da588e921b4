"""Takes asides out of a step or a sentence, and hangs each on the word that it follows.

"A first name (e.g., Noor)" and "the Orders page (/orders)" keep their shape, and their value stays at hand.
"""

from dataclasses import replace

from proofpass.language.lexicon import LEXICON
from proofpass.language.tokens import Aside, Phrases, Span, Token

_EXAMPLE = LEXICON.phrases("examples")
_MARKS = Phrases(dict.fromkeys((",", ".", ":"), ""))


def with_asides_attached(span: Span) -> Span:
    kept: list[Token] = []
    at = 0
    while at < len(span):
        found = (_in_brackets(span, at) or _in_the_open(span, at)) if kept and not kept[-1].aside else None
        if found:
            aside, at = found
            kept[-1] = replace(kept[-1], aside=aside)
        else:
            kept.append(span[at])
            at += 1
    return Span(kept)


def _in_brackets(span: Span, at: int) -> tuple[Aside, int] | None:
    """Brackets that touch a word, as in "item(s)", are part of it."""
    if span.words[at] != "(" or not span[at].space:
        return None
    end = next((end for end in range(at + 1, len(span)) if span.words[end] in ("(", ")")), 0)
    if end <= at + 1 or span.words[end] != ")":
        return None
    inside = span[at + 1 : end]
    example = _after_example_words(inside)
    return Aside(example or inside, is_example=bool(example)), end + 1


def _in_the_open(span: Span, at: int) -> tuple[Aside, int] | None:
    """ ", e.g. Noor," or 'such as "Noor"'. With no brackets to bound it, it is one name or one quotation."""
    start = at + (span.words[at] == ",")
    opening = span[start : start + _EXAMPLE.longest + 3]
    rest = _after_example_words(opening)
    if not rest or not rest[0].is_literal or opening.keys[0] == "like":
        return None
    first = end = start + len(opening) - len(rest)
    while end < len(span) and span[end].is_literal and (end == first or not span[end - 1].quoted):
        end += 1
    closes = start > at and end + 1 < len(span) and span.words[end] == ","
    return Aside(span[first:end], is_example=True), end + closes


def _after_example_words(span: Span) -> Span | None:
    found = span.starts(_EXAMPLE, any_case=True)
    return found[1].without_leading(_MARKS) if found else None


def spelled_out(span: Span) -> str:
    """The text with its asides back in their brackets, for a name like "Phone (optional)"."""
    return "".join(
        token.space * bool(at) + token.text + (f" ({token.aside.words.text})" if token.aside else "")
        for at, token in enumerate(span)
    )
