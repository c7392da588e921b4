"""Settings › Webhook. Its address is never shown again, and its signing secret once."""

from collections.abc import Mapping

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.server.core import notices
from proofpass.server.core.models import Webhook
from proofpass.server.jobs import webhooks
from proofpass.server.jobs.models import Worker
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import status_of, web_address
from proofpass.server.pages.rendering import absolute
from proofpass.server.pages.saving import SavingForm
from proofpass.server.pages.submissions import show_once, shown_once


class WebhookForm(SavingForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=2000,
        validators=[web_address],
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="Like https://hooks.slack.com/services/…. Each save makes a new signing secret.",
    )

    def objection(self, theirs: Mapping[str, object]) -> str:
        return "Not saved, since someone changed the webhook meanwhile. To replace theirs, save again."


@changed_by_admins
def webhook(visit: Visit) -> HttpResponse:
    with visit.locked():
        found = Webhook.objects.filter(project=visit.project).first()
        form = WebhookForm(visit.posted, stored={"address": found and found.sealed_address})
        if form.may_save():
            home = absolute(visit.request, visit.url("analysis"))
            secret = webhooks.set_webhook(visit.project, form.cleaned_data["address"], home)
            visit.log("webhook", f"Set the webhook at {visit.project.webhook.host}, with a new signing secret")
            return show_once(visit.request, visit.url("webhook"), secret)
    return visit.show(
        "settings/webhook.html",
        status_of(form),
        form=form,
        webhook=found,
        secret=shown_once(visit.request),
        notices=list(found.notices.defer("body").order_by("-id")[: webhooks.KEPT]) if found else [],
        has_workers=Worker.alive().exists(),
    )


@changed_by_admins
def try_webhook(visit: Visit) -> HttpResponse:
    notices.send_trial(get_object_or_404(Webhook, project=visit.project), visit.user.username)
    return visit.done("A test message is queued.", "webhook")


@changed_by_admins
def remove_webhook(visit: Visit) -> HttpResponse:
    found = get_object_or_404(Webhook, project=visit.project)
    found.delete()
    visit.log("webhook", f"Removed the webhook at {found.host}")
    return visit.done("The webhook is removed.", "webhook")
