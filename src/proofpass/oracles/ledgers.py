"""Finds the summaries on a page: runs of labelled amounts with a total, and the lines that they sum up."""

from dataclasses import dataclass

from proofpass.oracles.entries import SUMS, Kind, Labelled, labelled_in, stretches
from proofpass.oracles.lines import Lines, all_lines
from proofpass.oracles.wording import says
from proofpass.page import figures
from proofpass.page.tree import Page
from proofpass.text.printed import printed_in

_WIDEST_GAP = 120
_MOST_LEDGERS = 12
_MOST_ENTRIES = 16


@dataclass
class Ledger:
    entries: list[Labelled]
    lines: Lines | None = None
    lines_doubt: str = ""
    """Why those may not be the lines that it sums up."""

    @property
    def start(self) -> int:
        return self.entries[0].start

    @property
    def end(self) -> int:
        return self.entries[-1].figure.end


def ledgers(page: Page) -> list[Ledger]:
    worth_reading = [
        stretch for stretch in stretches(page) if says(page.text[slice(*stretch)], "subtotal", "total", "due")
    ]
    entries = [entry for stretch in worth_reading for entry in labelled_in(page, *stretch) if entry.figure.is_money]
    if not any(entry.kind in SUMS for entry in entries):
        return []
    lists = page.derived(all_lines)
    runs: list[Ledger] = []
    for entry in entries:
        if any(lines.start <= entry.start < lines.end and _is_a_line(lines, entries) for lines in lists):
            continue
        if runs and _goes_on(runs[-1], entry, page):
            runs[-1].entries.append(entry)
        else:
            runs.append(Ledger([entry]))
    found = [run for run in runs if any(e.kind in SUMS for e in run.entries) and len(run.entries) <= _MOST_ENTRIES]
    for at, ledger in enumerate(found[:_MOST_LEDGERS]):
        _find_lines(ledger, lists, found[at - 1].end if at else 0, page, alone=len(found) == 1)
    return found[:_MOST_LEDGERS]


def _is_a_line(lines: Lines, entries: list[Labelled]) -> bool:
    """A summary with a row that no word list knows looks like a list of items, but opens with a subtotal."""
    if lines.quantities:
        return True
    return not any(other.kind in SUMS and lines.start <= other.start < lines.end for other in entries)


def _goes_on(ledger: Ledger, entry: Labelled, page: Page) -> bool:
    closed = entry.kind is Kind.SUBTOTAL and any(earlier.kind is Kind.TOTAL for earlier in ledger.entries)
    return not closed and entry.start - ledger.end <= _WIDEST_GAP and not has_amounts(page, ledger.end, entry.start)


def has_amounts(page: Page, start: int, end: int) -> bool:
    return any(figure.is_money for figure in printed_in(page.derived(figures.standing_text), start, end))


def _find_lines(ledger: Ledger, lists: list[Lines], after: int, page: Page, *, alone: bool) -> None:
    above = [lines for lines in lists if after <= lines.start and lines.end <= ledger.start]
    counted = [lines for lines in (lists if alone else above) if lines.quantities]
    if counted:
        ledger.lines = ([lines for lines in counted if lines in above] or counted)[-1]
        if len(counted) > 1:
            ledger.lines_doubt = "the page has several lists that it may sum up"
    elif above and ledger.start - above[-1].end <= _WIDEST_GAP and not has_amounts(page, above[-1].end, ledger.start):
        ledger.lines = above[-1]
        if len(above) > 1:
            ledger.lines_doubt = "the page has several lists that it may sum up"
    if ledger.lines and ledger.lines in above and not ledger.lines_doubt:
        rest = min(ledger.lines.end + 2000, ledger.start)
        is_followed = has_amounts(page, ledger.lines.end, rest) or len(above) > 1
        ledger.lines_doubt = "other amounts on the page may be part of it" * is_followed
