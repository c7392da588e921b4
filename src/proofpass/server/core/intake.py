"""The one way in for a finished run, whether a worker made it, or it was pushed, or it lay under the home.

Invariants:
- Nothing is stored unless a trusted key signed it. Under today's rules, its record must also give its verdict.
- What is stored comes from the verified record, never from the sender.
- A record is stored once in a project, however often it arrives.
- A run from elsewhere keeps its signed verdict, and gets the status that the project's mode gives it on arrival.
"""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from proofpass.certificate.encoding import from_base64, from_json
from proofpass.certificate.envelope import unwrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id, read_public_key
from proofpass.certificate.verification import Verified, verify
from proofpass.judge.judgement import enforced
from proofpass.record.events import Ended, Verdict
from proofpass.record.identity import version_of
from proofpass.record.policy import Mode
from proofpass.record.recognising import is_key_of
from proofpass.server import limits
from proofpass.server.core import indexing, issuer, lifecycle
from proofpass.server.core.cases import case_for, version_with
from proofpass.server.core.models import Certificate, HeldRecord, IssuerKey, Project, Run, Source, Status
from proofpass.server.core.storable import storable

_KEY_HINT = re.compile(rb'"keyid"\s*:\s*"([0-9a-f]{64})"')
_LONGEST_NAME = 200


class UnknownKey(Refused):
    pass


class TooOld(Refused):
    """It would be deleted at once, and may be one that has been."""


class _Blobs(msgspec.Struct):
    blobs: dict[str, str] = {}


class _Evidence(msgspec.Struct):
    predicate: _Blobs


def verify_with(data: bytes, trusted: Iterable[str]) -> tuple[Verified, str]:
    """Gives also the PEM of the key that signed it. Raises `Refused`."""
    if len(data) > limits.CERTIFICATE_BYTES:
        raise Refused(f"the certificate is larger than {limits.in_words(limits.CERTIFICATE_BYTES)}")
    # The hint only picks the key to try. The signature decides.
    hints = {hint.decode() for hint in _KEY_HINT.findall(data)}
    if not hints:
        raise Refused("this is not a proofpass certificate: it names no signing key")
    for pem in trusted:
        key = read_public_key(pem.encode())
        if key_id(key) in hints:
            _require_modest(unwrap(data, key))
            return verify(data, key), pem
    raise UnknownKey(f"it is signed with a key that is not registered here ({min(hints)[:16]})")


def _require_modest(payload: bytes) -> None:
    """Anyone can sign with a key of their own, and a small certificate can unpack to fill the server's memory."""
    room = limits.UNPACKED_EVIDENCE_BYTES
    for blob in from_json(payload, _Evidence, "the statement").predicate.blobs.values():
        with suppress(zlib.error):
            room -= len(zlib.decompressobj().decompress(from_base64(blob, "a blob"), room + 1))
        if room < 0:
            raise Refused(f"its evidence unpacks to more than {limits.in_words(limits.UNPACKED_EVIDENCE_BYTES)}")


def read_back(certificate: Certificate) -> Verified:
    """Verifies it again, so that no page shows evidence which was changed in the database. Raises `Refused`."""
    return verify(bytes(certificate.content), read_public_key(certificate.public_pem.encode()))


