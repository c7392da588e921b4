"""Finds the step that would close a blind spot, and tries it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofpass.challenge.bench import Bench, Rehearsal, Sabotaged
from proofpass.challenge.outcomes import Fate, faults_in, result_of
from proofpass.challenge.suggesting import Sight, Suggestion, telling_expectation
from proofpass.judge.evidence import steps_of
from proofpass.record.events import Verdict
from proofpass.record.faults import Fault, FaultKind
from proofpass.runner.results import RunFinished
from proofpass.spec.model import Spec


@dataclass(frozen=True)
class Remedy:
    suggestion: Suggestion
    confirmed: bool
    """With it, the spec passed a healthy run and caught the fault."""


class Closer:
    def __init__(self, bench: Bench, spec: Spec, healthy: Sequence[Rehearsal]) -> None:
        self._bench, self._spec, self._healthy = bench, spec, healthy
        self._reloaded: dict[int, list[Rehearsal]] = {}
        self._passes_with: dict[Suggestion, bool] = {}

    async def remedy_for(self, faulty: Sabotaged) -> Remedy | None:
        suggestion = self._from_the_records(faulty) or await self._after_a_reload(faulty.fault)
        return Remedy(suggestion, await self._closes(suggestion, faulty.fault)) if suggestion else None

    def _from_the_records(self, faulty: Sabotaged) -> Suggestion | None:
        for position in range(faulty.fault.position, len(self._spec.steps) + 1):
            is_own = position == 0 or self._spec.steps[position - 1].number
            if is_own and (keys := _telling(self._healthy, faulty, position)):
                return Suggestion(position, keys, user=self._user_at(position))
        return None

    async def _after_a_reload(self, fault: Fault) -> Suggestion | None:
        if fault.kind is FaultKind.CHANGED_VALUE:
            return None
        position = fault.position
        reload = Suggestion(position, reloads=True, user=self._user_at(position))
        whole = reload.applied_to(self._spec)
        spec = _up_to(whole, position + 1)
        if position not in self._reloaded:
            self._reloaded[position] = [await self._bench.rehearse(spec) for _ in range(2)]
        faulty = await self._bench.sabotage(spec, fault, self._healthy[0])
        keys = _telling(self._reloaded[position], faulty, position + 1)
        return replace(reload, keys=keys) if keys else None

    def _user_at(self, position: int) -> str:
        return self._spec.steps[position - 1].user if position else ""

    async def _closes(self, suggestion: Suggestion, fault: Fault) -> bool:
        spec = suggestion.applied_to(self._spec)
        if suggestion not in self._passes_with:
            self._passes_with[suggestion] = (await self._bench.rehearse(spec)).run.judgement.shadow is Verdict.PASSED
        if not self._passes_with[suggestion]:
            return False
        run = (await self._bench.sabotage(spec, fault, self._healthy[0])).run
        return bool(faults_in(run.record)) and result_of(run.record, run.judgement).fate is Fate.CAUGHT


def _up_to(spec: Spec, steps: int) -> Spec:
    """Its first steps, and its teardown."""
    return replace(spec, steps=tuple(step for at, step in enumerate(spec.steps) if at < steps or step.teardown))


def _telling(healthy: Sequence[Rehearsal], faulty: Sabotaged, position: int) -> tuple[tuple[str, str], ...]:
    def sight(run: RunFinished, uid: str) -> Sight:
        return Sight(steps_of(run.record)[position], uid)

    sights = [sight(each.run, each.tape.uid) for each in healthy]
    keys = telling_expectation(sights, sight(faulty.run, faulty.uid), faulty.fault)
    return tuple(keys.items()) if keys else ()
