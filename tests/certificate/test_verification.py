import base64
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey
from signed_runs import record_of_saving

from proofpass.certificate.envelope import wrap
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import Refused, verify
from proofpass.record.chain import head, seal
from proofpass.record.policy import Mode

KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
PUBLIC = KEY.public_key()
FAILED_RUN = sign(record_of_saving("Nothing to keep"), KEY)


def statement_of(certificate):
    return json.loads(base64.b64decode(json.loads(certificate)["payload"]))


def event(statement, name):
    return [entry for entry in statement["predicate"]["record"] if entry["event"] == name][-1]


def signed_again(statement):
    return wrap(json.dumps(statement).encode(), KEY)


def rechained(statement):
    links = statement["predicate"]["record"] = seal(statement["predicate"]["record"])
    statement["subject"][1]["digest"]["sha256"] = head(links)
    return statement


def refusal(certificate):
    with pytest.raises(Refused) as caught:
        verify(certificate, PUBLIC)
    return str(caught.value)


@pytest.mark.parametrize(
    ("run", "verdict", "shadow"),
    [
        ({}, "passed", "passed"),
        ({"shown": "Nothing to keep"}, "failed", "failed"),
        ({"changed": False}, "incomplete", "incomplete"),
        ({"changed": False, "mode": Mode.REPORT_ONLY}, "passed", "incomplete"),
    ],
)
def test_what_was_signed_verifies_and_comes_back_whole(run, verdict, shadow):
    record = record_of_saving(**run)
    certificate = sign(record, KEY)
    verified, predicate = verify(certificate, PUBLIC), statement_of(certificate)["predicate"]
    assert verified.record == record
    assert (verified.judgement.verdict, verified.judgement.shadow) == (verdict, shadow)
    assert (predicate["verdict"], predicate["shadow"], predicate["build"]) == (verdict, shadow, "build-7")


def test_securesystemslib_accepts_it_and_it_holds_an_in_toto_statement():
    envelope, key = Envelope.from_dict(json.loads(FAILED_RUN)), SSlibKey.from_crypto(PUBLIC)
    assert envelope.verify([key], 1) == {key.keyid: key}
    statement = json.loads(envelope.payload)
    assert statement.keys() == {"_type", "subject", "predicateType", "predicate"}
    assert statement["_type"] == "https://in-toto.io/Statement/v1"
    assert [len(subject["digest"]["sha256"]) for subject in statement["subject"]] == [64, 64]


def test_a_blob_that_no_event_names_is_left_out():
    record = record_of_saving()
    stray = record.store(b"looked at while waiting")
    assert verify(sign(record, KEY), PUBLIC).record.blobs.keys() == record.blobs.keys() - {stray}


def test_half_a_surrogate_pair_from_a_page_does_not_stop_a_certificate():
    statement = statement_of(FAILED_RUN)
    event(statement, "decided")["text"] = "cut \ud83d"
    record = verify(signed_again(rechained(statement)), PUBLIC).record
    assert verify(sign(record, KEY), PUBLIC).record == record


def test_an_unfinished_record_is_not_signed():
    record = record_of_saving()
    record.events.pop()
    with pytest.raises(ValueError, match="ends with `claimed` and `judged`"):
        sign(record, KEY)


def replace_picture(statement):
    statement["predicate"]["blobs"][event(statement, "pictured")["picture"]] = "AAAA"


ALTERATIONS = {
    "assertion flipped": (lambda s: event(s, "checked").update(outcome="held"), "chain breaks"),
    "value read": (lambda s: event(s, "checked").update(seen="Saved"), "chain breaks"),
    "assertion kind": (lambda s: event(s, "compiled")["checks"][0].update(kind="place"), "chain breaks"),
    "assertion deleted": (lambda s: s["predicate"]["record"].remove(event(s, "checked")), "chain breaks"),
    "step result": (lambda s: event(s, "ended").update(carried_out=False), "chain breaks"),
    "verdict entry": (lambda s: event(s, "judged").update(verdict="passed"), "chain breaks"),
    "spec text": (lambda s: event(s, "started").update(spec_text=""), "chain breaks"),
    "decision text": (lambda s: event(s, "decided").update(text=""), "chain breaks"),
    "end cut off": (lambda s: s["predicate"]["record"].pop(), "not one finished run"),
    "no events": (lambda s: s["predicate"]["record"].clear(), "not one finished run"),
    "verdict": (
        lambda s: s["predicate"].update(verdict="passed"),
        "verdict is “passed”, but the record gives “failed”",
    ),
    "claim": (lambda s: s["predicate"].update(claimed="passed"), "statement's claim"),
    "shadow": (lambda s: s["predicate"].update(shadow="passed"), "statement's shadow"),
    "build": (lambda s: s["predicate"].update(build="build-8"), "statement's build"),
    "ruleset": (lambda s: s["predicate"].update(ruleset="0"), "statement's ruleset"),
    "picture": (replace_picture, "does not match its digest"),
    "picture removed": (lambda s: s["predicate"]["blobs"].pop(event(s, "pictured")["picture"]), "is missing"),
    "page removed": (lambda s: s["predicate"]["blobs"].pop(event(s, "observed")["page"]), "is missing"),
    "spec digest": (lambda s: s["subject"][0]["digest"].update(sha256="0" * 64), "subjects' digests"),
    "no subject": (lambda s: s["subject"].clear(), "subjects' digests"),
    "statement type": (lambda s: s.update(_type="other"), "statement type"),
    "predicate type": (lambda s: s.update(predicateType="urn:proofpass:run:v2", predicate={}), "predicate type"),
    "no predicate": (lambda s: s.pop("predicate"), "wrong shape"),
}


