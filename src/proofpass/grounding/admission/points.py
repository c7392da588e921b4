"""One pointed check, with its thing and the statement that it answers for."""

from dataclasses import dataclass
from functools import cached_property

from proofpass.grounding.admission.alike import WORDS, stems
from proofpass.grounding.admission.bearing import Bearing, bearing
from proofpass.grounding.admission.sentences import Sentence, denials_in
from proofpass.grounding.admission.statements import Statement, with_shared_words
from proofpass.grounding.claims.pointed import test_on
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.marks import found_by
from proofpass.grounding.pointing.things import Thing
from proofpass.judge.checks.phrasing import mark_in_words
from proofpass.language.tokens import Span
from proofpass.record.checks import Condition, Pointed, Sort
from proofpass.text.matching import occurs

_OF_A_STATE = WORDS.words("denied_states")


@dataclass(frozen=True)
class Point:
    check: Pointed
    thing: Thing
    statements: list[Statement]
    number: int
    sentence: Sentence
    at: Situation

    @property
    def statement(self) -> Statement:
        return self.statements[self.number]

    @cached_property
    def rest(self) -> Span:
        return with_shared_words(self.statements, self.number)

    @cached_property
    def denials(self) -> list[str]:
        """The "Deleted" of "Deleted items" is a name."""
        apart = {id(token) for part in self.statement.unchecked for token in part}
        own = Span([each for each in self.rest if id(each) not in apart and not occurs(self.thing.name, each.text)])
        found = denials_in(own)
        is_both = "nor" in self.sentence.tokens.keys and not found
        return ["nor"] if is_both else found

    def bearing_of(self, thing: Thing) -> Bearing:
        denials = frozenset(" ".join(self.denials).split()) - _OF_A_STATE
        return bearing(self.check, thing, self.rest, denials, self.sentence, self.at)

    @cached_property
    def bearing(self) -> Bearing:
        return self.bearing_of(self.thing)

    def truth_on(self, thing: Thing) -> bool | None:
        return truth_of(self.check, thing, self.at)

    @property
    def is_gone(self) -> bool:
        return self.thing.node.page is not self.at.page

    @property
    def where(self) -> str:
        return mark_in_words(self.check.subject)


def truth_of(check: Pointed, thing: Thing, at: Situation) -> bool | None:
    truth = at.truth_of(test_on(check, [thing], at)) if thing.node.page is at.page else None
    return None if truth is None else truth != check.negated


def thing_of(check: Pointed, at: Situation) -> Thing | None:
    may_be_gone = check.subject.sort is Sort.MESSAGE or (check.negated and check.condition is Condition.VISIBLE)
    pages = [at.page, *(at.step.glimpses if at.step else ()), *at.earlier] if may_be_gone else [at.page]
    found = [thing for page in pages for thing in found_by(check.subject, page)]
    saying = (thing for thing in found if check.subject.sort is Sort.MESSAGE and occurs(thing.content, check.expected))
    return next(saying, found[0] if found else None)


def is_known_by_its_sort(point: Point) -> bool:
    """ "A dialog opens", and "the Export dialog" for "Export nodes"."""
    sort = point.thing.sort
    own = ", ".join(WORDS.table("sorts")[sort]) if sort in (Sort.DIALOG, Sort.MESSAGE, Sort.LIST) else ""
    return bool(stems(point.rest.text) & stems(f"{own}, {'error' * (sort is Sort.MESSAGE)}"))


def is_within(inner: Thing, outer: Thing) -> bool:
    return inner.node.page is outer.node.page and outer.region.contains(inner.node)
