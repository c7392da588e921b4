"""The project's name and base URL, its uploads, and the log of every change to its settings."""

from collections.abc import Collection, Mapping

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from proofpass.server import limits
from proofpass.server.jobs import files
from proofpass.server.jobs.deleting import delete_project
from proofpass.server.pages.access import Visit, changed_by_admins, for_members
from proofpass.server.pages.forms import errors_at, status_of, web_address
from proofpass.server.pages.saving import SavingForm

_CHANGES_A_PAGE = 50


class GeneralForm(SavingForm):
    name = forms.CharField(label="Project name", max_length=100)
    base_url = forms.CharField(
        label="Base URL",
        required=False,
        max_length=2000,
        validators=[web_address],
        help_text="What a spec’s relative url is joined to, like https://staging.example.com.",
    )


class DeletionForm(forms.Form):
    name = forms.CharField(label="Type the project’s name", widget=forms.TextInput({"autocomplete": "off"}))


class UploadForm(SavingForm):
    file = forms.FileField(allow_empty_file=True, help_text=f"Up to {limits.in_words(limits.UPLOAD_BYTES)}.")
    name = forms.CharField(
        label="Name in specs (optional)", required=False, max_length=200, help_text="Like flows/sign-in.yaml."
    )

    @property
    def name_in_specs(self) -> str:
        return str(self.cleaned_data["name"] or self.cleaned_data["file"].name)

    def replaces(self, stored: Mapping[str, object]) -> Collection[str]:
        return [self.name_in_specs]

    def objection(self, theirs: Mapping[str, object]) -> str:
        return f"Not saved, since someone uploaded {min(theirs)} meanwhile. To replace it, choose the file again."


@for_members
def settings(visit: Visit) -> HttpResponse:
    return redirect(visit.url("verdict-settings"))


@changed_by_admins
def general(visit: Visit) -> HttpResponse:
    project = visit.project
    with visit.locked():
        form = GeneralForm(visit.posted, initial={"name": project.name, "base_url": project.base_url})
        if form.may_save():
            changed = [name for name in form.changed_data if name != "based_on"]
            for name in changed:
                before, after = getattr(project, name), form.cleaned_data[name]
                visit.log("general", f"{form[name].label}: {before or 'none'} → {after or 'none'}")
                setattr(project, name, after)
            project.save(update_fields=changed)
            return visit.done("Saved.", "general-settings")
    return visit.show("settings/general.html", status_of(form), form=form)


@changed_by_admins
def delete(visit: Visit) -> HttpResponse:
    project, form = visit.project, DeletionForm(visit.posted)
    if form.is_valid():
        if form.cleaned_data["name"].split() == project.name.split():
            delete_project(project)
            messages.success(visit.request, f"{project.name} is deleted.")
            return redirect("projects")
        form.add_error("name", f"The project is called {project.name}.")
    held = {"runs": project.runs.count(), "scenarios": project.scenarios.filter(archived=False).count()}
    return visit.show("settings/delete.html", status_of(form), form=form, **held)


@for_members
def changes(visit: Visit) -> HttpResponse:
    page = Paginator(visit.project.changes.order_by("-id"), _CHANGES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.show("settings/changes.html", page=page)


@for_members
def uploads(visit: Visit) -> HttpResponse:
    with visit.locked():
        stored = dict(visit.project.uploads.values_list("name", "updated_at"))
        form = UploadForm(visit.posted, visit.request.FILES or None, stored=stored)
        if form.may_save():
            file, name = form.cleaned_data["file"], form.name_in_specs
            with errors_at(form, None):
                files.put(visit.project, name, file.read(), visit.user.username)
                return visit.done(f"Uploaded {name}.", "uploads")
    found = files.uploads(visit.project)
    return visit.show("settings/uploads.html", status_of(form), form=form, uploads=found)


@for_members
def remove_upload(visit: Visit, number: int) -> HttpResponse:
    upload = get_object_or_404(files.uploads(visit.project), pk=number)
    upload.delete()
    visit.log("uploads", f"Removed {upload.name}")
    return visit.done(f"Removed {upload.name}.", "uploads")
