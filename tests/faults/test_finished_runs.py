"""A run that has its certificate is reported, whatever happens next."""

import asyncio
import errno
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, suppress

import pytest
from faults.saving import SAVING, page_that
from sample_runs import SPEC, finished, judgement

from proofpass.cli.reporting import follow
from proofpass.home import Home
from proofpass.pilot.replay import files
from proofpass.record.events import Verdict
from proofpass.reports.terminal import TerminalReport
from proofpass.runner import suite
from proofpass.runner.contexts import UserContexts
from proofpass.runner.options import RunOptions
from proofpass.runner.results import RunFinished

SAVES = page_that("out.textContent = 'Saved'")


def test_though_its_replay_file_cannot_be_written(runner, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "write_atomically", full)

    run = runner.run_on(SAVES, SAVING % 30)

    assert (run.judgement.verdict, run.unsaved) == (Verdict.PASSED, "No space left on device")


def test_though_it_is_cancelled_while_its_context_closes(runner, monkeypatch):
    close, news = UserContexts.close, []

    async def interrupted(contexts):
        await close(contexts)
        raise asyncio.CancelledError

    monkeypatch.setattr(UserContexts, "close", interrupted)

    with pytest.raises(CancelledError):
        runner.run_on(SAVES, SAVING % 30, on_progress=news.append)

    assert isinstance(news[-1], RunFinished)


@pytest.mark.parametrize("turns", (2, 4, 8, 30))
def test_though_the_call_is_cancelled_before_it_is_heard_of(tmp_path, monkeypatch, turns):
    told, reported = [], []

    @asynccontextmanager
    async def no_browser(*_):
        yield None

    async def run_spec(spec, options, chromium, key, tell):
        try:
            await asyncio.sleep(0 if len(told) < 3 else 600)
        finally:
            told.append(finished(judgement(Verdict.PASSED), folder=options.home.run_folder(str(len(told)))))
            tell(told[-1])

    async def cancel_soon():
        events = suite.run_specs([SPEC] * 50, RunOptions(Home(tmp_path)))
        following = asyncio.create_task(follow(events, TerminalReport(50), reported))
        for _ in range(turns + 1):
            await asyncio.sleep(0)
        following.cancel()
        with suppress(asyncio.CancelledError):
            await following

    monkeypatch.setattr(suite, "launch", no_browser)
    monkeypatch.setattr(suite, "run_spec", run_spec)
    asyncio.run(cancel_soon())

    assert 0 < len(reported) == len(told) <= 4
