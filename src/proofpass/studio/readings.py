"""From the things that a person has pointed at, to the readings of a sentence that admission takes.

A person's word settles admission's doubts, so what is put to them has to be faithful by itself:
- Whether a reading holds never ranks it. That would make a pass of every pick.
- One that leaves a doubt uses every number, quotation and example of the sentence.
- A definition that takes the page's words uses every name too.
- One that leaves a doubt is never the default, unless it defines a sentence that gives no value. Nor is either of two
  that disagree about the page.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import islice, product

from proofpass.grounding.admission.alike import gives
from proofpass.grounding.admission.definitions import values_left_out, words_of
from proofpass.grounding.admission.doubts import gravest_doubt, refusals
from proofpass.grounding.admission.offers import reasons_against
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.claims.expectations import decided
from proofpass.grounding.pointing.things import Thing
from proofpass.judge.judgement import CheckResult, ExpectationResult
from proofpass.language.claims.readings import NoClaim, likeliest
from proofpass.language.claims.sentences import meaning
from proofpass.language.lexicon import NUMBERS
from proofpass.page import regions
from proofpass.record.checks import Check, Condition, Pointed, Sort
from proofpass.record.events import Outcome
from proofpass.studio.offers import definitions_for, examples_in, offers_for
from proofpass.text.folding import quote

_NUMBER_WORDS = set(NUMBERS) - {"one"}
_MOST_READINGS, _MOST_COMBINATIONS = 3, 24
_JOINS = (",", ";", ".", "and", "but", "while")
_AN_ERROR = "this is an error message, so the test would pass only while that error shows"

Checks = tuple[Check, ...]
Pick = Sequence[Thing]
"""The things at one point of the page, innermost first."""


class Standing(IntEnum):
    SURE = auto()
    COMPLETED = auto()
    """With the grammar's checks, for the parts that nothing was pointed at for."""
    DOUBTFUL = auto()
    DEFINED = auto()
    BARE = auto()
    """Only that the thing is there, which a definition says better: it also has to be the step's doing."""


@dataclass(frozen=True)
class Reading:
    checks: Checks
    results: tuple[CheckResult, ...]
    standing: Standing
    doubt: str = ""

    @property
    def defines(self) -> bool:
        return self.standing is Standing.DEFINED

    @property
    def outcome(self) -> Outcome:
        return ExpectationResult("", self.results).outcome


def has_a_default(readings: Sequence[Reading], sentence: Sentence) -> bool:
    if len({each.outcome for each in readings[:2]}) != 1:
        return False
    return readings[0].standing is Standing.SURE or (
        readings[0].defines and not readings[0].doubt and _is_vague(sentence)
    )


def _is_vague(sentence: Sentence) -> bool:
    return all(isinstance(each, NoClaim) and each.gives_no_value for each in likeliest(meaning(sentence.text)))


def _shortlist(ranked: list[Reading]) -> list[Reading]:
    """A sure reading may be of a whole list, so one of the very cell that was picked stays beside it."""
    if not ranked or ranked[0].standing is not Standing.SURE:
        return ranked[:_MOST_READINGS]
    counts = any(isinstance(check, Pointed) and check.counts for check in ranked[0].checks)
    narrower = (each for each in ranked if each.doubt and _sorts_of(each) != _sorts_of(ranked[0]) and not counts)
    return [ranked[0], *islice(narrower, 1)]


def _sorts_of(reading: Reading) -> set[Sort]:
    return {check.subject.sort for check in reading.checks if isinstance(check, Pointed)}


