"""Whether a case is flaky, has regressed, or neither. Every function takes runs oldest first."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations, takewhile

from msgspec import Struct

from proofpass.history.runs import PastRun
from proofpass.history.trail import Difference, differences
from proofpass.record.bounds import lower_bound, upper_bound
from proofpass.record.events import Verdict

RECENT = 20
"""With no build id, a swing further back than this many runs is forgotten."""
_EACH_SIDE = 0.975


class Standing(StrEnum):
    PASSING = "passing"
    FLAKY = "flaky"
    POSSIBLY_FLAKY = "possibly flaky"
    SUSPECTED_REGRESSION = "suspected regression"
    REGRESSION = "regression"
    NEVER_PASSED = "never passed"
    UNKNOWN = "unknown"

    @property
    def is_news(self) -> bool:
        """Whether it says more than the verdict does."""
        return self not in (Standing.PASSING, Standing.NEVER_PASSED, Standing.UNKNOWN)


class Assessment(Struct, frozen=True):
    standing: Standing
    reason: str


class Flips(Struct, frozen=True):
    """How often repeats of one case ended otherwise than most of them did."""

    runs: int
    flips: int
    low: float
    high: float
    """With `low`, the 95% Clopper–Pearson interval of the rate."""
    parting: Difference | None
    """The first point at which a run that did not pass (`here`) parts from those that ended otherwise."""

    @property
    def rate(self) -> float:
        return self.flips / self.runs


def assess(run: PastRun, history: Sequence[PastRun]) -> Assessment:
    """The standing of this run's case on this run's build. `history` may hold any runs, this one or not."""
    every = history if any(other.run_id == run.run_id for other in history) else [*history, run]
    telling = [other for other in every if other.case == run.case and not other.excuse]
    here = _on_its_build(run, telling)
    if swings(here):
        where = f"on build {run.build}" if run.build else "within one call"
        return Assessment(Standing.FLAKY, f"{_tally(here)} {where}, from the same spec")
    if run.excuse or not here:
        return Assessment(Standing.UNKNOWN, run.excuse)
    so_far = telling[: telling.index(here[-1]) + 1]
    of_any_version = [
        other
        for other in every[: every.index(here[-1]) + 1]
        if (other.key, other.inputs) == (run.key, run.inputs) and not other.excuse
    ]
    steady = _passing(run, so_far) if run.verdict is Verdict.PASSED else _failing(run, of_any_version)
    recent = [other for other in so_far if is_repeat(other, run)][-RECENT:]
    if not run.build and steady.standing is not Standing.REGRESSION and _wavers(recent):
        return Assessment(Standing.POSSIBLY_FLAKY, f"{_tally(recent)} with no build id, from the same spec")
    return steady


def _passing(run: PastRun, runs: Sequence[PastRun]) -> Assessment:
    repeats = (other for other in reversed(runs) if is_repeat(other, run))
    passes = list(takewhile(lambda other: other.verdict is Verdict.PASSED, repeats))
    return Assessment(Standing.PASSING, f"{_tally(passes)} {_where(run)}")


def _failing(run: PastRun, runs: Sequence[PastRun]) -> Assessment:
    passes = [at for at, other in enumerate(runs) if _has_fallen_from(other, run)]
    if not passes:
        return Assessment(Standing.NEVER_PASSED, "no earlier run of this case is known to have passed")
    good = runs[passes[-1]]
    # Failures on the build that also passed are its flakiness, and confirm nothing.
    since = [other for other in runs[passes[-1] :] if other.verdict is not Verdict.PASSED and other.met != good.met]
    here = _on_its_build(run, runs) if run.build else [other for other in since if not other.build] or [run]
    edited = ", before its spec was edited" * (good.version != run.version)
    swing = f"passed {_where(good) if good.build else 'earlier'}{edited}, then {_tally(here)} {_where(run)}"
    if len(here) > 1 or any(count > 1 for count in Counter(other.build for other in since).values()):
        return Assessment(Standing.REGRESSION, swing)
    return Assessment(Standing.SUSPECTED_REGRESSION, f"{swing}; not yet repeated")


def _has_fallen_from(earlier: PastRun, run: PastRun) -> bool:
    """An edit does not undo a pass. But to be stuck at words that the edit brought says nothing about the app."""
    stuck_at = run.steps[run.position :][:1] if run.position is not None else ()
    is_comparable = (
        earlier.version == run.version or run.verdict is Verdict.FAILED or any(map(earlier.steps.count, stuck_at))
    )
    return earlier.verdict is Verdict.PASSED and is_comparable and _end_apart(earlier, run)


def _wavers(runs: Sequence[PastRun]) -> bool:
    """With no build id, one failure that went away may be a fault and its fix. Two of a single run each hardly are."""
    lone = sum(
        run.verdict is not Verdict.PASSED and _swing(before, run) and _swing(run, after)
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False)
    )
    return lone > 1 or any(swings(_on_its_build(run, runs)) for run in runs)


def _on_its_build(run: PastRun, runs: Sequence[PastRun]) -> list[PastRun]:
    return [other for other in runs if other.met == run.met and is_repeat(other, run)]


def flaky_with(run: PastRun, history: Sequence[PastRun]) -> list[PastRun]:
    """The runs on this one's build that are one side of a swing."""
    here = _on_its_build(run, history)
    return [each for each in here if any(swings([each, other]) for other in here)]


