"""Finds the secret that everything encrypted rests on. The database holds only a check of it."""

import logging
import os
import secrets
from collections.abc import Mapping
from pathlib import Path

from django.db import transaction

from proofpass.server.core.models import InstanceValue
from proofpass.server.core.vault import derived
from proofpass.server.databases import CannotStart

VARIABLE = "PROOFPASS_SECRET_KEY"
_SHORTEST = 32
_CHECK = "secret check"
_IN_THE_DATABASE = "secret"
"""The row in which version 0.1 kept it on PostgreSQL."""

log = logging.getLogger(__name__)


@transaction.atomic
def find(environ: Mapping[str, str], file: Path, *, is_server: bool) -> str:
    """From the environment, or else the file, which only a server makes. Raises `CannotStart` and `OSError`."""
    given, kept = environ.get(VARIABLE, ""), InstanceValue.objects.filter(name=_IN_THE_DATABASE)
    if given and len(given) < _SHORTEST:
        raise CannotStart(f"{VARIABLE} must have at least {_SHORTEST} characters.")
    secret = given or (file.read_text().strip() if file.exists() else "")
    if not secret and is_server and (row := kept.first()):
        # The row stays for now: a home in a container may be gone at the next start, and with it every secret.
        _write(file, row.value)
        log.warning(
            "The server's secret is still in the database, where a dump gives it away. It is now also in %s. "
            "Back that up, give it to each worker as %s, and start the server again: it then leaves the database.",
            *(file, VARIABLE),
        )
        return row.value
    if not secret:
        if not is_server or InstanceValue.objects.filter(name=_CHECK).exists():
            raise CannotStart(
                f"The database's secret is neither in {VARIABLE} nor in {file}. "
                f"Set that variable to what {file.name} holds in the home of the server that first ran on it."
            )
        _write(file, secret := secrets.token_urlsafe(48))
    check, place = derived(secret, "check").hex(), VARIABLE if given else file
    if InstanceValue.objects.get_or_create(name=_CHECK, defaults={"value": check})[0].value != check:
        raise CannotStart(f"The database was set up with another secret than {place} has. Set {VARIABLE} to that one.")
    if is_server and kept.delete()[0]:
        log.warning("The server's secret has left the database. Without %s, nothing encrypted there opens.", place)
    return secret


def _write(file: Path, secret: str) -> None:
    with open(file, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
        stream.write(secret)
        stream.flush()
        os.fsync(stream.fileno())
