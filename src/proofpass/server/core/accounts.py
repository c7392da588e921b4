"""Password links, and all that ends when an account is disabled."""

import secrets

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from proofpass.server import limits
from proofpass.server.core.models import Invitation, PasswordLink
from proofpass.server.core.signing_in import lift_lock
from proofpass.server.core.tokens import digest_of


def password_link(person: User, by: User) -> str:
    """Takes the place of the one that they had."""
    token, expires_at = secrets.token_urlsafe(32), timezone.now() + limits.PASSWORD_LINK_LIFE
    values = {"digest": digest_of(token), "made_by": by, "expires_at": expires_at}
    PasswordLink.objects.update_or_create(user=person, defaults=values)
    return token


def find_link(number: int, token: str) -> PasswordLink | None:
    live = PasswordLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True, made_by__is_active=True)
    return live.filter(user_id=number, digest=digest_of(token)).first()


@transaction.atomic
def save_password(person: User, link: PasswordLink | None) -> bool:
    """Of a person who has a new one set. False where the link was used or withdrawn meanwhile."""
    if link and not PasswordLink.objects.filter(digest=link.digest).delete()[0]:
        return False
    person.save(update_fields=["password"])
    PasswordLink.objects.filter(user=person).delete()
    lift_lock(person.username)
    return True


@transaction.atomic
def set_active(person: User, is_active: bool) -> None:
    """Either way they start afresh: no session, no link to their account, and none that they made for others."""
    if not User.objects.filter(pk=person.pk).exclude(is_active=is_active).update(is_active=is_active):
        return
    Invitation.objects.filter(invited_by=person).delete()
    PasswordLink.objects.filter(Q(user=person) | Q(made_by=person)).delete()
    sessions = Session.objects.filter(expire_date__gt=timezone.now())
    theirs = [session.pk for session in sessions if session.get_decoded().get(SESSION_KEY) == str(person.pk)]
    Session.objects.filter(pk__in=theirs).delete()
