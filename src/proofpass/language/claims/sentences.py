"""Reads an expected result into all that it may mean, or says which of its words make no claim.

Every name, value, number and negation ends up in a check. Nouns of kind, places on the screen and remarks need not.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec
from msgspec import structs

from proofpass.language.asides import with_asides_attached
from proofpass.language.claims import set_forms
from proofpass.language.claims.clauses import Clause, clauses
from proofpass.language.claims.names import with_names_joined
from proofpass.language.claims.phrases import is_address, is_spelled_out, number, phrase
from proofpass.language.claims.predicates import meaning_of
from proofpass.language.claims.presence import all_exist
from proofpass.language.claims.readings import (
    AllOf,
    Meaning,
    NoClaim,
    Reading,
    Standing,
    Unreadable,
    all_of,
    every_reading,
    guess,
    likeliest,
    one_of,
    problem_of,
    with_each,
)
from proofpass.language.claims.references import Setting
from proofpass.language.claims.things import OFTEN_CAPITALISED, things
from proofpass.language.claims.words import LINKS, WORDS
from proofpass.language.lexicon import ORDINALS
from proofpass.language.tokens import Span, Token, is_too_long, tokenize, unmarked
from proofpass.record import checks
from proofpass.record.checks import Check, Phrase, Relation, Wording
from proofpass.text.folding import fold
from proofpass.text.words import lemma, words

_HEDGES = WORDS.words("hedges")
_NEAR_ENOUGH = WORDS.phrases("near_enough")
_STAYING = WORDS.words("staying")
_ALL_PAGES = WORDS.phrases("all_pages")
_WENT_WELL = WORDS.phrases("went_well")
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "i'm": "I am", "we're": "we are"}
_CONTRACTIONS |= {"there's": "there is", "it's": "it is", "you're": "you are", "they're": "they are"}


@dataclass(frozen=True)
class Likeliest:
    """How a sentence reads with no page."""

    checks: tuple[Check, ...]
    problem: str = ""
    expects_empty_text: bool = False
    """It has empty quotes that are not a field's value, and so would check less than it seems to."""


def read_sentence(sentence: str, previous: str = "") -> Likeliest:
    found = likeliest(meaning(sentence, previous))
    made = tuple(dict.fromkeys(each.check for each in found if isinstance(each, Reading)))
    problem = problem_of([each for each in found if isinstance(each, NoClaim)])
    empty_quotes = 0 if is_too_long(sentence) else sum(t.quoted and not fold(t.text) for t in tokenize(sentence))
    if empty_quotes > sum(map(_is_empty_value, made)):
        return Likeliest((), problem_of([NoClaim('""')]), expects_empty_text=True)
    return Likeliest(made, problem)


def _is_empty_value(check: Check) -> bool:
    if not isinstance(check, checks.Value) or fold(check.expected.text):
        return False
    # `the "Name" field should contain ""` is how Gherkin's users say that it is empty.
    of_a_field = any(name.lower().endswith((" field", " box", " input")) for name in check.names)
    return check.relation is Relation.EQUALS or (check.relation is Relation.CONTAINS and of_a_field)


def has_verb(sentence: str) -> bool:
    found = [] if is_too_long(sentence) else clauses(_tokens(sentence, ()))
    return any(clause.verb not in ("", "other") for clause in found)


def meaning(sentence: str, previous: str = "", names: Collection[str] = ()) -> Meaning:
    """`previous` is the sentence before it in the same list, which completes one like "And B is not".

    `names` are the folded texts that the app has shown. They keep a name like "Save and continue" in one piece.
    """
    if is_too_long(sentence) or is_too_long(previous):
        return NoClaim(unmarked(sentence))
    plain = _without_a_page(sentence, previous)
    span = _tokens(sentence, names)
    if not any(token.is_name and not token.key for token in span):
        return plain
    return one_of(_of_tokens(span, _tokens(previous, names)), guess(plain))


@lru_cache(maxsize=1024)
def _without_a_page(sentence: str, previous: str) -> Meaning:
    return _of_tokens(_tokens(sentence, ()), _tokens(previous, ()))


