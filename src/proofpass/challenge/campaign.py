"""Challenges one spec: healthy runs, a run for each fault, and a remedy for each blind spot."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from pathlib import Path

from proofpass.challenge.bench import Bench, Rehearsal
from proofpass.challenge.closing import Closer, Remedy
from proofpass.challenge.listing import faults_for
from proofpass.challenge.outcomes import Fate, Result, Score, faults_in, result_of, score_of
from proofpass.challenge.overlap import Disturbed, side_by_side
from proofpass.record.events import Outcome, Verdict
from proofpass.runner.results import RunFinished
from proofpass.spec.model import Spec


class Unfit(Exception):
    """The spec cannot be given a score. The message says why, and what to do."""


@dataclass(frozen=True)
class Trial:
    result: Result
    certificate: bytes
    remedy: Remedy | None = None


@dataclass(frozen=True)
class Challenged:
    spec: Spec
    healthy: tuple[bytes, ...] = ()
    """The certificates of the runs with no fault."""
    trials: tuple[Trial, ...] = ()
    problem: str = ""
    """Why there is no score."""
    certificate: Path | None = None
    was_disturbed: bool = False
    """Its runs were tried side by side, and then had to take turns."""

    @property
    def score(self) -> Score | None:
        return None if self.problem else score_of(trial.result for trial in self.trials)


def without_final_steps(spec: Spec) -> Spec:
    """What follows a final step depends on it, and goes too. The teardown is cut apart, to go on clearing up."""
    parts = (steps for _, steps in groupby(spec.steps, lambda step: step.teardown))
    return replace(spec, steps=tuple(step for part in parts for step in takewhile(lambda s: not s.allow_final, part)))


async def challenge(spec: Spec, bench: Bench, values: int, on_result: Callable[[Result], None]) -> Challenged:
    try:
        return await _challenge(spec, bench, values, on_result)
    except Unfit as problem:
        return Challenged(spec, problem=str(problem))


async def _challenge(spec: Spec, bench: Bench, values: int, on_result: Callable[[Result], None]) -> Challenged:
    if not any(step.number for step in spec.steps):
        raise Unfit("No step of the test comes before its first final one. --allow-final runs them all.")
    # A spec that fails by itself would seem to catch every fault, so it must pass before them and after them.
    first = await _passing(bench, spec, "The spec has to pass first", "`proofpass run` shows more.")
    second = await _passing(bench, spec, "The spec passes once, but not twice", "Put ${uid} into what it creates.")
    # What only one of two healthy runs offers belongs to that run, like the number of an order.
    lasting = faults_for(second.run.record, second.tape, values=1000)
    faults = [fault for fault in faults_for(first.run.record, first.tape, values) if fault in lasting]
    try:
        together, was_disturbed = await side_by_side(bench, spec, faults, (first, second)), False
    except Disturbed:
        together, was_disturbed = {}, True
    trials, survivors = [], {}
    for at, fault in enumerate(faults):
        faulty = together.pop(fault, None) or await bench.sabotage(spec, fault, first)
        if not faults_in(faulty.run.record):
            raise Unfit(f"A run could not begin: {_why(faulty.run)}")
        result = result_of(faulty.run.record, faulty.run.judgement)
        trials.append(Trial(result, faulty.run.certificate.read_bytes()))
        if result.fate is Fate.SURVIVED:
            survivors[at] = faulty
        on_result(result)
    if not score_of(trial.result for trial in trials).counted:
        raise Unfit("No fault took effect: the spec presses nothing, writes nothing, and is sent no value to show.")
    advice = "A broken-off run left data behind, so these results prove nothing. Add a teardown, or use ${uid}."
    last = await _passing(bench, spec, "The spec no longer passes after the faults", advice)
    closer = Closer(bench, spec, (first, second, last))
    for at, faulty in survivors.items():
        trials[at] = replace(trials[at], remedy=await closer.remedy_for(faulty))
    healthy = tuple(each.run.certificate.read_bytes() for each in (first, second, last))
    return Challenged(spec, healthy, tuple(trials), was_disturbed=was_disturbed)


async def _passing(bench: Bench, spec: Spec, problem: str, advice: str) -> Rehearsal:
    rehearsal = await bench.rehearse(spec)
    if rehearsal.run.judgement.shadow is not Verdict.PASSED:
        raise Unfit(f"{problem}: with no fault it is {rehearsal.run.judgement.shadow}. {_why(rehearsal.run)} {advice}")
    return rehearsal


def _why(run: RunFinished) -> str:
    judgement = run.judgement
    unmet = (
        f"Step {step.plan.number} expected: {check.expected}. Seen: {check.seen}."
        for step in judgement.steps
        for check in step.checks
        if check.outcome is not Outcome.HELD
    )
    causes = [*(problem.message for problem in judgement.environment), *unmet, *(f.message for f in judgement.findings)]
    return next(iter(causes), "")
