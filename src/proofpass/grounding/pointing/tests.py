"""The tests that a model or an agent can put to what it points at, by name."""

from proofpass.grounding.admission.statements import count_meant_by
from proofpass.language.lexicon import NUMBERS
from proofpass.record.checks import Condition, Mark, Pointed, Relation
from proofpass.text.folding import fold, tidy

_COUNTS = {"count": Relation.EQUALS} | {
    f"count-{bound.replace(' ', '-')}": bound
    for bound in (Relation.MORE_THAN, Relation.LESS_THAN, Relation.AT_LEAST, Relation.AT_MOST)
}
_RELATIONS = {"is": Relation.EQUALS, "shows": Relation.CONTAINS} | {
    relation.replace(" ", "-"): relation for relation in Relation if " " in relation
}
_STATES = {"there": Condition.VISIBLE} | {each.value: each for each in Condition if each is not Condition.VISIBLE}
TESTS = (*_RELATIONS, *_COUNTS, *_STATES)


class WrongPoint(Exception):
    """It says what to do instead."""


def asked(test: str, words: str, subject: Mark) -> Pointed:
    """The test by its name in `TESTS`, which may begin with `not-`."""
    name, words = test.removeprefix("not-"), str(NUMBERS.get(fold(words), tidy(words)))
    words = count_meant_by(words) if name in _COUNTS else words
    if name not in TESTS:
        raise WrongPoint(f"there is no test `{test}`; use one of {', '.join(TESTS)}, with `not-` before it to deny")
    if bool(fold(words)) == (name in _STATES):
        raise WrongPoint(f"`{name}` takes {'no words' if words else 'the words of the sentence that give the value'}")
    if name in _STATES:
        return Pointed(subject, condition=_STATES[name], negated=name != test)
    if name not in _COUNTS:
        return Pointed(subject, words, _RELATIONS[name], negated=name != test)
    if not (words.isascii() and words.isdecimal() and len(words) < 10):
        raise WrongPoint("`count` takes a whole number")
    return Pointed(subject, words, _COUNTS[name], counts=True, negated=name != test)
