"""What a scenario's words were taught to mean: the entries of its replay files, and the picks not yet in them."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from proofpass.files import write_atomically
from proofpass.pilot.person.picks import Picked
from proofpass.pilot.replay import places
from proofpass.record.events import Approval, Trouble
from proofpass.runner import approvals
from proofpass.runner.approvals import Pending, Taught
from proofpass.runner.options import ReplayUse
from proofpass.server.core.models import Case, Run, StoredFile
from proofpass.server.core.storable import from_text, to_text
from proofpass.server.jobs import queueing, renumbering
from proofpass.server.jobs.models import Job
from proofpass.server.jobs.shelves import open_shelf, with_logins
from proofpass.spec.model import Spec

_CHANGED = "That has been approved, dropped or taught anew since you saw it. Look at what is there now."


def are_kept_for(job: Job) -> bool:
    """Only a run of the scenario itself, as against files that came with a request, learns for it."""
    run = job.run
    return bool(run.version and not run.case.is_gone and job.bundle_id is None and job.replay == ReplayUse.LEARN)


def picks_of(case: Case) -> list[Picked]:
    return [from_text(row.json, Picked) for row in case.picks.order_by("id")]


def drop_picks(case: Case, is_dropped: Callable[[Picked], bool]) -> None:
    case.picks.filter(pk__in=[row.pk for row in case.picks.all() if is_dropped(from_text(row.json, Picked))]).delete()


def step_of(run: Run, position: int) -> tuple[str, int]:
    """As a pick names it. Raises `NotStarted`."""
    spec = _spec_of(run)
    if spec.version != run.job.spec_version:
        raise queueing.NotStarted("A file that this test uses has changed since the run. Run it again, and pick there.")
    if not renumbering.is_numbered_for(run.case, spec.version):
        raise queueing.NotStarted("This test has been edited and run since. Pick on the page of its latest run.")
    return approvals.step_key(spec, position)


def withdraw(case: Case, pick: Picked) -> None:
    """With the step's later picks, which were made on the page that it led to."""
    drop_picks(case, lambda other: other.step == pick.step and other.turn >= pick.turn)


def keep_pick(case: Case, pick: Picked) -> None:
    withdraw(case, pick)
    case.picks.create(json=to_text(pick))


def taught_for(run: Run) -> list[Taught]:
    with _laid_out(_replay_files(run)) as files:
        return [each for file in files for each in approvals.taught_in(file)]


@transaction.atomic
def settle(run: Run, name: str, approval: Approval | None) -> Taught:
    """Approves the entry of that name, or without an approval drops it. Raises `ValueError`."""
    stored = list(_replay_files(run).select_for_update())
    with _laid_out(stored) as files:
        found = next((each for file in files for each in approvals.taught_in(file) if each.name == name), None)
        if found and approval is None:
            approvals.reject(found)
        elif approval and isinstance(found, Pending):
            approvals.approve(found, approval)
        else:
            raise ValueError(_CHANGED)
        files[found.file].content = found.file.read_bytes()
        files[found.file].save()
    return found


def _spec_of(run: Run) -> Spec:
    with open_shelf(run.project) as shelf:
        return queueing.spec_of(run.job, shelf)


def _replay_files(run: Run) -> QuerySet[StoredFile]:
    """Its own, and those of its logins if one of these stopped it."""
    names = [places.name_for(run.case.path, run.case_name)]
    if Trouble.LOGIN_FAILED in run.environment:
        with suppress(queueing.NotStarted):
            names += [places.file_for(spec, Path()).name for spec in with_logins(_spec_of(run))]
    return run.project.stored_files.filter(path__in=[f"replay/{name}" for name in names]).order_by("path")


@contextmanager
def _laid_out(stored: Iterable[StoredFile]) -> Iterator[dict[Path, StoredFile]]:
    with tempfile.TemporaryDirectory(prefix="proofpass-replay-") as folder:
        files = {Path(folder, each.path): each for each in stored}
        for file, each in files.items():
            write_atomically(file, bytes(each.content))
        yield files
