"""Holds "from 60 to 70", "70 instead of 60" and "rises" to what a thing showed before the step."""

from collections.abc import Iterator, Sequence

from proofpass.grounding.admission.alike import WORDS, gives
from proofpass.grounding.admission.points import thing_of, truth_of
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.admission.statements import is_one_literal
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.marks import found_by
from proofpass.grounding.pointing.things import Thing
from proofpass.language.tokens import Span
from proofpass.record.checks import Pointed
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in

_RISING, _FALLING, _CHANGING = map(WORDS.words, ("rising", "falling", "changed"))
_ARROWS = ("->", "→", "=>")
_ENDS = (",", ";", ".", "and", "but")


def without_the_past(sentence: Sentence, offer: Sequence[Pointed], at: Situation) -> Sentence:
    """Without the words about an earlier state that the record bears out. Any others are left for want of a check."""
    tokens, gone = sentence.tokens, set[int]()
    for check in (check for check in offer if check.expected and not check.negated):
        thing = thing_of(check, at)
        if thing is None or thing.node.page is not at.page:
            continue
        # What it was before cannot make a false statement true.
        is_false, now, were = truth_of(check, thing, at) is False, _value(thing, check), _earlier(check, at)
        for phrase, value in _former_values(tokens, check.expected):
            was = tokens[value.start : value.stop].text
            if any(gives(was, other.expected) for other in offer if other.expected):
                continue
            if is_false or (any(gives(each, was) for each in were) and not gives(now, was)):
                gone.update(phrase)
            elif _is_a_history(now, was, check.expected):
                gone.update(phrase, (n for n, key in enumerate(tokens.words) if key in _CHANGING))
        is_a_value = check.counts or bool(amounts_in(check.expected)) or is_one_literal(check.expected, sentence)
        has_changed = is_a_value and at.start is not None and now not in were
        said = (_CHANGING if has_changed else frozenset()) | _direction(were, now)
        said = _CHANGING | _RISING | _FALLING if is_false else said
        gone.update(n for n in _statement_of(check, tokens) if tokens.words[n] in said)
    return sentence.only(Span([token for n, token in enumerate(tokens) if n not in gone])) if gone else sentence


def _is_a_history(shown: str, was: str, now: str) -> bool:
    """As in "open -> closed"."""
    return occurs(shown, was) and fold(shown).find(fold(was)) < fold(shown).find(fold(now))


def _value(thing: Thing, check: Pointed) -> str:
    return str(len(thing.listing.items)) if check.counts and thing.listing else thing.content


def _earlier(check: Pointed, at: Situation) -> list[str]:
    return [_value(thing, check) for thing in found_by(check.subject, at.start)] if at.start else []


def _direction(were: list[str], now: str) -> frozenset[str]:
    pairs = (pair for was in were for pair in zip(amounts_in(was), amounts_in(now), strict=False))
    rises = {new.value > old.value for old, new in pairs if new.value != old.value}
    return _RISING if rises == {True} else _FALLING if rises == {False} else frozenset()


def _former_values(tokens: Span, expected: str) -> Iterator[tuple[range, range]]:
    """Each phrase that gives one for this value, and the value's own place in it."""
    words = tokens.words
    for at, word in enumerate(words):
        end = next((n for n in range(at + 1, len(words)) if words[n] in _ENDS), len(words))
        to = next((n for n in range(at + 2, end) if words[n] == "to"), 0)
        if word == "from" and to and gives(tokens[to:end].text, expected):
            yield range(at, to), range(at + 1, to)
        elif word in _ARROWS and at and gives(tokens[at:end].text, expected):
            yield range(at - 1, at + 1), range(at - 1, at)
        elif words[at : at + 2] in (("instead", "of"), ("rather", "than")) and gives(tokens[:at].text, expected):
            yield range(at, end), range(at + 2, end)


def _statement_of(check: Pointed, tokens: Span) -> list[int]:
    edges = [-1, *(at for at, word in enumerate(tokens.words) if word in _ENDS), len(tokens)]
    spans = (range(edges[n] + 1, edges[n + 1]) for n in range(len(edges) - 1))
    return [at for span in spans if gives(tokens[span.start : span.stop].text, check.expected) for at in span]
