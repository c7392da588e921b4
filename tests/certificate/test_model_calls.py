"""Whoever runs the tests holds the issuer's key, and can sign any record. They cannot move a gateway's receipts."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from model_runs import MODEL, PAGE
from model_server import DONE, PASSED, checks, move, stand_in
from msgspec.structs import replace

from proofpass.certificate.envelope import unchecked_payload
from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.model_calls import verified_calls
from proofpass.certificate.receipts import read_receipt, sign_receipt
from proofpass.certificate.verification import Refused, verify
from proofpass.pilot.model.conversation import Conversation
from proofpass.pilot.model.pilot import ModelPilot
from proofpass.pilot.model.providers import PROVIDERS
from proofpass.pilot.model.settings import Budget, provider_endpoint
from proofpass.pilot.model.sources import Direct
from proofpass.pilot.model.transport import Transport
from proofpass.record.actions import Target
from proofpass.record.checks import Phrase, Text
from proofpass.record.events import Acted, Claimed, Compiled, Verdict
from proofpass.record.log import Record
from proofpass.record.receipts import Signer
from proofpass.record.remarks import Decided, Receipted
from proofpass.runner.options import ReplayUse

ISSUER, GATEWAY = Ed25519PrivateKey.generate(), Ed25519PrivateKey.generate()
STEPS = (
    "steps:\n  - do: Type gift into Note and click Work out total\n    timeout: 0.3\n"
    "    expect: The total, it says, is $32.39\n"
)
SCRIPT = move("fill", "Note", "gift"), move("click", "Work out total"), DONE, checks({"text": "Total $32.39"}), PASSED


@pytest.fixture(scope="module")
def runs(_shared_runner, tmp_path_factory):
    """Two runs in which the model gave the very same answers."""
    _shared_runner.folder = tmp_path_factory.mktemp("runs")

    def run(name):
        with stand_in(*SCRIPT) as server:
            source = Direct(
                Transport(provider_endpoint(PROVIDERS["openai"], server.environ), 30), GATEWAY, Signer.GATEWAY
            )
            pilot = ModelPilot(MODEL, Conversation(MODEL, source, Budget(10**6), name), takes_every_step=True)
            return _shared_runner.run_on(PAGE, STEPS, outside_pilot=lambda: pilot, replay=ReplayUse.OFF)

    return run("first"), run("second"), load_or_create_key(_shared_runner.home).public_key()


class Forgery:
    def __init__(self, record, other):
        self.events = list(record.events)
        self.receipts = self._places(Receipted)
        self.others = [event for event in other.events if isinstance(event, Receipted)]

    def _places(self, kind):
        return [at for at, event in enumerate(self.events) if isinstance(event, kind)]

    def change(self, kind, which, **fields):
        at = self._places(kind)[which]
        self.events[at] = replace(self.events[at], **fields)

    def change_action(self, which, **fields):
        self.change(Acted, which, action=replace(self.events[self._places(Acted)[which]].action, **fields))

    def receipt(self, which):
        return self.events[self.receipts[which]]

    def put(self, *receipts, start=0):
        for at, receipt in zip(self.receipts[start:], receipts, strict=False):
            self.events[at] = receipt

    def sign_again(self, key, **fields):
        self.change(Receipted, 0, receipt=sign_receipt(replace(read_receipt(self.receipt(0).receipt), **fields), key))


FORGERIES = {
    "removed": (lambda f: f.events.pop(f.receipts[0]), "no receipt for the model's action"),
    "done removed": (lambda f: f.events.pop(f.receipts[2]), "reused, moved or removed"),
    "last removed": (lambda f: f.events.pop(f.receipts[-1]), "no receipt for the model's report"),
    "reused": (lambda f: f.put(f.receipt(0), f.receipt(0)), "reused, moved or removed"),
    "swapped": (lambda f: f.put(f.receipt(1), f.receipt(0)), "reused, moved or removed"),
    "one from another run": (lambda f: f.put(f.others[1], start=1), "belongs to another run"),
    "all from another run": (lambda f: f.put(*f.others), "a page of another run"),
    "another step": (lambda f: f.change(Receipted, 0, step=0), "belongs to another step"),
    "another day": (lambda f: f.sign_again(GATEWAY, time="2020-01-01T00:00:00+00:00"), "is dated 2020"),
    "another model": (lambda f: f.sign_again(GATEWAY, model="openai:large"), "in the hands of model openai:large"),
    "another pilot": (lambda f: f.change(Decided, 0, pilot="built-in"), "the record names built-in"),
    "signed by the issuer": (lambda f: f.sign_again(ISSUER), "not signed with the gateway's key"),
    "the runner's own": (lambda f: f.sign_again(ISSUER, signer=Signer.RUNNER), "signed by the runner"),
    "not a receipt": (lambda f: f.change(Receipted, 0, receipt="{}"), "wrong shape"),
    "another value": (lambda f: f.change_action(1, value="rush"), "not the one in its receipt"),
    "another control": (lambda f: f.change_action(2, target=Target("button", "Keep")), "not the one in its receipt"),
    "called incidental": (lambda f: f.change_action(1, incidental=True), "has no receipt"),
    "acted twice": (lambda f: f.events.insert(f.receipts[2], f.events[f.receipts[2] - 1]), "no receipt"),
    "other checks": (lambda f: f.change(Compiled, -1, checks=(Text(Phrase("Teapot")),)), "checks are not the ones"),
    "another verdict": (lambda f: f.change(Claimed, 0, verdict=Verdict.FAILED), "claim is not the one"),
    "another report": (lambda f: f.change(Claimed, 0, report="*"), "claim is not the one"),
}


def test_an_honest_run_has_a_receipt_for_everything_and_says_who_signed(runs):
    finished, _, issuer = runs
    certificate = finished.certificate.read_bytes()
    calls = verify(certificate, issuer, GATEWAY.public_key()).calls
    assert (len(calls.receipts), calls.actions) == (len(SCRIPT), 2)
    assert json.loads(unchecked_payload(certificate))["predicate"]["receipts_signed_by"] == "gateway"


@pytest.mark.parametrize(("forge", "message"), FORGERIES.values(), ids=FORGERIES)
def test_refuses_a_record_that_its_receipts_do_not_bear_out(runs, forge, message):
    forgery = Forgery(runs[0].record, runs[1].record)
    forge(forgery)
    with pytest.raises(Refused, match=message):
        verified_calls(Record(forgery.events, runs[0].record.blobs), ISSUER.public_key(), GATEWAY.public_key())


def test_a_gateway_with_the_issuers_key_is_no_second_party(runs):
    finished, _, issuer = runs
    with pytest.raises(Refused, match="the issuer's own"):
        verify(finished.certificate.read_bytes(), issuer, issuer)
