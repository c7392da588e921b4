"""Finds the names and values in a step, without the page. What it cannot be sure is a value, it calls a name."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct, structs

from proofpass.language.credentials import credentials_in, given_in
from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, ORDINALS, ROW_NOUNS
from proofpass.language.step_parts import NO_VALUE
from proofpass.language.steps import Clause, Intent, answer_in, clauses
from proofpass.language.tokens import Span, Token
from proofpass.page.passwords import is_a_password_label
from proofpass.text.dates import read_date, read_time

_NO_VALUE = NO_VALUE | set(DETERMINERS) | set(CONTROL_NOUNS) | set(ORDINALS) | ROW_NOUNS
_SEPARATORS = frozenset({",", ";", "and", "then", "(", ")"})
_LABEL_THEN_VALUE = frozenset({"to", "with", ":", "=", "as", "is", "of"})
_VALUE_THEN_LABEL = frozenset({"in", "into", "as", "for", "under", "from"})
_LINKS = _LABEL_THEN_VALUE | _VALUE_THEN_LABEL | {"using", "on", "at", "by"}
_INTO = (("in",), ("into",))
_GIVING = frozenset({"with", "using", "as"})
_ENTERING = (Intent.TYPE, Intent.FILL, Intent.SET)
_PUTTING = (Intent.OTHER, Intent.CREATE, Intent.SUBMIT, Intent.VERIFY)
_WITHOUT_TERMS = (Intent.WAIT, Intent.SORT, Intent.PAGE, Intent.UPLOAD, Intent.LOOK)
_LONGEST_DATE = 5


class TermKind(StrEnum):
    NAME = "name"
    """It may pick a row or a control. Beside a field's label it may be a value."""
    VALUE = "value"
    """To be typed or chosen."""
    TEXT = "text"
    """To be typed. What the page then suggests may be longer."""
    PASSWORD = "password"


class Term(Struct, frozen=True, omit_defaults=True):
    kind: TermKind
    text: str
    labels: tuple[str, ...] = ()
    """The words beside it that may be the label of its field."""
    describes: bool = False
    """It says what a thing is like, as in "the Mug", and need not be all of its name."""
    is_object: bool = False
    """It stands as in "Redeem SPRING" or "Register as Ann", so any empty field of the form may be meant."""


@lru_cache(maxsize=256)
def terms_of(marked_words: str) -> tuple[Term, ...]:
    return tuple(term for clause in clauses(marked_words) for term in terms_in(clause))


def terms_in(clause: Clause) -> list[Term]:
    if clause.intent in _WITHOUT_TERMS or answer_in(clause):
        return []
    rest = clause.rest
    signs_in = clause.intent is Intent.SIGN_IN or (clause.intent in _ENTERING and rest[:3].has(("credentials",)))
    if signs_in and (pair := credentials_in(rest)) and _NO_VALUE.isdisjoint(pair):
        return [Term(TermKind.TEXT, pair[0]), Term(TermKind.PASSWORD, pair[1])]
    if clause.intent is Intent.SIGN_IN and rest.words[:1] == ("as",) and len(given := given_in(rest)) == 1:
        return [Term(TermKind.VALUE, given[0])] if rest[1].key not in _NO_VALUE else []
    # In "Username jonas" the first word is a label.
    span = clause.whole if clause.intent is Intent.OTHER else rest
    found = [_term(clause, span, start, end) for start, end in _stretches(span, clause.intent)]
    if (
        not found
        and len(rest) > 1
        and not rest.has(_NO_VALUE | _LINKS | _SEPARATORS)
        and clause.intent not in _ENTERING
    ):
        found = [Term(TermKind.NAME, rest.text)]
    return [*found, *names_in(clause.place)]


def names_in(phrase: Span) -> list[Term]:
    return [_name(phrase, start, end) for start, end in _stretches(phrase, None)]


def _is_a_name(token: Token) -> bool:
    """ "guest_one" is no word of a sentence, though it has no capital."""
    is_coined = not token.is_mark and not token.opens_sentence and any(sign in token.text[1:-1] for sign in "_./")
    return (token.is_literal or is_coined) and token.key not in ORDINALS


def _stretches(span: Span, intent: Intent | None) -> Iterator[tuple[int, int]]:
    """Each quotation, date and run of names, and each plain word that stands where only a value can."""
    start = 0
    while start < len(span):
        end = start + 1
        if _is_a_name(span[start]):
            while end < len(span) and _is_a_name(span[end]) and not (span[end].quoted or span[start].quoted):
                end += 1
            ends = range(min(start + _LONGEST_DATE, len(span)), end, -1) if intent else ()
            end = next((at for at in ends if read_date(span[start:at].text) or read_time(span[start:at].text)), end)
            # "Password Comet-19" is a label and a value.
            if end - start > 1 and intent and span[start].key and is_a_password_label(span[start].text):
                start += not span[start + 1].text.istitle() or not span[start + 1].text.isalpha()
            if span[start].text.strip():
                yield start, end
        elif intent and _is_a_plain_value(span, start, intent):
            yield start, end
        start = end


