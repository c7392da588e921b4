"""Claiming a domain, and proving it."""

import threading

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.server.configuration import instance
from proofpass.server.jobs import domains as claims
from proofpass.server.jobs.models import Domain
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import errors_at, status_of

# A check can wait for many seconds, and the server has few threads.
_CHECKING = threading.BoundedSemaphore(2)


class DomainForm(forms.Form):
    domain = forms.CharField(max_length=300, help_text="Like staging.example.com.")


@changed_by_admins
def domains(visit: Visit) -> HttpResponse:
    form = DomainForm(visit.posted)
    if form.is_valid():
        with errors_at(form, "domain"):
            known = list(visit.project.domains.all())
            domain = claims.claim(visit.project, form.cleaned_data["domain"])
            if domain in known:
                return visit.done(f"{domain.name} is claimed already.", "domains")
            visit.log("domains", f"Claimed {domain.name}")
            return visit.done(f"Claimed {domain.name}. Publish its token, then check it.", "domains")
    found = Domain.objects.filter(project=visit.project).order_by("name")
    return visit.show(
        "settings/domains.html", status_of(form), form=form, domains=found, is_single_user=instance().is_single_user
    )


@changed_by_admins
def check_domain(visit: Visit, number: int) -> HttpResponse:
    domain = get_object_or_404(Domain, project=visit.project, pk=number)
    if not _CHECKING.acquire(blocking=False):
        return visit.refused("Other domains are being checked. Try again in a few seconds.", "domains")
    try:
        claims.check(domain, visit.user.username)
    finally:
        _CHECKING.release()
    if domain.is_verified and not domain.problem:
        return visit.done(f"{domain.name} is verified.", "domains")
    return visit.refused(f"The token of {domain.name} was not found.", "domains")


@changed_by_admins
def remove_domain(visit: Visit, number: int) -> HttpResponse:
    domain = get_object_or_404(Domain, project=visit.project, pk=number)
    domain.delete()
    visit.log("domains", f"Removed {domain.name}")
    return visit.done(f"Removed {domain.name}.", "domains")
