"""What must hold before an absence means anything: the page has loaded, and shows what it showed in the run."""

from contextlib import suppress

from proofpass.export.asserting import VISIBLE, Case
from proofpass.export.calls import PAGE, Gap, Matching, Regex, source, string
from proofpass.export.locating import css_of
from proofpass.grounding.subjects import rows
from proofpass.judge.checks.answers import Answer
from proofpass.judge.checks.comparison import in_relation
from proofpass.judge.evidence import steps_of
from proofpass.page import regions, wording
from proofpass.page.names import has_words
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record import bindings, checks
from proofpass.record.checks import Test
from proofpass.text.folding import fold


def is_absence(test: bindings.Test | checks.Check, answer: Answer) -> bool:
    """Whether its assertion would hold on a page with nothing on it."""
    if isinstance(test, checks.Element) and test.test is Test.COUNT:
        return (test.expected == "0") != test.negated
    if isinstance(test, bindings.Exists | bindings.InState) and test.quantity:
        return in_relation(0, test.quantity.relation, test.quantity.number) != test.negated
    return answer.holder is None and (test.negated or answer.reads_all_of is not None)


async def proof_of_loading(case: Case) -> list[str]:
    page, lines = case.at.page, []
    content = [run for run in page.root.runs() if _is_content(run)]
    longest = {run.frame: run for run in sorted(content, key=_weight)}
    for frame in dict.fromkeys([PAGE, *[await case.locating.frame_of(run) for run in longest.values()]]):
        usual = await case.locating.signs_shown(frame)
        lines.append(f"expect_loaded({source(frame, case.words)}{f', despite={source(usual, string)}' * bool(usual)})")
    listed = set()
    for listing in rows.main_listings(rows.listings_in(page, "") or []):
        with suppress(Gap):
            if listing.items:
                lines.append(f"watch.expect_rows(page, {source(await case.locating.rows(listing), case.words)})")
                listed.add(listing.node.frame)
    for run in (run for frame, run in longest.items() if frame not in listed):
        lines += await _still_there(run, case)
    return lines + ["watch.expect_reads()"] * (not listed and not _lost_a_read(case))


def _is_content(run: Node) -> bool:
    may_go = regions.in_message(run) or run.closest(lambda up: up.has(Flag.FLOATING) or up.tag == "select")
    return has_words(run.raw.text) and not regions.in_chrome(run) and not may_go


def _weight(run: Node) -> tuple[bool, bool, int]:
    """A shell that never fills has its heading too, but does not say that its list is empty."""
    is_heading = run.closest(lambda up: up.role == "heading") is not None
    return bool(wording.NOTHING.search(fold(run.raw.text))), not is_heading, len(run.raw.text)


async def _still_there(run: Node, case: Case) -> list[str]:
    """By how it is built, since its words may differ on another day."""
    frame, holder = await case.locating.frame_of(run), run.parent or run
    path = [css_of(node) for node in holder.lineage() if node.frame == run.frame and node.tag][:2]
    alike = [frame.then("locator", selector) for selector in (" ".join(reversed(path)), *path[:1], "body")]
    if empty := wording.NOTHING.search(fold(run.raw.text)):
        alike.insert(0, frame.then("get_by_text", Matching(empty[0])))
    worded = (each.then("filter", has_text=Regex(r"\S")).shown.then("first") for each in alike)
    return await case.first((each, VISIBLE) for each in worded)


def _lost_a_read(case: Case) -> bool:
    """If the passing run did, that is no news."""
    assert case.at.step
    effects = (effect for step in steps_of(case.at.step.record) for effect in step.effects)
    reads = (request for effect in effects for request in effect.requests if request.kind == "fetch")
    return any(read.pending or read.failure or read.status >= 400 for read in reads)
