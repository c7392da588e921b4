"""The Scenarios tab: the list, running, removing and restoring."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.reports.wording import counted
from proofpass.server.core.models import Case, Scenario
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.scenarios import archive, restore
from proofpass.server.jobs import queueing
from proofpass.server.jobs.models import Schedule
from proofpass.server.pages.access import Visit, for_members

_SCENARIOS_A_PAGE = 50
_PROBLEMS_TOLD = 10


def scenario_of(visit: Visit, number: int) -> Scenario:
    return get_object_or_404(visit.project.scenarios.select_related("current"), pk=number, archived=False)


@for_members
def scenarios(visit: Visit) -> HttpResponse:
    listed = visit.project.scenarios.filter(archived=False).select_related("current").defer("current__text")
    page = Paginator(listed.order_by("name", "id"), _SCENARIOS_A_PAGE).get_page(visit.request.GET.get("page"))
    cases: defaultdict[int | None, list[Case]] = defaultdict(list)
    for case in Case.objects.filter(scenario__in=list(page), retired=False).select_related("scenario").order_by("id"):
        cases[case.scenario_id].append(case)
    schedules = Schedule.objects.filter(project=visit.project).order_by("next_at", "id")
    removed = visit.project.scenarios.filter(archived=True).select_related("current").defer("current__text")
    return visit.show(
        "scenarios.html",
        page=page,
        cases=cases,
        schedules=list(schedules),
        under_way=set(visit.project.runs.filter(status__in=OPEN).values_list("version__scenario", flat=True)),
        removed=removed.order_by("-id")[:_SCENARIOS_A_PAGE],
    )


def start(visit: Visit, chosen: Sequence[Scenario], *on_refusal: object, teaches: bool = False) -> HttpResponse:
    """Those that can be read, and says why the others cannot."""
    wishes = queueing.Wishes(visit.user.username, visit.request.POST.get("build", "").strip(), teaches=teaches)
    try:
        runs, problems = queueing.start_readable(visit.project, chosen, wishes)
    except queueing.NotStarted as error:
        runs, problems = [], [str(error)]
    more = [f"And {len(problems) - _PROBLEMS_TOLD} more."] * (len(problems) > _PROBLEMS_TOLD)
    told = "\n".join(problems[:_PROBLEMS_TOLD] + more)
    if not runs:
        said = f"Nothing was started.\n{told or queueing.NO_TEST}"
        return visit.refused(said, "scenario" if on_refusal else "scenarios", *on_refusal)
    if problems:
        messages.error(visit.request, f"Left out, until this is put right:\n{told}")
    elif len(runs) == 1 and not teaches:
        # Not with problems: that page loads again when its run ends, which would take them away.
        return visit.done("Queued.", "run", runs[0].public_id)
    if teaches:
        said = "The model is asked only where it is needed, and a run without it confirms what it taught."
        return visit.done(f"Queued {counted(len(runs), 'test')} for teaching. {said}", "runs")
    return visit.done(f"Queued {counted(len(runs), 'run')}.", "runs")


@for_members
def run_one(visit: Visit, number: int) -> HttpResponse:
    return start(visit, [scenario_of(visit, number)], number)


@for_members
def run_all(visit: Visit) -> HttpResponse:
    return start(visit, _all(visit))


@for_members
def teach_all(visit: Visit) -> HttpResponse:
    if not visit.project.model:
        return visit.refused("Teaching needs a model. An admin can set one under Settings › Model.", "scenarios")
    return start(visit, _all(visit), teaches=True)


def _all(visit: Visit) -> list[Scenario]:
    return list(visit.project.scenarios.filter(archived=False).order_by("path"))


@for_members
def remove(visit: Visit, number: int) -> HttpResponse:
    scenario = scenario_of(visit, number)
    archive(scenario)
    Schedule.objects.filter(scenario=scenario).delete()
    visit.log("scenarios", f"Removed the scenario {scenario.path}")
    return visit.done(f"Removed {scenario.path}. Its runs stay, and it can be restored below.", "scenarios")


@for_members
def restore_removed(visit: Visit, number: int) -> HttpResponse:
    scenario = get_object_or_404(visit.project.scenarios, pk=number)
    if scenario.archived:
        try:
            restore(scenario)
        except ValueError as error:
            return visit.refused(str(error), "scenarios")
        visit.log("scenarios", f"Restored the scenario {scenario.path}")
    return visit.done(f"Restored {scenario.path}.", "scenario", number)
