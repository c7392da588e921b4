"""Certificates that earlier code issued. They are never made again: a change that breaks one needs a new ruleset."""

from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from evaluation.golden import unsigned_findings
from proofpass.challenge.outcomes import Score
from proofpass.judge.evidence import steps_of
from proofpass.judge.rulesets import CURRENT, RULESETS
from proofpass.record.calibration import Grade
from proofpass.record.checks import Check
from proofpass.record.events import Event, Injected, Outcome, Proposed
from proofpass.record.faults import FaultKind
from proofpass.release.reading import verify_any

GOLDEN = Path(__file__).with_name("golden")
CHALLENGES = sorted(GOLDEN.rglob("*.challenge.json"))
RUNS = sorted(set(GOLDEN.rglob("*.json")) - set(CHALLENGES))
RULES = RULESETS[CURRENT]
# The verdict itself applies these, so no ruleset lists them.
OTHER_GATES = {"oracle-contradicted", "oracle-undecided", "below-confidence-floor"}


@cache
def verified(file):
    return verify_any(file.read_bytes(), load_pem_public_key(file.with_name("public.pem").read_bytes()), None)


def current_runs():
    return [run for run in map(verified, RUNS) if run.record.started.ruleset == CURRENT]


@pytest.mark.parametrize("file", RUNS, ids=lambda file: file.relative_to(GOLDEN).as_posix())
def test_it_still_verifies_with_the_verdict_in_its_name(file):
    assert verified(file).judgement.verdict == file.stem.rpartition(".")[2]


@pytest.mark.parametrize("listing", sorted(GOLDEN.rglob("findings.txt")), ids=lambda file: file.parent.name)
def test_confidence_and_oracle_findings_are_what_they_were(listing):
    files = [file for file in RUNS if file.parent == listing.parent]
    now = [f"{file.name.split('.')[0]}: {unsigned_findings(verified(file).judgement)}".strip() for file in files]
    assert sorted(now) == sorted(listing.read_text(encoding="utf-8").splitlines())


def test_a_challenge_keeps_its_score_under_each_kind_of_fault():
    challenge = verified(GOLDEN / "ruleset-1/every-rule/saving.challenge.json")
    assert challenge.score == Score(caught=2, stopped=0, survived=2, no_effect=0)
    assert {result.fault.kind for result in challenge.results} == set(FaultKind) - {FaultKind.NONE}


def test_every_ruleset_is_pinned():
    assert {verified(file).record.started.ruleset for file in RUNS} == set(RULESETS)


def test_every_kind_of_check_is_pinned_held_and_contradicted():
    results = []
    for run in current_runs():
        results += [result for step in run.judgement.steps for result in step.checks]
        for step in steps_of(run.record):
            results += [RULES.decide(check, step) for event in step.of(Proposed) for check in event.checks]
    wanted = {(kind, outcome) for kind in get_args(Check) for outcome in (Outcome.HELD, Outcome.CONTRADICTED)}
    assert wanted - {(type(result.check), result.outcome) for result in results} == set()


def test_every_kind_of_event_is_pinned():
    # Only the runs inside a challenge's certificate have an injected fault.
    assert {Injected, *(type(event) for run in current_runs() for event in run.record.events)} == set(get_args(Event))


def test_every_gate_is_pinned():
    gates = {gate.__name__.replace("_", "-") for gate in (*RULES.step_gates, *RULES.run_gates)} | OTHER_GATES
    assert {gate for run in current_runs() for gate in run.judgement.gates} == gates


def test_every_grade_of_evidence_is_pinned():
    assert {link.grade for run in current_runs() for link in run.judgement.links} == set(Grade)
