"""Which faults run at once, on a bench that counts its runs and opens no browser."""

import asyncio
from types import SimpleNamespace

import pytest
from challenge_runs import LOST, NO_FAULT, REFUSED, sabotaged
from hand_records import write
from msgspec import structs
from sample_runs import SPEC

from proofpass.challenge import overlap
from proofpass.challenge.bench import Rehearsal, Sabotaged
from proofpass.judge.verdict import judge
from proofpass.record.actions import Effect
from proofpass.record.events import Acted

LATER = structs.replace(LOST, position=2)


def run_of(record):
    return SimpleNamespace(record=record, judgement=judge(record))


class CountingBench:
    def __init__(self, workers, *, healthy_shows="Saved", faulty_shows="Saved"):
        self.workers, self._healthy_shows, self._faulty_shows = workers, healthy_shows, faulty_shows
        self._running = self.most_at_once = 0

    async def rehearse(self, spec):
        return Rehearsal(run_of(sabotaged(NO_FAULT, self._healthy_shows)), None)

    async def sabotage(self, spec, fault, healthy):
        self._running += 1
        self.most_at_once = max(self.most_at_once, self._running)
        await asyncio.sleep(0)
        self._running -= 1
        return Sabotaged(run_of(sabotaged(fault, self._faulty_shows)), fault, "")


def overlapped(bench, *, writes):
    record = sabotaged(NO_FAULT)
    click = [event for event in record.events if isinstance(event, Acted)][-1]
    record.events[record.events.index(click)] = structs.replace(click, effect=Effect(requests=(write(200),) * writes))
    return asyncio.run(overlap.side_by_side(bench, SPEC, [LOST, REFUSED, LATER], [Rehearsal(run_of(record), None)]))


@pytest.mark.parametrize(
    ("workers", "writes", "at_once"), [(0, False, 3), (0, True, 0), (1, False, 0), (2, False, 2), (2, True, 2)]
)
def test_runs_that_write_overlap_only_when_asked_to(monkeypatch, workers, writes, at_once):
    monkeypatch.setattr(overlap, "bearable_workers", lambda: 4)
    runs = overlapped(bench := CountingBench(workers), writes=writes)
    assert bench.most_at_once == at_once
    assert list(runs) == ([LOST, REFUSED, LATER] if at_once else [])


@pytest.mark.parametrize("which", ["healthy_shows", "faulty_shows"])
def test_no_result_counts_once_a_run_has_gone_wrong_without_its_fault(which):
    with pytest.raises(overlap.Disturbed):
        overlapped(CountingBench(2, **{which: "Somebody else is editing"}), writes=True)
