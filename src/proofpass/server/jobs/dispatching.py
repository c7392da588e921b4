"""Hands jobs to workers through DBOS. The job's row is the truth, and a workflow only an offer of one turn of it.

DBOS does not notice a killed worker, and resuming a workflow can run it twice or revive a cancelled one. So no
workflow is resumed: a job that goes back gets a new turn and a new workflow, and an old one finds nothing to take.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dbos import DBOS, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID
from django.db import connection

from proofpass.server import databases
from proofpass.server.jobs import attempts
from proofpass.server.jobs.models import Job, Stage, Worker

POLL_SECONDS = 0.2
_QUEUE = "runs"
# DBOS would hash the source, and a worker takes only its own version's workflows: an upgrade would strand the queue.
_VERSION = "jobs-1"
_BATCH = 200


class Dispatcher:
    def __init__(self, workflow: Callable[[int, int], None]) -> None:
        self._workflow = workflow

    def offer_waiting(self) -> None:
        """Every worker does this. DBOS takes a workflow's id once, so it does not matter who is first."""
        waiting = Job.objects.filter(stage=Stage.WAITING)
        for job_id, turn, project in list(waiting.order_by("pk").values_list("pk", "turn", "run__project")[:_BATCH]):
            # A partition for each project, so that one's long queue does not keep the others waiting.
            with SetWorkflowID(_workflow_id(job_id, turn)), SetEnqueueOptions(queue_partition_key=str(project)):
                DBOS.enqueue_workflow(_QUEUE, self._workflow, job_id, turn)
            waiting.filter(pk=job_id, turn=turn).update(stage=Stage.OFFERED)

    def renew_dead_offers(self) -> None:
        """An offer dies with a worker that had dequeued it and not yet taken the job, or with DBOS's own tables."""
        offered = list(Job.objects.filter(stage=Stage.OFFERED).order_by("pk").values_list("pk", "turn")[:_BATCH])
        ids = [_workflow_id(*offer) for offer in offered]
        found = DBOS.list_workflows(workflow_ids=ids, load_input=False, load_output=False) if ids else []
        alive = set(Worker.alive().values_list("name", flat=True))
        standing = {
            each.workflow_id
            for each in found
            if each.status == "ENQUEUED" or (each.status == "PENDING" and each.executor_id in alive)
        }
        for offer in offered:
            if _workflow_id(*offer) not in standing:
                attempts.offer_again(*offer)

    def forget_ended(self) -> None:
        ended = DBOS.list_workflows(status=["SUCCESS", "ERROR", "PENDING"], load_input=False, load_output=False)
        alive = set(Worker.alive().values_list("name", flat=True))
        if ids := [each.workflow_id for each in ended if each.status != "PENDING" or each.executor_id not in alive]:
            DBOS.delete_workflows(ids[: 10 * _BATCH])


def _workflow_id(job_id: int, turn: int) -> str:
    return f"job-{job_id}-{turn}"


def _system_url(database_url: str) -> str:
    """On SQLite a file of its own, since the two would keep locking each other out."""
    if file := databases.sqlite_file(database_url):
        return f"sqlite:///{file.with_suffix('.queue.sqlite3')}"
    return f"postgresql://{database_url.partition('://')[2]}"


@contextmanager
def dispatching(database_url: str, name: str, execute: Callable[[int, int], None]) -> Iterator[Dispatcher]:
    DBOS(
        config={
            "name": "proofpass",
            "system_database_url": _system_url(database_url),
            "executor_id": name,
            "application_version": _VERSION,
            "serializer": DBOSPortableJSONSerializer(),
            "sys_db_pool_size": 4,
            # Nothing here waits for a message, and listening would rule out a connection pooler.
            "use_listen_notify": False,
            "log_level": "ERROR",
        }
    )

    @DBOS.workflow(name="run")
    def run(job_id: int, turn: int) -> None:
        try:
            execute(job_id, turn)
        finally:
            connection.close()

    try:
        DBOS.launch()
        DBOS.register_queue(
            _QUEUE, worker_concurrency=1, partition_worker_concurrency=1, polling_interval_sec=POLL_SECONDS
        )
        yield Dispatcher(run)
    finally:
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=5)
