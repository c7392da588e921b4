"""Finds the row of a test."""

from proofpass.record.chain import text_bytes
from proofpass.record.identity import key_of
from proofpass.record.log import digest
from proofpass.server.core.models import Case, Project
from proofpass.server.core.storable import storable


def case_for(project: Project, path: str, case: str, name: str) -> Case:
    key = key_of(path, case)
    defaults = {"key": storable(key), "path": storable(path), "name": storable(name)}
    return Case.objects.get_or_create(project=project, digest=digest(text_bytes(key)), defaults=defaults)[0]
