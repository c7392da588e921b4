"""From the things that a person has pointed at, to the checks that a sentence may mean.

It tries the tests that an agent could name, with the sentence's own words, and keeps what admission takes.
Whether a reading holds never ranks it: that would make a pass of every pick.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import groupby, islice, product

from proofpass.grounding.admission.alike import shared, stems
from proofpass.grounding.admission.bearing import says_its_test
from proofpass.grounding.admission.doubts import gravest_doubt, refusals
from proofpass.grounding.admission.offers import reasons_against
from proofpass.grounding.admission.sentences import FRAME, Sentence, denials_in
from proofpass.grounding.claims.expectations import decided
from proofpass.grounding.pointing.points import pointed
from proofpass.grounding.pointing.tests import TESTS, WrongPoint, asked
from proofpass.grounding.pointing.things import Thing
from proofpass.language.lexicon import NUMBERS
from proofpass.language.tokens import Span, Token, tokenize
from proofpass.page import regions
from proofpass.page.snapshot import Flag
from proofpass.record.checks import Check, Condition, Mark, Pointed, Sort
from proofpass.record.events import Outcome
from proofpass.text.folding import fold, tidy
from proofpass.text.matching import occurs

MOST_READINGS = 4
_LONGEST_VALUE, _LONGEST_DEFINING_TEXT, _MOST_COMBINATIONS = 12, 120, 24
_JOINS = (",", ";", ".", "and", "but", "while")
_AN_ERROR = "this is an error message, so the test would pass only while that error shows"

Offer = tuple[Check, ...]
Pick = Sequence[Thing]
"""The things at one point of the page, innermost first."""


class _Standing(IntEnum):
    SURE = auto()
    COMPLETED = auto()
    """With the grammar's checks, for the parts that nothing was pointed at for."""
    DOUBTFUL = auto()
    DEFINED = auto()
    BARE = auto()
    """Only that the thing is there, which a definition says better: it also has to be the step's doing."""


@dataclass(frozen=True)
class Reading:
    checks: Offer
    standing: _Standing
    doubt: str = ""

    @property
    def defines(self) -> bool:
        return self.standing is _Standing.DEFINED


class Reader:
    def __init__(self, sentence: Sentence, settled: Offer = ()) -> None:
        """`settled` are the grammar's checks for those parts of the sentence that it could decide."""
        self._sentence, self._settled = sentence, settled
        self.refusal = ""
        """Why the likeliest offer was refused."""

    def readings(self, picks: Sequence[Pick], words: str = "") -> list[Reading]:
        """The best first. With `words`, the person has said what the last thing should show."""
        self.refusal = ""
        found = [] if words else self._literal(picks)
        if not any(each.standing is _Standing.SURE for each in found):
            found += self._definitions(picks, words)
        by_checks = {each.checks: each for each in sorted(found, key=lambda each: -each.standing)}
        best = (each for each in found if by_checks[each.checks] is each)
        return sorted(best, key=lambda each: each.standing)[:MOST_READINGS]

    def _literal(self, picks: Sequence[Pick]) -> list[Reading]:
        sentence, parts = self._sentence, _parts_of(self._sentence)
        found = self._of_one_pick(picks[0], sentence) if len(picks) == 1 else []
        if any(each.standing is _Standing.SURE for each in found) or (
            len(parts) == 1 == len(picks) and not self._settled
        ):
            return found
        by_part = [self._of_any_pick(picks, part) for part in parts]
        by_pick = [[each.checks for each in self._of_one_pick(pick, sentence, takes_a_part=True)] for pick in picks]
        for choices in (by_part, by_pick):
            for chosen in islice(product(*filter(None, choices)), _MOST_COMBINATIONS):
                offer = tuple(dict.fromkeys(check for checks in chosen for check in checks))
                own = self._admitted(offer, sentence) if offer else None
                found += [own] if own else []
                if offer and self._settled and not (own and own.standing is _Standing.SURE):
                    completed = self._admitted((*offer, *self._settled), sentence)
                    found += [Reading(completed.checks, _Standing.COMPLETED)] if completed else []
        return found

    def _of_any_pick(self, picks: Sequence[Pick], part: Sentence) -> list[Offer]:
        found = sorted((each for pick in picks for each in self._of_one_pick(pick, part)), key=lambda it: it.standing)
        # What only claims that the thing is there fits any part, and says nothing of this one.
        return [each.checks for each in found if each.standing is found[0].standing is not _Standing.BARE][:2]

    def _of_one_pick(self, pick: Pick, said: Sentence, *, takes_a_part: bool = False) -> list[Reading]:
        """With `takes_a_part`, its offers are to be joined with others, and are not yet put to admission."""
        found: list[Reading] = []
        for thing in pick:
            offers = _offers(thing, said, self._sentence)
            if takes_a_part:
                return [Reading(offer, _Standing.DOUBTFUL) for offer in islice(offers, MOST_READINGS)]
            found += filter(None, (self._admitted(offer, said) for offer in offers))
            if any(each.standing is _Standing.SURE for each in found):
                break
        return found

    def _definitions(self, picks: Sequence[Pick], words: str) -> list[Reading]:
        found, choices = [], [_defining(pick, self._sentence, words * (pick is picks[-1])) for pick in picks]
        for chosen in islice(product(*choices), _MOST_COMBINATIONS):
            own = tuple(check for check, _ in chosen)
            offers = dict.fromkeys([(*own, *self._settled), own])
            admitted = (self._admitted(offer, self._sentence, defines=True) for offer in offers)
            if reading := next(filter(None, admitted), None):
                is_an_error = any(
                    not check.negated and regions.is_error(thing.node)
                    for check, thing in chosen
                    if thing.sort is Sort.MESSAGE
                )
                found.append(Reading(reading.checks, _Standing.DEFINED, _AN_ERROR * is_an_error))
        return found

    def _admitted(self, offer: Offer, said: Sentence, *, defines: bool = False) -> Reading | None:
        reasons = list(reasons_against(said, offer, defines=defines))
        assert said.step
        results = (decided(check, said.step) for check in offer if isinstance(check, Pointed))
        undecided = (each.seen for each in results if each.outcome is Outcome.UNDECIDED and not each.doubt)
        if refusal := next(iter(refusals(reasons)), "") or next(undecided, ""):
            self.refusal = self.refusal or refusal * (said is self._sentence)
            return None
        if (doubt := gravest_doubt(reasons)) is None:
            return Reading(offer, _Standing.SURE)
        is_bare = all(isinstance(check, Pointed) and check.condition is Condition.VISIBLE for check in offer)
        return Reading(offer, _Standing.BARE if is_bare else _Standing.DOUBTFUL, doubt.reason)


