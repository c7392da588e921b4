"""Deletes a project with all that it has."""

from django.db import transaction

from proofpass.server.core.importing import stop_importing_into
from proofpass.server.core.models import Project, Run
from proofpass.server.core.models.runs import OPEN
from proofpass.server.jobs import queueing

_RUNS_AT_ONCE = 500


def delete_project(project: Project) -> None:
    """Runs go in batches, since on SQLite one long transaction would stop the server.

    Its members go last, so an admin can ask again where this broke off.
    """
    with transaction.atomic():
        stop_importing_into(project)
        # What would bring new runs, and the issues, whose pages need theirs.
        for rows in (project.tokens, project.schedules, project.keys, project.issues):
            rows.all().delete()
    for run in project.runs.filter(status__in=OPEN):
        queueing.cancel(run)
    while batch := list(project.runs.values_list("pk", flat=True)[:_RUNS_AT_ONCE]):
        Run.objects.filter(pk__in=batch).only("pk").delete()
    project.delete()
