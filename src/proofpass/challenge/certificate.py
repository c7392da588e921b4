"""The signed score of a challenge. It holds the certificate of each run, from which the score is worked out again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct, structs

from proofpass.certificate.encoding import from_json, to_json
from proofpass.certificate.envelope import unwrap, wrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.statement import STATEMENT_TYPE, Heading, Subject
from proofpass.certificate.verification import Rules, Verified, verify_signed
from proofpass.challenge.outcomes import Score, faults_in, result_of, score_of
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
    score: Score
    rules: Rules
    """Of its runs, those furthest from today's."""


def sign_challenge(healthy: Sequence[bytes], faulty: Sequence[bytes], key: Ed25519PrivateKey) -> bytes:
    controls, trials = _runs(healthy, faulty, key.public_key(), None)
    predicate = _Predicate(_score_of(trials), tuple(map(bytes.decode, healthy)), tuple(map(bytes.decode, faulty)))
    return wrap(
        to_json(_Statement(STATEMENT_TYPE, CHALLENGE_TYPE, _subjects(controls[0].record.started), predicate)), key
    )


def verify_challenge(payload: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> VerifiedChallenge:
    """From what `unwrap` returned. Raises `Refused`."""
    statement = from_json(payload, _Statement, "the statement")
    if (statement.type, statement.predicate_type) != (STATEMENT_TYPE, CHALLENGE_TYPE):
        raise Refused(f"it is not a {STATEMENT_TYPE!r} with the predicate type {CHALLENGE_TYPE!r}")
    stated = statement.predicate
    controls, trials = _runs([*map(text_bytes, stated.healthy)], [*map(text_bytes, stated.faulty)], key, gateway)
    started, rules = controls[0].record.started, max((run.rules for run in (*controls, *trials)), key=list(Rules).index)
    if statement.subject != _subjects(started):
        raise Refused("the subject's digest is not that of the spec")
    if not (stated.score == _score_of(trials) if rules is Rules.TODAYS else _fits_verdicts(stated.score, trials)):
        raise Refused(f"the score is “{stated.score}”, but the records give “{_score_of(trials)}”")
    return VerifiedChallenge(started, stated.score, rules)


def _score_of(trials: Sequence[Verified]) -> Score:
    return score_of(result_of(run.record, run.judgement) for run in trials)


def _fits_verdicts(score: Score, trials: Sequence[Verified]) -> bool:
    """Whether a fault had an effect was for the rules of the time to say. The signed verdicts bound the rest."""
    shadows = Counter(run.judgement.shadow for run in trials)
    survivors = sum(map(_surely_survived, trials))
    return (
        min(structs.astuple(score)) >= 0
        and score.counted + score.no_effect == len(trials)
        and score.caught <= shadows[Verdict.FAILED]
        and score.caught + score.stopped <= len(trials) - shadows[Verdict.PASSED]
        and survivors <= score.survived <= shadows[Verdict.PASSED]
    )


def _surely_survived(run: Verified) -> bool:
    """A changed value counts only if it showed, which takes a reading of the page."""
    struck = any(fault.struck and fault.kind is not FaultKind.CHANGED_VALUE for fault in faults_in(run.record))
    return struck and run.judgement.shadow is Verdict.PASSED and not run.judgement.environment


def _subjects(started: Started) -> tuple[Subject, ...]:
    return (Subject("spec", {"sha256": version_of(started.spec_text, started.included)}),)


def _runs(
    healthy: Sequence[bytes], faulty: Sequence[bytes], key: Ed25519PublicKey, gateway: Ed25519PublicKey | None
) -> tuple[list[Verified], list[Verified]]:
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
    return controls, trials


def _run(number: int, data: bytes, key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> Verified:
    try:
        return verify_signed(unwrap(data, key), key, gateway)
    except Refused as error:
        raise Refused(f"in run {number}, {error}") from None


def _is_healthy(run: Verified) -> bool:
    return run.fault is not None and run.fault.kind is FaultKind.NONE and run.judgement.shadow is Verdict.PASSED


def _test_of(started: Started) -> tuple[object, ...]:
    return version_of(started.spec_text, started.included), started.case, started.build, len(started.plan)
