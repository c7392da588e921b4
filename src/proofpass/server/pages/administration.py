"""The server's own settings: the allow-list, the issuer's key, workers and accounts."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from proofpass.server.configuration import instance
from proofpass.server.core import issuer
from proofpass.server.core.models import Invitation, IssuerKey
from proofpass.server.jobs import domains
from proofpass.server.jobs.models import AllowedRange, Worker
from proofpass.server.pages.access import for_instance_admins, user_of
from proofpass.server.pages.forms import errors_at, posted, status_of
from proofpass.server.pages.rendering import absolute, render


class RangeForm(forms.Form):
    range = forms.CharField(label="Address or range", max_length=100, help_text="Like 10.0.0.0/8 or 127.0.0.1:3000.")


@for_instance_admins
def overview(request: HttpRequest) -> HttpResponse:
    form = RangeForm(posted(request))
    if form.is_valid():
        with errors_at(form, "range"):
            allowed = domains.allow(form.cleaned_data["range"], by=user_of(request).username)
            return _done(request, f"Runs may now reach {allowed.text}.")
    return _overview(request, form)


def _overview(request: HttpRequest, form: RangeForm, link: str = "") -> HttpResponse:
    return render(
        request,
        "administration.html",
        status_of(form),
        form=form,
        link=link,
        ranges=AllowedRange.objects.order_by("text"),
        is_single_user=instance().is_single_user,
        keys=IssuerKey.objects.order_by("-id"),
        workers=Worker.alive(),
        people=User.objects.order_by("username"),
    )


@for_instance_admins
def remove_range(request: HttpRequest, number: int) -> HttpResponse:
    allowed = get_object_or_404(AllowedRange, pk=number)
    allowed.delete()
    return _done(request, f"{allowed.text} is off the allow-list.")


@for_instance_admins
def rotate_key(request: HttpRequest) -> HttpResponse:
    issuer.rotate()
    return _done(request, "A new key signs from now on. Earlier certificates still verify.")


@for_instance_admins
def reset_link(request: HttpRequest, number: int) -> HttpResponse:
    person = get_object_or_404(User, pk=number)
    path = reverse("reset-password", args=(person.pk, default_token_generator.make_token(person)))
    return _overview(request, RangeForm(), absolute(request, path))


@for_instance_admins
def switch_account(request: HttpRequest, number: int) -> HttpResponse:
    person = get_object_or_404(User.objects.exclude(pk=user_of(request).pk), pk=number)
    person.is_active = request.POST.get("active") == "yes"
    person.save(update_fields=["is_active"])
    if not person.is_active:
        # Or else they could let themselves back in.
        Invitation.objects.filter(invited_by=person).delete()
    return _done(request, f"{person.username} can {'sign in again' if person.is_active else 'no longer sign in'}.")


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("administration")
