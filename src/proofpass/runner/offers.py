"""Turns what an outside pilot offers for a sentence into checks, or says why it is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from proofpass.grounding.admission.offers import objection
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.claims.expectations import decided
from proofpass.grounding.pointing.points import pointed
from proofpass.grounding.pointing.tests import WrongPoint
from proofpass.grounding.subjects.labels import fields_named
from proofpass.grounding.subjects.parts import region_kind
from proofpass.grounding.subjects.rows import listings_in
from proofpass.page.regions import Region
from proofpass.page.tree import Page
from proofpass.pilot.outside import OfferedCheck
from proofpass.pilot.subject_table import SubjectTable
from proofpass.record.checks import Check, Pointed, Wording
from proofpass.record.events import Outcome
from proofpass.record.receipts import AT, DEFINE, TEST, WORDS
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Expectation
from proofpass.spec.structured import KEYS, structured_check
from proofpass.text.folding import quote


@dataclass(frozen=True)
class Examined:
    checks: tuple[Check, ...] = ()
    refusal: str = ""
    defines: bool = False
    pointed_at: tuple[str, ...] = ()


def examined(offer: Sequence[OfferedCheck], sentence: Sentence, table: SubjectTable) -> Examined:
    defines = any(DEFINE in keys for keys in offer)
    offer = [own for keys in offer if (own := {key: value for key, value in keys.items() if key != DEFINE})]
    try:
        read = [
            _point(keys, sentence, table) if AT in keys else (_check(keys, sentence, defines), "") for keys in offer
        ]
    except (SpecError, WrongPoint) as error:
        return Examined(refusal=". ".join(filter(None, map(str.strip, str(error).splitlines()))).rstrip("."))
    checks = tuple(check for check, _ in read)
    refusal = objection(sentence, checks, defines=defines) or _unknown_part(checks, sentence.pages[0])
    refusal = refusal or _undecided(checks, sentence)
    return Examined(refusal=refusal) if refusal else Examined(checks, "", defines, tuple(at for _, at in read if at))


def _point(keys: OfferedCheck, sentence: Sentence, table: SubjectTable) -> tuple[Check, str]:
    at, test, words = (keys.get(key, "") for key in (AT, TEST, WORDS))
    if keys.keys() - {AT, TEST, WORDS} or not (
        isinstance(at, str) and isinstance(test, str) and isinstance(words, str)
    ):
        raise WrongPoint(f"a point has `{AT}`, `{TEST}` and `{WORDS}`, once each, and nothing else")
    thing = table.thing(int(at)) if at.isascii() and at.isdecimal() and len(at) < 10 else None
    if thing is None:
        raise WrongPoint(f"there is no thing with the number {quote(at, 20)}")
    return pointed(thing, test, words, sentence), table.described(thing)


def _undecided(checks: Sequence[Check], sentence: Sentence) -> str:
    """Accepted checks are final, so one that settles nothing would spoil the run."""
    results = (decided(check, sentence.step) for check in checks if isinstance(check, Pointed) and sentence.step)
    open_ = (result for result in results if result.outcome is Outcome.UNDECIDED and not result.doubt)
    return next((f"“{result.expected}” would be undecided: {result.seen}" for result in open_), "")


def _unknown_part(checks: Sequence[Check], page: Page) -> str:
    for scope in filter(None, (getattr(check, "scope", "") for check in checks)):
        is_field = fields_named(Region.of(page.root), scope, exactly=True)
        if not (region_kind(scope) or is_field) and listings_in(page, scope) is None:
            return f"no part of the page is called {quote(scope)}"
    return ""


def _check(keys: OfferedCheck, sentence: Sentence, defines: bool) -> Check:
    if unknown := [key for key, value in keys.items() if key not in KEYS or value == ()]:
        raise SpecError(f"`{unknown[0]}` is not a key of a check, or is an empty list", "")
    # The sentence's variables are filled in already, so a `${` in an offer is plain text.
    literal = {
        key: value.replace("${", "$${") if isinstance(value, str) else tuple(v.replace("${", "$${") for v in value)
        for key, value in keys.items()
    }
    if "role" in literal and literal.keys() <= {"role", "name"}:
        literal["visible"] = "true"
    check = structured_check(Expectation(0, keys=literal), {})
    return check if defines else _as_worded(check, sentence)


def _as_worded(check: Check, sentence: Sentence) -> Check:
    """Loose words of a sentence may be a paraphrase whoever picked them, so missing them must not fail the app."""
    fields: Mapping[str, Any] = msgspec.structs.asdict(check)
    loose = {
        name: msgspec.structs.replace(phrase, wording=Wording.PROSE)
        for name in ("text", "item", "words")
        if isinstance(phrase := fields.get(name), msgspec.Struct) and not sentence.spells_out(fields[name].text)
    }
    return msgspec.structs.replace(check, **loose)
