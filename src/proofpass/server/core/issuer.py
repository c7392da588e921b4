"""The keys that sign the server's own runs."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.db import transaction
from django.utils import timezone

from proofpass.certificate.keys import key_id, public_pem
from proofpass.server.core import vault
from proofpass.server.core.models import IssuerKey

_OWNER = "issuer"


def signing_key() -> Ed25519PrivateKey:
    current = IssuerKey.objects.filter(retired_at=None).order_by("id").last() or rotate()
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(vault.unseal(current.sealed, _OWNER)))


@transaction.atomic
def rotate(key: Ed25519PrivateKey | None = None) -> IssuerKey:
    key = key or Ed25519PrivateKey.generate()
    IssuerKey.objects.filter(retired_at=None).update(retired_at=timezone.now(), sealed="")
    public, sealed = key.public_key(), vault.seal(key.private_bytes_raw().hex(), _OWNER)
    return IssuerKey.objects.create(key_id=key_id(public), public_pem=public_pem(public), sealed=sealed)


def public_keys() -> list[str]:
    """As PEM, newest first, retired ones included."""
    return list(IssuerKey.objects.order_by("-id").values_list("public_pem", flat=True))
