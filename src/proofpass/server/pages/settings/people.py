"""Members and invitations."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from proofpass.server.core import invitations
from proofpass.server.core.models import Role
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import status_of
from proofpass.server.pages.rendering import absolute


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=100, help_text="A reminder for you. No e-mail is sent.")
    role = forms.ChoiceField(choices=Role.choices, initial=Role.MEMBER.value)


@changed_by_admins
def members(visit: Visit) -> HttpResponse:
    project, form, link = visit.project, InvitationForm(visit.posted), ""
    if form.is_valid():
        note, role = form.cleaned_data["note"], form.cleaned_data["role"]
        link = absolute(visit.request, reverse("join", args=[invitations.invite(project, role, visit.user, note)]))
        visit.log("members", f"Invited {note} as {role}")
        form = InvitationForm()
    return visit.show(
        "settings/members.html",
        status_of(form),
        form=form,
        link=link,
        memberships=project.memberships.select_related("user").order_by("user__username"),
        invitations=project.invitations.filter(expires_at__gt=timezone.now()).order_by("id"),
    )


@changed_by_admins
@transaction.atomic
def change_member(visit: Visit, number: int) -> HttpResponse:
    """To the posted role, or out of the project for `none`."""
    # Locked, so that two admins cannot each remove the other.
    admins = list(visit.project.memberships.select_for_update().filter(role=Role.ADMIN).order_by("id"))
    membership, role = get_object_or_404(visit.project.memberships, pk=number), visit.request.POST.get("role", "")
    name = membership.user.username
    if role not in (*Role.values, "none"):
        return visit.refused("Choose a role.", "members")
    if role != Role.ADMIN:
        if admins == [membership]:
            return visit.refused("A project needs an admin. Make someone else one first.", "members")
        # Or else they could let themselves back in.
        visit.project.invitations.filter(invited_by=membership.user).delete()
    if role == "none":
        membership.delete()
        said = f"Removed {name}"
    else:
        membership.role = role
        membership.save()
        said = f"Changed the role of {name} to {role}"
    visit.log("members", said)
    return redirect("projects") if role == "none" and name == visit.user.username else visit.done(f"{said}.", "members")


@changed_by_admins
def withdraw_invitation(visit: Visit, number: int) -> HttpResponse:
    invitation = get_object_or_404(visit.project.invitations, pk=number)
    invitation.delete()
    visit.log("members", f"Withdrew the invitation for {invitation.note}")
    return visit.done("The invitation is withdrawn.", "members")
