"""Start, follow and cancel runs, fetch their evidence, and push runs that were made elsewhere."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from ninja import Query, Router, Status
from ninja.errors import HttpError

from proofpass.reports.json_results import run_fields
from proofpass.reports.summary import summary_of
from proofpass.server.api.access import Call, caller, project_of
from proofpass.server.api.schemas import RAW_BODY, Line, RunOut, RunsIn, RunsOut, RunsQuery
from proofpass.server.core import intake
from proofpass.server.core.models import Certificate, Run
from proofpass.server.jobs import queueing
from proofpass.server.jobs.queueing import Pick, Wishes

router = Router(tags=["runs"])
_OF_A_LOCAL_HOME = ("certificate", "report", "picture", "trace", "flaky", "standing")


def _run(call: Call, run_id: str) -> Run:
    run = project_of(call).runs.select_related("case").filter(public_id=run_id).first()
    if run is None:
        raise HttpError(404, f"This project has no run {run_id}.")
    return run


def _certificate(call: Call, run_id: str) -> Certificate:
    run = _run(call, run_id)
    certificate = Certificate.objects.filter(run=run).first()
    if certificate is None:
        raise HttpError(409, f"The run is {run.status} and has no certificate. {run.problem}".strip())
    return certificate


def _one(call: Call, run: Run) -> RunOut:
    return RunOut.of(run, project_of(call).slug)


def _all(call: Call, runs: Iterable[Run]) -> RunsOut:
    return RunsOut(runs=[_one(call, run) for run in runs])


@router.post("/runs", response={201: RunsOut})
def start_runs(request: Call, body: RunsIn) -> Status[RunsOut]:
    """Queues one run for each test, or none if any spec is unreadable."""
    project = project_of(request)
    scenarios = project.scenarios.filter(archived=False).select_related("current").order_by("path")
    stored = {scenario.path: scenario.current for scenario in scenarios if scenario.path not in body.files}
    if body.specs is None and body.files:
        raise HttpError(422, "Say in `specs` which of the files are to run.")
    for spec in body.specs or ():
        if spec.path not in stored and spec.path not in body.files:
            raise HttpError(422, f"{spec.path} is neither among `files` nor a scenario of this project.")
    picks = [Pick(spec.path, stored.get(spec.path), spec.cases, spec.project_file) for spec in body.specs or ()]
    if body.specs is None:
        picks = [Pick(path, version) for path, version in stored.items()]
    wishes = Wishes(
        caller(request), body.build, body.base_url, body.environment, body.variables, body.replay, body.repeat
    )
    return Status(201, _all(request, queueing.start(project, picks, wishes, body.files)))


@router.get("/runs", response=RunsOut)
def list_runs(request: Call, query: Query[RunsQuery]) -> RunsOut:
    """Newest first. To follow runs, ask for their ids until each is `finished` or `cancelled`."""
    runs = project_of(request).runs.select_related("case").order_by("-created_at", "-id")
    if query.id:
        runs = runs.filter(public_id__in=query.id)
    if query.build is not None:
        runs = runs.filter(build=query.build)
    if query.before:
        last = _run(request, query.before)
        runs = runs.filter(Q(created_at__lt=last.created_at) | Q(id__lt=last.id), created_at__lte=last.created_at)
    return _all(request, runs[: query.limit])


@router.get("/runs/{run_id}", response=RunOut)
def get_run(request: Call, run_id: Line) -> RunOut:
    return _one(request, _run(request, run_id))


@router.post("/runs/{run_id}/cancel", response=RunOut)
def cancel_run(request: Call, run_id: Line) -> RunOut:
    """A run that has ended stays as it is."""
    run = _run(request, run_id)
    queueing.cancel(run)
    return _one(request, run)


@router.post("/runs/{run_id}/again", response={201: RunOut})
def run_again(request: Call, run_id: Line, build: Line = "") -> Status[RunOut]:
    """The same version, under today's settings. It has a build id only if this request gives one."""
    return Status(201, _one(request, queueing.run_again(_run(request, run_id), by=caller(request), build=build)))


@router.get("/runs/{run_id}/result", response=dict[str, Any])
def get_result(request: Call, run_id: Line) -> dict[str, Any]:
    """Its steps, checks and findings, as in an entry of `proofpass run --json`."""
    certificate = _certificate(request, run_id)
    verified = intake.read_back(certificate)
    summary = summary_of(verified.record, verified.judgement, certificate.run.seconds or 0, Path(run_id, "unstored"))
    # A record of format 1 did not sign its confidence, but the server noted it when the run arrived.
    fields = run_fields(summary) | {"confidence": certificate.run.confidence}
    return {name: value for name, value in fields.items() if name not in _OF_A_LOCAL_HOME}


@router.get("/runs/{run_id}/certificate", response=dict[str, Any])
def get_certificate(request: Call, run_id: Line) -> HttpResponse:
    """The very bytes that were signed, for `proofpass verify`."""
    return HttpResponse(bytes(_certificate(request, run_id).content), content_type="application/json")


@router.post("/certificates", response={200: RunOut, 201: RunOut}, openapi_extra=RAW_BODY)
def push_certificate(request: Call) -> Status[RunOut]:
    """Takes in a run that one of the project's registered keys signed. 200 where it was there already."""
    run, is_new = intake.take_in(project_of(request), request.body, by=caller(request))
    return Status(201 if is_new else 200, _one(request, run))
