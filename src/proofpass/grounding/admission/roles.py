"""What a plain word does in its sentence, told from the words beside it."""

from collections.abc import Iterator
from enum import Enum, auto

from proofpass.grounding.admission.alike import FUNCTION, WORDS
from proofpass.language.lexicon import NUMBERS
from proofpass.language.tokens import Span, Token

_LINKS, _ADVERBS, _BEFORE_A_NOUN, _DETERMINERS, _VERBS = map(
    WORDS.words, ("linking", "adverbs", "before_a_noun", "determiners", "telling_verbs")
)
_QUANTIFIERS = WORDS.words("quantifiers")
_OPENS_A_CLAUSE = frozenset({"and", "but", "while", "that", "then", "when"})
_NO_PART_OF_A_NAME = FUNCTION | _BEFORE_A_NOUN | _QUANTIFIERS | _VERBS


class Role(Enum):
    SUBJECT = auto()
    """The noun that its clause is about: "The summary reports"."""
    NOUN = auto()
    """Any other, or a word that narrows one: "the overdue books"."""
    STATE = auto()
    """What is said to be so: "is overdue", "archived"."""
    OTHER = auto()


def role_of_word(token: Token, tokens: Span) -> Role:
    whole = next(each for each in _clauses(tokens) if any(other is token for other in each))
    clause = [each for each in whole if each is token or each.key not in _ADVERBS]
    at = next(at for at, other in enumerate(clause) if other is token)
    before, after = [each.key for each in clause[:at]], [each.key for each in clause[at + 1 :]]
    if before and before[-1] in _LINKS:
        return Role.STATE
    start = next((n for n in range(at, 0, -1) if _ends_a_name(before[n - 1])), 0)
    opener, is_first = before[start - 1] if start else "", start == at
    is_counted = _is_a_number(opener) and opener not in ("1", "one")
    is_in_a_name = opener in _BEFORE_A_NOUN | _QUANTIFIERS or _is_a_number(opener)
    if token.key.endswith("ed") and not (is_in_a_name and is_first):
        return Role.STATE
    if not (is_first or is_counted) and _VERBS.isdisjoint([*before, *after]):
        # It may be the verb: "The list lacks Tea".
        return Role.OTHER
    if opener in _DETERMINERS and _VERBS.issuperset(before[: start - 1][-1:]) and _VERBS.intersection(after[:1]):
        return Role.SUBJECT
    is_a_bare_subject = not before and not _VERBS.isdisjoint(after[:2])
    return Role.NOUN if is_in_a_name or is_a_bare_subject or "page" in after[:2] else Role.OTHER


def _clauses(tokens: Span) -> Iterator[list[Token]]:
    """Each keeps the word that ends it."""
    clause: list[Token] = []
    for token in tokens:
        clause += [token]
        if token.is_mark or token.key in _OPENS_A_CLAUSE:
            yield clause
            clause = []
    yield clause


def _is_a_number(key: str) -> bool:
    return key in NUMBERS or key.isdigit()


def _ends_a_name(key: str) -> bool:
    return key in _NO_PART_OF_A_NAME or _is_a_number(key)
