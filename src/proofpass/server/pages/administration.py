"""The server's own settings: the allow-list, the issuer's key, workers and accounts."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from proofpass.certificate.errors import UnusableKey
from proofpass.server.configuration import instance
from proofpass.server.core import accounts, memberships, trust
from proofpass.server.core.models import IssuerKey, Project
from proofpass.server.jobs import domains
from proofpass.server.jobs.models import AllowedRange, Worker
from proofpass.server.pages.access import for_instance_admins, user_of
from proofpass.server.pages.forms import errors_at, posted, status_of
from proofpass.server.pages.rendering import absolute, render
from proofpass.server.pages.submissions import show_once, shown_once


class RangeForm(forms.Form):
    range = forms.CharField(label="Address or range", max_length=100, help_text="Like 10.0.0.0/8 or 127.0.0.1:3000.")


class SuccessorsForm(forms.Form):
    """For each project, one of its members or the server's admin."""

    def __init__(self, data: Any, projects: Sequence[Project], leaving: User, admin: User) -> None:
        super().__init__(data, prefix="admin-of")
        for project in projects:
            able = User.objects.filter(Q(pk__in=project.memberships.values("user")) | Q(pk=admin.pk), is_active=True)
            choices = able.exclude(pk=leaving.pk).order_by("username")
            self.fields[project.slug] = forms.ModelChoiceField(choices, label=project.name, empty_label="Choose…")


@for_instance_admins
def overview(request: HttpRequest) -> HttpResponse:
    form = RangeForm(posted(request))
    if form.is_valid():
        with errors_at(form, "range"):
            allowed = domains.allow(form.cleaned_data["range"], by=user_of(request).username)
            return _done(request, f"Runs may now reach {allowed.text}.")
    people = list(User.objects.order_by("username"))
    return render(
        request,
        "administration.html",
        status_of(form),
        form=form,
        link=shown_once(request),
        ranges=AllowedRange.objects.order_by("text"),
        is_single_user=instance().is_single_user,
        keys=IssuerKey.objects.order_by("-id"),
        workers=Worker.alive(),
        people=people,
        to_hand_over=[person for person in people if not person.is_active and memberships.resting_on(person).exists()],
    )


@for_instance_admins
def remove_range(request: HttpRequest, number: int) -> HttpResponse:
    allowed = get_object_or_404(AllowedRange, pk=number)
    allowed.delete()
    return _done(request, f"{allowed.text} is off the allow-list.")


@for_instance_admins
def rotate_key(request: HttpRequest) -> HttpResponse:
    home, said = instance().home, "A new key signs from now on. The runs that the server already has still verify."
    try:
        if trust.rotate(home, user_of(request).username):
            said += " The home had a copy of the old key, and now has a new one of its own."
    except (OSError, UnusableKey):
        messages.error(request, f"{home.key_file} could not be replaced. If it is the old key, delete it yourself.")
    return _done(request, said)


@for_instance_admins
def reset_link(request: HttpRequest, number: int) -> HttpResponse:
    person = get_object_or_404(User, pk=number)
    path = reverse("reset-password", args=(person.pk, accounts.password_link(person, user_of(request))))
    return show_once(request, reverse("administration"), absolute(request, path))


@for_instance_admins
@transaction.atomic
def switch_account(request: HttpRequest, number: int) -> HttpResponse:
    person, is_active = _other_person(request, number), request.POST.get("active") == "yes"
    if not is_active and memberships.lock_resting_on(person):
        return redirect("hand-over", number)
    return _switched(request, person, is_active)


@for_instance_admins
@transaction.atomic
def hand_over(request: HttpRequest, number: int) -> HttpResponse:
    """Disables the only admin of some projects, and gives each another."""
    person = _other_person(request, number)
    projects = memberships.lock_resting_on(person)
    if not projects:
        return redirect("administration")
    form = SuccessorsForm(posted(request), projects, person, user_of(request))
    if form.is_valid():
        for project in projects:
            memberships.appoint(project, form.cleaned_data[project.slug], user_of(request))
        return _switched(request, person, False)
    return render(request, "hand_over.html", status_of(form), form=form, person=person)


def _other_person(request: HttpRequest, number: int) -> User:
    return get_object_or_404(User.objects.exclude(pk=user_of(request).pk), pk=number)


def _switched(request: HttpRequest, person: User, is_active: bool) -> HttpResponse:
    accounts.set_active(person, is_active)
    return _done(request, f"{person.username} can {'sign in again' if is_active else 'no longer sign in'}.")


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("administration")
