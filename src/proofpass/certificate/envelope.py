"""The DSSE envelope: a payload, its type, and signatures over both."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from proofpass.certificate.encoding import from_base64, from_json, to_base64, to_json
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id
from proofpass.certificate.sizes import require_small_file
from proofpass.record.chain import text_bytes

PAYLOAD_TYPE = "application/vnd.in-toto+json"
_MOST_SIGNATURES = 20


class _Signature(Struct, frozen=True, kw_only=True):
    keyid: str = ""
    """A hint that nobody signed. It words an error, and decides nothing."""
    sig: str


class _Envelope(Struct, frozen=True, rename="camel"):
    payload_type: str
    payload: str
    signatures: tuple[_Signature, ...]


def signed_bytes(payload_type: str, payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding."""
    kind = text_bytes(payload_type)
    return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload)


def wrap(payload: bytes, key: Ed25519PrivateKey, payload_type: str = PAYLOAD_TYPE) -> bytes:
    signature = _Signature(keyid=key_id(key.public_key()), sig=to_base64(key.sign(signed_bytes(payload_type, payload))))
    data = to_json(_Envelope(payload_type, to_base64(payload), (signature,))) + b"\n"
    require_small_file(data)
    return data


def _envelope(data: bytes) -> _Envelope:
    require_small_file(data)
    envelope = from_json(data, _Envelope, "the envelope")
    # Each costs a pass over the whole payload.
    if len(envelope.signatures) > _MOST_SIGNATURES:
        raise Refused(f"the envelope has more than {_MOST_SIGNATURES} signatures")
    return envelope


def unchecked_payload(data: bytes, payload_type: str = PAYLOAD_TYPE) -> bytes:
    """What the envelope holds as that type, whoever signed it."""
    envelope = _envelope(data)
    _require_type(envelope, payload_type)
    return from_base64(envelope.payload, "the payload")


def unwrap(data: bytes, key: Ed25519PublicKey, payload_type: str = PAYLOAD_TYPE) -> bytes:
    """The payload, if this key signed it as that type."""
    envelope = _envelope(data)
    payload = from_base64(envelope.payload, "the payload")
    signatures = [from_base64(signature.sig, "a signature") for signature in envelope.signatures]
    if not signatures:
        raise Refused("the envelope has no signature")
    message = signed_bytes(envelope.payload_type, payload)
    if not any(_signed(key, signature, message) for signature in signatures):
        if any(signature.keyid == key_id(key) for signature in envelope.signatures):
            raise Refused("the signature does not match: the certificate was changed after it was signed")
        raise Refused("the signature does not match: the certificate names another key than the one given")
    _require_type(envelope, payload_type)
    return payload


def _require_type(envelope: _Envelope, payload_type: str) -> None:
    if envelope.payload_type != payload_type:
        raise Refused(f"the payload type is {envelope.payload_type!r}, not {payload_type!r}")


def _signed(key: Ed25519PublicKey, signature: bytes, message: bytes) -> bool:
    try:
        key.verify(signature, message)
    except InvalidSignature:
        return False
    return True
