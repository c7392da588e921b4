"""What a step's words ask for, read without the page and without the built-in pilot's grammar."""

import re
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from proofpass.judge.taught.literals import HIDDEN, Literal, literals, masked
from proofpass.judge.taught.vocabulary import STEPS
from proofpass.record.events import PlannedStep
from proofpass.text.patterns import deferred
from proofpass.text.words import any_of, entries, singular

_OPENERS = frozenset(entries(STEPS["openers"]))
_VERBS = frozenset(entries(f"{STEPS['verbs']}, {STEPS['entering']}, {STEPS['telling']}"))
_PREMISE = deferred(r"^[^.;]*, so(?= )", re.IGNORECASE)
_REMARK = deferred(rf"{any_of(STEPS['remarks']).pattern}[^,;.]*|{_PREMISE.pattern}", re.IGNORECASE)
_SENTENCE = deferred(r"(?:[^.!?]|[.!?](?! ))+")
_JOIN = deferred(r"[,;.] |\b(?:and|then|but) ")
_CONTROLS, _POINTING = any_of(STEPS["controls"]).pattern, any_of(STEPS["pointing"]).pattern
_NAMED_CONTROL = deferred(
    rf"\b(?:the|a|an) ((?:[a-z-]+ ){{1,2}}){_CONTROLS}"
    rf"|(?i:{_POINTING}) (?:the )?([a-z-]+(?: [a-z-]+)?)(?:[,;.]|$| and )"
)
_AFTER_POINTING = deferred(rf"{_POINTING} (?:the )?$", re.IGNORECASE)
_AFTER_PLACE = deferred(rf"{any_of(STEPS['places']).pattern} (?:[A-Z]\S* )*$", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    text: str
    """The step without its remarks."""
    plain: str
    """The same with quotations and variables hidden."""
    literals: tuple[Literal, ...]
    clauses: tuple[str, ...]
    verbs: tuple[str, ...]
    """The first word of each clause."""
    premise: str = ""
    """The "Ana is leaving" of "Ana is leaving, so remove her"."""

    @property
    def named_controls(self) -> list[str]:
        """The names in "the export button" and "click export"."""
        return [(before or after).strip() for before, after in _NAMED_CONTROL.findall(self.plain)]

    def is_pointed_at(self, literal: Literal) -> bool:
        return literal.quoted or bool(_AFTER_POINTING.search(self.plain[: literal.start]))

    def is_a_place(self, literal: Literal) -> bool:
        return bool(_AFTER_PLACE.search(self.plain[: literal.start].rstrip(HIDDEN)))


def _verb(part: str, *, opens_sentence: bool) -> str:
    """In mid-sentence a capital begins a name, as in "add Buy milk and Post the parcel"."""
    word = next(dropwhile(lambda word: word.lower() in _OPENERS, re.findall(rf"[\w'{HIDDEN}-]+", part)), "")
    return singular(word.lower()) if opens_sentence or word.islower() else ""


def _without_remarks(text: str, plain: str) -> str:
    spans = [match.span() for match in _REMARK.finditer(plain)]
    sentences = list(_SENTENCE.finditer(plain))
    # "Oops, American spelling." asks for nothing: it has no verb, and no value.
    spans += [
        match.span()
        for match in sentences[:-1]
        if _VERBS.isdisjoint(map(singular, re.findall(r"\w+", match[0].lower())))
        and not re.search(rf"[\d{HIDDEN}]", match[0])
    ]
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text.lstrip(" ,.!?")


def request_of(plan: PlannedStep) -> Request:
    text = _without_remarks(plan.do, masked(plan.do, plan.variables))
    plain = masked(text, plan.variables)
    verbs = {0: _verb(plain, opens_sentence=True)}
    for join in _JOIN.finditer(plain):
        part = _JOIN.split(plain[join.end() :])[0]
        if (verb := _verb(part, opens_sentence=join[0] == ". ")) in _VERBS:
            verbs[join.end()] = verb
    # What stands before the first verb, like "In the dialog," is part of the first clause.
    if len(verbs) > 1 and verbs[0] not in _VERBS and plain[: list(verbs)[1]].endswith(", "):
        verbs[0] = verbs.pop(list(verbs)[1])
    clauses = tuple(text[start:end] for start, end in pairwise([*verbs, len(text)]))
    found = literals(text, plan.variables)
    # A step of one word that is no verb is the name of a control.
    found += [Literal(text.strip(" ."), 0)] if len(plain.split()) == 1 and not found and verbs[0] not in _VERBS else []
    premise = _PREMISE.match(masked(plan.do, plan.variables))
    return Request(
        text, plain, tuple(found), clauses, tuple(verbs.values()), plan.do[: premise.end()] if premise else ""
    )
