import json

import pytest
from challenge_runs import LOST, NO_FAULT, REFUSED, sabotaged
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import structs
from sample_runs import SPEC
from signed_runs import record_of_saving

from proofpass.certificate import sizes
from proofpass.certificate.envelope import unchecked_payload, wrap
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import Refused, verify
from proofpass.challenge.campaign import Challenged, Trial
from proofpass.challenge.certificate import sign_challenge
from proofpass.challenge.challenger import certified
from proofpass.challenge.outcomes import Fate, Score, result_of
from proofpass.judge.verdict import judge
from proofpass.record.events import Trouble, Troubled
from proofpass.record.faults import Fault, FaultKind
from proofpass.release.reading import verify_any

KEY = Ed25519PrivateKey.generate()


def changed_to(text):
    return Fault(FaultKind.CHANGED_VALUE, 1, "GET /notes", "Kept", text)


def with_a_lost_browser(record):
    record.events.insert(-2, Troubled(1, Trouble.BROWSER_LOST, "it was killed"))
    return record


@pytest.mark.parametrize(
    ("record", "fate"),
    [
        (sabotaged(LOST), Fate.SURVIVED),
        (sabotaged(LOST, "Oops"), Fate.CAUGHT),
        (sabotaged(LOST, changed=False), Fate.STOPPED),
        (sabotaged(LOST, struck=False), Fate.NO_EFFECT),
        (sabotaged(LOST, "Oops", struck=False), Fate.NO_EFFECT),
        (with_a_lost_browser(sabotaged(LOST, "Oops")), Fate.NO_EFFECT),
        (sabotaged(changed_to("Saved")), Fate.SURVIVED),
        (sabotaged(changed_to("tpeK")), Fate.NO_EFFECT),
    ],
)
def test_a_fault_counts_only_where_it_took_effect(record, fate):
    assert result_of(record, judge(record)).fate is fate


def signed(record, key=KEY):
    return sign(record, key).decode()


def certificate():
    faulty = [sign(sabotaged(LOST), KEY), sign(sabotaged(REFUSED, "Oops"), KEY)]
    return sign_challenge([sign(sabotaged(NO_FAULT), KEY)], faulty, KEY)


def of_another_spec(record):
    record.events[0] = structs.replace(record.started, spec_text="name: Stronger")
    return record


def test_the_score_is_worked_out_from_the_records():
    assert verify_any(certificate(), KEY.public_key(), None).score == Score(1, 0, 1, 0)


@pytest.mark.parametrize(
    ("forge", "message"),
    [
        (lambda p: p["score"].update(caught=2, survived=0), "but the records give “50%"),
        (lambda p: p["faulty"].pop(0), "but the records give “100%"),
        (lambda p: p["faulty"].append(p["faulty"][1]), "one fault twice"),
        (lambda p: p["faulty"].append(signed(record_of_saving("Oops"))), "has no fault"),
        (lambda p: p["healthy"].clear(), "passing with no fault"),
        (lambda p: p["healthy"].append(signed(sabotaged(NO_FAULT, "Oops"))), "passing with no fault"),
        (lambda p: p["healthy"].append(signed(of_another_spec(sabotaged(NO_FAULT)))), "not all of one spec"),
        (lambda p: p["healthy"].append(signed(sabotaged(NO_FAULT), Ed25519PrivateKey.generate())), "in run 2"),
    ],
)
def test_a_forgery_is_refused_though_signed_with_the_right_key(forge, message):
    statement = json.loads(unchecked_payload(certificate()))
    forge(statement["predicate"])
    with pytest.raises(Refused, match=message):
        verify_any(wrap(json.dumps(statement).encode(), KEY), KEY.public_key(), None)


@pytest.mark.parametrize(
    "data",
    [certificate(), sign(sabotaged(LOST), KEY), sign(sabotaged(NO_FAULT), KEY)],
    ids=["score", "faulty", "healthy"],
)
def test_nothing_of_a_challenge_verifies_as_a_test_of_the_app(data):
    with pytest.raises(Refused, match="challenge"):
        verify(data, KEY.public_key())


def test_a_challenge_too_large_to_sign_gets_no_score(monkeypatch, tmp_path):
    healthy, faulty = sign(sabotaged(NO_FAULT), KEY), sabotaged(LOST)
    done = Challenged(SPEC, (healthy,), (Trial(result_of(faulty, judge(faulty)), sign(faulty, KEY)),))
    monkeypatch.setattr(sizes, "MAX_CERTIFICATE_BYTES", 2 * len(healthy))
    refused = certified(done, KEY, tmp_path)
    assert (refused.score, refused.certificate, list(tmp_path.iterdir())) == (None, None, [])
    assert refused.problem.startswith("Its 2 runs cannot be signed: the certificate is larger than")
