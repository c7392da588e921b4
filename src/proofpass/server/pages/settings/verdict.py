"""Settings › Verdict."""

from collections.abc import Mapping

import msgspec
from django import forms
from django.http import HttpResponse

from proofpass.record.policy import Level, Mode, Oracle, OracleLevels
from proofpass.server.core import calibrating
from proofpass.server.core.models import Label, Project
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import status_of
from proofpass.server.pages.saving import SavingForm
from proofpass.server.pages.submissions import show_once, shown_once

_MODES = {Mode.REPORT_ONLY.value: "Report only", Mode.ENFORCE.value: "Enforce"}
_LEVELS = {level.value: level.capitalize() for level in Level}
_LOGGED = 20


class VerdictForm(SavingForm):
    mode = forms.ChoiceField(label="Verdict Enforcement", choices=_MODES)
    floor = forms.FloatField(
        label="Confidence floor",
        required=False,
        min_value=0,
        max_value=1,
        help_text="From 0 to 1. Below it, a Passed or Failed is disputed. Empty takes the calibration’s floor.",
    )
    consistency = forms.ChoiceField(
        choices=_LEVELS, help_text="Totals add up, and figures agree with what the server replied."
    )
    claims = forms.ChoiceField(choices=_LEVELS, help_text="Counts, order, discounts and badges are as the page says.")
    accessibility = forms.ChoiceField(choices=_LEVELS, help_text="Each page passes an axe-core audit.")
    visual = forms.ChoiceField(choices=_LEVELS, help_text="Each page looks like its approved picture.")

    def in_words(self, value: object) -> str:
        return _in_words(value)


class CalibrationForm(SavingForm):
    target = forms.FloatField(
        label="False-pass target (optional)",
        required=False,
        min_value=0.000001,
        max_value=0.999,
        help_text="The highest share of broken cases that may pass, like 0.01. Empty keeps the last.",
    )

    def objection(self, theirs: Mapping[str, object]) -> str:
        now = self.in_words(theirs["target"])
        return f"Not calibrated, since someone changed the target meanwhile: it is now {now}. Look it over first."


def _values(project: Project) -> dict[str, object]:
    levels = msgspec.convert(project.oracles, OracleLevels)
    return {"mode": project.mode, "floor": project.floor, **msgspec.to_builtins(levels)}


def _in_words(value: object) -> str:
    return "the calibration’s" if value is None else (_MODES | _LEVELS).get(str(value), str(value))


@changed_by_admins
def verdict(visit: Visit) -> HttpResponse:
    project = visit.project
    with visit.locked():
        form = VerdictForm(visit.posted, initial=_values(project))
        if form.may_save():
            chosen = form.cleaned_data
            for name, before in _values(project).items():
                if chosen[name] != before:
                    visit.log("verdict", f"{form[name].label}: {_in_words(before)} → {_in_words(chosen[name])}")
            project.mode, project.floor = chosen["mode"], chosen["floor"]
            project.oracles = {oracle.value: chosen[oracle] for oracle in Oracle}
            project.save(update_fields=["mode", "floor", "oracles"])
            return visit.done("Saved. This applies to runs that are queued from now on.", "verdict-settings")
    changes = visit.project.changes.filter(section="verdict").order_by("-id")[:_LOGGED]
    return visit.show("settings/verdict.html", status_of(form), form=form, changes=changes, oracles=list(Oracle))


@changed_by_admins
def calibration(visit: Visit) -> HttpResponse:
    with visit.locked():
        before = calibrating.fitted_for(visit.project)
        form = CalibrationForm(visit.posted, stored={"target": before.target})
        if form.may_save():
            findings = calibrating.calibrate(visit.project, form.cleaned_data["target"])
            if calibrating.fitted_for(visit.project) != before:
                visit.log("verdict", findings[0])
            return show_once(visit.request, visit.url("calibration"), "\n".join(findings))
    return visit.show(
        "settings/calibration.html",
        status_of(form),
        form=form,
        findings=shown_once(visit.request),
        fitted=before,
        labels=Label.objects.filter(run__project=visit.project).count(),
    )
