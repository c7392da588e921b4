"""Turns a sentence into checks, or says which of its words it could not read.

A sentence is one or more clauses. Each has a subject, a verb from a closed list, and what follows the verb. Every
word ends up in a check, or is one of the few that only say when ("now", "still").
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.language import examined, predicates, set_forms, showing
from proofpass.language import noun_phrases as nouns
from proofpass.language.lexicon import DETERMINERS, NUMBERS, ORDINALS
from proofpass.language.noun_phrases import PLACES, WORDS, Unreadable
from proofpass.language.predicates import CONDITIONS
from proofpass.language.things import PRESENCE, Clause, object_exists
from proofpass.language.tokens import Phrases, Span, Token, is_too_long, lowered, tokenize, unmarked
from proofpass.record import checks
from proofpass.record.checks import Check, Phrase, Relation, Wording
from proofpass.text.folding import fold
from proofpass.text.patterns import deferred

_OPENERS = WORDS.phrases("openers")
_CLOSERS = WORDS.phrases("closers")
_ASIDES = WORDS.words("asides") - {"all", "any"}
_SPEAKERS = WORDS.phrases("speakers")
_VERBS = WORDS.phrases("verbs")
_NEGATIONS = WORDS.phrases("negations")
_AUXILIARIES = Phrases(dict.fromkeys(("should", "must", "will", "can", "does", "do", "did"), ""))
_CONTRACTIONS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "i'm": "i am",
    "there's": "there is",
    "it's": "it is",
}
_SPEAKERS_VERBS = frozenset({"see", "told", "asked", "land"})
_LONGEST_SENTENCE = 80
_ALL_PAGES = deferred(r" (?:in total|in all|altogether)\W*$")


@dataclass(frozen=True)
class Reading:
    checks: tuple[Check, ...] = ()
    unread: str = ""
    """The words that could not be placed, where there are no checks."""
    expects_empty_text: bool = False
    """It has empty quotes that are not a field's value, and so would check less than it seems to."""


def read_sentence(sentence: str, previous: str = "") -> Reading:
    """`previous` is the sentence before it in the same list, which completes one like "And B is not"."""
    if is_too_long(sentence):
        return Reading(unread=unmarked(sentence))
    span = _prepared(sentence)
    try:
        if not span or len(span) > _LONGEST_SENTENCE:
            raise Unreadable(span or tokenize(sentence))
        # Cut from a step, where "which" may be the control, the page or the action.
        if sentence.startswith("which "):
            raise Unreadable(span)
        if span.words[-2:] in (("is", "not"), ("are", "not")):
            earlier = next(_clauses(_prepared(previous), ""), None)
            if earlier is None or earlier[0].verb != "be":
                raise Unreadable(span[-2:])
            span += earlier[0].rest
        made = _sentence(span)
    except Unreadable as error:
        return Reading(unread=error.words or span.source)
    if sum(token.quoted and not fold(token.text) for token in span) > sum(map(_is_empty_value, made)):
        return Reading(unread='""', expects_empty_text=True)
    if _ALL_PAGES.search(fold(sentence)):
        made = [structs.replace(c, noun=c.noun + checks.IN_TOTAL) if isinstance(c, checks.Count) else c for c in made]
    return Reading(tuple(dict.fromkeys(made)))


def has_verb(sentence: str) -> bool:
    return not is_too_long(sentence) and any(_clauses(_prepared(sentence), ""))


def _is_empty_value(check: Check) -> bool:
    if not isinstance(check, checks.Value) or fold(check.expected.text):
        return False
    # `the "Name" field should contain ""` is how Gherkin's users say that it is empty.
    of_a_field = any(name.lower().endswith((" field", " box", " input")) for name in check.names)
    return check.relation is Relation.EQUALS or (check.relation is Relation.CONTAINS and of_a_field)


def _prepared(sentence: str) -> Span:
    span = tokenize(sentence)
    rest = span.without_leading(_OPENERS, any_case=True)
    rest = rest[1:] if rest.words[:1] == (",",) else rest
    tokens: list[Token] = []
    for token in _with_plain_start(rest, first=len(rest) == len(span)):
        spelled = _CONTRACTIONS.get(token.key) or (token.word.endswith("n't") and f"{token.word[:-3]} not")
        tokens += tokenize(f" {spelled}") if spelled else [token]
    return Span(tokens).without_trailing(_CLOSERS)


def _with_plain_start(span: Span, *, first: bool) -> Span:
    """Lowers the sentence's first capital, unless what follows shows that it begins a name."""
    if not span or not first or not span[0].text.istitle() or not span[0].text.replace("'", "").isalpha():
        return span
    key, titled = span[0].key, [token.text[:1].isupper() or token.variable for token in span[1:3]]
    if key in ("the", "a", "an") and titled[:1] == [True] and not _names_a_part(span):
        return span
    is_function_word = key in DETERMINERS or key in NUMBERS or key in ORDINALS or key in ("only", "both", "no", "all")
    return span if titled[:1] == [True] and not is_function_word and key not in PLACES else lowered(span)


def _names_a_part(span: Span) -> bool:
    """ "The Name field is…" has an article; in "The Glass Orchard is…" it may belong to the name."""
    plain = next((token.word for token in span[1:] if not token.is_literal), "")
    return bool(plain) and not tokenize(plain).starts(_VERBS) and plain not in ("of", "and", "no", "still", ",")


