"""What is encrypted with the instance's secret."""

import base64
import hmac

from cryptography.fernet import Fernet
from django.conf import settings
from django.utils.encoding import force_str

from proofpass.server.core.models import Project, Secret


def derived(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")


def _cipher(owner: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(derived(force_str(settings.SECRET_KEY), f"sealing {owner}")))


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