def _tokens(sentence: str, names: Collection[str]) -> Span:
    tokens: list[Token] = []
    for token in with_names_joined(tokenize(sentence), names):
        key = "" if token.is_name else token.key
        spelled = _CONTRACTIONS.get(key) or (token.word.endswith("n't") and f"{key[:-3]} not")
        # Its capitals make no name of it.
        tokens += (
            tokenize(f" {spelled}") if spelled else [replace(token, opens_sentence=True) if key == "url" else token]
        )
    return with_asides_attached(Span(tokens))


def _of_tokens(span: Span, previous: Span) -> Meaning:
    found = clauses(span)
    if not found:
        return NoClaim(span.source)
    if found[0].verb == "be" and not found[0].rest and (earlier := clauses(previous)):
        found[0] = replace(earlier[-1], subject=found[0].subject, negated=found[0].negated)
    made: list[Meaning] = []
    at = 0
    while at < len(found):
        # "A request is made and returns 201" has an "and" of its own.
        pair = found[at : at + 2]
        is_one = len(pair) == 2 and pair[1].subject is pair[0].subject
        joined = set_forms.read(pair[0].whole + tokenize("and") + pair[1].verb_words + pair[1].rest) if is_one else []
        is_of_requests = any(isinstance(check, checks.Requested) for check in joined)
        # "The list refreshes and shows X" claims X.
        if is_of_requests or not (is_one and pair[0].verb == "idle" and not pair[0].rest):
            made.append(all_of(*joined) if is_of_requests else _of_clause(found[at]))
        at += 1 + is_of_requests
    return all_of(*made)


def _of_clause(clause: Clause) -> Meaning:
    whole = clause.place + tokenize(",")[: bool(clause.place)] + clause.whole
    if made := set_forms.read(whole):
        return one_of(all_of(*made), guess(_by_structure(clause)))
    if focus := set_forms.focused(whole):
        clause = Clause(focus[0], "be", tokenize("focused"), focus[1])
    # Whatever the words are, they hold where the page says just that.
    as_said = checks.Text(Phrase(clause.whole.text, Wording.PROSE))
    if clause.whole.is_one_of(_WENT_WELL):
        return all_of(checks.Message(words=as_said.text))
    read = one_of(_by_structure(clause), guess(as_said, Standing.LAST_RESORT) if len(clause.whole) > 1 else None)
    if clause.subject.words[:1] == ("",) and not clause.verb:
        read = one_of(read, guess(as_said))
    stays = any(lemma(word) in _STAYING for word in clause.whole.words if word)
    return with_each(read, lambda each: replace(each, stays=stays))


def _by_structure(clause: Clause) -> Meaning:
    """With its alternatives, its asides and an "in total"."""
    plain, is_loose = _without_near_enough(clause)
    reports = clause.verb == "say" or any(clause.whole[at:].starts(LINKS) for at in _speech_marks(clause.whole))
    is_supposed = clause.whole.has(("if", "when", "until")) or clause.whole.keys[0] in ("if", "when", "which")
    if not reports and (plain.whole.has(_HEDGES) or is_supposed):
        return NoClaim(clause.whole.source)
    in_total = plain.whole.ends(_ALL_PAGES)
    if in_total:
        subject, rest = (words.without_trailing(_ALL_PAGES) for words in (plain.subject, plain.rest))
        plain = replace(plain, subject=subject, rest=rest)
    either = _alternatives(plain) if not reports or _is_between_quotes(plain.whole) else [plain]
    made = one_of(*map(_with_asides, either))
    made = with_each(made, _of_all_pages) if in_total else made
    return guess(made) if is_loose or len(either) > 1 else made


def _speech_marks(span: Span) -> list[int]:
    return [at for at in range(1, len(span)) if (span[at : at + LINKS.longest].starts(LINKS) or ("",))[0] == "says"]


def _is_between_quotes(span: Span) -> bool:
    return any(left[-1].quoted and right[0].quoted for left, _, right in span.cuts(("or",)))


def _of_all_pages(reading: Reading) -> Reading:
    if not isinstance(check := reading.check, checks.Count):
        return reading
    return replace(reading, check=structs.replace(check, noun=check.noun + checks.IN_TOTAL))


