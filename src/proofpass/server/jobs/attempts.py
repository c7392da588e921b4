"""A job's attempts, as the database sees them.

Invariants:
- An attempt begins only from the job's current turn, and gets a token.
- Only the holder of the current token can end the job, or give it back. So it ends once.
- A job that may have pressed a final control is never attempted again.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy

from django.db import transaction
from django.db.models import F

from proofpass.certificate.errors import Refused
from proofpass.server.core import intake, lifecycle
from proofpass.server.core.models import Run
from proofpass.server.jobs import bindings, files, renumbering
from proofpass.server.jobs.messages import Signed
from proofpass.server.jobs.models import Job, Stage

MOST_ATTEMPTS = 3
_UNTAKEN = (Stage.WAITING, Stage.OFFERED)


@transaction.atomic
def take(job_id: int, turn: int, worker: str, token: str) -> Job | None:
    offer = Job.objects.filter(pk=job_id, turn=turn, stage__in=_UNTAKEN)
    if not offer.update(stage=Stage.TAKEN, worker=worker, token=token, attempts=F("attempts") + 1):
        return None
    job = Job.objects.select_related("run__project").get(pk=job_id)
    if lifecycle.note_progress(job.run):
        return job
    _close(job)
    return None


def offer_again(job_id: int, turn: int) -> None:
    """For an offer that nobody will take."""
    Job.objects.filter(pk=job_id, turn=turn, stage__in=_UNTAKEN).update(stage=Stage.WAITING, turn=turn + 1)


def is_held(job: Job) -> bool:
    return Job.objects.filter(pk=job.pk, token=job.token).exists()


def warn_of_final_step(job: Job) -> bool:
    """Before the browser starts. False where the attempt is over already."""
    return bool(Job.objects.filter(pk=job.pk, token=job.token).update(has_final_step=True))


@contextmanager
def _holding(job: Job) -> Iterator[Job | None]:
    with transaction.atomic():
        yield Job.objects.select_for_update().filter(pk=job.pk, stage=Stage.TAKEN, token=job.token).first()


def note_progress(job: Job, steps_done: int) -> None:
    with _holding(job) as held:
        if held:
            lifecycle.note_progress(held.run, steps_done)


def finish(job: Job, signed: Signed, home: Mapping[str, bytes] | None = None) -> None:
    """`home` is what the attempt began with."""
    with _holding(job) as held:
        if held is None:
            return
        if _has_ended(held.run, signed.certificate, signed.seconds):
            for certificate, seconds in signed.later:
                _has_ended(_one_more_run(held), certificate, seconds)
            # What a branch's own specs taught must not reach the project's scenarios, nor a removed one's its heir.
            is_its_own = held.bundle_id is None and not held.run.case.is_gone
            is_in_step = renumbering.is_numbered_for(held.run.case, held.spec_version)
            if is_its_own and is_in_step and files.keep_replay(held.run.project, signed.learnt, home or {}):
                bindings.drop_picks(held.run.case, lambda pick: pick in signed.spent_picks)
        _close(held)


def _has_ended(run: Run, certificate: bytes, seconds: float) -> bool:
    """With that certificate, as against without one."""
    try:
        return intake.finish(run, certificate, seconds)
    except Refused as error:
        lifecycle.end_without_evidence(run, f"The run's certificate was not accepted: {error}.")
        return False


def _one_more_run(job: Job) -> Run:
    """With a job that is done, so that it can be run again like any other."""
    run, twin = lifecycle.queue_like(job.run), copy(job)
    twin.run, twin.stage, twin.token = run, Stage.DONE, ""
    twin.save(force_insert=True)
    return run


def give_up(job: Job, problem: str) -> None:
    with _holding(job) as held:
        if held:
            lifecycle.end_without_evidence(held.run, problem)
            _close(held)


def lose(job: Job, why: str) -> None:
    """The attempt broke off, and nobody knows how far it got."""
    with _holding(job) as held:
        if held is None:
            return
        if held.has_final_step:
            advice = "See in the app whether that step took effect before you run it again."
            give_up(held, f"The run was lost: {why}. It has a final step, so it was not repeated. {advice}")
        elif held.attempts >= MOST_ATTEMPTS:
            give_up(held, f"The run was lost {held.attempts} times; the last time, {why}. See the workers' logs.")
        elif lifecycle.requeue(held.run):
            Job.objects.filter(pk=held.pk).update(stage=Stage.WAITING, turn=held.turn + 1, token="")
        else:
            _close(held)


def _close(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(stage=Stage.DONE, token="")
