"""Stores a project's uploads, replay files and baselines."""

import re
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from proofpass.oracles.baselines import BaselineFile, Unapprovable, baseline_files
from proofpass.server import limits
from proofpass.server.core import intake
from proofpass.server.core.models import Certificate, Project, Run, Upload
from proofpass.server.jobs import bundles
from proofpass.server.jobs.shelves import checked_name, clash_among

_REPLAY_FILE = re.compile(r"replay/[\w.-]{1,200}\.json")


def check_size(name: str, content: bytes) -> None:
    if len(content) > limits.UPLOAD_BYTES:
        raise ValueError(f"{name} is larger than {limits.in_words(limits.UPLOAD_BYTES)}, the limit for one file.")


@transaction.atomic
def put(project: Project, path: str, content: bytes, by: str = "") -> Upload:
    """Adds or replaces an upload, and logs that. Raises `ValueError`, with a message for the user."""
    check_size(checked_name(path), content)
    bundles.lock_files(project)
    before = project.uploads.filter(name=path).first()
    if before and bytes(before.content) == content:
        return before
    others = project.uploads.exclude(name=path)
    if clash := clash_among([path, *others.order_by("name").values_list("name", flat=True)]):
        raise ValueError(f"{clash} cannot be both a file and a folder.")
    bundles.make_room(project, len(content) - (before.size if before else 0))
    project.log("uploads", f"{'Replaced' if before else 'Uploaded'} {path}", by)
    return project.uploads.update_or_create(name=path, defaults={"content": content, "size": len(content)})[0]


def uploads(project: Project) -> QuerySet[Upload]:
    return project.uploads.defer("content").order_by("name")


def keep_replay(project: Project, learnt: Mapping[str, bytes], before: Mapping[str, bytes]) -> bool:
    """Whether all were kept. One that has changed since the run read it stays, since it may now hold an approval."""
    kept = 0
    for path, content in sorted(learnt.items()):
        if not _REPLAY_FILE.fullmatch(path) or len(content) > limits.UPLOAD_BYTES:
            continue
        if path in before:
            as_read = project.stored_files.filter(path=path, content=before[path])
            kept += as_read.update(content=content, updated_at=timezone.now())
        else:
            kept += project.stored_files.get_or_create(path=path, defaults={"content": content})[1]
    return kept == len(learnt)


@transaction.atomic
def approve_baselines(run: Run) -> list[BaselineFile]:
    """Makes what the run saw the baseline of later ones, and returns what that changes. Raises `ValueError`."""
    certificate = Certificate.objects.filter(run=run).first()
    if certificate is None:
        raise ValueError("This run has no certificate, so there is nothing to approve.")
    try:
        seen = baseline_files(intake.read_back(certificate).record)
    except Unapprovable as error:
        raise ValueError(f"Nothing was approved: {error}.") from None
    bundles.lock_files(run.project)
    approved, superseded = unapproved(run, seen)
    if superseded and not approved:
        raise ValueError("Nothing was approved: what a later run saw has been approved since.")
    for file in approved:
        new = {"content": file.content, "seen_at": run.created_at}
        run.project.stored_files.update_or_create(path=_path_of(file), defaults=new)
    return approved


def unapproved(run: Run, seen: Sequence[BaselineFile]) -> tuple[list[BaselineFile], list[BaselineFile]]:
    """Of what the run saw and is not the baseline: what may become it, and what a later run's has superseded."""
    stored = {each.path: each for each in run.project.stored_files.filter(path__in=map(_path_of, seen))}
    awaiting: list[BaselineFile] = []
    superseded: list[BaselineFile] = []
    for file in seen:
        baseline = stored.get(_path_of(file))
        if baseline is None:
            awaiting.append(file)
        elif bytes(baseline.content) != file.content:
            is_later = (baseline.seen_at or baseline.updated_at) > run.created_at
            (superseded if is_later else awaiting).append(file)
    return awaiting, superseded


def _path_of(file: BaselineFile) -> str:
    return f"baselines/{file.path}"