def _without_near_enough(clause: Clause) -> tuple[Clause, bool]:
    def trimmed(span: Span) -> Span:
        for at in range(len(span)):
            if found := span[at:].starts(_NEAR_ENOUGH):
                return span[:at] + found[1]
        return Span([replace(t, aside=None) if t.aside and t.aside.words.starts(_NEAR_ENOUGH) else t for t in span])

    plain = replace(clause, subject=trimmed(clause.subject), rest=trimmed(clause.rest))
    return plain, list(plain.whole) != list(clause.whole)


def _alternatives(clause: Clause) -> list[Clause]:
    """ "A or B" gives one clause for each, unless it is denied, and so is about both."""
    if clause.negated or clause.whole.has(("no", "neither", "nothing")) or not clause.whole.has(("or",)):
        return [clause]
    subjects, rests = _either(clause.subject), _either(clause.rest)
    if len(subjects) + len(rests) != 3 or clause.whole.words.count("or") > 1:
        return [Clause(Span(), "be", clause.whole)]
    return [replace(clause, subject=subject, rest=rest) for subject in subjects for rest in rests]


def _either(span: Span) -> list[Span]:
    for left, _, right in span.cuts(("or",)):
        if left[-1].is_literal and right[0].is_literal and (left[-1].quoted or len(left) == 1 == len(right)):
            return [left + right[1:], left[:-1] + right]
    return [span]


def _with_asides(clause: Clause) -> Meaning:
    """An address in brackets is a claim of its own, and so is any other value that the reading did not take up."""
    asides = [token.aside.words for token in clause.whole if token.aside]
    addresses = [each for each in asides if len(each) == 1 and is_address(each.text)]
    urls = [checks.Url(each.text, whole_path=True, negated=clause.negated) for each in addresses]

    def without_addresses(span: Span) -> Span:
        return Span([replace(t, aside=None) if t.aside and t.aside.words in addresses else t for t in span])

    try:
        made = meaning_of(
            replace(clause, subject=without_addresses(clause.subject), rest=without_addresses(clause.rest))
        )
        made = _without_described_place(made) if urls else made
        used = _words_used(made)
        values = [each for each in asides if each not in addresses and not _is_used(each, used)]
        if any(each.has(("not", "no")) for each in asides) or (values and clause.negated):
            raise Unreadable(values[0] if values else clause.whole)
        more = [
            all_exist(things(each), Setting()) if number(each[0]) is None else checks.Text(phrase(each))
            for each in values
        ]
    except Unreadable as error:
        return NoClaim(error.words or clause.whole.source)
    if any(every_reading(made)) and not _is_used(_without_landmarks(clause.whole), used):
        return NoClaim(clause.whole.source)
    return all_of(*urls, None if made == AllOf(()) else made, *more)


def _without_described_place(made: Meaning) -> Meaning:
    """The address says which page it is, so words that only describe it have nothing to add."""
    if isinstance(made, AllOf):
        return all_of(*(kept for part in made.parts if (kept := _without_described_place(part)) != AllOf(())))
    first = next(every_reading(made), None)
    is_a_place = first and isinstance(first.check, checks.Place) and first.check.name.wording is not Wording.EXACT
    is_named = first and isinstance(first.check, checks.Place) and first.check.name.wording is Wording.NAME
    return AllOf(()) if is_a_place and not is_named else made


def _without_landmarks(span: Span) -> Span:
    """What it is "next to" only helps to find it."""
    for at in range(1, len(span)):
        if (span[at : at + LINKS.longest].starts(LINKS) or ("",))[0] == "beside":
            return span[:at]
    return span


def _words_used(made: Meaning) -> frozenset[str]:
    texts = (_texts_in(msgspec.to_builtins(each.check)) for each in every_reading(made))
    return frozenset(word for each in texts for text in each for word in words(text))


def _texts_in(data: object) -> list[str]:
    if isinstance(data, dict | list | tuple):
        return [text for part in (data.values() if isinstance(data, dict) else data) for text in _texts_in(part)]
    return [str(data)]


def _is_used(span: Span, used: frozenset[str]) -> bool:
    spelled = (token for token in span if is_spelled_out(token) and token.key not in (*ORDINALS, *OFTEN_CAPITALISED))
    return all(used.issuperset(words(token.text.removesuffix("'s"))) or str(number(token)) in used for token in spelled)
