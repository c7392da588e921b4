"""Keeps the cards, tallies and issues up to date as each run ends.

Rows are always locked in one order (the case, the tallies, the issue), so runs that end together cannot deadlock.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import F

from proofpass.certificate.verification import Verified
from proofpass.history.issues import Diagnosis, diagnose
from proofpass.history.runs import PastRun, past_run
from proofpass.history.standing import Standing, assess, is_repeat
from proofpass.server.core.cases import described
from proofpass.server.core.models import Case, Issue, Occurrence, Past, Run, RunGate, Tally
from proofpass.server.core.storable import from_text, storable, to_text

ON_A_CARD = 10
_REMEMBERED = 50
_FLAKY = (Standing.FLAKY, Standing.POSSIBLY_FLAKY)


def index(run: Run, verified: Verified | None) -> None:
    """In the transaction that ends the run."""
    case = Case.objects.select_for_update(no_key=True).get(pk=run.case_id)
    diagnosis, standing = None, Standing.UNKNOWN
    if verified:
        past = past_run(verified.record, verified.judgement)
        Past.objects.create(run=run, json=to_text(past))
        history = _history(case)
        standing, diagnosis = _assess(case, past, history), diagnose(past, _before(run, history))
    latest = latest_of(case)
    case.recent, case.flaky = list(map(dot_of, reversed(latest))), any(other.flaky for other in latest)
    if latest[0] == run:
        case.status, case.steps, case.standing = run.status, run.steps, standing
        case.version_id = run.version_id
        # A scenario's tests are described by its current text, whichever version ran.
        if verified and case.scenario_id is None:
            started, case.retired = verified.record.started, False
            case.name, case.feature, case.tags = described(started.name, started.feature, started.tags)
    case.save()
    _count(run)
    if diagnosis:
        _file_under_issue(run, diagnosis)


def latest_of(case: Case) -> list[Run]:
    return list(case.runs.exclude(verdict="").order_by("-created_at", "-id")[:ON_A_CARD])


def dot_of(run: Run) -> dict[str, Any]:
    return {"public_id": run.public_id, "status": run.status, "gates": run.gates}


def _history(case: Case) -> list[tuple[Run, PastRun]]:
    """Oldest first."""
    runs = case.runs.filter(past__isnull=False).select_related("past").order_by("-created_at", "-id")[:_REMEMBERED]
    return [(run, from_text(run.past.json, PastRun)) for run in runs][::-1]


def _before(run: Run, history: Sequence[tuple[Run, PastRun]]) -> list[PastRun]:
    return [past for other, past in history if other.created_at <= run.created_at]


def _assess(case: Case, past: PastRun, history: Sequence[tuple[Run, PastRun]]) -> Standing:
    assessment = assess(past, [other for _, other in history])
    if assessment.standing in _FLAKY:
        repeats = ((run, other) for run, other in history if is_repeat(other, past))
        Run.objects.filter(pk__in=[run.pk for run, other in repeats if not other.excuse]).update(flaky=True)
        case.flakiness = storable(f"{assessment.standing.capitalize()}: {assessment.reason}")
    return assessment.standing


def _count(run: Run) -> None:
    RunGate.objects.bulk_create(
        RunGate(project=run.project, created_at=run.created_at, run=run, gate=gate) for gate in run.gates
    )
    for status, gate in [(run.status, ""), *(("", gate) for gate in sorted(run.gates))]:
        tally, _ = Tally.objects.get_or_create(project=run.project, day=run.created_at.date(), status=status, gate=gate)
        Tally.objects.filter(pk=tally.pk).update(count=F("count") + 1)


def _file_under_issue(run: Run, diagnosis: Diagnosis) -> None:
    seen = run.created_at
    issue, _ = Issue.objects.select_for_update(no_key=True).get_or_create(
        project=run.project, signature=diagnosis.issue, defaults={"first_seen": seen, "last_seen": seen}
    )
    if seen >= issue.last_seen:
        issue.kind, issue.title, issue.diagnosis = diagnosis.kind, storable(diagnosis.title), to_text(diagnosis)
    # An old run that arrives late does not undo a fix. A record gives its time to the second.
    if issue.resolved_at and seen >= issue.resolved_at.replace(microsecond=0):
        issue.resolved_at, issue.resolved_by = None, ""
    issue.first_seen, issue.last_seen, issue.count = (
        min(issue.first_seen, seen),
        max(issue.last_seen, seen),
        issue.count + 1,
    )
    issue.save()
    Occurrence.objects.create(issue=issue, run=run, created_at=seen)
