"""Members and invitations."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from proofpass.server.core import invitations, memberships
from proofpass.server.core.models import Membership, Role
from proofpass.server.pages.access import Visit, changed_by_admins, for_members
from proofpass.server.pages.forms import status_of
from proofpass.server.pages.rendering import absolute
from proofpass.server.pages.submissions import show_once, shown_once


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=100, help_text="A reminder for you. No e-mail is sent.")
    role = forms.ChoiceField(choices=Role.choices, initial=Role.MEMBER.value)


@changed_by_admins
def members(visit: Visit) -> HttpResponse:
    project, form = visit.project, InvitationForm(visit.posted)
    if form.is_valid():
        note, role = form.cleaned_data["note"], form.cleaned_data["role"]
        link = absolute(visit.request, reverse("join", args=[invitations.invite(project, role, visit.user, note)]))
        visit.log("members", f"Invited {note} as {role}")
        return show_once(visit.request, visit.url("members"), link)
    return visit.show(
        "settings/members.html",
        status_of(form),
        form=form,
        link=shown_once(visit.request),
        memberships=project.memberships.select_related("user").order_by("user__username"),
        invitations=project.invitations.filter(expires_at__gt=timezone.now()).order_by("id"),
    )


@changed_by_admins
@transaction.atomic
def change_member(visit: Visit, number: int) -> HttpResponse:
    """To the posted role, or out of the project for `none`."""
    membership, role = get_object_or_404(visit.project.memberships, pk=number), visit.request.POST.get("role", "")
    if role not in (*Role.values, "none"):
        return visit.refused("Choose a role.", "members")
    return _change(visit, membership, None if role == "none" else role)


@for_members
@transaction.atomic
def leave(visit: Visit) -> HttpResponse:
    return _change(visit, get_object_or_404(visit.project.memberships, user=visit.user), None)


def _change(visit: Visit, membership: Membership, role: str | None) -> HttpResponse:
    name = membership.user.username
    if role == membership.role:
        return visit.done(f"{name} has that role already.", "members")
    try:
        memberships.change(membership, role)
    except ValueError as error:
        return visit.refused(str(error), "members")
    if role is None and membership.user == visit.user:
        visit.log("members", "Left the project")
        messages.success(visit.request, f"You have left {visit.project.name}.")
        return redirect("projects")
    said = f"Changed the role of {name} to {role}" if role else f"Removed {name}"
    visit.log("members", said)
    return visit.done(f"{said}.", "members")


@changed_by_admins
def withdraw_invitation(visit: Visit, number: int) -> HttpResponse:
    invitation = get_object_or_404(visit.project.invitations, pk=number)
    invitation.delete()
    visit.log("members", f"Withdrew the invitation for {invitation.note}")
    return visit.done("The invitation is withdrawn.", "members")
