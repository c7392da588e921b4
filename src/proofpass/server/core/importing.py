"""Shows the runs that the command line leaves under the server's home."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import DatabaseError, close_old_connections, connection, transaction

from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id, load_or_create_key, public_pem
from proofpass.home import Home
from proofpass.reports.printable import printable
from proofpass.server import limits
from proofpass.server.core import intake, issuer
from proofpass.server.core.models import InstanceValue, IssuerKey, Project, Source
from proofpass.server.core.projects import create_project, register_key

_log = logging.getLogger(__name__)
_HOME_PROJECT = "home project"
_PAUSE = 1.0
_HEAD_START = 5.0


@transaction.atomic
def adopt(home: Home) -> Project | None:
    """The project that the home's runs go to, unless it was deleted. Raises `UnusableKey` and `OSError`."""
    key = load_or_create_key(home)
    if not IssuerKey.objects.exists():
        # So that `proofpass key` verifies what the server signs, and the Verify page what the command line signed.
        issuer.rotate(key)
    kept, is_first_start = InstanceValue.objects.get_or_create(name=_HOME_PROJECT)
    if is_first_start:
        kept.value = create_project("Default", None).slug
        kept.save()
    project = Project.objects.filter(slug=kept.value).first()
    if project and is_new_home_key(key.public_key()):
        register_key(project, "The server’s home", public_pem(key.public_key()).encode())
    return project


def is_new_home_key(key: Ed25519PublicKey) -> bool:
    """True once for each key, so that one which an admin removed stays removed."""
    return InstanceValue.objects.get_or_create(name=f"home key {key_id(key)[:30]}")[1]


def stop_importing_into(project: Project) -> None:
    """Or the home's runs would go to whoever next makes a project with its address."""
    InstanceValue.objects.filter(name=_HOME_PROJECT, value=project.slug).update(value="")


class Importer:
    def __init__(self, home: Home, project: Project) -> None:
        self._home, self._project = home, project
        self._done = set(project.runs.filter(source=Source.IMPORTED).values_list("record_id", flat=True))
        self._refused: dict[str, float] = {}
        self.stop = threading.Event()

    def look(self) -> None:
        """A folder's name begins with its time, so this takes the oldest first."""
        runs = self._home.runs_folder
        names = {folder.name for folder in runs.iterdir()} if runs.is_dir() else set()
        for name in sorted(names - self._done):
            file = runs / name / "certificate.json"
            if not self.stop.is_set() and file.is_file():
                self._take(name, file)

    def _take(self, name: str, file: Path) -> None:
        changed = file.stat().st_mtime
        if self._refused.get(name) == changed:
            return
        try:
            with file.open("rb") as stream:
                intake.take_in(self._project, stream.read(limits.CERTIFICATE_BYTES + 1), Source.IMPORTED)
            self._done.add(name)
        except intake.TooOld:
            self._done.add(name)
        except (Refused, OSError) as error:
            self._refused[name] = changed
            _log.warning("%s", printable(f"{file} is not shown: {error}."))


@contextmanager
def importing(home: Home, project: Project) -> Iterator[None]:
    """Waits a little for what is there already, and then keeps looking."""
    importer, has_looked = Importer(home, project), threading.Event()

    def watch() -> None:
        while not importer.stop.wait(_PAUSE if has_looked.is_set() else 0):
            try:
                importer.look()
            except (DatabaseError, OSError) as error:
                _log.warning("The runs under %s could not be read this time: %s", home.path, error)
                close_old_connections()
            has_looked.set()
        connection.close()

    thread = threading.Thread(target=watch, name="importer", daemon=True)
    thread.start()
    try:
        has_looked.wait(_HEAD_START)
        yield
    finally:
        importer.stop.set()
        thread.join()
