"""The project, and the scenarios and files that it keeps."""

from pathlib import PurePosixPath

from ninja import Router
from ninja.errors import HttpError

from proofpass.record.policy import Mode
from proofpass.server import limits
from proofpass.server.api.access import Call, caller, project_of
from proofpass.server.api.schemas import RAW_BODY, FileOut, Line, ProjectOut, ScenarioIn, ScenarioOut
from proofpass.server.core import issuer
from proofpass.server.core.scenarios import save_scenario
from proofpass.server.jobs import files
from proofpass.server.jobs.models import Worker
from proofpass.server.jobs.shelves import checked_name, open_shelf
from proofpass.spec.loading import SUFFIXES

router = Router(tags=["project"])


@router.get("/project", response=ProjectOut)
def get_project(request: Call) -> ProjectOut:
    project, workers = project_of(request), Worker.alive().count()
    return ProjectOut(
        name=project.name, slug=project.slug, mode=Mode(project.mode), workers=workers, keys=issuer.public_keys()
    )


@router.get("/scenarios", response=list[ScenarioOut])
def list_scenarios(request: Call) -> list[ScenarioOut]:
    found = project_of(request).scenarios.filter(archived=False).exclude(current=None).order_by("path")
    rows = found.values_list("path", "name", "current__number")
    return [ScenarioOut(path=path, name=name, version=number) for path, name, number in rows]


@router.put("/scenarios/{path:path}", response=ScenarioOut)
def put_scenario(request: Call, path: Line, body: ScenarioIn) -> ScenarioOut:
    """Saves a spec as a scenario's new version. The flows and data files that it names must be there first."""
    if len(body.text.encode()) > limits.SPEC_BYTES:
        raise HttpError(413, f"A spec may have {limits.in_words(limits.SPEC_BYTES)}.")
    try:
        file = PurePosixPath(checked_name(path))
    except ValueError as error:
        raise HttpError(422, str(error)) from None
    if file.suffix.lower() not in SUFFIXES:
        raise HttpError(422, f"A scenario's path ends in one of {', '.join(SUFFIXES)}.")
    with open_shelf(project_of(request)) as shelf:
        tests = shelf.listed(path, body.text)
    version = save_scenario(project_of(request), path, tests, body.text, caller(request))
    return ScenarioOut(path=path, name=version.scenario.name, version=version.number)


@router.get("/files", response=list[FileOut])
def list_files(request: Call) -> list[FileOut]:
    return [FileOut(name=upload.name, size=upload.size) for upload in files.uploads(project_of(request))]


@router.put("/files/{path:path}", response=FileOut, openapi_extra=RAW_BODY)
def put_file(request: Call, path: Line) -> FileOut:
    """Keeps a file that scenarios may name: something to attach, a flow, a data file or proofpass.yaml."""
    try:
        upload = files.put(project_of(request), path, request.body, caller(request))
    except ValueError as error:
        raise HttpError(413 if len(request.body) > limits.UPLOAD_BYTES else 422, str(error)) from None
    return FileOut(name=upload.name, size=upload.size)
