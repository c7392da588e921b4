"""What a step's words ask of any pilot, read without the page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from proofpass.grounding.admission.alike import FUNCTION, WORDS, listed, stems
from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, ORDINALS
from proofpass.language.steps import Clause, Intent, clauses
from proofpass.language.tokens import Phrases, Span, Token, tokenize
from proofpass.text.words import lemma, written_words

_POINTING = (Intent.CLICK, Intent.PRESS, Intent.DOUBLE_CLICK, Intent.RIGHT_CLICK)
_LOOKING = (Intent.HOVER, Intent.FOCUS, Intent.SCROLL, Intent.WAIT, Intent.LOOK)
_SET_ASIDE, _PLACES, _ONLY_LOOKS = map(WORDS.phrases, ("set_aside", "places", "only_looks"))
_CHANGING = WORDS.words("changing")
_MARKS = Phrases(dict.fromkeys(".!", ""))
_LONGEST_NAME = 2


def general() -> frozenset[str]:
    """The stems that any step may have, whatever control it means."""
    return stems(f"{listed('pointing')}, {', '.join(noun for noun in CONTROL_NOUNS if ' ' not in noun)}")


@dataclass(frozen=True)
class Literal:
    """A quotation, a variable, a number or a word of a name."""

    text: str
    quoted: bool = False
    is_pointed_at: bool = False
    is_a_place: bool = False


def spelling(token: Token) -> str:
    """What a token spells out, or nothing for a plain word."""
    if not token.is_literal or token.key in ORDINALS or token.key.startswith("i'"):
        return ""
    return (token.text[:-2] if token.key.endswith("'s") else token.text).strip()


@dataclass(frozen=True)
class Demand:
    marked_words: str

    @cached_property
    def all_words(self) -> Span:
        return tokenize(self.marked_words)

    @cached_property
    def clauses(self) -> list[Clause]:
        return [replace(clause, rest=_until_set_aside(clause.rest)) for clause in clauses(self.marked_words)]

    @cached_property
    def parts(self) -> list[str]:
        """The words of each clause that names anything. "Of those," does not."""
        said = (f"{clause.place.text} {clause.whole.text}".strip() for clause in self.clauses)
        return [text for text in said if not FUNCTION.issuperset(written_words(text) or [text])]

    @cached_property
    def text(self) -> str:
        """With what may help to choose, and without remarks."""
        return ", ".join([*self.parts, *(clause.hint.text for clause in self.clauses if clause.hint)])

    @cached_property
    def keys(self) -> frozenset[str]:
        """The words of its clauses that are neither quoted nor a variable's."""
        return frozenset(key for clause in self.clauses for key in (clause.place + clause.whole).keys)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(lemma(key) for clause in self.clauses for key in clause.verb.keys[:1])

    @property
    def only_looks(self) -> bool:
        return any(
            clause.intent in _LOOKING or clause.whole.starts(_ONLY_LOOKS, any_case=True) for clause in self.clauses
        )

    def literals(self) -> Iterator[Literal]:
        for clause in self.clauses:
            # One word that is no verb is the name of a control.
            if len(self.all_words.without_trailing(_MARKS)) == 1 and clause.intent is Intent.OTHER and clause.verb:
                yield Literal(clause.verb.text)
            changes = not _CHANGING.isdisjoint(map(lemma, clause.verb.keys))
            yield from _literals(clause.rest, points=clause.intent in _POINTING, changes=changes)
            yield from _literals(clause.place, points=False)

    def plain_names(self) -> Iterator[str]:
        """Those of controls, in "the export button" and "click export"."""
        for clause in self.clauses:
            rest = clause.rest.without_leading(DETERMINERS)
            if clause.intent in _POINTING and len(rest) <= _LONGEST_NAME and all(rest.words):
                yield rest.text
            for span in (clause.rest, clause.place):
                for at in (at + 1 for at, word in enumerate(span.words) if word in ("the", "a", "an")):
                    ends = (end for end in range(at + _LONGEST_NAME, at, -1) if _names_a_control(span[end : end + 3]))
                    yield from [span[at:end].text for end in ends if all(span.words[at:end])][:1]


def _names_a_control(span: Span) -> bool:
    found = span.starts(CONTROL_NOUNS)
    return found is not None and found[0] not in ("dialog", "heading")


def _until_set_aside(span: Span) -> Span:
    return span[: next((at for at in range(len(span)) if span[at : at + 2].starts(_SET_ASIDE)), len(span))]


def _literals(span: Span, *, points: bool, changes: bool = False) -> Iterator[Literal]:
    first, is_a_place = len(span) - len(span.without_leading(DETERMINERS)), False
    for at, token in enumerate(span):
        # "Switch from Open to Closed" asks nothing of Open.
        is_left_behind = changes and span.words[at - 1 : at] == ("from",) and span.words[at + 1 : at + 2] == ("to",)
        if text := spelling(token):
            if not is_left_behind:
                yield Literal(text, token.quoted, token.quoted or (points and at == first), is_a_place)
        elif token.key not in DETERMINERS:
            is_a_place = bool(span[max(at - 1, 0) : at + 1].ends(_PLACES))
