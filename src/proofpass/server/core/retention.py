"""Deletes the runs that are older than a project keeps them, and packs certificates for keeping elsewhere."""

import io
import time
import zipfile
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from proofpass.record.events import Verdict
from proofpass.server.core import indexing
from proofpass.server.core.cases import current_cases
from proofpass.server.core.models import Certificate, Project, Run
from proofpass.server.core.models.runs import OPEN

_RUNS_A_TRANSACTION = 100
_TRANSACTIONS_A_TURN = 50
_PAUSE_SECONDS = 0.1


def expired(project: Project, days: int) -> QuerySet[Run]:
    """Spared are labelled runs, for calibration, and each present test's latest run and last pass, for its card."""
    found = project.runs.filter(created_at__lt=timezone.now() - timedelta(days=days), label=None)
    ended = Run.objects.filter(case=OuterRef("pk")).exclude(verdict="").order_by("-created_at", "-id")
    for kind in (ended, ended.filter(shadow=Verdict.PASSED)):
        spared = current_cases(project).annotate(run=Subquery(kind.values("pk")[:1])).exclude(run=None)
        found = found.exclude(pk__in=spared.values("run"))
    return found.exclude(status__in=OPEN)


def delete_expired() -> None:
    """A few at a time, since on SQLite a transaction keeps every other writer waiting."""
    for number in Project.objects.exclude(keep_days=None).order_by("id").values_list("pk", flat=True):
        for _ in range(_TRANSACTIONS_A_TURN):
            if _delete_some(number) < _RUNS_A_TRANSACTION:
                break
            time.sleep(_PAUSE_SECONDS)


@transaction.atomic
def _delete_some(number: int) -> int:
    # Read again under the lock, since an admin may just have turned it off, or another worker be at it.
    project = Project.objects.select_for_update(no_key=True).filter(pk=number).first()
    if project is None or project.keep_days is None:
        return 0
    runs = list(expired(project, project.keep_days).order_by("created_at", "id")[:_RUNS_A_TRANSACTION])
    indexing.delete(project, runs)
    return len(runs)


class _Spool(io.RawIOBase):
    """What has been written since it was last taken. It cannot seek, so `zipfile` never goes back."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._parts = b"".join(self._parts), []
        return taken


def archive_of(runs: QuerySet[Run]) -> Iterator[bytes]:
    """A ZIP file in parts: under `runs/` each certificate as it was signed, and under `keys/` the keys that signed."""
    spool, keys = _Spool(), {}
    with zipfile.ZipFile(spool, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, name in runs.order_by("created_at", "id").values_list("pk", "public_id"):
            if certificate := Certificate.objects.filter(run=number).first():
                archive.writestr(f"runs/{name}/certificate.json", bytes(certificate.content))
                keys[certificate.key_id] = certificate.public_pem
                yield spool.take()
        for key_id, pem in keys.items():
            archive.writestr(f"keys/{key_id}.pem", pem)
    yield spool.take()
