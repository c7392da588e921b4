"""Decides when a step's checks need what only scrolling shows, and which page is then its evidence."""

import time
from collections.abc import Awaitable, Callable, Iterable

from proofpass.browser.whole_pages import WholePage, read_whole
from proofpass.browser.witness import Witness
from proofpass.judge.checks.deciding import NOT_SETTLED
from proofpass.judge.judgement import CheckResult, StepJudgement
from proofpass.language.steps import Intent, clauses
from proofpass.page.snapshot import Look
from proofpass.page.tree import Page
from proofpass.page.undrawn import unswept
from proofpass.record import checks
from proofpass.record.checks import Check
from proofpass.record.events import Outcome

Judge = Callable[[Page], Awaitable[StepJudgement]]
# These are of what is drawn, however much more there is.
_OF_THE_PICTURE = (checks.Looks, checks.Accessible)


class StepSweeps:
    def __init__(self, witness: Witness, judge: Judge, deadline: float, *, compares_with_whole: bool) -> None:
        self._witness, self._judge, self._deadline = witness, judge, deadline
        self._compares_with_whole = compares_with_whole
        self._whole: WholePage | None = None
        self.undisturbed: Page | None = None
        """The page before a sweep that changed what the checks are about. It stays the evidence."""

    @property
    def page(self) -> Page:
        """The step's evidence."""
        return self.undisturbed or (self._whole.page if self._whole and self._is_fresh else self._witness.page)

    @property
    def _is_fresh(self) -> bool:
        return self._whole is not None and self._whole.drawn is self._witness.page

    def would_help(self, judgement: StepJudgement, *, lacks_a_value: bool) -> bool:
        if (
            self._is_fresh
            or self.undisturbed
            or not unswept(self._witness.page)
            or any(each.problem for each in judgement.expectations)
        ):
            return False
        if self._compares_with_whole:
            return True
        open_ = [each for each in judgement.checks if each.outcome is not Outcome.HELD]
        return (lacks_a_value or bool(open_)) and all(map(_may_be_out_of_view, open_))

    async def sweep(self, before: StepJudgement) -> None:
        async def is_enough(page: Page) -> bool:
            outcomes = {each.outcome for each in (await self._judge(page)).checks}
            return Outcome.CONTRADICTED in outcomes or outcomes == {Outcome.HELD}

        page = self._witness.page
        self._whole = whole = await read_whole(self._witness, is_enough)
        if whole.has_loaded_more or any(each.outcome is Outcome.HELD for each in before.checks):
            pairs = zip(before.checks, (await self._judge(whole.page)).checks, strict=False)
            self.undisturbed = page if any(_is_our_doing(was, now, whole) for was, now in pairs) else None

    def forget_if_early(self) -> bool:
        """A row may have changed out of view, so nothing fails on a sweep that began before the wait was over."""
        whole, self._deadline = self._whole, min(self._deadline, time.monotonic())
        if whole is None or whole.began >= self._deadline or whole.was_cut_short:
            return False
        self._whole = None
        return True


async def whole_before(witness: Witness, words: str, awaited: Iterable[Check]) -> Page | None:
    """For a step whose checks compare a list with what it was. What a step scrolls for is compared as it is drawn."""
    compares = any(isinstance(each, checks.Changed) and not each.than and (each.noun or each.row) for each in awaited)
    if not (words and compares and unswept(witness.page)):
        return None
    is_virtual = any(box.looks(Look.VIRTUAL) for box in unswept(witness.page))
    scrolls = any(clause.intent is Intent.SCROLL for clause in clauses(words))
    return None if scrolls and not is_virtual else (await read_whole(witness)).page


def _may_be_out_of_view(result: CheckResult) -> bool:
    is_undecided = result.outcome is Outcome.UNDECIDED and result.doubt != NOT_SETTLED
    return is_undecided and not isinstance(result.check, _OF_THE_PICTURE)


def _is_our_doing(was: CheckResult, now: CheckResult, whole: WholePage) -> bool:
    """Scrolling may close a menu. And a test of an endless list may well speak of what has been loaded so far."""
    held = was.outcome is Outcome.HELD or (whole.has_loaded_more and was.at_face_value is Outcome.HELD)
    return held and now.outcome is Outcome.CONTRADICTED
