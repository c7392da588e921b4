"""Keeps the cards, tallies and issues up to date as each run ends, or is deleted.

Rows are always locked in one order (the case, the tallies, the issue), so runs that end together cannot deadlock.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import F

from proofpass.certificate.verification import Verified
from proofpass.history.issues import Diagnosis, diagnose
from proofpass.history.runs import PastRun, past_run
from proofpass.history.standing import Standing, assess, flaky_with
from proofpass.record.events import Verdict
from proofpass.server.core import notices
from proofpass.server.core.cases import described, settle_issues
from proofpass.server.core.models import Case, Issue, Occurrence, Past, Project, Run, RunGate, Tally
from proofpass.server.core.storable import from_text, storable, to_text

ON_A_CARD = 10
_REMEMBERED = 50
_NEWEST_FIRST = ("-created_at", "-id")
_History = dict[Run, PastRun]


def index(run: Run, verified: Verified | None) -> None:
    """In the transaction that ends the run."""
    case = Case.objects.select_for_update(no_key=True).get(pk=run.case_id)
    diagnosis, was_gone = None, case.is_gone
    if verified:
        diagnosis = _weigh(case, run, verified)
    else:
        _redraw(case, _history(case))
    case.save()
    _count(run)
    if diagnosis:
        _file_under_issue(run, diagnosis)
    if was_gone:
        settle_issues(run.project)


def _weigh(case: Case, run: Run, verified: Verified) -> Diagnosis | None:
    """Sets the run beside the test's others."""
    past, started = past_run(verified.record, verified.judgement), verified.record.started
    Past.objects.create(run=run, json=to_text(past))
    history = _history(case)
    flaky = {each.run_id for each in flaky_with(past, list(history.values()))}
    Run.objects.filter(pk__in=[each.pk for each in history if history[each].run_id in flaky]).update(flaky=True)
    is_latest = _redraw(case, history) == run
    # A scenario's tests are described by its current text, whichever version ran.
    if is_latest and case.scenario_id is None:
        case.name, case.feature, case.tags = described(started.name, started.feature, started.tags)
        case.retired = False
    notices.note_change(case, past.inputs, history)
    return diagnose(past, [history[each] for each in history if each.created_at <= run.created_at])


def delete(project: Project, runs: Sequence[Run]) -> None:
    """In a transaction. The runs have ended."""
    cases = list(project.cases.select_for_update(no_key=True).filter(pk__in={r.case_id for r in runs}).order_by("id"))
    issues = Counter(Occurrence.objects.filter(run__in=runs).values_list("issue", flat=True))
    project.runs.filter(pk__in=[run.pk for run in runs]).delete()
    gone = {run.public_id for run in runs}
    for case in cases:
        if any(dot["public_id"] in gone for dot in case.recent):
            _redraw(case, _history(case))
            case.save()
    counted = Counter((run.created_at.date(), gate, status) for run in runs for status, gate in _tallied_as(run))
    for (day, gate, status), count in sorted(counted.items()):
        project.tallies.filter(day=day, status=status, gate=gate).update(count=F("count") - count)
    project.tallies.filter(day__in={day for day, _, _ in counted}, count=0).delete()
    for number, count in sorted(issues.items()):
        project.issues.filter(pk=number).update(count=F("count") - count)
    project.issues.filter(pk__in=issues, count=0).delete()


def _redraw(case: Case, history: _History) -> Run | None:
    """Gives the latest run. Runs end in any order, and an earlier one can change what the latest means."""
    runs = list(case.runs.exclude(verdict="").order_by(*_NEWEST_FIRST)[:ON_A_CARD])
    if not runs:
        case.recent, case.status, case.standing, case.flaky = [], "", "", False
        return None
    latest, every = runs[0], list(history.values())
    case.recent, case.version_id = list(map(dot_of, reversed(runs))), latest.version_id
    case.status, case.steps = latest.status, latest.steps
    case.standing = assess(history[latest], every).standing if latest in history else Standing.UNKNOWN
    telling = latest if case.standing == Standing.POSSIBLY_FLAKY else next((run for run in runs if run.flaky), None)
    case.flaky = telling is not None
    if telling in history:
        assessment = assess(history[telling], every)
        case.flakiness = storable(f"{assessment.standing.capitalize()}: {assessment.reason}")
    return latest


def dot_of(run: Run) -> dict[str, Any]:
    return {"public_id": run.public_id, "status": run.status, "gates": run.gates}


def _history(case: Case) -> _History:
    """Oldest first, with its last pass however far back."""
    runs = case.runs.filter(past__isnull=False).select_related("past").order_by(*_NEWEST_FIRST)
    recent = list(runs[:_REMEMBERED])
    if len(recent) == _REMEMBERED and all(run.shadow != Verdict.PASSED for run in recent):
        recent += runs.filter(shadow=Verdict.PASSED)[:1]
    return {run: from_text(run.past.json, PastRun) for run in reversed(recent)}


def _count(run: Run) -> None:
    RunGate.objects.bulk_create(
        RunGate(project=run.project, created_at=run.created_at, run=run, gate=gate) for gate in run.gates
    )
    for status, gate in _tallied_as(run):
        tally, _ = Tally.objects.get_or_create(project=run.project, day=run.created_at.date(), status=status, gate=gate)
        Tally.objects.filter(pk=tally.pk).update(count=F("count") + 1)


def _tallied_as(run: Run) -> list[tuple[str, str]]:
    return [(run.status, ""), *(("", gate) for gate in sorted(run.gates))] if run.verdict else []


def _file_under_issue(run: Run, diagnosis: Diagnosis) -> None:
    seen = run.seen_at
    first = {"first_seen": seen, "last_seen": seen, "kind": diagnosis.kind, "title": storable(diagnosis.title)}
    issue, _ = Issue.objects.select_for_update(no_key=True).get_or_create(
        project=run.project, signature=diagnosis.issue, defaults=first
    )
    if not issue.occurrences.filter(created_at__gt=run.created_at).exists():
        issue.diagnosis = to_text(diagnosis)
    # An old run that arrives late does not undo a fix. A record gives its time to the second.
    if issue.resolved_at and (not issue.resolved_by or seen >= issue.resolved_at.replace(microsecond=0)):
        issue.resolved_at, issue.resolved_by = None, ""
    issue.first_seen, issue.last_seen, issue.count = (
        min(issue.first_seen, seen),
        max(issue.last_seen, seen),
        issue.count + 1,
    )
    issue.save()
    Occurrence.objects.create(issue=issue, run=run, created_at=run.created_at)
