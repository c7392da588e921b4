"""Reads comparisons with an earlier value: "The badge is one more than before", "2 fewer rows than ${count}"."""

from msgspec import structs

from proofpass.language import noun_phrases as nouns
from proofpass.language.forms import Match
from proofpass.language.lexicon import ROW_NOUNS
from proofpass.language.lookup import value_named
from proofpass.language.noun_phrases import WORDS, Unreadable, bare
from proofpass.language.things import LISTS, PAGE, scope_of
from proofpass.language.tokens import Span
from proofpass.record.checks import Changed, Check, Relation, Unchanged

_RISES = WORDS.phrases("changes")


def read(match: Match) -> list[Check]:
    way = match.parts.get("way")
    relation = Relation.EQUALS if not way else Relation.MORE_THAN if way.is_one_of(_RISES) else Relation.LESS_THAN
    by = nouns.phrase(match.parts["by"]).text if "by" in match.parts else ""
    check = Changed(relation, by, match.text("than"), negated=match.negated != (match.kind == "different"))
    if "noun" in match.parts:
        # "More rows than 3" is a plain count.
        if check.than and not by and way:
            raise Unreadable(way)
        scope = scope_of(match.parts["scope"]) if "scope" in match.parts else ""
        return [structs.replace(check, noun=match.text("noun"), scope=scope)]
    return [_of_subject(check, match.parts["subject"])]


def _of_subject(check: Changed, subject: Span) -> Check:
    rest = bare(subject)
    if rest.is_one_of(PAGE) or rest.keys == ("nothing",):
        if check.relation is not Relation.EQUALS or check.than or rest.keys == ("it",):
            raise Unreadable(subject)
        return Unchanged(negated=check.negated != (rest.keys == ("nothing",)))
    if len(rest) == 3 and rest.keys[:2] == ("number", "of") and rest[2].word:
        return structs.replace(check, noun=rest[2].text)
    if len(rest) == 2 and rest.keys == ("row", "count"):
        return structs.replace(check, noun="rows")
    if rest.ends(LISTS) or rest.keys[-1] in ROW_NOUNS or subject.has(("that", "says", "shows", "is", "are")):
        raise Unreadable(subject)
    attribute, scope = value_named(subject)
    return structs.replace(check, names=attribute.names, row=attribute.row, scope=scope)
