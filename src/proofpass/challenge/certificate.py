"""The signed score of a challenge. It holds the certificate of each run, from which the score is worked out again."""

from collections.abc import Sequence
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from proofpass.certificate.encoding import from_json, to_json
from proofpass.certificate.envelope import unwrap, wrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.statement import STATEMENT_TYPE, Heading, Subject
from proofpass.certificate.verification import Verified, verify_signed
from proofpass.challenge.outcomes import Result, Score, result_of, score_of
from proofpass.record.chain import text_bytes
from proofpass.record.events import Started, Verdict
from proofpass.record.faults import FaultKind
from proofpass.record.identity import version_of

CHALLENGE_TYPE = "urn:proofpass:challenge:v1"


class _Predicate(Struct, frozen=True):
    score: Score
    healthy: tuple[str, ...]
    faulty: tuple[str, ...]


class _Statement(Heading, frozen=True):
    subject: tuple[Subject, ...]
    predicate: _Predicate


@dataclass(frozen=True)
class VerifiedChallenge:
    started: Started
    """Of the first healthy run."""
    results: tuple[Result, ...]

    @property
    def score(self) -> Score:
        return score_of(self.results)


def sign_challenge(healthy: Sequence[bytes], faulty: Sequence[bytes], key: Ed25519PrivateKey) -> bytes:
    shown = _worked_out(healthy, faulty, key.public_key(), None)
    predicate = _Predicate(shown.score, tuple(map(bytes.decode, healthy)), tuple(map(bytes.decode, faulty)))
    return wrap(to_json(_Statement(STATEMENT_TYPE, CHALLENGE_TYPE, _subjects(shown.started), predicate)), key)


def verify_challenge(payload: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> VerifiedChallenge:
    """From what `unwrap` returned. Raises `Refused`."""
    statement = from_json(payload, _Statement, "the statement")
    if (statement.type, statement.predicate_type) != (STATEMENT_TYPE, CHALLENGE_TYPE):
        raise Refused(f"it is not a {STATEMENT_TYPE!r} with the predicate type {CHALLENGE_TYPE!r}")
    stated = statement.predicate
    shown = _worked_out([*map(text_bytes, stated.healthy)], [*map(text_bytes, stated.faulty)], key, gateway)
    if statement.subject != _subjects(shown.started):
        raise Refused("the subject's digest is not that of the spec")
    if stated.score != shown.score:
        raise Refused(f"the score is “{stated.score}”, but the records give “{shown.score}”")
    return shown


def _subjects(started: Started) -> tuple[Subject, ...]:
    return (Subject("spec", {"sha256": version_of(started.spec_text, started.included)}),)


def _worked_out(
    healthy: Sequence[bytes], faulty: Sequence[bytes], key: Ed25519PublicKey, gateway: Ed25519PublicKey | None
) -> VerifiedChallenge:
    # 1. Each run's own certificate verifies.
    runs = [_run(number, data, key, gateway) for number, data in enumerate((*healthy, *faulty), 1)]
    controls, trials = runs[: len(healthy)], runs[len(healthy) :]
    # 2. The spec passes when nothing is wrong. One that always fails would catch every fault.
    if not controls or not all(_is_healthy(run) for run in controls):
        raise Refused("it does not show the spec passing with no fault")
    # 3. All are runs of the same steps of one test, on one build.
    if len({_test_of(run.record.started) for run in runs}) > 1:
        raise Refused("its runs are not all of one spec on one build")
    # 4. Each of the other runs has a fault of its own, in one of its steps.
    faults = [run.fault for run in trials if run.fault and run.fault.kind is not FaultKind.NONE]
    started = controls[0].record.started
    if len(faults) < len(trials) or not all(0 <= fault.position < len(started.plan) for fault in faults):
        raise Refused("a run that it scores has no fault")
    if len(set(faults)) < len(faults):
        raise Refused("it scores one fault twice")
    return VerifiedChallenge(started, tuple(result_of(run.record, run.judgement) for run in trials))


def _run(number: int, data: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> Verified:
    try:
        return verify_signed(unwrap(data, key), key, gateway)
    except Refused as error:
        raise Refused(f"in run {number}, {error}") from None


def _is_healthy(run: Verified) -> bool:
    return run.fault is not None and run.fault.kind is FaultKind.NONE and run.judgement.shadow is Verdict.PASSED


def _test_of(started: Started) -> tuple[object, ...]:
    return version_of(started.spec_text, started.included), started.case, started.build, len(started.plan)
