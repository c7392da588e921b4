"""Writes out what testers abbreviate, and leaves out what only says when."""

from dataclasses import replace

from proofpass.language.claims.phrases import is_spelled_out, number
from proofpass.language.claims.words import NEGATIONS, WORDS
from proofpass.language.lexicon import DETERMINERS
from proofpass.language.tokens import Phrases, Span, Token, tokenize

_OCCASIONS = WORDS.words("occasions")
_WRITTEN_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "i'm": "I am", "we're": "we are"}
_WRITTEN_OUT |= {"there's": "there is", "it's": "it is", "you're": "you are", "they're": "they are"}
_WRITTEN_OUT |= {"w/": "with", "=": "is", "because": ", and", "since": ", and"}
_STOP = Phrases({".": ""})
_DASHES = ("-", "–", "—")
_ENDS = (",", ".", ";", "and", "but")


def written_out(span: Span) -> Span:
    tokens: list[Token] = []
    for at, token in enumerate(span):
        key = "" if token.is_name else token.key
        spelled = _WRITTEN_OUT.get(key) or (token.word.endswith("n't") and f"{key[:-3]} not")
        # "Since 2020" gives a date.
        if key == "since" and not span[at + 1 :].has(("is", "are", "has", "have", "was")):
            spelled = ""
        # A dash may also be a minus, or a part of a name.
        if key in _DASHES and span.words[at + 1 : at + 2] in (("no",), ("only",), ("still",), ("the",), ("it",)):
            spelled = "" if span[:at].has(("equals", "equal", "plus", "=")) else ";"
        # Its capitals make no name of it.
        tokens += tokenize(f" {spelled}") if spelled else [replace(token, opens_sentence=key == "url")]
    for at in range(len(tokens) - 3):
        if [token.word for token in tokens[at : at + 4]] == ["can", "not", "be", "edited"]:
            tokens[at : at + 4] = tokenize("is not editable")
    return _without_occasions(_with_subject_first(Span(tokens)))


def _with_subject_first(span: Span) -> Span:
    """ "And so is Ada" is "and Ada is"."""
    for before, _, after in span.cuts(("so",)):
        if before.words[-1] == "and" and after.words[0] in ("is", "are"):
            return before + after[1:].without_trailing(_STOP) + after[:1]
    return span


def _without_occasions(span: Span) -> Span:
    kept: list[Token] = []
    at = 0
    while at < len(span):
        end = at + 1
        if at and span.words[at] in ("after", "once", "upon"):
            end = next((end for end in range(at + 1, len(span)) if span.words[end] in _ENDS), len(span))
        if end == at + 1 or not _is_an_occasion(span[at:end]):
            kept += span[at:end]
        at = end
    return Span(kept)


def _is_an_occasion(words: Span) -> bool:
    """ "After saving" is one. "After the total" is a place, and "after 5 seconds" has a value."""
    if any(is_spelled_out(token) or number(token) is not None for token in words) or words.has((*NEGATIONS, "no")):
        return False
    rest = words[1:].without_leading(DETERMINERS) or words[1:]
    return words.words[0] == "once" or rest.words[0].endswith("ing") or rest.words[-1] in _OCCASIONS
