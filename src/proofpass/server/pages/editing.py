"""The editor of a scenario, and its versions."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.reports.server_advice import Cure, cures_for
from proofpass.runner.checking import Remark
from proofpass.server import limits
from proofpass.server.core.models import Scenario
from proofpass.server.core.scenarios import name_of, path_for, restore, save_scenario
from proofpass.server.jobs.shelves import checked_name, open_shelf
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.forms import errors_at
from proofpass.server.pages.saving import SavingForm
from proofpass.server.pages.scenarios import start
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import SUFFIXES, Listed

_GHERKIN = re.compile(r"^\s*Feature:", re.MULTILINE)
_LISTED_VERSIONS = 30


class SpecForm(SavingForm):
    path = forms.CharField(
        label="File name (optional)",
        required=False,
        max_length=200,
        help_text="Like checkout.yaml or cart.feature. Empty makes one from the spec’s name.",
    )
    text = forms.CharField(label="Spec", strip=False)

    def clean_path(self) -> str:
        path: str = self.cleaned_data["path"]
        if path and not path.endswith(SUFFIXES):
            raise forms.ValidationError(f"End it with {' or '.join(SUFFIXES)}.")
        try:
            return path and checked_name(path)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text.encode()) > limits.SPEC_BYTES:
            raise forms.ValidationError(f"A spec may have at most {limits.in_words(limits.SPEC_BYTES)}.")
        return text

    def objection(self, theirs: Mapping[str, object]) -> str:
        return f"Not saved yet: {theirs['scenario']}"


def _standing(scenario: Scenario | None) -> dict[str, str]:
    """In the words that tell of it, should it have changed under the editor."""
    if scenario is None or scenario.current is None:
        return {}
    if scenario.archived:
        return {"scenario": "this scenario was removed meanwhile. Save again to bring it back, with your text."}
    latest = f"{scenario.current.author} saved version {scenario.current.number}"
    return {"scenario": f"{latest} meanwhile. Save again to put yours after it."}


@dataclass(frozen=True)
class Reading:
    path: str = ""
    tests: Sequence[Listed] = ()
    errors: Sequence[SpecError] = ()
    can_be_saved: bool = False
    """It may have errors all the same, like a secret that an admin has yet to set."""
    faults: Sequence[Remark] = ()
    """Of a spec that is readable: what would make its run Incomplete."""

    @property
    def cures(self) -> list[Cure]:
        return cures_for(*(error.suggestion for error in self.errors))


def _read(visit: Visit, form: SpecForm) -> Reading:
    if not form.is_valid():
        return Reading()
    text, tests = form.cleaned_data["text"], None
    path = form.cleaned_data["path"] or ("scenario.feature" if _GHERKIN.search(text) else "scenario.yaml")
    try:
        with open_shelf(visit.project) as shelf:
            tests = shelf.listed(path, text)
            faults = shelf.faults(shelf.specs(path, text, shelf.project_file_for(path), "", "", {}))
    except UnreadableSpecs as unreadable:
        # A fault in a flow or a data file keeps that file's name, and marks no line of the editor.
        errors = [replace(error, path=None) if error.path == Path(path) else error for error in unreadable.errors]
        return Reading(path, tests or (), errors, tests is not None)
    return Reading(path, tests, can_be_saved=True, faults=faults)


@for_members
def check(visit: Visit) -> HttpResponse:
    """The editor's notes alone, as the person types."""
    form = SpecForm(visit.request.POST)
    return visit.show("spec_notes.html", form=form, reading=_read(visit, form), text=form.data.get("text", ""))


@for_members
def editor(visit: Visit, number: int | None = None) -> HttpResponse:
    # A removed one too, since it may have been open in another tab.
    scenario = None if number is None else get_object_or_404(visit.project.scenarios, pk=number)
    initial = {"path": scenario.path, "text": scenario.current.text} if scenario and scenario.current else {}
    form = SpecForm(visit.posted, initial=initial, stored=_standing(scenario))
    form.fields["path"].disabled = scenario is not None
    reading, action = _read(visit, form), visit.request.POST.get("action")
    if reading.can_be_saved and action != "check" and (saved := _save(visit, form, scenario, reading)):
        return start(visit, [saved], saved.pk) if action == "run" else visit.done("Saved.", "scenario", saved.pk)
    return visit.show(
        "editor.html",
        400 if form.errors or (form.is_bound and not reading.can_be_saved) else 200,
        scenario=scenario,
        form=form,
        text=form["text"].value() or "",
        reading=reading if form.is_bound or not initial else _read(visit, SpecForm(initial)),
        versions=scenario.versions.defer("text").order_by("-number")[:_LISTED_VERSIONS] if scenario else (),
    )


def _save(visit: Visit, form: SpecForm, scenario: Scenario | None, reading: Reading) -> Scenario | None:
    tests = reading.tests
    if not tests and not form.cleaned_data["path"]:
        form.add_error("path", "This holds no test. Give it the file name by which specs will use it.")
        return None
    path = form.cleaned_data["path"] or path_for(visit.project, name_of(reading.path, tests), Path(reading.path).suffix)
    with visit.locked():
        if scenario:
            scenario.refresh_from_db(from_queryset=Scenario.objects.select_for_update(no_key=True))
        elif visit.project.scenarios.filter(path=path, archived=False).exists():
            form.add_error("path", f"There is already a scenario called {path}. Give this one another file name.")
        if form.may_save(_standing(scenario)) and scenario and scenario.archived:
            with errors_at(form, None):
                restore(scenario)
                visit.log("scenarios", f"Restored the scenario {path}")
        if form.errors:
            return None
        return save_scenario(visit.project, path, tests, form.cleaned_data["text"], visit.user.username).scenario


@for_members
def version(visit: Visit, number: int, version_number: int) -> HttpResponse:
    scenario = get_object_or_404(visit.project.scenarios, pk=number)
    shown = get_object_or_404(scenario.versions, number=version_number)
    earlier = scenario.versions.filter(number=version_number - 1).first()
    lines = difflib.unified_diff((earlier.text if earlier else "").splitlines(), shown.text.splitlines(), lineterm="")
    changes, based_on = list(lines)[2:] if earlier else [], SpecForm(stored=_standing(scenario))["based_on"].value()
    return visit.show("version.html", scenario=scenario, version=shown, changes=changes, based_on=based_on)
