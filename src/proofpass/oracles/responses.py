"""Proposes that a figure on the page is the one that this step's JSON response gave under the same name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.judge.checks.replies import shows
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.writes import is_analytics
from proofpass.oracles.entries import labelled_in, spot_of, stretches
from proofpass.oracles.members import key_words
from proofpass.oracles.wording import bare, nouns, says
from proofpass.page import figures
from proofpass.page.listings import listing_of, listings
from proofpass.page.tables import cells, heading_text
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Member, Request
from proofpass.record.checks import Delivered
from proofpass.record.operands import Spot
from proofpass.text.addresses import without_query
from proofpass.text.printed import printed_in
from proofpass.text.words import identifier_words, words


@dataclass(frozen=True)
class _Pair:
    request: Request
    at: int
    spot: Spot
    agrees: bool | None

    @property
    def member(self) -> Member:
        return self.request.members[self.at]

    @property
    def family(self) -> tuple[int, str]:
        """The same key down a list of records, or the other members of one object."""
        return self.request.id, self.member.key if self.member.owner else self.member.key.rpartition(".")[0] + "."


def responses(step: StepEvidence) -> Iterator[Delivered]:
    page, own = step.page, [request for request in step.requests if not is_analytics(request, step.address)]
    assert page
    latest = {(request.method, without_query(request.url)): request for request in own}
    by_spot: dict[Spot, list[_Pair]] = defaultdict(list)
    for request in latest.values():
        for at, member in enumerate(request.members):
            if spot := _spot_for(member, page):
                by_spot[spot].append(
                    _Pair(request, at, spot, shows(page.text[spot.start : spot.end], member.value, page))
                )
    pairs = [max(rivals, key=lambda pair: (bool(pair.agrees), pair.request.id)) for rivals in by_spot.values()]
    for pair in pairs:
        doubt = "" if pair.agrees else _doubt(pair, pairs, step, own)
        yield Delivered(pair.spot, pair.request.id, pair.at, doubt)


def _label_words(label: str) -> frozenset[str]:
    return frozenset(words(bare(label))) - nouns("label_filler")


def _by_label(page: Page) -> dict[frozenset[str], list[Spot]]:
    found = defaultdict(list)
    for entry in (entry for stretch in stretches(page) for entry in labelled_in(page, *stretch)):
        found[_label_words(entry.label)].append(entry.spot)
    return found


def _by_name(page: Page) -> dict[str, list[Node]]:
    found = defaultdict(list)
    for item in (item for listing in page.derived(listings) for item in listing.items[:200] if item.size < 100):
        for name in {cell for line in item.text.split("\n") for cell in line.split("\t")}:
            found[name].append(item)
    return found


def _spot_for(member: Member, page: Page) -> Spot | None:
    wanted = key_words(member.key)
    if not member.owner:
        spots = page.derived(_by_label).get(wanted, [])
        return spots[0] if len(spots) == 1 else None
    items = [item for item in page.derived(_by_name).get(member.owner, []) if figures.figures_in(item)]
    listing = listing_of(items[0]) if len(items) == 1 else None
    if listing is None:
        return None
    item, name = items[0], f"{member.key} of {member.owner}"
    if listing.table and listing.table.headings:
        columns = [at for at, cell in listing.table.headings.items() if _label_words(heading_text(cell)) == wanted]
        cell = cells(item).get(columns[0]) if len(columns) == 1 else None
        found = [f for f in figures.figures_in(cell) if f.end - f.start == len(cell.text)] if cell else []
    else:
        found = [
            entry.figure for entry in labelled_in(page, item.start, item.end) if _label_words(entry.label) == wanted
        ]
        found = found or (figures.prices_in(item) if wanted == {"price"} else [])
    return spot_of(found[0], name) if len(found) == 1 else None


def _doubt(pair: _Pair, pairs: list[_Pair], step: StepEvidence, requests: list[Request]) -> str:
    page, member = step.page, pair.member
    assert page
    acted_since = any(pair.request.id not in {request.id for request in act.effect.requests} for act in step.acts[-1:])
    came_late = step.observed is not None and pair.request in step.observed.late.requests
    unread = (other for other in requests if other.id > pair.request.id and not other.members)
    if (acted_since and not came_late) or any(o.kind != "beacon" for o in unread):
        return "something later may have changed it"
    if "(" in pair.spot.name or says(page.text[:20_000], "converted"):
        return "the page may have converted it"
    family = [other for other in pairs if other.family == pair.family]
    if member.owner:
        return "the page may work the whole column out" * (
            2 * sum(bool(other.agrees) for other in family) < len(family)
        )
    others = (f for stretch in stretches(page) for f in printed_in(page.text, *stretch) if f.start != pair.spot.start)
    if any(figure.is_money and shows(page.text[figure.start : figure.end], member.value, page) for figure in others):
        return "the page may show that value under another name"
    if any(other.agrees for other in family):
        return ""
    parents = identifier_words(member.key.rpartition(".")[0])
    is_about_the_page = parents <= nouns("wrapper") and (
        not pair.request.writes or not nouns("standing").isdisjoint(identifier_words(member.key))
    )
    line = page.text[page.text.rfind("\n", 0, pair.spot.start) + 1 : pair.spot.end]
    was_there = step.before is not None and step.before.document == page.document and line in step.before.text
    return "the response may be about something else" * (
        not is_about_the_page or (was_there and not pair.request.writes)
    )
