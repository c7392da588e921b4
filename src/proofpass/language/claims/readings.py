"""What a sentence may mean: checks, joined by "all of" and by "one of"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from msgspec import structs

from proofpass.language.tokens import Span
from proofpass.record.checks import Check


class Unreadable(Exception):
    """These words fit no reading."""

    def __init__(self, span: Span) -> None:
        super().__init__(span.source)
        self.words = span.source


class Standing(IntEnum):
    """How far the words bear a reading out; the lowest is surest."""

    SURE = 0
    LIKELY = 1
    """It can hold, but not contradict."""
    BESIDE_OTHERS = 2
    """It only rules out trouble, and so holds only beside another claim that the step made true."""
    LAST_RESORT = 3
    """The words make no claim, unless the page happens to say them."""


@dataclass(frozen=True)
class Reading:
    check: Check
    standing: Standing = Standing.SURE
    stays: bool = False
    """The words expect it to have been so before the step."""
    is_deniable: bool = True
    """False for one that proves a thing to be there, where its opposite would not prove the thing gone."""
    of: str = ""
    """What is said to be saved or changed, where the check only rules out trouble. That proves nothing of one field."""
    is_new: bool = False
    """The words say that the step made it so."""
    is_before: bool = False
    """It is said of the page before the step, and only lets the rest of its clause hold."""
    told_by: str = ""
    """The words for what says a text, where the check leaves them out."""


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Meaning", ...]
    is_a_list: bool = False
    """The parts stand side by side, as in "A and B", so a "not" is about each."""
    is_of_clauses: bool = False
    """Each part was read by itself, so doubt about one is no doubt about another."""


@dataclass(frozen=True)
class OneOf:
    """The likeliest comes first."""

    options: tuple["Meaning", ...]


@dataclass(frozen=True)
class NoClaim:
    words: str
    gives_no_value: bool = False
    """They can be read, but say nothing that a page could be held to: "Registration works"."""


Meaning = Reading | AllOf | OneOf | NoClaim


def _meanings(parts: tuple[Meaning | Check | None, ...]) -> tuple[Meaning, ...]:
    return tuple(dict.fromkeys(p if isinstance(p, Meaning) else Reading(p) for p in parts if p is not None))


def all_of(*parts: Meaning | Check | None, is_a_list: bool = False) -> Meaning:
    kept = _meanings(parts)
    return kept[0] if len(kept) == 1 else AllOf(kept, is_a_list)


def one_of(*options: Meaning | Check | None) -> Meaning:
    kept = _meanings(options)
    return kept[0] if len(kept) == 1 else OneOf(kept)


def with_each(meaning: Meaning, change: Callable[[Reading], Reading]) -> Meaning:
    match meaning:
        case Reading():
            return change(meaning)
        case AllOf():
            return replace(meaning, parts=tuple(with_each(part, change) for part in meaning.parts))
        case OneOf():
            return OneOf(tuple(with_each(option, change) for option in meaning.options))
    return meaning


def guess(meaning: Meaning | Check, standing: Standing = Standing.LIKELY) -> Meaning:
    return with_each(all_of(meaning), lambda each: replace(each, standing=max(each.standing, standing)))


def denied(meaning: Meaning, words: Span, *, when: bool = True) -> Meaning:
    """A guess at what is there says nothing of what is not, so only the sure readings are turned."""
    if not when or isinstance(meaning, NoClaim):
        return meaning
    if isinstance(meaning, OneOf):
        turned = [denied(option, words) for option in meaning.options]
        return one_of(*([each for each in turned if not isinstance(each, NoClaim)] or turned))
    if isinstance(meaning, AllOf):
        parts = (denied(part, words) for part in meaning.parts)
        return all_of(*parts, is_a_list=True) if meaning.is_a_list else NoClaim(words.source)
    if meaning.standing is not Standing.SURE or not meaning.is_deniable:
        return NoClaim(words.source)
    return replace(meaning, check=structs.replace(meaning.check, negated=not meaning.check.negated))


def every_reading(meaning: Meaning) -> Iterator[Reading]:
    if isinstance(meaning, Reading):
        yield meaning
    elif not isinstance(meaning, NoClaim):
        for part in meaning.parts if isinstance(meaning, AllOf) else meaning.options:
            yield from every_reading(part)


def likeliest(meaning: Meaning) -> list[Reading | NoClaim]:
    """How it reads with no page."""
    if isinstance(meaning, AllOf):
        return [each for part in meaning.parts for each in likeliest(part)]
    if not isinstance(meaning, OneOf):
        return [] if isinstance(meaning, Reading) and meaning.is_before else [meaning]
    options = list(map(likeliest, meaning.options))
    whole = (o for o in options if all(isinstance(r, Reading) and r.standing < Standing.LAST_RESORT for r in o))
    return next(whole, None) or next((o for o in options if any(isinstance(r, NoClaim) for r in o)), options[0])


def problem_of(unread: list[NoClaim]) -> str:
    reasons = (
        f"“{each.words}” gives nothing that a page could be held to"
        if each.gives_no_value
        else f"no check can be made of the words “{each.words}”"
        for each in unread
    )
    return "; ".join(dict.fromkeys(reasons))
