"""Runs a spec's faults side by side, where that is safe. A run that another one's write breaks would seem caught."""

import asyncio
from collections.abc import Sequence

from proofpass.challenge.bench import Bench, Rehearsal, Sabotaged
from proofpass.challenge.outcomes import went_wrong_before
from proofpass.judge.aftermath import aftermath_of
from proofpass.record.events import Verdict
from proofpass.record.faults import Fault
from proofpass.runner.capacity import bearable_workers
from proofpass.spec.model import Spec


class Disturbed(Exception):
    """The spec's runs got in each other's way."""


async def side_by_side(
    bench: Bench, spec: Spec, faults: Sequence[Fault], healthy: Sequence[Rehearsal]
) -> dict[Fault, Sabotaged]:
    """Empty where they have to take turns. Runs that write overlap only if that was asked for."""
    writes = any(step.writes for each in healthy for step in aftermath_of(each.run.record).values())
    workers = min(bench.workers or (1 if writes else bearable_workers()), len(faults))
    if workers < 2:
        return {}
    if writes:
        controls = await asyncio.gather(*(bench.rehearse(spec) for _ in range(workers)))
        if any(each.run.judgement.shadow is not Verdict.PASSED for each in controls):
            raise Disturbed
    places = asyncio.Semaphore(workers)

    async def sabotage(fault: Fault) -> Sabotaged:
        async with places:
            return await bench.sabotage(spec, fault, healthy[0])

    runs = await asyncio.gather(*map(sabotage, faults))
    if any(went_wrong_before(each.fault, each.run.judgement) for each in runs):
        raise Disturbed
    return {each.fault: each for each in runs}