class Reader:
    def __init__(self, sentence: Sentence, settled: Checks = ()) -> None:
        """`settled` are the grammar's checks for those parts of the sentence that it found to hold."""
        self._sentence, self._settled = sentence, settled
        self.refusal = ""
        """Why the likeliest offer was refused."""

    def readings(self, picks: Sequence[Pick], words: str = "") -> list[Reading]:
        """The best first. With `words`, the person has said what the last thing should show."""
        self.refusal = ""
        found = [] if words else self._in_its_own_words(picks)
        # A definition takes the page's words, and would hold where a name that the sentence gives is wrong.
        if all(each.standing is Standing.BARE for each in found):
            found += self._definitions(picks, words)
        else:
            found = [each for each in found if each.standing is not Standing.BARE]
        found.sort(key=lambda each: (each.standing, len(_literals_left(self._sentence, each.checks))))
        firsts = {each.checks: each for each in found[::-1]}
        return _shortlist([each for each in found if firsts[each.checks] is each])

    def _in_its_own_words(self, picks: Sequence[Pick]) -> list[Reading]:
        sentence = self._sentence
        found = self._of_one_pick(picks[0], sentence) if len(picks) == 1 else []
        if any(each.standing is Standing.SURE for each in found):
            return found
        parts = [replace(sentence, text=part.source) for part in sentence.tokens.split(_JOINS) if part]
        by_part = [self._for_one_part(picks, part) for part in parts] if len(parts) > 1 else []
        by_pick = [self._unadmitted(pick[0]) for pick in picks] if len(picks) > 1 else []
        combinations = (islice(product(*filter(None, each)), _MOST_COMBINATIONS) for each in (by_part, by_pick))
        offers = (tuple(dict.fromkeys(sum(chosen, ()))) for each in combinations for chosen in each)
        for checks in filter(None, offers):
            own = self._admitted(checks, sentence)
            found += [own] if own else []
            if self._settled and (completed := self._admitted((*checks, *self._settled), sentence)):
                found.append(replace(completed, standing=Standing.COMPLETED, doubt=""))
        return found

    def _for_one_part(self, picks: Sequence[Pick], part: Sentence) -> list[Checks]:
        found = [each for pick in picks for each in self._of_one_pick(pick, part)]
        found.sort(key=lambda each: (each.standing, len(_literals_left(part, each.checks))))
        # That the thing is there fits any part, and says nothing of this one.
        return [each.checks for each in found if each.standing is found[0].standing is not Standing.BARE][:2]

    def _unadmitted(self, thing: Thing) -> list[Checks]:
        offers = offers_for(thing, self._sentence, self._sentence)
        return list(islice((each.checks for each in offers if not each.is_a_stab), _MOST_READINGS + 1))

    def _of_one_pick(self, pick: Pick, said: Sentence) -> list[Reading]:
        """What holds the thing is read only for a reading with no doubt, or where the thing itself has none."""
        found: list[Reading] = []
        is_vague = _is_vague(said)
        for thing in pick:
            has_one = any(each.standing is not Standing.BARE for each in found)
            for offer in offers_for(thing, said, self._sentence):
                if reading := self._admitted(offer.checks, said):
                    is_bare = reading.standing is Standing.BARE
                    may_doubt = thing is pick[0] if is_bare else not (offer.is_a_stab or is_vague or has_one)
                    found += [reading] * (may_doubt or reading.standing is Standing.SURE)
            if any(each.standing is Standing.SURE for each in found):
                break
        return found

    def _definitions(self, picks: Sequence[Pick], words: str) -> list[Reading]:
        choices = [definitions_for(pick, self._sentence, words * (pick is picks[-1])) for pick in picks]
        errors = [pick[0].sort is Sort.MESSAGE and regions.is_error(pick[0].node) and not words for pick in picks]
        found = []
        for own in islice(product(*choices), _MOST_COMBINATIONS):
            checks = (*own, *self._settled)
            if not words and (left := _literals_left(self._sentence, checks)):
                self.refusal = self.refusal or f"nothing that was picked accounts for {quote(left[0])}"
            elif reading := self._admitted(checks, self._sentence, defines=True):
                shows_an_error = any(is_one and not check.negated for check, is_one in zip(own, errors, strict=True))
                found.append(replace(reading, standing=Standing.DEFINED, doubt=_AN_ERROR * shows_an_error))
        return found

    def _admitted(self, checks: Checks, said: Sentence, *, defines: bool = False) -> Reading | None:
        assert said.step
        reasons = list(reasons_against(said, checks, defines=defines))
        doubt, refused = gravest_doubt(reasons), refusals(reasons)
        if doubt and not refused:
            refused = [each for text in examples_in(said) for each in values_left_out(Sentence(text), checks)]
        results = () if refused else tuple(decided(check, said.step) for check in checks)
        refused += [each.seen for each in results if each.outcome is Outcome.UNDECIDED and not each.doubt]
        if refused:
            self.refusal = self.refusal or refused[0] * (said is self._sentence)
            return None
        if doubt is None:
            return Reading(checks, results, Standing.SURE)
        is_bare = all(isinstance(check, Pointed) and check.condition is Condition.VISIBLE for check in checks)
        return Reading(checks, results, Standing.BARE if is_bare else Standing.DOUBTFUL, doubt.reason)


def _literals_left(sentence: Sentence, checks: Checks) -> list[str]:
    used = "\n".join(map(words_of, checks))
    literals = (token for token in sentence.tokens if token.is_literal or token.key in _NUMBER_WORDS)
    return [
        token.text for token in literals if not (gives(used, token.text) or gives(used, str(NUMBERS.get(token.key))))
    ]