def _parts_of(sentence: Sentence) -> list[Sentence]:
    return [replace(sentence, text=part.source) for part in sentence.tokens.split(_JOINS) if part]


def _offers(thing: Thing, said: Sentence, whole: Sentence) -> Iterator[Offer]:
    """Those that use most of the words first."""

    def point(test: str, words: str = "") -> Pointed | None:
        with suppress(WrongPoint):
            if says_its_test(asked(test, words, Mark(thing.sort)), thing, said.tokens):
                return pointed(thing, test, words, whole)
        return None

    holds_a_value = thing.sort in (Sort.CELL, Sort.COLUMN) or thing.node.has(Flag.FIELD)
    tests = sorted(TESTS, key=lambda test: (test == "there", test in ("is", "shows"), (test == "is") != holds_a_value))
    spelled = _spelled_out(said.tokens)
    values = list(dict.fromkeys([*sorted(spelled, key=len, reverse=True), *_plain_values(said.tokens, thing)]))
    for sign in ("not-", "") if denials_in(said.tokens) else ("",):
        each_shown = [check for value in spelled if (check := point(f"{sign}shows", value))]
        each_shown = [check for check in each_shown if fold(check.expected) != fold(check.subject.row)]
        all_there_is = point("count", str(len(each_shown))) if each_shown and "only" in said.tokens.keys else None
        if all_there_is or len(each_shown) > 1:
            yield (*filter(None, [all_there_is]), *each_shown)
        for test in tests:
            yield from ((check,) for words in (*values, "") if (check := point(f"{sign}{test}", words)))
    if denials_in(said.tokens) and (none := point("count", "0")):
        yield (none,)


def _spelled_out(tokens: Span) -> list[str]:
    """Its quotations, numbers and names."""

    def joins_the_last(token: Token) -> bool:
        return token.is_literal and not token.quoted

    runs = (list(run) for is_a_name, run in groupby(tokens, joins_the_last) if is_a_name)
    alone = (token.text for token in tokens if token.quoted or token.key in NUMBERS)
    return list(dict.fromkeys([*alone, *(Span(run).text for run in runs)]))


def _plain_values(tokens: Span, thing: Thing) -> list[str]:
    """The longest stretch that the thing shows; each number or name alone; and what follows the verb."""
    ends = range(1, len(tokens) + 1)
    stretches = (tokens[max(end - size, 0) : end] for size in range(_LONGEST_VALUE, 0, -1) for end in ends)
    worded = (each for each in stretches if not (each[0].is_mark or each[-1].is_mark) and stems(each.text))
    shown = next((each.text for each in worded if not FRAME.issuperset(each.keys) and occurs(thing.content, each.text)), "")
    verbs = [at for at, key in enumerate(tokens.keys) if key in FRAME or key == ":"]
    tail = Span([each for each in tokens[verbs[-1] + 1 :] if not each.is_mark]).text if verbs else ""
    literals = (token.text for token in tokens if token.is_literal)
    return list(filter(None, [shown, *literals, tail * bool(shared(tokens.text, thing.name))]))


def _defining(pick: Pick, sentence: Sentence, words: str) -> list[tuple[Pointed, Thing]]:
    """That it has come or gone, by the page's own words. Admission keeps those that the step has turned."""
    found = []
    for thing in pick if words else pick[:1]:
        is_read = thing.sort in (Sort.MESSAGE, Sort.HEADING, Sort.TEXT, Sort.CELL, Sort.ROW)
        texts = [words] if words else _lasting_texts(thing.content) if is_read else []
        tests = [(f"{sign}shows", text) for text in texts for sign in ("", "not-")]
        tests += [
            (f"{sign}there", "") for sign in ("", "not-") if not (words or (texts and thing.sort is not Sort.ROW))
        ]
        for test, text in tests:
            with suppress(WrongPoint):
                found.append((pointed(thing, test, text, sentence), thing))
    return found


def _lasting_texts(content: str) -> list[str]:
    """First its longest stretch with no quotation or number, since those may be different on the next run."""
    line = tidy(content.partition("\n")[0].partition("\t")[0])
    runs = groupby(tokenize(line), lambda token: token.quoted or token.is_mark or any(map(str.isdigit, token.text)))
    lasting = max((Span(list(run)).text for may_differ, run in runs if not may_differ), key=len, default="")
    texts = dict.fromkeys([lasting * (len(lasting.split()) > 1), line.rstrip(".")])
    return [text for text in texts if 0 < len(text) <= _LONGEST_DEFINING_TEXT]
