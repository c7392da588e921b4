"""Settings › Retention, and the download of many certificates."""

from datetime import timedelta

from django import forms
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone

from proofpass.server.core.retention import archive_of, expired
from proofpass.server.pages.access import Visit, changed_by_admins, for_members
from proofpass.server.pages.forms import status_of
from proofpass.server.pages.runs import period_of
from proofpass.server.pages.saving import SavingForm


class RetentionForm(SavingForm):
    keep_days = forms.IntegerField(
        label="Days to keep runs", required=False, min_value=1, max_value=36500, help_text="Empty keeps them for good."
    )


def _in_words(days: int | None) -> str:
    return "for good" if days is None else "for 1 day" if days == 1 else f"for {days} days"


@changed_by_admins
def retention(visit: Visit) -> HttpResponse:
    project, doomed, until = visit.project, 0, None
    with visit.locked():
        form = RetentionForm(visit.posted, initial={"keep_days": project.keep_days})
        if form.may_save():
            days = form.cleaned_data["keep_days"]
            if days not in (None, project.keep_days) and visit.request.POST.get("confirmed") != str(days):
                doomed, until = expired(project, days).count(), (timezone.now() - timedelta(days=days)).date()
            if not doomed:
                if days != project.keep_days:
                    visit.log("retention", f"Runs are kept: {_in_words(project.keep_days)} → {_in_words(days)}")
                    project.keep_days = days
                    project.save(update_fields=["keep_days"])
                return visit.done(f"Saved. Runs are kept {_in_words(days)}.", "retention")
    return visit.show("settings/retention.html", status_of(form), form=form, doomed=doomed, until=until)


@for_members
def certificates(visit: Visit) -> HttpResponseBase:
    try:
        period = period_of(visit.request.GET.get("from", ""), visit.request.GET.get("to", ""))
    except ValueError as error:
        return visit.refused(str(error), "retention")
    runs = visit.project.runs.filter(**period).exclude(record_digest=None)
    if not runs.exists():
        return visit.refused("No run of those days has a certificate.", "retention")
    headers = {"Content-Disposition": f'attachment; filename="{visit.project.slug}-certificates.zip"'}
    return StreamingHttpResponse(archive_of(runs), content_type="application/zip", headers=headers)
