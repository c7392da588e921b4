"""API tokens. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from proofpass.server.core.models import ApiToken, Project

_PREFIX = "ppt_"
_USE_NOTED_EVERY = timedelta(minutes=1)


def digest_of(token: str) -> str:
    """A token is random and long, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def create_token(project: Project, name: str, by: str) -> str:
    token = _PREFIX + secrets.token_urlsafe(32)
    project.tokens.create(name=name, digest=digest_of(token), hint=token[:8], created_by=by)
    return token


def find_token(token: str) -> ApiToken | None:
    found = ApiToken.objects.select_related("project").filter(digest=digest_of(token)).first()
    now = timezone.now()
    if found and (found.last_used_at is None or now - found.last_used_at > _USE_NOTED_EVERY):
        ApiToken.objects.filter(pk=found.pk).update(last_used_at=now)
    return found
