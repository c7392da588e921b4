"""The present state of each test, from its runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from proofpass.history.issues import Issue, diagnose, issues_of
from proofpass.history.runs import PastRun
from proofpass.history.standing import RECENT, Assessment, Flips, assess, flips_of, like_latest
from proofpass.record.events import Verdict


@dataclass(frozen=True)
class Case:
    """A test with one set of inputs."""

    runs: tuple[PastRun, ...]
    """Oldest first, of every version of its spec."""
    assessment: Assessment
    on_latest_build: tuple[PastRun, ...]
    flips: Flips | None

    @property
    def latest(self) -> PastRun:
        return self.runs[-1]


@dataclass(frozen=True)
class KnownIssue:
    issue: Issue
    open: bool
    """It showed on the latest build of some case or, with no build id, since its last pass."""


def tests_named(words: str, tests: Mapping[str, list[PastRun]]) -> dict[str, list[PastRun]]:
    """The test with this key or path, or else all whose key or name contains the words."""
    path, part = PurePath(words).as_posix(), words.casefold()
    exact = {key: runs for key, runs in tests.items() if path in (key, key.partition("#")[0])}
    return exact or {key: runs for key, runs in tests.items() if runs and part in f"{key}\n{runs[-1].name}".casefold()}


def cases_of(runs: Sequence[PastRun]) -> list[Case]:
    """`runs` are those of one test, oldest first."""
    by_inputs: dict[tuple[str, ...], list[PastRun]] = {}
    for run in runs:
        by_inputs.setdefault(run.inputs, []).append(run)
    return [_case(own) for own in by_inputs.values()]


def _case(runs: list[PastRun]) -> Case:
    latest, same = runs[-1], like_latest(runs)
    same = same if latest.build else same[-RECENT:]
    return Case(tuple(runs), assess(latest, runs), tuple(same), flips_of(same))


def issues_among(tests: Iterable[Sequence[PastRun]], cases: Sequence[Case]) -> list[KnownIssue]:
    """The open ones first."""
    failures = sorted(((run, runs) for runs in tests for run in runs if run.failure), key=lambda pair: pair[0].time)
    current = {run.run_id for case in cases for run in _unanswered(case)}
    known = (
        KnownIssue(issue, any(failure.run_id in current for failure in issue.failures))
        for issue in issues_of(diagnose(run, runs) for run, runs in failures)
    )
    return sorted(known, key=lambda issue: not issue.open)


def _unanswered(case: Case) -> Sequence[PastRun]:
    """A pass on the same build answers no failure. With no build id, it may be the mend."""
    runs = case.on_latest_build
    passes = [at for at, run in enumerate(runs) if run.verdict is Verdict.PASSED and not run.build]
    return runs[passes[-1] + 1 :] if passes else runs
