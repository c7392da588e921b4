"""Verifies a certificate of either kind: a run's or a challenge's."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from proofpass.certificate.envelope import unwrap
from proofpass.certificate.verification import Verified, predicate_type_of, verify_signed
from proofpass.challenge.certificate import CHALLENGE_TYPE, VerifiedChallenge, verify_challenge


def verify_any(data: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> Verified | VerifiedChallenge:
    """Raises `Refused`. A run that it returns may be a sabotaged one."""
    payload = unwrap(data, key)
    verifier = verify_challenge if predicate_type_of(payload) == CHALLENGE_TYPE else verify_signed
    return verifier(payload, key, gateway)
