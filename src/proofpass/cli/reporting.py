"""Hands the runner's events to the reports."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.exits import Exit, complain, file_errors
from proofpass.files import write_atomically
from proofpass.record.events import Verdict
from proofpass.reports.html import write_report
from proofpass.reports.json_results import json_results
from proofpass.reports.summary import RunSummary, summarise
from proofpass.reports.terminal import TerminalReport
from proofpass.runner.options import RunOptions
from proofpass.runner.results import Progress, RunFinished
from proofpass.runner.suite import run_specs
from proofpass.spec.model import Spec


def run_and_report(specs: Sequence[Spec], options: RunOptions, json_file: Path | None = None) -> Exit:
    """However the call ends, the runs that finished are reported. Raises `BrowserNotFound` if none could begin."""
    planned = len(specs) * options.repeat
    runs: list[RunSummary] = []
    interrupted = False
    terminal = TerminalReport(planned)
    try:
        with terminal:
            asyncio.run(follow(run_specs(specs, options), terminal, runs))
    except KeyboardInterrupt:
        interrupted = True
    except BrowserNotFound as error:
        if not runs:
            raise
        complain(str(error))
    except OSError as error:
        complain(f"The runs could not go on: {error}")
    except Exception:
        # Left to Python, this would exit 1, which says that the application failed.
        complain(f"{traceback.format_exc()}This is a fault in proofpass, not in the application.")
    order = {spec.path: at for at, spec in enumerate(specs)}
    runs.sort(key=lambda run: order[run.spec])
    complete = len(runs) == planned
    try:
        if json_file:
            with file_errors(f"--json {json_file} cannot be written"):
                write_atomically(json_file, json_results(runs, complete=complete))
    finally:
        terminal.totals(runs)
    return Exit.INTERRUPTED if interrupted else _exit_code(runs, complete)


async def follow(events: AsyncIterator[Progress], terminal: TerminalReport, runs: list[RunSummary]) -> None:
    """Reports each run as it ends and adds it to `runs`, which so outlives an interruption."""
    async for event in events:
        if isinstance(event, RunFinished):
            runs.append(summarise(event, _report(event)))
            terminal.finished(runs[-1])
        else:
            terminal.progress(event)
        # Otherwise a whole record stays in memory while the next run goes on.
        del event


def _report(finished: RunFinished) -> Path | None:
    """The verdict is already signed, so a page that cannot be made costs neither it nor the runs still to come."""
    try:
        return write_report(finished)
    except OSError as error:
        complain(f"The report of {finished.spec.path} cannot be written: {error.strerror or error}.")
    except Exception:
        complain(f"{traceback.format_exc()}The report of {finished.spec.path} is missing, by a fault in proofpass.")
    return None


def _exit_code(runs: Sequence[RunSummary], complete: bool) -> Exit:
    verdicts = {run.judgement.verdict for run in runs}
    if Verdict.FAILED in verdicts:
        return Exit.FAILED
    return Exit.OK if complete and verdicts == {Verdict.PASSED} else Exit.INCOMPLETE
