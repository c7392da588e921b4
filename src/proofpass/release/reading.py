"""Verifies a certificate of either kind: a run's or a challenge's."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from proofpass.certificate.envelope import unwrap
from proofpass.certificate.verification import Verified, predicate_type_of, verify_signed
from proofpass.challenge.certificate import CHALLENGE_TYPE, VerifiedChallenge, verify_challenge
from proofpass.reports.issuance import about_rules


def verify_any(data: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> Verified | VerifiedChallenge:
    """Raises `Refused`. A run that it returns may be a sabotaged one."""
    payload = unwrap(data, key)
    verifier = verify_challenge if predicate_type_of(payload) == CHALLENGE_TYPE else verify_signed
    return verifier(payload, key, gateway)


def about_rules_of(verified: Verified | VerifiedChallenge) -> str:
    if isinstance(verified, VerifiedChallenge):
        return about_rules(verified.started, verified.rules)
    return about_rules(verified.record.started, verified.rules, verified.shadow_today)
