"""Decides whether a certificate is authentic, and then what today's rules make of its record."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from proofpass.certificate.envelope import unwrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id
from proofpass.certificate.model_calls import ModelCalls, verified_calls
from proofpass.certificate.opening import open_statement
from proofpass.certificate.receipts import signers_of
from proofpass.certificate.rules import TODAYS_RULES
from proofpass.certificate.statement import Heading
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.record.events import RECORD_FORMAT, Verdict
from proofpass.record.faults import Fault
from proofpass.record.log import Record
from proofpass.record.remarks import Injected

__all__ = ["Refused", "Rules", "Verified", "verify"]


class Rules(StrEnum):
    """Those that issued an authentic certificate, beside today's. From the nearest to the furthest."""

    TODAYS = "today's"
    AGREEING = "other, agreeing"
    EARLIER_FORMAT = "earlier format"
    DISAGREEING = "other, disagreeing"


@dataclass(frozen=True)
class Verified:
    record: Record
    judgement: Judgement
    """As it was signed."""
    record_digest: str
    key_id: str
    calls: ModelCalls
    rules: Rules
    shadow_today: Verdict | None
    """None where today's rules cannot judge the record."""

    @property
    def fault(self) -> Fault | None:
        """Only the runs of a challenge have one."""
        return next((event.fault for event in self.record.events if isinstance(event, Injected)), None)


def verify(data: bytes, public_key: Ed25519PublicKey, gateway_key: Ed25519PublicKey | None = None) -> Verified:
    """A test of the app. Raises `Refused`, and nothing else, whatever the bytes."""
    # 1. The given key signed this payload. Nothing in the payload is read before that is known.
    verified = verify_signed(unwrap(data, public_key), public_key, gateway_key)
    if verified.fault:
        raise Refused("the run is part of a challenge, so its verdict says nothing about the app")
    return verified


def verify_signed(payload: bytes, public_key: Ed25519PublicKey, gateway_key: Ed25519PublicKey | None) -> Verified:
    """Any run, sabotaged or not, from what `unwrap` returned."""
    # 2. The statement is whole, and agrees with itself.
    opened = open_statement(payload)
    record = opened.record
    # 3. Each action, check and claim of a model is the one in its own receipt.
    calls = verified_calls(record, public_key, gateway_key)
    if opened.receipts_signed_by != signers_of(record.events):
        raise Refused("the statement is wrong about who signed the receipts")
    # 4. It is authentic. If it names today's rules, they must also bear it out: a signature makes no verdict true.
    rules, shadow_today = _judged_again(record, opened.judgement)
    return Verified(record, opened.judgement, opened.record_digest, key_id(public_key), calls, rules, shadow_today)


def predicate_type_of(payload: bytes) -> str:
    """Quickly, to choose a verifier. That one reads the payload strictly."""
    try:
        return msgspec.json.decode(payload, type=Heading).predicate_type
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return ""


def _judged_again(record: Record, signed: Judgement) -> tuple[Rules, Verdict | None]:
    if record.started.format < RECORD_FORMAT:
        return Rules.EARLIER_FORMAT, None
    is_todays = record.started.ruleset == TODAYS_RULES
    try:
        today = judge(record)
    except Exception as error:
        # Whoever holds a key can sign well-formed nonsense. That is an answer too, not a crash.
        if is_todays:
            raise Refused(f"the record cannot be judged: {error!r}") from error
        return Rules.DISAGREEING, None
    if not is_todays:
        return Rules.AGREEING if today.shadow is signed.shadow else Rules.DISAGREEING, today.shadow
    for (what, stated), (_, shown) in zip(_conclusions(signed), _conclusions(today), strict=True):
        if stated != shown:
            raise Refused(f"{what} is “{stated}”, but the record gives “{shown}”")
    return Rules.TODAYS, today.shadow


def _conclusions(judgement: Judgement) -> Iterator[tuple[str, str]]:
    """All of a judgement but its prose. Two judgements of one plan give as many."""
    yield "the verdict", judgement.verdict
    yield "the shadow verdict", judgement.shadow
    yield "the deciding step", str(judgement.stopped_at)
    yield "the list of gates", ", ".join(f"{found.gate} at {found.step}" for found in judgement.findings)
    for step in judgement.steps:
        parts = [step.verdict or "not reached", *["skipped"] * step.skipped, *(found.gate for found in step.findings)]
        parts += (f"[{' '.join(result.outcome for result in each.checks)}]" for each in step.expectations)
        parts += (f"{note.oracle} {note.result.outcome}" for note in step.notes)
        yield f"the judgement of the step at position {step.position}", ", ".join(parts)
    yield "the evidence", ", ".join(f"{link.grade} {link.bound:.6f}" for link in judgement.links)
    yield "the list of test-environment problems", ", ".join(problem.trouble for problem in judgement.environment)
    yield "the backing of the report's values", ", ".join(str(value.verified) for value in judgement.quoted)
