"""The Runs tab."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime

from django.db.models import Q, QuerySet, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.certificate.errors import Refused
from proofpass.certificate.verification import Verified
from proofpass.server.core import intake
from proofpass.server.core.cases import settle_issues
from proofpass.server.core.models import Certificate, Project, Run, Status
from proofpass.server.core.models.runs import OPEN
from proofpass.server.jobs.models import Worker
from proofpass.server.pages.access import Visit, for_members

_RUNS_A_PAGE = 50
_RUNS_FOR_BUILDS = 500
_FILTERS = ("verdict", "build", "gate", "flaky", "test", "from", "to")
_VERDICTS: dict[str, tuple[str, tuple[Status, ...]]] = {
    "passed": ("Passed", (Status.PASSED, Status.DISPUTED)),
    "failed": ("Failed or incomplete", (Status.FAILED, Status.INCOMPLETE)),
    "incomplete": ("Incomplete only", (Status.INCOMPLETE,)),
    "disputed": ("Passed, but disputed", (Status.DISPUTED,)),
    "open": ("Queued or running", OPEN),
    "cancelled": ("Cancelled", (Status.CANCELLED,)),
}


@dataclass(frozen=True)
class RunPage:
    runs: list[Run]
    older: str
    """The run to go on from; empty on the last page."""

    @property
    def is_live(self) -> bool:
        return any(run.is_open for run in self.runs)


def page_of(
    project: Project, parts: Iterable[QuerySet[Run]], before: str, through: str = "", /, **conditions: object
) -> RunPage:
    """Newest first, of all the parts. It goes on from a run, not an offset, so a late page costs what the first does.

    `through` names a related table that repeats the run's time, whose index then gives the order.
    """
    time, number = (f"{through}__created_at", f"{through}__run_id") if through else ("created_at", "id")
    wanted = Q(**{f"{through}__{name}" if through else name: value for name, value in conditions.items()})
    if before and (last := project.runs.filter(public_id=before).first()):
        wanted &= Q(**{f"{time}__lte": last.created_at})
        wanted &= Q(**{f"{time}__lt": last.created_at}) | Q(**{f"{number}__lt": last.pk})
    found: list[Run] = []
    for part in parts:
        ordered = part.filter(wanted).select_related("case").defer("case__recent").order_by(f"-{time}", f"-{number}")
        found += ordered[: _RUNS_A_PAGE + 1]
    found.sort(key=lambda run: (run.created_at, run.pk), reverse=True)
    shown = found[:_RUNS_A_PAGE]
    return RunPage(shown, shown[-1].public_id if len(found) > _RUNS_A_PAGE else "")


@for_members
def runs(visit: Visit) -> HttpResponse:
    project = visit.project
    asked = {name: visit.request.GET.get(name, "").strip() for name in _FILTERS}
    case = project.cases.filter(digest=asked["test"]).first() if asked["test"] else None
    latest = project.runs.order_by("-created_at", "-id").values_list("build", flat=True)[:_RUNS_FOR_BUILDS]
    gates = project.tallies.exclude(gate="").values_list("gate", flat=True).distinct()
    try:
        found, period, problem = _filtered(project, asked), period_of(asked["from"], asked["to"]), ""
    except ValueError as error:
        found, period, problem = [], {}, str(error)
    before = visit.request.GET.get("before", "")
    if asked["gate"]:
        page = page_of(project, found, before, "fired", project=project, gate=asked["gate"], **period)
    else:
        page = page_of(project, found, before, **period)
    return visit.show(
        "runs.html",
        400 if problem else 200,
        problem=problem,
        page=page,
        asked=asked,
        case=case,
        verdicts=[(value, words) for value, (words, _) in _VERDICTS.items()],
        builds=[build for build in dict.fromkeys(latest) if build],
        gates=[(gate, gate) for gate in sorted({*gates, asked["gate"]} - {""})],
        has_workers=Worker.alive().exists(),
    )


@for_members
def retire(visit: Visit, number: int) -> HttpResponse:
    """Of a test that lives elsewhere, the server cannot know that it was renamed or deleted."""
    case = get_object_or_404(visit.project.cases, pk=number, scenario=None)
    if visit.project.cases.filter(pk=number, retired=False).update(retired=True):
        settle_issues(visit.project)
        visit.log("scenarios", f"Retired the test {case.key}")
    return visit.done(f"Retired {case.name}. Its runs stay, and its next run brings it back.", "analysis")


def run_of(visit: Visit, run_id: str) -> Run:
    return get_object_or_404(visit.project.runs.select_related("case__scenario", "version", "job"), public_id=run_id)


def verified_of(run: Run) -> Verified:
    try:
        return intake.read_back(get_object_or_404(Certificate, run=run))
    except Refused:
        raise Http404 from None


def period_of(first: str, last: str) -> dict[str, datetime]:
    """What a run's time must satisfy to be within these days (UTC), of which either may be empty."""
    ends = (("created_at__gte", first, datetime.min.time()), ("created_at__lte", last, datetime.max.time()))
    return {condition: datetime.combine(_day(text), clock, UTC) for condition, text, clock in ends if text}


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"“{text}” is not a date. Write it like 2030-01-31.") from None


def _filtered(project: Project, asked: Mapping[str, str]) -> list[QuerySet[Run]]:
    found = project.runs.all()
    if asked["test"]:
        found = found.filter(case=Subquery(project.cases.filter(digest=asked["test"]).values("pk")))
    if asked["build"]:
        found = found.filter(build=asked["build"])
    if asked["flaky"]:
        found = found.filter(flaky=asked["flaky"] != "no")
    if asked["verdict"] not in _VERDICTS:
        return [found]
    # An index gives one status in order. Asked for two at once, the database may walk through every run.
    return [found.filter(status=status) for status in _VERDICTS[asked["verdict"]][1]]
