"""Certificates that version 0.1.0 signed, of every kind of check, event and gate. They are never made again."""

import json
from functools import cache
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from markupsafe import escape

from proofpass.certificate.envelope import unchecked_payload, wrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import read_public_key
from proofpass.certificate.verification import Rules, verify
from proofpass.challenge.outcomes import Score
from proofpass.history.runs import past_run
from proofpass.record.chain import head, seal
from proofpass.release.reading import verify_any
from proofpass.reports.html import render_story

FOLDER = Path(__file__).with_name("certificates")
CHALLENGE = FOLDER / "every-rule/saving.challenge.json"
RUNS = sorted(set(FOLDER.rglob("*.json")) - {CHALLENGE})


@cache
def verified(file):
    return verify_any(file.read_bytes(), read_public_key(file.with_name("public.pem").read_bytes()), None)


def statement_of(file):
    return json.loads(unchecked_payload(file.read_bytes()))


def events(statement, name):
    return [event for event in statement["predicate"]["record"] if event["event"] == name]


@pytest.mark.parametrize("file", RUNS, ids=lambda file: file.stem)
def test_it_verifies_and_shows_what_was_signed(file):
    run, statement = verified(file), statement_of(file)
    judgement, (judged,) = run.judgement, events(statement, "judged")
    assert (run.rules, judgement.verdict) == (Rules.EARLIER_FORMAT, file.stem.rpartition(".")[2])
    assert (list(judgement.gates), judgement.stopped_at) == (judged.get("gates", []), judged.get("stopped_at"))
    assert past_run(run.record, judgement).verdict == judged["shadow"]
    checks = [(result.outcome, result.seen) for step in judgement.steps for result in step.checks]
    assert checks == [(event["outcome"], event["seen"]) for event in events(statement, "checked")]
    story = render_story(run.record, judgement, 0)
    reached = (step.plan for step in judgement.steps if step.verdict and not step.skipped)
    texts = [*judgement.gates, *(text for plan in reached for text in (plan.do, *plan.expectations))]
    assert [text for text in texts if escape(text) not in story] == []
    blobs = statement["predicate"]["blobs"]
    assert all(blobs[event["picture"]] in story for event in events(statement, "pictured"))


def test_a_challenge_keeps_its_score():
    assert verified(CHALLENGE).score == Score(caught=2, stopped=0, survived=2, no_effect=0)


@pytest.mark.parametrize("name", ["success-over-a-500.failed", "every-check-contradicted.failed"])
def test_a_verdict_that_is_flipped_and_signed_again_is_refused(name):
    statement, key = statement_of(FOLDER / f"{name}.json"), Ed25519PrivateKey.generate()
    assert verify(wrap(json.dumps(statement).encode(), key), key.public_key()).judgement.verdict == "failed"
    predicate = statement["predicate"]
    predicate.update(verdict="passed", claimed="passed", shadow="passed")
    events(statement, "claimed")[0].update(verdict="passed")
    events(statement, "judged")[0].update(verdict="passed", shadow="passed", stopped_at=None)
    predicate["record"] = seal(predicate["record"])
    statement["subject"][1]["digest"]["sha256"] = head(predicate["record"])
    with pytest.raises(Refused, match="a step, a check or a gate against it"):
        verify(wrap(json.dumps(statement).encode(), key), key.public_key())
