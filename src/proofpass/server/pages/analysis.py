"""The Analysis tab. It reads tallies and cards that were kept up as the runs came in, and never the runs."""

from collections import defaultdict
from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpResponse

from proofpass.server.core.cases import current_cases
from proofpass.server.core.models import Status
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.trends import trend_of

_PERIODS = {"7": 7, "30": 30, "90": 90}
_CARDS_A_PAGE = 60
_LISTED = 6
_WORST_FIRST: list[str] = [Status.FAILED, Status.INCOMPLETE, Status.DISPUTED, Status.PASSED]


@for_members
def analysis(visit: Visit) -> HttpResponse:
    project, asked = visit.project, visit.request.GET
    by_tag, words = asked.get("group") == "tag", asked.get("q", "").strip()
    tested = current_cases(project).exclude(status="")
    groups: defaultdict[str, list[tuple[int, str, int]]] = defaultdict(list)
    found = tested.filter(name__icontains=words) if words else tested
    for number, name, status, group in found.values_list("id", "name", "status", "tags" if by_tag else "feature"):
        for title in (group or [""]) if by_tag else [group]:
            groups[title].append((_WORST_FIRST.index(status), name.casefold(), number))
    titles = sorted(groups, key=lambda title: (not title, title.casefold(), title))
    places = [(title, number) for title in titles for *_, number in sorted(groups[title])]
    page = Paginator(places, _CARDS_A_PAGE).get_page(asked.get("page"))
    cases = project.cases.select_related("scenario").in_bulk({number for _, number in page})
    flaky, open_issues = tested.filter(flaky=True), project.issues.filter(resolved_at=None)
    return visit.show(
        "analysis.html",
        trend=trend_of(project, _PERIODS.get(asked.get("days", ""), 30)),
        periods=_PERIODS.values(),
        by_tag=by_tag,
        words=words,
        page=page,
        groups=[
            (title, len(groups[title]), [cases[number] for _, number in shown])
            for title, shown in groupby(page, key=lambda place: place[0])
        ],
        flaky=flaky.order_by("name", "id")[:_LISTED],
        flaky_count=flaky.count(),
        issues=open_issues.order_by("-last_seen", "-id")[:_LISTED],
        issue_count=open_issues.count(),
    )
