"""Keeps the tallies and the cards up to date as each run ends."""

from django.db.models import F

from proofpass.certificate.verification import Verified
from proofpass.server.core.models import Run, RunGate, Tally


def index(run: Run, verified: Verified | None) -> None:
    """In the transaction that ends the run."""
    RunGate.objects.bulk_create(RunGate(run=run, gate=gate) for gate in run.gates)
    # Always in the same order, so that two runs that end together cannot deadlock.
    for status, gate in [(run.status, ""), *(("", gate) for gate in sorted(run.gates))]:
        tally, _ = Tally.objects.get_or_create(project=run.project, day=run.created_at.date(), status=status, gate=gate)
        Tally.objects.filter(pk=tally.pk).update(count=F("count") + 1)