def _sentence(span: Span, scope: str = "") -> list[Check]:
    if not scope and (made := examined.read(span, _sentence) or set_forms.read(span, _sentence)):
        return made
    if span.words[0] in (*PLACES, "back"):
        for place, _, rest in span.cuts((",",)):
            return _sentence(rest, nouns.bare(place[2:] if place.words[0] == "back" else place[1:]).text)
    for left, word, right in span.cuts(("and", "but", ";", ",", "while", ".")):
        right = right.without_leading(Phrases({"and": "", "but": ""}))
        first = next(_clauses(left, scope), None)
        if first is None or not right or left.has(("that", "whether")):
            continue
        if continued := _continuation(first, right, word):
            with suppress(Unreadable):
                return [*_one_clause(left[:-1] if left.words[-1] == "," else left, scope), *_sentence(continued, scope)]
    return _one_clause(span, scope)


def _continuation(first: tuple[Clause, Span], right: Span, joined_by: str) -> Span | None:
    """The second half of a sentence as a clause of its own, if it is one."""
    clause, verb = first
    plain = Span([token for token in right if token.word not in _ASIDES])
    if plain.without_leading(_AUXILIARIES).without_leading(_NEGATIONS).starts(_VERBS):
        return clause.subject + right
    if next(_clauses(right, ""), None):
        return _with_plain_start(right, first=joined_by == ".")
    bare = plain.without_leading(_NEGATIONS)
    if bare.is_one_of(CONDITIONS) or bare.is_one_of(PRESENCE) or len(bare) < len(plain):
        return clause.subject + verb + right if not clause.negated else None
    return None


def _clauses(span: Span, scope: str) -> Iterator[tuple[Clause, Span]]:
    """Each way to read the span as subject, verb and rest, with the verb's own words."""
    for at in range(1, len(span)):
        if span.words[at - 1] == "only" and at > 1:
            continue
        if span.words[at - 1] in ("the", "a", "an", "that", "to") and at > 1:
            continue
        tail, negated = span[at:], False
        if tail.words[0] == "only" and len(tail) > 2 and tail[1:].starts(_VERBS):
            tail = tail[1:2] + tail[:1] + tail[2:]
        if (
            tail.words[:3] in (("can", "not", "click"), ("can", "not", "press"))
            and span[:at].is_one_of(_SPEAKERS)
            and len(tail) > 3
        ):
            yield Clause(tail[3:], "be", tokenize("disabled"), scope=scope), tail[:3]
        while tail and (skipped := tail.starts(_NEGATIONS) or tail.starts(_AUXILIARIES) or _aside(tail)):
            negated, tail = negated != (skipped[0] == "not"), skipped[1]
        if tail.words[:1] == ("be",) and span[:at].is_one_of(_SPEAKERS):
            tail = tokenize(" are" if span.keys[0] == "there" else " am") + tail[1:]
        elif tail.words[:1] == ("be",):
            tail = tokenize(" is") + tail[1:]
        # "is not set to" and "am still on" are one verb with a word inside it.
        inner = tail[1:]
        while inner and (skipped := inner.starts(_NEGATIONS) or _aside(inner)) and not inner.starts(nouns.RELATIONS):
            negated, inner = negated != (skipped[0] == "not"), skipped[1]
        tail = tail[:1] + inner
        if found := tail.starts(_VERBS):
            verb, rest = found
            if verb not in _SPEAKERS_VERBS or span[:at].is_one_of(_SPEAKERS):
                yield Clause(span[:at], verb, rest, negated, scope), tail[: len(tail) - len(rest)]
            elif tail.words[0] in ("is", "are"):
                yield Clause(span[:at], "be", tail[1:], negated, scope), tail[:1]


def _aside(span: Span) -> tuple[str, Span] | None:
    return ("", span[1:]) if span.words[0] in _ASIDES and len(span) > 1 else None


def _one_clause(span: Span, scope: str) -> list[Check]:
    failure = None
    for clause, verb in _clauses(span, scope):
        try:
            return _checks_of(clause, verb)
        except Unreadable as error:
            failure = failure or error
    if failure:
        raise failure
    made = object_exists(span, scope, in_list=False)
    # With no verb, loose words are no claim about the page: "The page looks trustworthy".
    texts = [check.text for check in made if isinstance(check, checks.Text)]
    if any(text.wording is not Wording.EXACT for text in texts):
        if span.starts(DETERMINERS) or len(made) > 1 or len(span) > 6 or made[0].negated:
            raise Unreadable(span)
        return [checks.Text(Phrase(span.text, Wording.PROSE), scope)]
    return made


def _checks_of(clause: Clause, verb: Span) -> list[Check]:
    if clause.subject.keys[0] == "neither" and len(clause.subject) > 1:
        clause = replace(clause, subject=clause.subject[1:], negated=not clause.negated)
    needs_rest = clause.verb not in ("be", "show", "appear", "vanish")
    speaks = clause.subject.is_one_of(_SPEAKERS)
    if not clause.rest and (needs_rest or speaks):
        raise Unreadable(clause.subject + verb)
    if speaks and (clause.subject.keys[0] not in ("he", "she") or clause.verb in _SPEAKERS_VERBS):
        return showing.of_speaker(clause, verb)
    match clause.verb:
        case "be":
            return predicates.be(clause)
        case "offer":
            return showing.offers(clause)
        case "tops":
            return predicates.be(replace(clause, rest=tokenize(" first in") + clause.rest))
        case "show" | "say" | "hold":
            return showing.shows(clause)
        case "appear" | "vanish":
            state = tokenize(" shown" if clause.verb == "appear" else " gone")
            if clause.rest and (said := nouns.message(clause.subject + clause.rest)) and said.words:
                return predicates.be(replace(clause, subject=clause.subject + clause.rest, rest=state))
            return predicates.be(replace(clause, rest=state + clause.rest))
        case "precede" | "follow":
            return predicates.be(
                replace(clause, rest=tokenize(" before" if clause.verb == "precede" else " after") + clause.rest)
            )
        case "starts" | "ends":
            return showing.bounded(clause)
    return showing.measured(clause)
