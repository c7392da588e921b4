import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from securesystemslib.dsse import Envelope
from securesystemslib.signer import CryptoSigner, SSlibKey

from proofpass.certificate.envelope import PAYLOAD_TYPE, signed_bytes, unwrap, wrap
from proofpass.certificate.errors import Refused

KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
OTHER_KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC = KEY.public_key()
PAYLOAD = b"\xfb\xff\xfe!"
"""In base64, `+//+IQ==`: it differs between the alphabets, and has padding."""


def envelope(**changes):
    return json.dumps(json.loads(wrap(PAYLOAD, KEY)) | changes).encode()


def test_what_is_signed_matches_the_vector_of_the_dsse_protocol():
    expected = b"DSSEv1 29 http://example.com/HelloWorld 11 hello world"
    assert signed_bytes("http://example.com/HelloWorld", b"hello world") == expected


def test_securesystemslib_accepts_ours_and_we_accept_its():
    key = SSlibKey.from_crypto(PUBLIC)
    assert Envelope.from_dict(json.loads(wrap(PAYLOAD, KEY))).verify([key], 1) == {key.keyid: key}
    theirs = Envelope(PAYLOAD, PAYLOAD_TYPE, {})
    theirs.sign(CryptoSigner(KEY))
    assert unwrap(json.dumps(theirs.to_dict()).encode(), PUBLIC) == PAYLOAD


@pytest.mark.parametrize("payload", ["+//+IQ==", "-__-IQ==", "-__-IQ"])
def test_takes_either_alphabet(payload):
    assert unwrap(envelope(payload=payload), PUBLIC) == PAYLOAD


@pytest.mark.parametrize("payload", ["+__+IQ==", "+//+IR==", "+//+\nIQ==", "+//+IQ=", "+//+IQ==x", "+//+I", "é"])
def test_takes_nothing_that_a_lenient_decoder_would_mend(payload):
    with pytest.raises(Refused, match="the payload is not base64"):
        unwrap(envelope(payload=payload), PUBLIC)


def test_the_key_id_decides_nothing():
    ours, theirs = (json.loads(wrap(PAYLOAD, key))["signatures"][0] for key in (KEY, OTHER_KEY))
    assert unwrap(envelope(signatures=[theirs, {"sig": ours["sig"]}]), PUBLIC) == PAYLOAD
    with pytest.raises(Refused, match="signature does not match"):
        unwrap(envelope(signatures=[ours | {"sig": theirs["sig"]}]), PUBLIC)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (wrap(PAYLOAD, OTHER_KEY), "names another key"),
        (envelope(payload="AAAA"), "changed after it was signed"),
        (envelope(payloadType="text/plain"), "changed after it was signed"),
        (wrap(PAYLOAD, KEY, "text/plain"), "payload type is 'text/plain'"),
        (envelope(signatures=[]), "no signature"),
        (envelope(signatures=[{"sig": ""}]), "signature does not match"),
        (envelope(payload=None), "wrong shape"),
        (b'{"payload":"AAAA",' + envelope()[1:], "'payload' appears twice"),
        (b"[]", "wrong shape"),
        (b"", "not valid JSON"),
        (b"\xff", "not valid JSON"),
        (b"NaN", "not valid JSON"),
        (b"9" * 5000, "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        unwrap(data, PUBLIC)
