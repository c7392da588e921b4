"""The list of issues, and one issue's page."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from proofpass.history.issues import Diagnosis
from proofpass.history.runs import PastRun
from proofpass.server.core.storable import from_text
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.runs import page_of

_ISSUES_A_PAGE = 50


@for_members
def issues(visit: Visit) -> HttpResponse:
    resolved = visit.request.GET.get("state") == "resolved"
    found = visit.project.issues.filter(resolved_at__isnull=not resolved).order_by("-last_seen", "-id")
    page = Paginator(found, _ISSUES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.show("issues.html", page=page, resolved=resolved)


@for_members
def issue(visit: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(visit.project.issues, pk=number)
    before = visit.request.GET.get("before", "")
    page = page_of(visit.project, [visit.project.runs.all()], before, "occurrences", issue=found)
    latest = visit.project.runs.filter(occurrences__issue=found).select_related("past")
    run = latest.order_by("-occurrences__created_at", "-occurrences__run_id")[0]
    failure = from_text(run.past.json, PastRun).failure
    return visit.show(
        "issue.html",
        issue=found,
        diagnosis=from_text(found.diagnosis, Diagnosis),
        latest=run,
        has_picture=bool(failure and failure.picture),
        page=page,
    )


@for_members
def resolve(visit: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(visit.project.issues, pk=number)
    resolved = visit.request.POST.get("state") == "resolved"
    found.resolved_at, found.resolved_by = (timezone.now(), visit.user.username) if resolved else (None, "")
    found.save(update_fields=["resolved_at", "resolved_by"])
    said = "Marked as resolved. It opens again if a later run meets it." if resolved else "The issue is open again."
    return visit.done(said, "issue", number)
