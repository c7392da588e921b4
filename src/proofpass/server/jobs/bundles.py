"""Keeps a project's files within its limit, by dropping the bundles that no open run needs. Their jobs go with them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from proofpass.server import limits
from proofpass.server.core.models import Project
from proofpass.server.core.models.runs import OPEN
from proofpass.server.jobs.models import Bundle, Job

LIFE = timedelta(days=30)


def lock_files(project: Project) -> None:
    """Until the transaction ends, nobody else adds a file, drops a bundle or queues a run on one."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def make_room(project: Project, size: int) -> None:
    """Under `lock_files`. The bundles that were used longest ago go first. Raises `ValueError`, and then drops none."""
    kept = sum(files.aggregate(size=Sum("size"))["size"] or 0 for files in (project.uploads, project.bundles))
    excess, dropped = kept + size - limits.PROJECT_UPLOAD_BYTES, []
    if excess <= 0:
        return
    for pk, freed in _spare(project).order_by("used_at", "pk").values_list("pk", "size"):
        dropped.append(pk)
        if (excess := excess - freed) <= 0:
            project.bundles.filter(pk__in=dropped).delete()
            return
    raise ValueError(
        f"A project may keep {limits.in_words(limits.PROJECT_UPLOAD_BYTES)} of files, with those of its waiting runs. "
        "Remove some uploads, or let some runs end."
    )


def drop_old() -> None:
    before = timezone.now() - LIFE
    for project in Project.objects.filter(bundles__used_at__lt=before).distinct():
        with transaction.atomic():
            lock_files(project)
            _spare(project).filter(used_at__lt=before).delete()


def _spare(project: Project) -> QuerySet[Bundle]:
    needing = Job.objects.filter(run__project=project, run__status__in=OPEN, bundle__isnull=False)
    return project.bundles.exclude(pk__in=needing.values("bundle"))