def _is_a_plain_value(span: Span, at: int, intent: Intent) -> bool:
    token, following = span[at], span.words[at + 1 : at + 2]
    if token.is_mark or token.opens_sentence or token.key in _NO_VALUE | _LINKS | _SEPARATORS:
        return False
    if intent is Intent.TYPE and _opens_a_piece(span, at) and following in (*_INTO, ("as",)):
        return not is_a_password_label(token.text)
    if following and following[0] not in _SEPARATORS:
        return False
    before = [key for key in span.keys[:at] if key not in DETERMINERS]
    if intent in _ENTERING and before[-1:] in (["to"], ["with"], [":"], ["="]):
        return True
    if intent in _PUTTING and not _GIVING.isdisjoint(span.keys[max(at - 2, 0) : at]):
        return True
    is_given = intent in _ENTERING or not _GIVING.isdisjoint(before) or len(before) == 1 or before[1:] == [":"]
    is_in_a_label = intent is Intent.TYPE and not {"in", "into"}.isdisjoint(before[-2:])
    may_give = intent in (*_ENTERING, *_PUTTING, Intent.SIGN_IN) and is_given and not is_in_a_label
    return may_give and is_a_password_label(_label_before(span, at).rpartition(" ")[2])


def _opens_a_piece(span: Span, at: int) -> bool:
    return at == 0 or span.words[at - 1] in _SEPARATORS


def _label(words: Span) -> str:
    words = words.without_leading(DETERMINERS)
    return (found[1] if (found := words.ends(CONTROL_NOUNS)) else words).text


def _label_before(span: Span, start: int) -> str:
    end = start - (start > 0 and span.words[start - 1] in _LABEL_THEN_VALUE)
    first = next((at + 1 for at in range(end - 1, -1, -1) if span.words[at] in _SEPARATORS | _LINKS), 0)
    first = next((at for at in range(end - 1, first, -1) if span.words[at] in DETERMINERS), first)
    return _label(span[first:end])


def _label_sharing(span: Span, start: int) -> str:
    """The Password of 'Password and "once again" with X', which has no value of its own."""
    pieces = span[:start].split((",",)) if start and span.words[start - 1] == "with" else []
    labels = pieces[-1][:-1].split(("and",)) if pieces else []
    if len(labels) != 2 or any(label.has(_LINKS) for label in labels):
        return ""
    first = labels[0].without_leading(DETERMINERS)
    return _label(first) if len(first) == 1 or all(first.words[1:]) else ""


def _label_after(span: Span, end: int) -> str:
    if end + 1 >= len(span) or span.words[end] not in _VALUE_THEN_LABEL:
        return ""
    last = next((at for at in range(end + 1, len(span)) if span.words[at] in _SEPARATORS | _LINKS), len(span))
    return _label(span[end + 1 : last])


def _name(span: Span, start: int, end: int) -> Term:
    token, before = span[start], span.words[start - 1] if start else ""
    is_one_word = end - start == 1 and token.text.isalpha() and not (token.quoted or token.variable)
    describes = is_one_word and (before in DETERMINERS or before == "under")
    return Term(TermKind.NAME, span[start:end].text, describes=describes)


def _term(clause: Clause, span: Span, start: int, end: int) -> Term:
    term, intent = _name(span, start, end), clause.intent
    before, after = _label_before(span, start), _label_after(span, end)
    link = span.words[start - 1] if start and span.words[max(start - 2, 0)] != "next" else ""
    # What is to be found may be on the page already.
    if intent is Intent.SEARCH and clause.verb.keys != ("find",):
        return structs.replace(term, kind=TermKind.TEXT) if end == len(span) and not start else term
    if intent not in (*_ENTERING, *_PUTTING, Intent.SIGN_IN, Intent.CHOOSE):
        return term
    opens = intent is Intent.TYPE and _opens_a_piece(span, start) and bool(after or end == len(span))
    opens |= intent is Intent.TYPE and span[start].quoted and link not in _LINKS and span.words[end:][:1] in _INTO
    ends = end == len(span) or span.words[end] in _SEPARATORS
    is_a_label = is_a_password_label(term.text) and not span[start].variable and not (span[start].quoted and opens)
    other = _label_sharing(span, start) if intent in _ENTERING else ""
    is_for_a_password = any(is_a_password_label(label.rpartition(" ")[2]) for label in (before, other))
    follows_its_label = is_for_a_password and link != "of" and ends
    if (follows_its_label or (opens and is_a_password_label(after) and not is_a_label)) and intent is not Intent.CHOOSE:
        return Term(TermKind.PASSWORD, term.text)
    kind = TermKind.NAME
    if opens and after and not is_a_label:
        kind = TermKind.TEXT
    elif intent in _ENTERING and link in ("to", "with", ":", "=") and before and ends:
        kind = TermKind.VALUE
    follows_verb = start == (0 if span is clause.rest else len(clause.verb))
    is_object = intent in _PUTTING and (link in _GIVING or (follows_verb and ends))
    if intent is Intent.OTHER:
        before = before.removeprefix(f"{clause.verb.text} ")
    return Term(kind, term.text, tuple(filter(None, (before, after, other))), term.describes, is_object)
