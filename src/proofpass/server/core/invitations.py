"""Links that work once: into a project, or to become an admin of the server."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from proofpass.server import limits
from proofpass.server.core.models import Invitation, Project, Role
from proofpass.server.core.tokens import digest_of


def invite(project: Project | None, role: str, by: User | None, note: str = "") -> str:
    token, expires_at = secrets.token_urlsafe(32), timezone.now() + limits.INVITATION_LIFE
    Invitation.objects.create(
        project=project, digest=digest_of(token), role=role, invited_by=by, note=note, expires_at=expires_at
    )
    return token


def invite_instance_admin() -> str:
    """Earlier links of this kind stop working, since they may lie in a log."""
    Invitation.objects.filter(project=None).delete()
    return invite(None, Role.ADMIN, None)


def find(token: str) -> Invitation | None:
    return Invitation.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now()).first()


def adds_nothing(invitation: Invitation, user: User) -> bool:
    """Such a link is left for the person that it was meant for."""
    if invitation.project is None:
        return user.is_superuser
    return invitation.project.memberships.filter(user=user, role__in=(invitation.role, Role.ADMIN)).exists()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """Saves the user, who may be new. False where someone else used the link first."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        return False
    user.is_superuser |= invitation.project is None
    user.save()
    # An admin of the server gets only the projects that nobody has, like the one with the home's runs.
    for project in [invitation.project] if invitation.project else Project.objects.filter(memberships=None):
        _, is_new = project.memberships.update_or_create(user=user, defaults={"role": invitation.role})
        what = f"Joined as {invitation.role}" if is_new else f"Became {invitation.role} by an invitation"
        project.log("members", what, user.username)
    return True
