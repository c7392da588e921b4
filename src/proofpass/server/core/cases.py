"""Finds the row of a test."""

from proofpass.record.chain import text_bytes
from proofpass.record.log import digest
from proofpass.server.core.models import Case, Project
from proofpass.server.core.storable import storable


def case_for(project: Project, key: str, name: str) -> Case:
    defaults = {"key": storable(key), "name": storable(name)}
    return Case.objects.get_or_create(project=project, digest=digest(text_bytes(key)), defaults=defaults)[0]
