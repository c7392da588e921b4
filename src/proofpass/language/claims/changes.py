"""Reads comparisons with an earlier value: "The badge is one more than before", "2 fewer rows than ${count}"."""

from msgspec import structs

from proofpass.language.claims.forms import Match
from proofpass.language.claims.phrases import bare, labels, phrase
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.references import Setting, row_of, scope_of, setting_of
from proofpass.language.claims.things import thing
from proofpass.language.claims.words import WORDS, Kind
from proofpass.language.tokens import Span
from proofpass.record.checks import Changed, Check, Relation, Row, Unchanged

_RISES = WORDS.phrases("rises")


def read(match: Match) -> list[Check]:
    way = match.parts.get("way")
    relation = Relation.EQUALS if not way else Relation.MORE_THAN if way.is_one_of(_RISES) else Relation.LESS_THAN
    by = phrase(match.parts["by"]).text if "by" in match.parts else ""
    check = Changed(relation, by, match.text("than"), negated=match.negated != (match.kind == "different"))
    if "noun" in match.parts:
        # "More rows than 3" is a plain count.
        if check.than and not by and way:
            raise Unreadable(way)
        scope = _scope(match.parts["scope"]) if "scope" in match.parts else ""
        return [structs.replace(check, noun=match.text("noun"), scope=scope)]
    return [_of_subject(check, match.parts["subject"])]


def _of_subject(check: Changed, subject: Span) -> Check:
    rest, found = bare(subject), thing(subject)
    if (found.kind is Kind.PAGE and not found.name) or rest.keys in (("nothing",), ("it",)):
        if check.relation is not Relation.EQUALS or check.than or rest.keys == ("it",):
            raise Unreadable(subject)
        return Unchanged(negated=check.negated != (rest.keys == ("nothing",)))
    if len(rest) == 3 and rest.keys[:2] == ("number", "of") and rest[2].word:
        return structs.replace(check, noun=rest[2].text)
    if len(rest) == 2 and rest.keys == ("row", "count"):
        return structs.replace(check, noun="rows")
    if found.kind in (Kind.LIST, Kind.ROW) or subject.has(("that", "says", "shows", "is", "are")):
        raise Unreadable(subject)
    names, row, scope = value_named(subject)
    return structs.replace(check, names=names, row=row, scope=scope)


def _scope(words: Span) -> str:
    found = thing(words)
    return "" if found.kind is Kind.PAGE else scope_of(found)


def value_named(words: Span) -> tuple[tuple[str, ...], Row | None, str]:
    """The wordings of its label, its row and its part of the page: "the price of Blue Mug in the cart"."""
    found = thing(words)
    setting = setting_of(found, Setting())
    if found.has_content or found.is_denied or found.quantity or found.position:
        raise Unreadable(words)
    if found.owner and not (found.owner.is_named or found.owner.kind is Kind.ROW or found.owner.determiner):
        return labels(words), None, ""
    return labels(found.head), row_of(found.owner) if found.owner else setting.row, setting.scope
