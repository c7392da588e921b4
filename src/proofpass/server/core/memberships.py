"""Changes who is in a project. A project always keeps an admin who can sign in."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from proofpass.server.core.models import Membership, Project, Role


def _lock_admins(project: Project) -> list[Membership]:
    """Those who can sign in. Their accounts are locked too, so that two changes cannot each rely on the other admin."""
    admins = project.memberships.filter(role=Role.ADMIN, user__is_active=True).select_related("user")
    return list(admins.select_for_update(no_key=True).order_by("user_id"))


def change(membership: Membership, role: str | None) -> None:
    """In a transaction. None takes them out of the project. Raises `ValueError`, with a message for the user."""
    project = membership.project
    if role != Role.ADMIN:
        if _lock_admins(project) == [membership]:
            raise ValueError("A project needs an admin who can sign in. Make someone else one first.")
        # Or else they could let themselves back in.
        project.invitations.filter(invited_by=membership.user).delete()
    if role is None:
        membership.delete()
    else:
        project.memberships.filter(pk=membership.pk).update(role=role)


def resting_on(person: User) -> QuerySet[Project]:
    """The projects in which they are an admin, and no other admin can sign in."""
    admins = Membership.objects.filter(role=Role.ADMIN)
    others = admins.filter(user__is_active=True).exclude(user=person)
    own = Project.objects.filter(pk__in=admins.filter(user=person).values("project"))
    return own.exclude(pk__in=others.values("project")).order_by("name", "id")


def lock_resting_on(person: User) -> list[Project]:
    """In a transaction, until whose end no other project comes to rest on them."""
    for membership in person.memberships.filter(role=Role.ADMIN).order_by("project_id"):
        _lock_admins(membership.project)
    return list(resting_on(person))


def appoint(project: Project, successor: User, by: User) -> None:
    project.memberships.update_or_create(user=successor, defaults={"role": Role.ADMIN})
    what = f"Made {successor.username} an admin, in place of one who is disabled"
    project.log("members", what, by.username)
