"""Finds the verb of a step's clause behind its subject, and brings it to its dictionary form."""

from dataclasses import replace

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, STEP_WORDS
from proofpass.language.tokens import Phrases, Span, Token, tokenize
from proofpass.text.words import lemma

REACH = 16
"""No subject with its verb is longer, so no more is looked at."""
VERBS = STEP_WORDS.phrases("verbs")
OTHER_VERBS = STEP_WORDS.phrases("other_verbs")
BY_HAND = STEP_WORDS.words("by_hand")
ALSO_NOUNS = STEP_WORDS.words("also_nouns")
FIRST_WORDS = frozenset(phrase.split()[0] for phrase in (*VERBS, *OTHER_VERBS))
_OPENERS = Phrases({**STEP_WORDS.phrases("openers"), ",": ","})
_ALSO_NAMES = ("next", "first", "second", "ok")
_PRONOUNS = STEP_WORDS.words("pronouns")
PEOPLE = STEP_WORDS.words("people")
_AUXILIARIES = STEP_WORDS.words("auxiliaries")
_PREPOSITIONS = STEP_WORDS.words("prepositions") | {"and", "or"}
_NOBODY = {*CONTROL_NOUNS, *STEP_WORDS.words("areas"), *STEP_WORDS.words("looked_at"), "system", "it"}
_BEING = frozenset({"am", "is", "are", "was", "were", "been", "get", "gets", "i'm", "we're", "you're"})
_OPENS_AN_OBJECT = frozenset({*DETERMINERS, "on", "to", "in", "into", "for", "over", "it"})
_LONGEST_SUBJECT = 4


def base_form(word: str) -> str:
    before, hyphen, last = word.rpartition("-")
    return before + hyphen + lemma(last)


def verb_of(span: Span) -> tuple[str, Span] | None:
    """What its first words ask for, and the words after them."""
    found = span.starts(VERBS, any_case=True)
    # A capital after the first word belongs to a name.
    if found and not all(span[1 : len(span) - len(found[1])].words):
        return span[:1].starts(VERBS, any_case=True) and (VERBS[span.keys[0]], span[1:])
    return found


def as_an_order(span: Span, *, inflected: bool = True, any_subject: bool = False) -> tuple[Span, bool]:
    """ "Then the user clicks Save" as "click Save", and whether the verb had a subject or an ending.

    Without `inflected`, a word like "changes" is taken for a noun unless it has a subject. Only a step's first
    clause has `any_subject`: later on, "the order moves" tells what the app does.
    """
    rest = _without_openers(span)
    if (said := _after_subject(rest, is_expected=inflected, is_anybody=any_subject)) is not None:
        return _after_auxiliaries(said, is_being=rest.keys[0] in _BEING), True
    if inflected and _is_an_inflected_verb(rest):
        return _without_openers(_in_base_form(rest)), True
    return rest, False


def _without_openers(span: Span) -> Span:
    start = 0
    if span.keys[:1] in (("start",), ("begin",)) and span.words[1:2] in (("creating",), ("adding",)):
        return _in_base_form(span[1:])
    while found := (ahead := span[start : start + REACH]).starts(_OPENERS, any_case=True):
        # "Next" and "OK" open a clause only where one follows them.
        follows = (verb_of(found[1]) or ("page",))[0] != "page" or found[1].starts(_OPENERS, any_case=True)
        if not found[1] or (found[0] in _ALSO_NAMES and not (follows or _after_subject(found[1]))):
            break
        start += len(ahead) - len(found[1])
    return span[start:]


