"""Signing in and out, invitations, passwords, and the list of a person's projects."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from proofpass.server import limits
from proofpass.server.core import accounts, invitations
from proofpass.server.core.models import PasswordLink
from proofpass.server.core.projects import create_project
from proofpass.server.core.signing_in import TooManyTries, check_password
from proofpass.server.pages.access import signed_in, user_of
from proofpass.server.pages.forms import posted, status_of
from proofpass.server.pages.rendering import render

_PASSWORD_RULES = "At least 8 characters, and not a common one."


class SignInForm(forms.Form):
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "username", "autofocus": True}))
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))


class ProjectForm(forms.Form):
    name = forms.CharField(label="Project name", max_length=100)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        name, password = User.normalize_username(form.cleaned_data["username"]), form.cleaned_data["password"]
        try:
            user = check_password(name, password, request.META.get("REMOTE_ADDR", ""))
        except TooManyTries as error:
            form.add_error(None, str(error))
            response = render(request, "sign_in.html", 429, form=form)
            response["Retry-After"] = int(limits.SIGN_IN_WINDOW.total_seconds())
            return response
        if user:
            request.session.clear_expired()
            auth.login(request, user)
            wanted = request.GET.get("next", "")
            is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
            return redirect(wanted if is_ours else "home")
        form.add_error(None, "The username or the password is wrong.")
    return render(request, "sign_in.html", status_of(form), form=form)


def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return _spent_link(request)
    form: UserCreationForm[User] | None = None
    adds_nothing = request.user.is_authenticated and invitations.adds_nothing(invitation, user_of(request))
    if request.user.is_authenticated:
        user = user_of(request) if request.method == "POST" and not adds_nothing else None
    else:
        form = UserCreationForm(posted(request))
        form.fields["username"].help_text = "A name or an e-mail address."
        _word_passwords(form, "password")
        user = form.save(commit=False) if form.is_valid() else None
    if user:
        try:
            if not invitations.accept(invitation, user):
                return _spent_link(request)
        except IntegrityError:
            return redirect(request.path)
        auth.login(request, user)
        return redirect("analysis", invitation.project.slug) if invitation.project else redirect("home")
    return render(request, "join.html", status_of(form), invitation=invitation, form=form, adds_nothing=adds_nothing)


def reset_password(request: HttpRequest, number: int, token: str) -> HttpResponse:
    link = accounts.find_link(number, token)
    if link is None:
        return _spent_link(request)
    return _set_password(request, SetPasswordForm(link.user, posted(request)), link)


@signed_in
def change_password(request: HttpRequest) -> HttpResponse:
    return _set_password(request, PasswordChangeForm(user_of(request), posted(request)))


def _set_password(
    request: HttpRequest, form: "SetPasswordForm[User] | PasswordChangeForm", link: PasswordLink | None = None
) -> HttpResponse:
    _word_passwords(form, "new_password")
    if form.is_valid():
        user = form.save(commit=False)
        if not accounts.save_password(user, link):
            return _spent_link(request)
        auth.logout(request)
        auth.login(request, user)
        messages.success(request, "Your password is changed, and your other sessions are signed out.")
        return redirect("projects")
    return render(request, "password.html", status_of(form), form=form)


def _word_passwords(form: forms.BaseForm, name: str) -> None:
    form.fields[f"{name}1"].help_text = _PASSWORD_RULES
    form.fields[f"{name}2"].label, form.fields[f"{name}2"].help_text = "Confirm password", ""


def _spent_link(request: HttpRequest) -> HttpResponse:
    advice = "It was used, withdrawn, or has expired. Ask for a new one."
    return render(request, "problem.html", 404, title="This link no longer works", advice=advice)


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    slugs = list(user_of(request).memberships.values_list("project__slug", flat=True)[:2])
    return redirect("analysis", slugs[0]) if len(slugs) == 1 else redirect("projects")


@signed_in
def projects(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(posted(request))
    if form.is_valid():
        return redirect("analysis", create_project(form.cleaned_data["name"], user_of(request)).slug)
    memberships = user_of(request).memberships.select_related("project").order_by("project__name", "id")
    return render(request, "projects.html", status_of(form), form=form, memberships=memberships)
