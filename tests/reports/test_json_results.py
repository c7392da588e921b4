import json
from dataclasses import replace
from pathlib import Path

import pytest
from sample_runs import SPEC, judgement, summary

from proofpass.judge.judgement import EnvironmentProblem
from proofpass.record.events import Trouble, Verdict
from proofpass.reports.json_results import json_results
from proofpass.reports.summary import with_hindsight

PASSED, FAILED, INCOMPLETE = Verdict.PASSED, Verdict.FAILED, Verdict.INCOMPLETE
DROPPED = (EnvironmentProblem(Trouble.DROPPED_INPUT, "A click was lost.", 1),)


def entries(*runs):
    return json.loads(json_results(runs))["runs"]


def test_an_entry_has_the_keys_that_callers_rely_on():
    promised = {
        "spec": "save.yaml",
        "verdict": "failed",
        "claimed": "failed",
        "shadow": "failed",
        "confidence": None,
        "stopped_at": 1,
        "gates": [],
        "environment": [{"kind": "dropped input", "step": 1, "message": "A click was lost."}],
        "flaky": False,
        "seconds": 1.42,
        "certificate": str(Path("runs/run-1/certificate.json").absolute()),
        "report": str(Path("runs/run-1/report.html").absolute()),
    }
    [entry] = entries(summary(judgement(FAILED, environment=DROPPED)))
    assert {key: entry[key] for key in promised} == promised


def test_each_check_has_expected_seen_and_outcome():
    [entry] = entries(summary(judgement(FAILED)))
    assert entry["steps"][1]["expectations"][0]["checks"] == [
        {
            "expected": "the page shows “Saved”",
            "seen": "“Draft”",
            "outcome": "contradicted",
            "check": {"kind": "text", "text": {"text": "Saved"}},
            "looked_at": None,
            "guess": False,
            "doubt": None,
            "candidates": [],
            "weakest_link": None,
        }
    ]


@pytest.mark.parametrize(
    ("first", "second", "flaky"),
    [
        (judgement(PASSED), judgement(PASSED), False),
        (judgement(PASSED), judgement(FAILED), True),
        (judgement(PASSED), judgement(INCOMPLETE), True),
        (judgement(PASSED), judgement(INCOMPLETE, environment=DROPPED), False),
        (judgement(PASSED, environment=DROPPED), judgement(FAILED), True),
    ],
)
def test_flaky_is_a_change_of_verdict_that_the_environment_does_not_explain(first, second, flaky):
    other = summary(judgement(FAILED), spec=replace(SPEC, path=Path("other.yaml")))
    runs = with_hindsight([summary(first), summary(second), other], lambda key: [])
    assert [entry["flaky"] for entry in entries(*runs)] == [flaky, flaky, False]