def _where(run: PastRun) -> str:
    return f"on build {run.build}" if run.build else "with no build id"


def swings(runs: Sequence[PastRun]) -> bool:
    """Whether one of these runs of one case passed and another did not, with nothing in the records to excuse it."""
    endings = {(run.verdict, run.position, run.aids, run.approvals): run for run in runs if not run.excuse}
    return any(_swing(first, second) for first, second in combinations(endings.values(), 2))


def _swing(first: PastRun, second: PastRun) -> bool:
    return _end_apart(first, second) and not _was_corrected(first, second)


def _was_corrected(first: PastRun, second: PastRun) -> bool:
    """Whether a person gave a step another meaning in between. A wrong pick may fail a later step than its own."""
    shared = dict(first.approvals).keys() & dict(second.approvals).keys()
    given = [{approval for approval in run.approvals if approval[0] in shared} for run in (first, second)]
    return not (given[0] <= given[1] or given[1] <= given[0])


def _end_apart(first: PastRun, second: PastRun) -> bool:
    # A step that was taught, or whose picture was approved, in between is no longer the same test.
    position = min((run.position for run in (first, second) if run.position is not None), default=None)
    aids = [{aid for at, aid in run.aids if at == position} for run in (first, second)]
    # Failed beside Incomplete is a broken test either way, and to call it flaky would invite people to ignore it.
    return (first.verdict is Verdict.PASSED) != (second.verdict is Verdict.PASSED) and aids[0] == aids[1]


def like_latest(runs: Sequence[PastRun]) -> list[PastRun]:
    return [run for run in runs if is_repeat(run, runs[-1])]


def is_repeat(first: PastRun, second: PastRun) -> bool:
    """Other rules may rightly judge the same behaviour otherwise, and that is no flakiness."""
    return (first.case, first.build, first.rules) == (second.case, second.build, second.rules)


def flips_of(repeats: Sequence[PastRun]) -> Flips | None:
    """None for fewer than two runs that say something about the app."""
    runs = [run for run in repeats if not run.excuse]
    if len(runs) < 2:
        return None
    flips = len(runs) - max(Counter(run.verdict for run in runs).values())
    low, high = (bound(flips, len(runs), _EACH_SIDE) for bound in (lower_bound, upper_bound))
    return Flips(len(runs), flips, low, high, _parting(runs) if flips else None)


def _parting(runs: Sequence[PastRun]) -> Difference | None:
    odd = next(run for run in runs if run.verdict is not Verdict.PASSED)
    passes = [run for run in runs if run.verdict is Verdict.PASSED]
    others = passes or [run for run in runs if run.verdict is not odd.verdict]
    return next(iter(differences(odd.trail, [run.trail for run in others])), None)


def _tally(runs: Sequence[PastRun]) -> str:
    counts = Counter(run.verdict for run in runs)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
