"""Decides whether a certificate is authentic, and says what its own record shows."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from proofpass.certificate.encoding import from_base64, parse_json, shaped
from proofpass.certificate.envelope import unwrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id
from proofpass.certificate.model_calls import ModelCalls, verified_calls
from proofpass.certificate.receipts import signers_of
from proofpass.certificate.sizes import require_small_pages
from proofpass.certificate.statement import PREDICATE_TYPE, STATEMENT_TYPE, Heading, Predicate, Statement, subjects
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.record import chain
from proofpass.record.events import (
    RECORD_FORMAT,
    Acted,
    Checked,
    Claimed,
    Compared,
    Event,
    Injected,
    Judged,
    Observed,
    Pictured,
    Started,
)
from proofpass.record.faults import Fault
from proofpass.record.log import Record, digest

__all__ = ["Refused", "Verified", "verify"]


@dataclass(frozen=True)
class Verified:
    record: Record
    judgement: Judgement
    """Worked out from the record, not copied from the certificate."""
    key_id: str
    calls: ModelCalls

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
    # 2. It is a statement of the kind that this version reads.
    statement = _statement(payload)
    predicate = statement.predicate
    # 3. The events are an unbroken chain, and a finished record.
    record = Record(_events(predicate.record))
    judged = _ending(record.events)
    # 4. The subjects are this spec and this chain.
    if statement.subject != subjects(record.started, predicate.record):
        raise Refused("the subjects' digests are not those of the spec and the record")
    # 5. Each blob has its digest, none that an event names is missing, and the pages fit into memory.
    record.blobs = _blobs(predicate)
    _require_named_blobs(record)
    require_small_pages(record.blobs[name] for name in {name for event in record.events for name in _pages_in(event)})
    # 6. Judging the record again gives what the certificate says. A signature alone does not make a verdict true.
    judgement = _judged_again(record)
    _require_same_verdict(predicate, record.started, judged, judgement)
    _require_same_outcomes(record, judgement)
    # 7. Each action, check and claim of a model is the one in its own receipt.
    calls = verified_calls(record, public_key, gateway_key)
    if predicate.receipts_signed_by != signers_of(record.events):
        raise Refused("the statement is wrong about who signed the receipts")
    return Verified(record, judgement, key_id(public_key), calls)


def predicate_type_of(payload: bytes) -> str:
    """Quickly, to choose a verifier. That one reads the payload strictly."""
    try:
        return msgspec.json.decode(payload, type=Heading).predicate_type
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return ""


def _statement(payload: bytes) -> Statement:
    parsed = parse_json(payload, "the statement")
    heading = shaped(parsed, Heading, "the statement")
    if heading.type != STATEMENT_TYPE:
        raise Refused(f"the statement type is {heading.type!r}, not {STATEMENT_TYPE!r}")
    if heading.predicate_type != PREDICATE_TYPE:
        raise Refused(f"the predicate type is {heading.predicate_type!r}, and this proofpass reads {PREDICATE_TYPE!r}")
    return shaped(parsed, Statement, "the statement")


def _events(links: list[chain.Link]) -> list[Event]:
    try:
        chain.require_unbroken(links)
        if links and links[0].get("format", RECORD_FORMAT) not in (1, RECORD_FORMAT):
            raise Refused(f"the record's format is {links[0]['format']!r}, and this proofpass reads {RECORD_FORMAT}")
        return chain.events_of(links)
    except chain.BrokenChain as error:
        raise Refused(str(error)) from None
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise Refused(f"the record holds something that is not an event: {error}") from None


def _ending(events: list[Event]) -> Judged:
    match events:
        case [Started(), *steps, Claimed(), Judged() as judged]:
            if not any(isinstance(event, Started | Claimed | Judged) for event in steps):
                return judged
    raise Refused("the record is not one finished run: `started` first, `claimed` and `judged` last, each once")


def _blobs(predicate: Predicate) -> dict[str, bytes]:
    blobs = {name: from_base64(text, f"the blob {name!r}") for name, text in predicate.blobs.items()}
    for name, blob in blobs.items():
        if digest(blob) != name:
            raise Refused(f"the blob {name!r} does not match its digest: a picture or a stored page was changed")
    return blobs


def _require_named_blobs(record: Record) -> None:
    for number, event in enumerate(record.events, 1):
        for name in _names_in(event):
            if name not in record.blobs:
                raise Refused(f"the blob {name!r}, which event {number} names, is missing")


def _pages_in(event: Event) -> Iterator[str]:
    if isinstance(event, Observed):
        yield from filter(None, (event.page, event.start, event.before, *event.glimpses))
    elif isinstance(event, Acted) and event.page:
        yield event.page


def _names_in(event: Event) -> Iterator[str]:
    yield from _pages_in(event)
    if isinstance(event, Pictured):
        yield event.picture
    elif isinstance(event, Compared):
        yield from event.comparison.blobs


def _judged_again(record: Record) -> Judgement:
    try:
        return judge(record)
    except Exception as error:
        # Whoever holds a key can sign well-formed nonsense. That is a refusal too, not a crash.
        raise Refused(f"the record cannot be judged: {error!r}") from error


def _require_same_verdict(predicate: Predicate, started: Started, judged: Judged, judgement: Judgement) -> None:
    for what, stated, shown in (
        ("the statement's verdict", predicate.verdict, judgement.verdict),
        ("the statement's claim", predicate.claimed, judgement.claimed),
        ("the statement's shadow verdict", predicate.shadow, judgement.shadow),
        ("the statement's ruleset", predicate.ruleset, started.ruleset),
        ("the statement's build", predicate.build, started.build),
        ("the recorded verdict", judged.verdict, judgement.verdict),
        ("the recorded shadow verdict", judged.shadow, judgement.shadow),
        ("the recorded list of gates", list(judged.gates), list(judgement.gates)),
        ("the recorded deciding step", judged.stopped_at, judgement.stopped_at),
    ):
        if stated != shown:
            raise Refused(f"{what} is “{stated}”, but the record gives “{shown}”")


def _require_same_outcomes(record: Record, judgement: Judgement) -> None:
    outcomes = {
        (step.position, expectation_at, check_at): (result.outcome, result.seen)
        for step in judgement.steps
        for expectation_at, expectation in enumerate(step.expectations)
        for check_at, result in enumerate(expectation.checks)
    }
    for number, event in enumerate(record.events, 1):
        if isinstance(event, Checked):
            shown, seen = outcomes.get((event.step, event.expectation, event.check), ("no such check", ""))
            if event.outcome != shown:
                raise Refused(f"the outcome in event {number} is “{event.outcome}”, but the record gives “{shown}”")
            if event.seen != seen:
                raise Refused(f"event {number} says that {event.seen} was seen, but the record gives {seen}")
