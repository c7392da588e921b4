"""The instance's secret, and what is encrypted with it."""

import base64
import hmac
import os
import secrets
from collections.abc import Mapping
from pathlib import Path

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import transaction
from django.utils.encoding import force_str

from proofpass.server.core.models import InstanceValue, Project, Secret
from proofpass.server.databases import CannotStart

VARIABLE = "PROOFPASS_SECRET_KEY"
_SHORTEST = 32


def instance_secret(environ: Mapping[str, str], sqlite_file: Path | None) -> str:
    """From the environment; else from a file beside SQLite's; else from PostgreSQL, which is all that workers share."""
    given = environ.get(VARIABLE, "")
    if given and len(given) < _SHORTEST:
        raise CannotStart(f"{VARIABLE} must have at least {_SHORTEST} characters.")
    with transaction.atomic():
        secret = given or (_kept_beside(sqlite_file) if sqlite_file else _kept("secret", secrets.token_urlsafe(48)))
        check = _derived(secret, "check").hex()
        if _kept("secret check", check) != check:
            raise CannotStart(f"The database was set up with another secret. Set {VARIABLE} to that one.")
    return secret


def _kept(name: str, first: str) -> str:
    return InstanceValue.objects.get_or_create(name=name, defaults={"value": first})[0].value


def _kept_beside(database: Path) -> str:
    file = database.with_suffix(".secret")
    if not file.exists():
        with open(file, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            stream.write(secrets.token_urlsafe(48))
    return file.read_text().strip()


def _derived(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")


def _cipher(owner: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(_derived(force_str(settings.SECRET_KEY), f"sealing {owner}")))


def seal(text: str, owner: str) -> str:
    """Each owner has a key of its own, so a value that is copied to another's row does not open."""
    return _cipher(owner).encrypt(text.encode()).decode()


def unseal(sealed: str, owner: str) -> str:
    return _cipher(owner).decrypt(sealed).decode()


def set_secret(project: Project, name: str, value: str) -> None:
    Secret.objects.update_or_create(project=project, name=name, defaults={"sealed": seal(value, str(project.pk))})


def secrets_of(project: Project) -> dict[str, str]:
    return {secret.name: unseal(secret.sealed, str(project.pk)) for secret in project.secrets.all()}


def model_key_of(project: Project) -> str:
    return unseal(project.sealed_model_key, str(project.pk)) if project.sealed_model_key else ""
