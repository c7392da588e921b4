"""Reads and saves the specs that live on the server."""

from django.db import transaction

from proofpass.server.core.models import Project, Scenario, ScenarioVersion


@transaction.atomic
def store_version(project: Project, path: str, name: str, text: str, by: str) -> ScenarioVersion:
    """The same text again makes no new version."""
    scenario, _ = Scenario.objects.select_for_update().get_or_create(project=project, path=path)
    version = scenario.current
    if version is None or version.text != text:
        version = scenario.versions.create(number=version.number + 1 if version else 1, text=text, author=by)
    scenario.current, scenario.name, scenario.archived = version, name, False
    scenario.save()
    return version
