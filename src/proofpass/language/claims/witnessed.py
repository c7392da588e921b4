"""Reads sentences about what the browser saw beside the page's text: its status, its requests and its downloads."""

from msgspec import structs

from proofpass.language.claims.forms import Match
from proofpass.language.claims.phrases import labels
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.references import value_of
from proofpass.language.claims.things import thing
from proofpass.language.tokens import Span
from proofpass.record.checks import Check, Downloaded, Relation, Requested, Status, Title, Wording


def read(match: Match) -> list[Check]:
    return [structs.replace(check, negated=match.negated) for check in _checks(match)]


def _checks(match: Match) -> list[Check]:
    match match.kind:
        case "status":
            return [Status(match.text("code").lower())]
        case "request":
            return [Requested(match.text("method").upper(), match.text("address"), match.text("code").lower())]
        case "title":
            return [Title(match.text("text"))]
    return list(_download(match))


def _download(match: Match) -> list[Downloaded]:
    name = match.text("name") or (f"*.{match.text('type').lower()}" if "type" in match.parts else "")
    if match.kind == "download_rows":
        counted = thing(match.parts["rows"]).quantity
        if counted is None:
            raise Unreadable(match.parts["rows"])
        return [Downloaded(name, relation=counted.relation, rows=counted.number)]
    if match.kind == "download_cell":
        column, row = labels(match.parts["column"])[0], _literal(match.parts["row"])
        return [Downloaded(name, _literal(match.parts["text"]), Relation.EQUALS, row, column)]
    if match.kind == "download_text":
        return [Downloaded(name, _literal(part)) for part in match.parts["text"].split((",", "and"))]
    return [Downloaded(name)]


def _literal(span: Span) -> str:
    """A file is searched for its own words, so a description will not do."""
    phrase = value_of(thing(span))
    if phrase.wording is Wording.PROSE or (len(span) > 1 and not span[-1].is_literal):
        raise Unreadable(span)
    return phrase.text
