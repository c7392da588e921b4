"""Signs and reads a receipt. It is a DSSE envelope of its own type, so it can never pass for a certificate."""

from collections.abc import Iterable

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from proofpass.certificate.encoding import from_json, to_json
from proofpass.certificate.envelope import unchecked_payload, unwrap, wrap
from proofpass.certificate.errors import Refused
from proofpass.record.chain import text_bytes
from proofpass.record.events import Event
from proofpass.record.receipts import Receipt
from proofpass.record.remarks import Receipted

RECEIPT_TYPE = "application/vnd.proofpass.receipt.v1+json"


def sign_receipt(receipt: Receipt, key: Ed25519PrivateKey) -> str:
    return wrap(to_json(receipt), key, RECEIPT_TYPE).decode().strip()


def is_signed_by(signed: str, key: Ed25519PublicKey) -> bool:
    try:
        unwrap(text_bytes(signed), key, RECEIPT_TYPE)
    except Refused:
        return False
    return True


def read_receipt(signed: str) -> Receipt:
    """Checks no signature. Raises `Refused` for what is not a receipt."""
    return from_json(unchecked_payload(text_bytes(signed), RECEIPT_TYPE), Receipt, "a receipt")


def receipts_in(events: Iterable[Event]) -> list[Receipt]:
    return [read_receipt(event.receipt) for event in events if isinstance(event, Receipted)]


def signers_of(events: Iterable[Event]) -> str:
    return " and ".join(sorted({receipt.signer for receipt in receipts_in(events)}))
