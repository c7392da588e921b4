"""Reads a run of words as a text to find, a number, or the wordings of a label."""

import re

from proofpass.language.asides import spelled_out
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.words import RELATIONS, WORDS
from proofpass.language.lexicon import DETERMINERS, NUMBERS, synonyms
from proofpass.language.tokens import Phrases, Span, Token
from proofpass.record.checks import Phrase, Relation, Wording
from proofpass.text.dates import read_date
from proofpass.text.numbers import read_amount
from proofpass.text.words import is_in_the_dictionary, words, written_words

_QUALIFIERS = WORDS.words("qualifiers")
_CHOSEN = WORDS.words("chosen")
_SAYS_ITS_TYPE = WORDS.words("says_its_type")
_COINED = re.compile(r"\w[_./:]\w|^/|\w-\w+-\w")
_LONGEST_LABEL = 8
_LISTENER = Phrases(dict.fromkeys(("me", "us", "you", "him", "her", "them", "the user", "user", ":", ","), ""))
_REPORTED = Phrases(dict.fromkeys(("that", "about"), ""))


def bare(span: Span) -> Span:
    return span.without_leading(DETERMINERS) or span


def is_spelled_out(token: Token) -> bool:
    """Whether it is a name or a value: "guest_one" is, though it has no capital."""
    return token.is_literal or (not token.is_mark and _COINED.search(token.text) is not None)


def is_address(text: str) -> bool:
    return text.startswith(("/", "http://", "https://")) and " " not in text


def is_a_figure(text: str) -> bool:
    return bool(read_amount(text) or read_date(text))


def phrase(span: Span) -> Phrase:
    """The words as something to find on the page, with how literally they are meant."""
    if not span or (not words(span.text) and not span[0].quoted):
        raise Unreadable(span)
    if len(span) == 1 and (span[0].quoted or span[0].variable):
        return Phrase(span.text)
    if len(span) == 1 and span.words[0] in NUMBERS:
        return Phrase(str(NUMBERS[span.words[0]]), Wording.NAME)
    # "Inbox (3)" is one text.
    has_count = any(token.aside and not token.aside.is_example and token.aside.words.text.isdigit() for token in span)
    is_literal = is_spelled_out(span[0]) and not span.has(_QUALIFIERS) and not any(token.quoted for token in span)
    # "3 guests" may be shown as "Guests: 3".
    is_literal &= len(span) == 1 or number(span[0]) is None or is_a_figure(span.text) or not span[-1].word
    return Phrase(spelled_out(span) if has_count else span.text, Wording.NAME if is_literal else Wording.PROSE)


def said(span: Span) -> Phrase:
    """What a page or a message says: its own words, or after "that" a paraphrase."""
    content = span.without_leading(_LISTENER)
    rest = content.without_leading(_REPORTED)
    if not rest:
        raise Unreadable(span)
    # A variable at its start is no sign that the rest is the page's wording.
    is_reported = len(rest) > 1 and (len(rest) < len(content) or rest[0].variable)
    return Phrase(rest.text, Wording.PROSE) if is_reported else phrase(rest)


def number(token: Token) -> int | None:
    return int(token.key.replace(",", "")) if re.fullmatch(r"[0-9][0-9,]{0,11}", token.key) else NUMBERS.get(token.key)


def bounded(span: Span, relation: Relation) -> tuple[Relation, Span]:
    """Takes "more than" or "before" off an amount or a date."""
    found = span.starts(RELATIONS)
    is_a_bound = found and found[1] and (is_a_figure(found[1].text) or number(found[1][0]) is not None)
    return (Relation(found[0]), found[1]) if found and is_a_bound else (relation, span)


def labels(span: Span) -> tuple[str, ...]:
    """The wordings that a label may have on the page, the sentence's own first."""
    rest = bare(span)
    if not rest or rest.has({"not", "no", ",", "and", "or", "every", "all", "only"}) or len(rest) > _LONGEST_LABEL:
        raise Unreadable(span)
    plain = rest[1:] if len(rest) > 1 and rest.words[0] in _CHOSEN else rest
    key = " ".join(words(plain.text))
    reworded = [" ".join([*key.split()[:-1], other]) for other in synonyms(key.rpartition(" ")[2])]
    is_typed = len(plain) > 1 and (plain.words[-1] in _SAYS_ITS_TYPE or plain.keys == ("total", "price"))
    return tuple(dict.fromkeys([rest.text, plain.text, *synonyms(key), *reworded, *[plain[:-1].text] * is_typed]))


def is_a_proper_name(text: str) -> bool:
    """Whether it can only be an item's own name or code, which an app has no other word for: not "Sales Tax"."""
    said = written_words(text)
    is_coined = len(said) > 1 and not all(map(is_in_the_dictionary, said))
    # "2FA" and "MP3" are words.
    return is_coined or (bool(re.search(r"[\d@_]", text)) and not re.fullmatch(r"[A-Z]{0,3}\d[A-Z]{0,3}", text))
