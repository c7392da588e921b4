"""Puts a check into words, for reports."""

from proofpass.judge.checks.formulas import in_words
from proofpass.record import checks
from proofpass.record.checks import Check, Locator, Phrase, Relation, Row, Topic
from proofpass.text.folding import quote

_TOPICS = {
    Topic.DATA: "the page's data is consistent",
    Topic.CLAIMS: "the page's claims hold",
    Topic.TOTALS: "the totals add up",
    Topic.RESPONSES: "the figures shown agree with the responses",
    Topic.SAVED: "what was saved is still there",
    Topic.COUNT: "the stated count matches the rows",
    Topic.ORDER: "the list is sorted as the page says",
    Topic.DISCOUNT: "the discount matches its percentage",
    Topic.BADGE: "the badge matches the cart",
}


def describe(check: Check) -> str:
    scope = getattr(check, "scope", "")
    said = _sentence(check, " not" * check.negated)
    if check.negated and said == _sentence(check, ""):
        said = f"it is not so that {said}"
    return said + (f", in {quote(scope)}" if scope else "")


def _sentence(check: Check, no: str) -> str:
    contains = "does not contain" if no else "contains"
    match check:
        case checks.Text():
            return f"the text {quote(check.text.text)} can{no.strip()} be read"
        case checks.Url(whole_path=True):
            return f"the path is{no} {quote(check.text)}"
        case checks.Url() | checks.Title():
            return f"the {'address' if isinstance(check, checks.Url) else 'title'} {contains} {quote(check.text)}"
        case checks.Unchanged():
            return "the address and the text stay as they were"
        case checks.Element() if check.test in checks.YES_OR_NO_TESTS:
            return f"{_locator(check.locator)} is{no} {check.test}"
        case checks.Element():
            test = {checks.Test.VALUE: "has the value", checks.Test.COUNT: "has a count of"}.get(check.test, check.test)
            return f"{_locator(check.locator)} {test} {quote(check.expected)}"
        case checks.Place():
            return f"the page is{no} {quote(check.name.text)}, by its title or heading"
        case checks.Listed():
            return f"{quote(check.item.text)} is{no} listed"
        case checks.Count():
            bound = "" if check.relation is Relation.EQUALS else f"{check.relation} "
            return f"the number of {check.noun or 'rows'} {check.condition or 'listed'} is{no} {bound}{check.number}"
        case checks.Value():
            counted = [f"exactly {check.in_rows} of the rows"] if check.in_rows is not None else []
            subject = " of ".join([*map(quote, check.names[:1]), *_rows(check.row, check.every_row), *counted])
            verbs = {Relation.EQUALS: f"is{no}", Relation.CONTAINS: contains}
            verb = verbs.get(check.relation) or f"{'is' * (' with' not in check.relation)}{no} {check.relation}".strip()
            return f"{subject} {verb} {quote(check.expected.text)}"
        case checks.State():
            named = [f"{check.kind_of} {quote(check.subject.text)}".strip()] if check.subject else []
            return f"{' of '.join([*named, *_rows(check.row, check.every_row)])} is{no} {check.condition}"
        case checks.Order():
            return f"the order is{no} {_names(check.items)}"
        case checks.Only():
            return f"the list is{no} just {_names(check.items)}"
        case checks.Sorted():
            return f"{quote(check.column)} is{no} in {'descending' if check.descending else 'ascending'} order"
        case checks.Changed():
            return _change(check, no)
        case checks.Status():
            return f"the page's HTTP status is{no} {check.code}"
        case checks.Requested():
            request = " ".join(filter(None, ["no" if no else "a", check.method, "request"]))
            answered = f" and answered {check.status}" * bool(check.status)
            return f"{request}{f' to {quote(check.address)}' * bool(check.address)} is made{answered}"
        case checks.Downloaded():
            return _download(check)
        case checks.Equation():
            ways = " or ".join(map(in_words, check.ways)) or "made of the figures round it"
            return f"{in_words(check.result)} is{no} {ways}"
        case checks.Ranked():
            direction = {None: "", True: "descending ", False: "ascending "}[check.descending]
            return f"{in_words(check.values)} is{no} in {direction}order, as the page says"
        case checks.Delivered():
            return f"{in_words(check.shown)} is{no} what the response said"
        case checks.Holds():
            return _TOPICS[check.topic]
        case checks.Accessible():
            least = "" if check.impact is checks.Impact.MINOR else f" that is {check.impact} or worse"
            return f"{_part(check.part)} has no new violation of WCAG{f' {check.wcag}' if check.wcag else ''}{least}"
        case checks.Looks():
            return f"{_part(check.part)} looks like the approved picture {quote(check.name) * bool(check.name)}".strip()
        case checks.Message():
            about = f" on {quote(check.about)}" if check.about else ""
            article = "no" if no else "an" if check.tone is checks.Tone.ERROR else "a"
            return f"{article} {check.tone}{about} " + (
                f"says {quote(check.words.text)}" if check.words else "is shown"
            )


def _change(check: checks.Changed, no: str) -> str:
    named = " of ".join([*map(quote, check.names[:1]), *_rows(check.row, False)])
    subject = f"the number of {check.noun}" if check.noun else _locator(check.locator) if check.locator else named
    relation = "the same as" if check.relation is Relation.EQUALS else f"{check.by} {check.relation}".strip()
    return f"{subject} is{no} {relation} {quote(check.than) if check.than else 'before'}"


def _download(check: checks.Downloaded) -> str:
    file = f"a file {quote(check.name)} is downloaded" if check.name else "a file is downloaded"
    relation = "" if check.relation is Relation.EQUALS else f"{check.relation} "
    if check.rows is not None:
        return f"{file} with {relation}{check.rows} rows"
    if check.column:
        return f"{file} in which {quote(check.column)} of {quote(check.row)} {relation or 'is '}{quote(check.expected)}"
    return f"{file} that contains {quote(check.expected)}" if check.expected else file


def _names(items: tuple[Phrase, ...]) -> str:
    return ", ".join(quote(item.text) for item in items)


def _rows(row: Row | None, every: bool) -> list[str]:
    if row is None:
        return ["every row"] * every
    if row.name:
        return [f"the row {quote(row.name.text)}"]
    return [{0: "the only row", -1: "the last row"}.get(row.position, f"row {row.position}")]


def _part(part: Locator | str) -> str:
    return _locator(part) if isinstance(part, Locator) else quote(part) if part else "the page"


def _locator(locator: Locator) -> str:
    if locator.role:
        return f"{locator.role} {quote(locator.name)}" if locator.name else locator.role
    kind = "css" if locator.css else "testid" if locator.testid else "label"
    return f"{kind} {quote(getattr(locator, kind))}"