@pytest.mark.parametrize(("alter", "cause"), ALTERATIONS.values(), ids=ALTERATIONS)
def test_an_alteration_is_refused_even_when_signed_again(alter, cause):
    statement = statement_of(FAILED_RUN)
    alter(statement)
    edited = json.loads(FAILED_RUN) | {"payload": base64.b64encode(json.dumps(statement).encode()).decode()}
    assert "changed after it was signed" in refusal(json.dumps(edited).encode())
    assert cause in refusal(signed_again(statement))


def flip_every_verdict(statement):
    statement["predicate"].update(verdict="passed", claimed="passed", shadow="passed")
    event(statement, "checked").update(outcome="held")
    event(statement, "claimed").update(verdict="passed")
    event(statement, "judged").update(verdict="passed", shadow="passed", stopped_at=None)


def flip_the_judgement_too(statement):
    flip_every_verdict(statement)
    statement["predicate"]["judgement"] = statement_of(sign(record_of_saving(), KEY))["predicate"]["judgement"]


FORGERIES = {
    "every verdict": (flip_every_verdict, "“held”, but the record gives “contradicted”"),
    "whole judgement": (flip_the_judgement_too, "verdict is “passed”, but the record gives “failed”"),
    "no judgement": (lambda s: s["predicate"].pop("judgement"), "holds no judgement"),
    "earlier format": (lambda s: event(s, "started").update(format=1), "says that it is of format 1"),
    "verdict entry": (lambda s: event(s, "judged").update(verdict="passed"), "recorded verdict"),
    "shadow entry": (lambda s: event(s, "judged").update(shadow="passed"), "statement's shadow"),
    "gates": (lambda s: event(s, "judged").update(gates=["invented"]), "list of gates"),
    "deciding step": (lambda s: event(s, "judged").update(stopped_at=0), "deciding step"),
    "outcome": (lambda s: event(s, "checked").update(outcome="held"), "“held”, but the record gives “contradicted”"),
    "check invented": (lambda s: event(s, "checked").update(check=-1), "no such check"),
    "second claim": (lambda s: s["predicate"]["record"].insert(1, event(s, "claimed")), "not one finished run"),
    "unknown event": (lambda s: event(s, "decided").update(event="dreamt"), "not an event"),
    "later format": (lambda s: event(s, "started").update(format=99), "format is 99"),
}


@pytest.mark.parametrize(("alter", "cause"), FORGERIES.values(), ids=FORGERIES)
def test_a_new_chain_and_a_valid_signature_do_not_make_it_true(alter, cause):
    statement = statement_of(FAILED_RUN)
    alter(statement)
    assert cause in refusal(signed_again(rechained(statement)))


def test_a_statement_that_two_readers_could_take_differently_is_refused():
    twice = json.dumps(statement_of(FAILED_RUN)).replace('"verdict":', '"verdict": "passed", "verdict":', 1)
    assert "'verdict' appears twice" in refusal(wrap(twice.encode(), KEY))


def places(value):
    """Every holder and key inside a JSON value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def verdict_of(statement):
    try:
        return verify(signed_again(statement), PUBLIC).judgement.verdict
    except Refused:
        return "refused"


@pytest.mark.parametrize("wrong", [None, True, -1, 2**70, 0.5, "", "\ud83d", "passed", [], [[]], {}], ids=ascii)
def test_no_wrong_value_anywhere_crashes_it_or_turns_a_failure_into_a_pass(wrong):
    statement, verdicts = statement_of(FAILED_RUN), set()
    in_events = {id(holder) for link in statement["predicate"]["record"] for holder, _ in places(link)}
    for holder, key in list(places(statement)):
        right, holder[key] = holder[key], wrong
        altered = json.loads(json.dumps(statement))
        verdicts.add(verdict_of(rechained(altered) if id(holder) in in_events else altered))
        holder[key] = right
    assert verdicts == {"refused", "failed"}
