"""Waits that go beyond a settled page: for a request to show that it is a long poll, and for a list's first rows."""

import time

from proofpass.browser.witness import Witness
from proofpass.judge.checks.deciding import NOT_SETTLED, PARTLY_READ
from proofpass.judge.judgement import StepJudgement
from proofpass.page import regions
from proofpass.page.listings import listings
from proofpass.page.tree import Page
from proofpass.record.checks import is_an_absence
from proofpass.record.events import Outcome

# Servers mostly hold a poll for up to 30 s, and a step's timeout is mostly 5 s.
_TIMEOUTS = 7
_MOST_SECONDS = 120.0
_SETTLING_SECONDS = 1.0


async def outwait_polls(witness: Witness, judgement: StepJudgement, timeout: float) -> bool:
    """If they are, the page is read again. An answer that was merely slow has come too late, and is not looked at."""
    if not any(result.doubt in (NOT_SETTLED, PARTLY_READ) for result in judgement.checks):
        return False
    looks_right = all(result.at_face_value is Outcome.HELD for result in judgement.checks)
    if not await witness.window.outwait_polls(min(timeout * _TIMEOUTS, _MOST_SECONDS), any_read=looks_right):
        return False
    await witness.look(_SETTLING_SECONDS)
    return True


async def await_first_rows(witness: Witness, judgement: StepJudgement, start: Page, deadline: float) -> bool:
    """Anything is absent from a page that has no rows yet, so a timer that may bring them is waited for.

    Not beside a message, whose timer it may be: the next step may need its Undo.
    """
    page = witness.page
    was_emptied = (start.document, start.url) == (page.document, page.url) and _has_rows(start)
    if not any(is_an_absence(result.check) for result in judgement.checks):
        return False
    if _has_rows(page) or was_emptied or page.derived(regions.messages):
        return False
    due = time.monotonic() + await witness.window.own_timers_left()
    has_waited = False
    while time.monotonic() < due <= deadline and not _has_rows(witness.page):
        await witness.pause(due - time.monotonic())
        await witness.look(max(deadline - time.monotonic(), _SETTLING_SECONDS))
        has_waited = True
    return has_waited


def _has_rows(page: Page) -> bool:
    return any(each.is_content and each.items for each in page.derived(listings))