def _after_subject(span: Span, *, is_expected: bool = True, is_anybody: bool = False) -> Span | None:
    """Where no subject is expected, as in a list of values, "the customer type" has none."""
    if len(span) > 1 and (span.keys[0].partition("'")[0] in _PRONOUNS):
        return span[1:]
    start = int(bool(span) and span.keys[0] in DETERMINERS)
    for size in range(start + 1, min(_LONGEST_SUBJECT + 1, len(span))):
        noun, is_the_user = span[size - 1], span.keys[size - 1] == "user"
        is_named = noun.is_literal and size > 1 and noun.key not in PEOPLE
        if (
            noun.is_mark
            or noun.quoted
            or noun.key in _PREPOSITIONS
            or (size == 1 and base_form(noun.key) in FIRST_WORDS)
        ):
            return None
        word = span.words[size] or span.keys[size] * is_the_user
        verb = base_form(word)
        is_third_person = word.endswith("s") and verb != word and bool(span.words[size])
        has_more = size + 1 < len(span) and not span[size + 1].is_mark
        if noun.key in PEOPLE or (is_named and span.keys[size - 2] in PEOPLE):
            goes_on = verb in FIRST_WORDS or word in _AUXILIARIES or word in ("then", "now", "also", "first", "again")
            if (is_third_person and word != "is" and (has_more or verb in FIRST_WORDS)) or (goes_on and is_expected):
                return span[size:]
        elif is_third_person and has_more and (start or noun.is_literal):
            has_an_object = span[size + 1].is_literal or span.words[size + 1] in (*_OPENS_AN_OBJECT, "out")
            # With no article, "Resume checks for Ada" has no subject.
            is_a_deed = verb in FIRST_WORDS - {"be"} if start else verb in ("log", "sign", "go", "navigate", "open")
            if verb in BY_HAND or (is_anybody and is_a_deed and has_an_object and noun.key not in _NOBODY):
                return span[size:]
        if is_named and span.keys[size - 2] not in PEOPLE:
            return None
    return None


def _after_auxiliaries(span: Span, *, is_being: bool) -> Span:
    rest = _without_openers(span)
    for _ in range(3):
        if len(rest) < 2 or rest.words[0] not in _AUXILIARIES or rest.words[1] in ("to", *DETERMINERS):
            break
        is_being, rest = is_being or rest.words[0] in _BEING, _without_openers(rest[1:])
    # "The user is shown a list" is done to the user.
    if is_being and not rest.keys[0].endswith("ing") and (verb_of(_in_base_form(rest)) or ("",))[0] != "sign_in":
        return tokenize("be") + rest
    return _without_openers(_in_base_form(rest))


def _is_an_inflected_verb(span: Span) -> bool:
    """ "Clicks Save" is one; "Views > Recent" and "Saved searches" are names."""
    if not span or span.keys[0] in FIRST_WORDS or base_form(span.keys[0]) not in FIRST_WORDS | {"try", "name"}:
        return False
    if span.words[0]:
        return True
    has_object = len(span) > 1 and (span[1].is_literal or span.words[1] in _OPENS_AN_OBJECT)
    is_a_label = span.words[2:3] == (":",) or span.keys[0].removesuffix("s") in ALSO_NOUNS
    return has_object and not is_a_label and (span.keys[0].endswith("s") or base_form(span.keys[0]) in BY_HAND)


def _in_base_form(span: Span) -> Span:
    if not span or span.keys[0] in FIRST_WORDS or not span.keys[0].replace("-", "").isalpha():
        return span
    base = "leave" if span.keys[0] == "left" else base_form(span.keys[0])
    return Span([replace(span[0], text=base, key=base)]) + span[1:]


def from_passive(span: Span, *, any_verb: bool) -> Span | None:
    """ "The Save button is clicked" as "click the Save button". Without `any_verb`, only of what a hand does."""
    at = next((at for at, word in enumerate(span.words[:REACH]) if word in _AUXILIARIES), 0)
    if not at or verb_of(span) or span[:at].has(("that", "which", "who", "should", ",", ".", ";")):
        return None
    end = next((end for end in range(at, len(span)) if span.words[end] not in (*_AUXILIARIES, "then")), len(span))
    if end == len(span) or _BEING.isdisjoint(span.words[at:end]):
        return None
    word = span.words[end]
    verb = "leave" if word == "left" else base_form(word)
    is_participle = (verb != word or word in ("set", "hit", "put", "input")) and not word.endswith(("ing", "s"))
    is_pressed = verb in BY_HAND and VERBS.get(verb) not in ("choose", "tick", "untick", "fill")
    if not is_participle or not (is_pressed or (any_verb and verb in VERBS and verb != "show")):
        return None
    after = span[end + 1 :]
    after = (
        after[1:] if after.words[:1] in (("on",), ("in",), ("out",)) and after.words[1:2] in ((), ("with",)) else after
    )
    thing = span[:at]
    first = replace(thing[0], text=thing[0].key) if thing.keys[0] in DETERMINERS else thing[0]
    return Span([Token(verb, verb, " "), replace(first, space=" ")]) + thing[1:] + after
