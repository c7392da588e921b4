"""Doubts about an offered check that is written with a spec's keys, and so names a subject that nobody pointed at."""

from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, gives, left_over, shared, stems
from proofpass.grounding.admission.doubts import Unsure
from proofpass.grounding.admission.offered import Offered
from proofpass.grounding.admission.sentences import Sentence, denials_in, plain
from proofpass.grounding.admission.statements import is_one_literal, places_of
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.things import things_of
from proofpass.grounding.subjects.rows import delimited, is_named
from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.phrasing import describe
from proofpass.page.listings import listings
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.record.checks import Sort
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import singular

_OF_BEING_THERE = (checks.Test.VISIBLE, checks.Test.COUNT)
WAYS = WORDS.words("ways")
_VIEWS = WORDS.words("views")
_HOLDERS = _VIEWS - {"page", "screen"} | WORDS.words("collections")


def is_only_a_caption(text: str, nodes: list[Node]) -> bool:
    """A menu has the name of a page whichever page is open."""
    runs = [run for run in nodes if not run.tag and occurs(run.raw.text, text)]
    return bool(runs) and all(run.closest(lambda up: up.role in WAYS) for run in runs)


def is_of_some_rows(noun: str, rows: list[Node]) -> bool:
    """ "Two drafts" counts the rows that say Draft, and not all."""
    return 0 < sum(bool(stems(noun) & stems(row.text)) for row in rows) < len(rows)


def _counted_noun(check: checks.Count, sentence: Sentence) -> str:
    places = places_of(str(check.number), sentence.tokens, is_a_count=True)
    return " ".join(sentence.tokens[place.stop : place.stop + 1].text for place in places)


def doubts_about(sentence: Sentence, offered: Offered, offer: list[Offered]) -> Iterator[Unsure]:
    for rule in (_of_words, _of_an_element, _of_its_kind):
        yield from map(Unsure, rule(sentence, offered))
    is_undenied = denials_in(sentence.tokens) and not any(each.denies for each in offer)
    if is_undenied or not _may_blame(sentence, offered):
        yield Unsure(f"the sentence does not make plain that it means “{describe(offered.check)}”", only_if_false=True)


def _names_a_view(sentence: Sentence, offered: Offered) -> bool:
    """As in "the Reports page"."""
    places = (at for text in offered.expected for at in places_of(text, sentence.tokens))
    return any(_VIEWS.intersection(sentence.tokens.keys[at.stop : at.stop + 1]) for at in places)


def _of_words(sentence: Sentence, offered: Offered) -> Iterator[str]:
    check, page, keys = offered.check, sentence.pages[0], set(map(singular, sentence.tokens.keys))
    if isinstance(check, checks.Text) and not (check.negated or check.scope):
        is_quoted = any(token.quoted and gives(token.text, check.text.text) for token in sentence.tokens)
        if not is_quoted and keys.isdisjoint(WAYS) and is_only_a_caption(check.text.text, page.nodes):
            yield f"{quote(check.text.text)} is only the caption of a control there"
        if where := sorted(word for word in keys & _HOLDERS if not shared(word, offered.words)):
            yield f"the check looks at the whole page, and not at the {where[0]}"
    if isinstance(check, checks.Value) and check.names and not check.row and not shared(sentence.text, check.names[0]):
        yield f"the sentence does not name {quote(check.names[0])}"
    if offered.row and occurs(offered.row, offered.expected[0]):
        yield f"{quote(offered.row)} both names the row and is the value that is tested"
    is_of_words = isinstance(check, checks.Text | checks.Message | checks.Listed) and not offered.denies
    if is_of_words and not getattr(check, "scope", "") and _names_a_view(sentence, offered):
        yield f"{quote(offered.expected[0])} may be there whichever page is open"


def _of_an_element(sentence: Sentence, offered: Offered) -> Iterator[str]:
    check = offered.check
    if not isinstance(check, checks.Element) or check.test not in _OF_BEING_THERE:
        return
    role, sorts = check.locator.role or "field", WORDS.table("sorts")
    if offered.denies and _is_there_as_something_else(check, sentence):
        yield f"{quote(check.locator.name)} is on the page, though not as a {role}"
    called = [role, *sorts.get(role, ()), *sorts["field"] * (role not in WAYS | {"dialog"})]
    if not shared(plain(sentence.tokens), ", ".join(called)):
        yield f"the sentence does not speak of a {role}"


def _of_its_kind(sentence: Sentence, offered: Offered) -> Iterator[str]:
    """A title, an order or a count says something else than the sentence, unless that speaks of one."""
    check, page = offered.check, sentence.pages[0]
    is_said = bool(shared(plain(sentence.tokens), offered.implied))
    match check:
        case checks.Title() if not is_said:
            is_a_part = fold(check.text) in map(fold, delimited(page.title))
            yield from ["the sentence does not speak of the title"] * (not is_a_part)
        case checks.Url() if not is_said and "/" not in check.text:
            yield "the sentence does not speak of the address"
        case checks.Order() | checks.Only() | checks.Sorted() if not is_said:
            yield f"the sentence does not say that {describe(check)}"
        case checks.Count():
            rows = [each.node for each in things_of(Sort.ROW, page)]
            yield from ["what it counts may be only some of the rows"] * is_of_some_rows(
                _counted_noun(check, sentence), rows
            )


def _is_there_as_something_else(check: checks.Element, sentence: Sentence) -> bool:
    """And no page of the run had it in that role, so that its absence in that role says nothing."""
    name, is_absence = check.locator.name, check.test in _OF_BEING_THERE and check.locator.role
    is_there = is_absence and name and occurs(sentence.pages[0].text, name)
    return bool(is_there) and not any(locate(check.locator, page) for page in sentence.pages)


def _may_blame(sentence: Sentence, offered: Offered) -> bool:
    """A wrong cut of the words seldom holds by chance, but easily fails."""
    check, at = offered.check, Situation(sentence.pages[0], sentence.step)
    is_exact = all(is_one_literal(text, sentence) for text in offered.expected)
    is_known = is_exact or all(map(at.has_shown_alone, offered.expected))
    is_nowhere = not any(gives(at.everything, text) for text in offered.expected)
    match check:
        case checks.Title() | checks.Url():
            return is_exact and bool(shared(plain(sentence.tokens), offered.implied))
        case checks.Text() | checks.Message():
            return is_exact and (offered.denies or is_nowhere)
        case checks.Count():
            return bool(check.scope) or sum(each.is_content for each in at.page.derived(listings)) == 1
        case checks.Listed():
            return is_known if offered.denies else is_exact and is_nowhere
        case checks.Value() | checks.Element(test=checks.Test.VALUE | checks.Test.EQUALS | checks.Test.CONTAINS):
            has_row = not offered.row or any(is_named(row.node, offered.row) for row in things_of(Sort.ROW, at.page))
            beside = sentence.text.replace(offered.expected[0], " ") if offered.expected else sentence.text
            is_named_whole = bool(offered.labels) and not left_over(offered.labels[0], beside)
            is_placed = is_named_whole and bool(offered.row)
            return has_row and is_known and (is_placed or (is_nowhere and (is_exact or is_named_whole)))
        case checks.Element():
            name = check.locator.name or check.locator.label
            return bool(locate(check.locator, at.page)) or (
                is_one_literal(name, sentence) and not gives(at.everything, name)
            )
        case checks.Order() | checks.Only():
            rows = [each.node for each in things_of(Sort.ROW, at.page)]
            return is_exact or all(any(is_named(row, text) for row in rows) for text in offered.expected)
        case checks.Sorted():
            return not left_over(check.column, sentence.text)
    return True
