import asyncio
from dataclasses import replace
from pathlib import Path

import pytest
from sample_runs import SPEC

from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.runner import suite
from proofpass.runner.options import RunOptions

VERDICTS = {"P": Verdict.PASSED, "F": Verdict.FAILED, "I": Verdict.INCOMPLETE}


def scheduled(endings, **options):
    """For each run, the specs that were running once it had begun, its own last."""
    endings, running, seen = {name: iter(letters) for name, letters in endings.items()}, [], []

    async def run(spec):
        running.append(spec.key)
        seen.append("".join(running))
        await asyncio.sleep(0)
        running.remove(spec.key)
        return VERDICTS[next(endings[spec.key])]

    specs = [replace(SPEC, path=Path(name)) for name in endings]
    asyncio.run(suite.schedule(specs, RunOptions(Home(Path()), **options), run))
    return seen


def test_a_failure_is_repeated_alone_until_it_passes_or_is_confirmed():
    seen = scheduled({"a": "FFF", "b": "FP", "c": "P", "d": "I"}, workers=4, confirm=2)
    assert seen == ["a", "ab", "abc", "abcd", "a", "a", "b"]


@pytest.mark.parametrize(("workers", "overlap"), [(0, False), (2, True)])
def test_repeats_of_a_spec_overlap_only_where_workers_are_asked_for(monkeypatch, workers, overlap):
    monkeypatch.setattr(suite, "bearable_workers", lambda: 2)
    seen = scheduled({"a": "PP", "b": "PP"}, workers=workers, repeat=2)
    assert ("aa" in seen, max(map(len, seen)), len(seen)) == (overlap, 2, 4)
