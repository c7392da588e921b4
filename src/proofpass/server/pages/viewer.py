"""The Run viewer, and what can be done to a run."""

from collections.abc import Iterator, Mapping

from django import forms
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from proofpass.calibration.labels import Answer, UnclearAnswer
from proofpass.certificate.errors import Refused
from proofpass.certificate.verification import Verified
from proofpass.history.runs import PastRun
from proofpass.oracles.baselines import BaselineFile, Unapprovable, baseline_files
from proofpass.reports.html import render_story
from proofpass.reports.issuance import about_rules
from proofpass.reports.server_advice import cures_for, cures_of
from proofpass.server.core import calibrating, intake
from proofpass.server.core.models import Certificate, Issue, Label, Past, Run
from proofpass.server.core.storable import from_text
from proofpass.server.jobs import files, queueing
from proofpass.server.jobs.models import Worker
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.forms import errors_at, first_error
from proofpass.server.pages.resolving import resolving
from proofpass.server.pages.runs import run_of, verified_of
from proofpass.server.pages.saving import SavingForm


class LabelForm(SavingForm):
    answer = forms.ChoiceField(
        choices={answer.value: answer.value for answer in Answer},
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Say whether the verdict was right or wrong."),
    )

    def __init__(self, posted: QueryDict | None, label: Label | None) -> None:
        super().__init__(posted, stored={"label": label and f"{label.by} labelled this run {label.answer}"})

    def objection(self, theirs: Mapping[str, object]) -> str:
        return f"Not noted, since {theirs['label']} meanwhile. Answer again to replace that."


def _seen(verified: Verified | None) -> list[BaselineFile]:
    try:
        return baseline_files(verified.record) if verified else []
    except Unapprovable:
        return []


@for_members
def viewer(visit: Visit, run_id: str) -> HttpResponse:
    run = run_of(visit, run_id)
    certificate, verified, damage = Certificate.objects.filter(run=run).first(), None, ""
    try:
        verified = intake.read_back(certificate) if certificate else None
    except Refused as error:
        damage = str(error)
    unapproved, superseded = files.unapproved(run, _seen(verified))
    label = Label.objects.filter(run=run).first()
    return visit.show(
        "run.html",
        run=run,
        verified=verified,
        damage=damage,
        about_rules=about_rules(verified.record.started, verified.rules, verified.shadow_today) if verified else "",
        story=render_story(verified.record, verified.judgement, run.seconds or 0) if verified else "",
        cures=cures_of(verified.record) if verified else cures_for(run.problem),
        resolving=resolving(run, verified) if verified else None,
        unapproved=unapproved,
        superseded=superseded,
        label=label,
        label_form=LabelForm(None, label),
        issues=Issue.objects.filter(occurrences__run=run).order_by("id"),
        can_run_again=queueing.can_run_again(run),
        has_workers=Worker.alive().exists(),
    )


@for_members
def certificate(visit: Visit, run_id: str) -> HttpResponse:
    content = bytes(get_object_or_404(Certificate, run=run_of(visit, run_id)).content)
    headers = {"Content-Disposition": f'attachment; filename="certificate-{run_id}.json"'}
    return HttpResponse(content, content_type="application/json", headers=headers)


@for_members
def picture(visit: Visit, run_id: str) -> HttpResponse:
    """The page at which the run went wrong."""
    run = run_of(visit, run_id)
    failure = from_text(get_object_or_404(Past, run=run).json, PastRun).failure
    if not failure or not (content := verified_of(run).record.blobs.get(failure.picture)):
        raise Http404
    return HttpResponse(content, content_type="image/webp")


@for_members
def cancel(visit: Visit, run_id: str) -> HttpResponse:
    back = ("runs",) if visit.request.POST.get("stay") else ("run", run_id)
    if queueing.cancel(run_of(visit, run_id)):
        return visit.done("The run is cancelled.", *back)
    return visit.refused("The run had already ended.", *back)


@for_members
def run_again(visit: Visit, run_id: str) -> HttpResponse:
    run, build = run_of(visit, run_id), visit.request.POST.get("build", "").strip()
    try:
        again = queueing.run_again(run, by=visit.user.username, build=build, as_edited=True)
    except queueing.NotStarted as error:
        return visit.refused(str(error), "run", run_id)
    return visit.done(" ".join(["Queued again.", *_what_differs(again, run)]), "run", again.public_id)


def _what_differs(again: Run, run: Run) -> Iterator[str]:
    if again.version and run.version and again.version != run.version:
        yield f"It runs version {again.version.number}, not {run.version.number}."
    if again.base_url != run.base_url:
        yield f"Its base URL is {again.base_url or 'none'}, not {run.base_url or 'none'}."


@for_members
def label(visit: Visit, run_id: str) -> HttpResponse:
    run = run_of(visit, run_id)
    verified = verified_of(run)
    with visit.locked():
        form = LabelForm(visit.request.POST, Label.objects.filter(run=run).first())
        if form.may_save():
            with errors_at(form, None, UnclearAnswer):
                calibrating.label_run(run, verified, Answer(form.cleaned_data["answer"]), visit.user.username)
    if form.errors:
        return visit.refused(first_error(form), "run", run_id)
    return visit.done("Noted. The verdict stays as it was signed; the next calibration uses your label.", "run", run_id)


@for_members
def approve(visit: Visit, run_id: str) -> HttpResponse:
    try:
        names = [file.name for file in files.approve_baselines(run_of(visit, run_id))]
    except (ValueError, Refused) as error:
        return visit.refused(str(error), "run", run_id)
    if not names:
        return visit.refused("This run has nothing that awaits approval.", "run", run_id)
    visit.log("baselines", f"Approved {', '.join(names)} from run {run_id}")
    return visit.done("Approved. Later runs are compared with this one.", "run", run_id)
