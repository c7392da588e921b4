"""What was saved on the shop's first design carries its specs through the second."""

import pytest
from live_runs import events, story

from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.record.events import Repaired, Verdict
from proofpass.record.remarks import Decided
from proofpass.spec.loading import load_specs


@pytest.mark.parametrize("path", sorted(SPECS.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_replay_heals_on_the_redesign(runner, path):
    for build in (Build.GOOD, Build.REDESIGN):
        with serve(build) as url:
            (spec,) = load_specs([path], base_url=url, overrides={}, environ={})
            finished = runner.run_loaded(spec)
        assert finished.judgement.verdict is Verdict.PASSED, story(finished)

    assert events(finished, Repaired)
    assert {event.pilot for event in events(finished, Decided)} == {"replay"}
