"""Whose key signed a certificate, and what becomes of a key that is retired."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id, load_or_create_key, public_pem
from proofpass.certificate.verification import Verified
from proofpass.home import Home
from proofpass.server.core import issuer
from proofpass.server.core.importing import is_new_home_key
from proofpass.server.core.models import HeldRecord, IssuerKey, ProjectKey
from proofpass.server.core.projects import register_key


@dataclass(frozen=True)
class Signer:
    words: str
    caution: str = ""


def known_keys() -> list[str]:
    return [*issuer.public_keys(), *ProjectKey.objects.values_list("public_pem", flat=True).distinct()]


def signer_of(verified: Verified, visitor: User | None, *, was_given: bool) -> Signer:
    """Raises `Refused` for a run that the server did not have when its key was retired."""
    if own := IssuerKey.objects.filter(key_id=verified.key_id).first():
        return _retired(own, verified) if own.retired_at else Signer("this server’s key")
    if was_given:
        return Signer("a key that you gave, and not this server’s")
    mine = ProjectKey.objects.filter(key_id=verified.key_id, project__memberships__user=visitor)
    if visitor and (key := mine.order_by("id").first()):
        return Signer(f"the key “{key.name}” of the project {key.project.name}, and not this server’s")
    return Signer(
        "a key that a project here has registered, and not this server’s",
        "The run was made elsewhere, and anyone with an account can register a key. Ask its owner for the key’s id.",
    )


def _retired(key: IssuerKey, verified: Verified) -> Signer:
    """Whoever kept a copy can sign with any date, so only the server's own record of a run settles when it was."""
    if HeldRecord.objects.filter(digest=verified.record_digest).exists():
        return Signer("a retired key of this server")
    raise Refused(
        f"its key was retired on {key.retired_at:%Y-%m-%d %H:%M} UTC, and the server did not have this run by then"
    )


def rotate(home: Home, by: str) -> bool:
    """Whether the home had a copy of a retired key, and has a new one. Raises `OSError` and `UnusableKey` for that."""
    with transaction.atomic():
        issuer.rotate()
        retired = list(IssuerKey.objects.exclude(retired_at=None).values_list("key_id", flat=True))
        dropped = list(ProjectKey.objects.filter(key_id__in=retired).select_related("project").order_by("id"))
        for key in dropped:
            what = f"Removed the key {key.name} ({key.key_id[:16]}), which the server retired"
            key.project.changes.create(section="keys", what=what, who=by)
            key.delete()
    if not home.key_file.exists() or (old := key_id(load_or_create_key(home).public_key())) not in retired:
        return False
    home.key_file.unlink()
    new = load_or_create_key(home).public_key()
    is_new_home_key(new)
    for key in (key for key in dropped if key.key_id == old):
        register_key(key.project, key.name, public_pem(new).encode())
        key.project.changes.create(section="keys", what=f"Registered the key {key.name} ({key_id(new)[:16]})", who=by)
    return True
