"""Every test with its last verdict, and unattended runs of them."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from proofpass.history.runs import PastRun
from proofpass.runner.approvals import awaiting_approval
from proofpass.spec.model import Spec
from proofpass.studio.panel import Panel
from proofpass.studio.studio import Studio
from proofpass.studio.suite import Entry


class Tests(Struct):
    keys: list[str]


class Test(Struct):
    key: str


async def run(studio: Studio, asked: Tests) -> None:
    for spec in list(map(studio.suite.test, asked.keys)):
        studio.runs.add(spec)


async def cancel(studio: Studio) -> None:
    studio.runs.waiting.clear()


async def recall(studio: Studio) -> None:
    """A run from a terminal may have given a newer verdict."""
    await studio.runs.recall()


async def open_test(studio: Studio, asked: Test) -> None:
    """It runs until it is stuck."""
    session = await studio.open(studio.suite.test(asked.key))
    await session.go_to(session.end)


@dataclass(frozen=True)
class _Row:
    key: str
    name: str
    path: str
    status: str
    """A verdict, `running` or `waiting`; empty for a test that has never run."""
    is_outdated: bool
    """The spec has changed since that verdict."""
    detail: str
    approvals: int


def _row(spec: Spec, studio: Studio) -> _Row:
    runs, last = studio.runs, studio.runs.last.get(spec.key)
    is_running = runs.running is not None and runs.running.key == spec.key
    status = "running" if is_running else "waiting" if spec.key in runs.waiting else last.verdict if last else ""
    is_outdated = last is not None and _is_outdated(last, spec, studio.suite.entries[spec.path])
    detail = runs.troubles.get(spec.key) or (_stop_of(last, spec) if last and not is_outdated else "")
    approvals = len(awaiting_approval(studio.options.home, spec))
    return _Row(spec.key, spec.name, spec.path.as_posix(), status, is_outdated, detail, approvals)


def _is_outdated(run: PastRun, spec: Spec, entry: Entry) -> bool:
    """The version of a run whose spec spells out a password is that of the text without it."""
    return run.version != spec.version and entry.saved_at > datetime.fromisoformat(run.time).timestamp()


def _stop_of(run: PastRun, spec: Spec) -> str:
    if run.position is None:
        return run.excuse
    if run.failure:
        return f"{run.failure.place}: expected that {run.failure.expected}"
    if not 0 < run.position <= len(spec.steps) or run.excuse.startswith("test environment"):
        return run.excuse or "The first page did not open"
    step = spec.steps[run.position - 1]
    words = " → ".join(filter(None, [step.do or step.goto, *map(str, step.expectations)]))
    return f"Unresolved in {f'step {step.number}' if step.number else 'the setup'}: {words}"


def _state(studio: Studio) -> object:
    entries = studio.suite.entries
    return {
        "places": [path.as_posix() for path in studio.suite.paths],
        "tests": [_row(spec, studio) for entry in entries.values() for spec in entry.tests],
        "problems": list(dict.fromkeys(entry.problem for entry in entries.values() if entry.problem)),
    }


PANEL = Panel("suite", (run, cancel, recall, open_test), _state)
