"""The page of schedules."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.server.core.models import Scenario
from proofpass.server.jobs import timing
from proofpass.server.jobs.models import Worker
from proofpass.server.jobs.schedules import add_schedule
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.forms import errors_at, status_of

_ZONES = ["UTC", *sorted(available_timezones() - {"UTC", "localtime", "Factory"})]


class ScheduleForm(forms.Form):
    scenario = forms.ModelChoiceField(Scenario.objects.none(), required=False, empty_label="All scenarios")
    repeat = forms.ChoiceField(
        choices={repeat: f"Every {repeat}" for repeat in timing.REPEATS}, initial="day", required=False
    )
    at = forms.TimeField(
        required=False,
        initial="06:00",
        widget=forms.TimeInput({"type": "time"}),
        help_text="The time of day, for a daily or weekly schedule.",
    )
    timezone = forms.ChoiceField(
        label="Time zone", choices={zone: zone.replace("_", " ") for zone in _ZONES}, initial="UTC"
    )
    cron = forms.CharField(
        label="Cron line (optional)",
        required=False,
        max_length=timing.LONGEST_CRON,
        help_text="In place of Repeat and At. “0 6 1 * *” is six o’clock on each month’s first day.",
    )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors and not chosen["cron"]:
            with errors_at(self, "at"):
                chosen["cron"] = timing.cron_for(chosen["repeat"] or "day", chosen["at"])
        return chosen


@for_members
def schedules(visit: Visit) -> HttpResponse:
    project = visit.project
    form = ScheduleForm(visit.posted, initial={"scenario": visit.request.GET.get("scenario")})
    choice = form.fields["scenario"]
    assert isinstance(choice, forms.ModelChoiceField)
    choice.queryset = project.scenarios.filter(archived=False).order_by("name", "id")
    if form.is_valid():
        cron, scenario, zone = (form.cleaned_data[name] for name in ("cron", "scenario", "timezone"))
        with errors_at(form, None), visit.locked():
            schedule = add_schedule(project, cron, scenario=scenario, timezone=zone, by=visit.user.username)
            visit.log("schedules", f"Scheduled {schedule}")
            return visit.done("Scheduled.", "schedules")
    found = project.schedules.select_related("scenario").order_by("next_at", "id")
    return visit.show(
        "schedules.html", status_of(form), form=form, schedules=found, has_workers=Worker.alive().exists()
    )


@for_members
def remove(visit: Visit, number: int) -> HttpResponse:
    schedule = get_object_or_404(visit.project.schedules, pk=number)
    schedule.delete()
    visit.log("schedules", f"Removed the schedule of {schedule}")
    return visit.done("The schedule is removed.", "schedules")