def take_in(project: Project, data: bytes, source: Source = Source.PUSHED, by: str = "") -> tuple[Run, bool]:
    """A run that was made elsewhere, and whether it is new. Raises `Refused`."""
    verified, pem = verify_with(data, project.keys.values_list("public_pem", flat=True))
    started, record_digest = verified.record.started, verified.record_digest
    if known := project.runs.filter(record_digest=record_digest).first():
        return known, False
    # `run --server` may fetch any project's certificate into the server's own home, whose key also signed it.
    # The projects are named so that the index of digests is used.
    servers = Run.objects.filter(project__in=Project.objects.all(), record_digest=record_digest, source=Source.SERVER)
    if source is Source.IMPORTED and (known := servers.first()):
        return known, False
    began, version = _time_of(started.time), version_with(project, started.spec_path, started.spec_text)
    days = Project.objects.filter(pk=project.pk).values_list("keep_days", flat=True).first()
    if days and timezone.now() - began > timedelta(days=days):
        raise TooOld(f"the run is of {began:%Y-%m-%d}, which is further back than the project keeps runs")
    case = case_for(project, version, started.spec_path, started.case, started.name)
    run = Run(project=project, case=case, version=version, source=source, requested_by=by, created_at=began)
    run.case_name, run.build = storable(started.case), storable(started.build)[:_LONGEST_NAME]
    try:
        with transaction.atomic():
            _store(run, data, verified, pem, None)
    except IntegrityError:
        return project.runs.get(record_digest=record_digest), False
    return run, True


def finish(run: Run, data: bytes, seconds: float | None = None) -> bool:
    """Ends a queued run with its certificate. False where it had ended already. Raises `Refused`."""
    verified, pem = verify_with(data, issuer.public_keys())
    started = verified.record.started
    if not is_key_of(run.case.key, started.spec_path, started.case):
        raise Refused("the certificate is for another test than the one that was queued")
    if not lifecycle.was_run_under_its_settings(run, started.policy):
        raise Refused("the run was not made under the settings that it was queued with")
    try:
        with transaction.atomic():
            locked = Run.objects.select_for_update().get(pk=run.pk)
            if was_open := locked.is_open:
                _store(locked, data, verified, pem, seconds)
    except IntegrityError:
        raise Refused("the certificate is that of another run") from None
    run.refresh_from_db()
    return was_open


def _store(run: Run, data: bytes, verified: Verified, pem: str, seconds: float | None) -> None:
    record, judgement = verified.record, verified.judgement
    started = record.started
    is_enforced = run.source != Source.SERVER and Project.objects.filter(pk=run.project_id, mode=Mode.ENFORCE).exists()
    counted = enforced(judgement) if is_enforced else judgement.verdict
    is_disputed = counted is Verdict.PASSED and judgement.shadow is not Verdict.PASSED
    run.status = Status.DISPUTED if is_disputed else counted.value
    run.verdict, run.claimed, run.shadow = judgement.verdict.value, judgement.claimed.value, judgement.shadow.value
    run.mode, run.floor = started.policy.mode.value, started.policy.floor
    run.oracles = msgspec.to_builtins(started.policy.oracles)
    run.confidence, run.stopped_at, run.gates = judgement.confidence, judgement.stopped_at, list(judgement.gates)
    run.environment = list(dict.fromkeys(problem.trouble.value for problem in judgement.environment))
    run.steps = len({step.number for step in started.plan if step.number})
    run.steps_done = len({step.plan.number for step in judgement.steps if step.verdict and step.plan.number})
    in_steps = sum(event.milliseconds for event in record.events if isinstance(event, Ended)) / 1000
    run.seconds = in_steps if seconds is None else seconds
    run.record_id = storable(started.run_id)[:_LONGEST_NAME]
    run.spec_version = version_of(started.spec_text, started.included)
    run.record_digest, run.finished_at = verified.record_digest, timezone.now()
    run.save()
    Certificate.objects.create(run=run, content=data, key_id=verified.key_id, public_pem=pem)
    # A worker may have been given the key just before it was retired, for a run that the server had queued.
    if run.source == Source.SERVER or IssuerKey.objects.filter(key_id=verified.key_id, retired_at=None).exists():
        HeldRecord.objects.bulk_create([HeldRecord(verified.record_digest)], ignore_conflicts=True)
    indexing.index(run, verified)


def _time_of(written: str) -> datetime:
    try:
        time = datetime.fromisoformat(written)
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise Refused(f"the run's time, {written!r}, cannot be read") from None
    # A clock that is ahead would otherwise keep this run at the top of every list.
    return min(time, timezone.now())
