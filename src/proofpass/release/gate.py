"""Did exactly these tests pass on this build? It reads no file.

A test is known by its text and its case, since a checkout may lie anywhere. Paths only tell apart tests that have the
same text, and tell a changed test from a missing one. A run under other conditions is of another test.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from pathlib import Path, PurePosixPath

from proofpass.record.events import Verdict
from proofpass.record.recognising import may_stand_for
from proofpass.release.batch import Examined, Kind, Run
from proofpass.release.differences import Demands, differences
from proofpass.spec.loading import Listed


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    DISPUTED = "disputed"
    INCOMPLETE = "incomplete"
    OTHER_RULES = "other rules"
    CHANGED = "changed"
    WRONG_BUILD = "wrong build"
    MISSING = "missing"


@dataclass(frozen=True)
class Standing:
    key: str
    status: Status
    detail: str = ""
    certificate: Path | None = None
    """The one that decides it."""


@dataclass(frozen=True)
class Decision:
    build: str
    required: tuple[Standing, ...]
    extra: tuple[Standing, ...]
    """Tests that ran on the build and are not required, earlier versions of required ones included."""
    refused: tuple[Examined, ...]

    @property
    def passes(self) -> bool:
        return not self.refused and all(test.status is Status.PASSED for test in self.required)


_Runs = dict[Run, Path]
"""Each with its certificate. Copies of one are one run."""


def decide(
    tests: Sequence[Listed], demands: Mapping[str, Demands], certificates: Sequence[Examined], build: str
) -> Decision:
    if not tests or not build:
        raise ValueError("a release gate needs at least one test and a build id")
    alike: defaultdict[tuple[str, str], list[Listed]] = defaultdict(list)
    for test in tests:
        alike[test.version, test.case].append(test)
    runs_of: defaultdict[str, _Runs] = defaultdict(dict)
    others: defaultdict[tuple[str, str, str], _Runs] = defaultdict(dict)
    changed: dict[str, Standing] = {}
    for run, path in ((each.run, each.path) for each in certificates if each.run):
        rivals = alike.get((run.version, run.case)) or [test for test in tests if _is_redacted(run, test)]
        key = max(rivals, key=lambda test: _shared_ending(test, run)).key if rivals else ""
        how = differences(run.circumstances, demands[key]) if key and run.circumstances else ""
        if key and not how:
            runs_of[key][run] = path
        elif run.build == build:
            others[run.key, run.version, how][run] = path
            changed |= {key: Standing(key, Status.CHANGED, f"it ran {how}", path)} if key else {}
    unmatched = {run: path for (*_, how), runs in others.items() for run, path in runs.items() if not how}
    return Decision(
        build,
        tuple(_standing(test, runs_of[test.key], changed.get(test.key), unmatched, build) for test in tests),
        tuple(_on_the_build(key, runs) for (key, *_), runs in sorted(others.items())),
        tuple(each for each in certificates if each.kind in (Kind.REFUSED, Kind.SABOTAGED)),
    )


def _is_redacted(run: Run, test: Listed) -> bool:
    pairs = zip((run.case, *run.redacted_texts), (test.case, *test.texts), strict=False)
    return len(run.redacted_texts) == len(test.texts) and all(may_stand_for(*pair) for pair in pairs)


def _shared_ending(test: Listed, run: Run) -> int:
    pairs = zip(reversed(test.path.absolute().parts), reversed(PurePosixPath(run.spec_path).parts), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _standing(test: Listed, runs: _Runs, changed: Standing | None, unmatched: _Runs, build: str) -> Standing:
    if on_the_build := {run: path for run, path in runs.items() if run.build == build}:
        return _on_the_build(test.key, on_the_build)
    if changed:
        return changed
    name = test.path.name
    if namesakes := [run for run in unmatched if run.case == test.case and run.spec_path.rpartition("/")[2] == name]:
        nearest = max(namesakes, key=lambda run: _shared_ending(test, run))
        detail = f"{nearest.key} ran with another text, flow or data row"
        return Standing(test.key, Status.CHANGED, detail, unmatched[nearest])
    if runs:
        builds = sorted({f"“{run.build}”" if run.build else "a build with no id" for run in runs})
        detail = f"it ran only on {', '.join(builds[:3])}{' and others' * (len(builds) > 3)}"
        return Standing(test.key, Status.WRONG_BUILD, detail, next(iter(runs.values())))
    return Standing(test.key, Status.MISSING, "no certificate is of this test")


def _on_the_build(key: str, runs: _Runs) -> Standing:
    """No pass erases a failure or a dispute. An incomplete run established nothing, so a pass does outweigh it."""
    order = (Status.FAILED, Status.DISPUTED, Status.PASSED, Status.OTHER_RULES, Status.INCOMPLETE)
    deciding = min(runs, key=lambda run: order.index(_status(run)))
    status = _status(deciding)
    agreeing = sum(_status(run) is status for run in runs)
    details = [f"its record shows {deciding.shadow}"] * (status is Status.DISPUTED)
    details += ["it passed, but not under this proofpass's rules: run it again"] * (status is Status.OTHER_RULES)
    details += [f"in {agreeing} of {len(runs)} runs"] * (agreeing < len(runs))
    return Standing(key, status, ", ".join(details), runs[deciding])


def _status(run: Run) -> Status:
    if run.verdict is run.shadow is Verdict.PASSED:
        return Status.PASSED if run.has_todays_rules else Status.OTHER_RULES
    if run.verdict is Verdict.PASSED:
        return Status.DISPUTED
    return Status.FAILED if Verdict.FAILED in (run.verdict, run.shadow) else Status.INCOMPLETE
