"""Starts and cancels runs. It only writes rows, so it works while every worker is away."""

import json
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils import timezone

from proofpass.record.log import digest
from proofpass.server import limits
from proofpass.server.core import cases, lifecycle, vault
from proofpass.server.core.models import Project, Run, Scenario, ScenarioVersion, Source
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.storable import storable
from proofpass.server.jobs import bundles
from proofpass.server.jobs.files import check_size
from proofpass.server.jobs.models import Bundle, BundleFile, Job, Stage
from proofpass.server.jobs.shelves import Shelf, checked_name, clash_among, open_shelf
from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.model import Spec

MOST_OPEN_RUNS = 10_000
LONGEST_BUILD = 200
NO_TEST = "There is no test to run. A flow or the project file is not one."
_FILES_GONE = "The files that came with this run are no longer kept. Send them again."
_RUNS_A_STATEMENT = 500


class NotStarted(Exception):
    """The message is for the user."""


@dataclass(frozen=True)
class Wishes:
    """What whoever starts a run may choose. How it is judged is not among that."""

    by: str
    build: str = ""
    base_url: str = ""
    environment: str = ""
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    replay: str = "learn"
    repeat: int = 1
    teaches: bool = False


@dataclass(frozen=True)
class Pick:
    """One spec file, of which all tests or some are to run."""

    path: str
    version: ScenarioVersion | None = None
    """None for the file that the shelf has at that path."""
    cases: Collection[str] | None = None
    project_file: str | None = None
    """None for the nearest one; empty for none."""


@dataclass(frozen=True)
class _Test:
    pick: Pick
    project_file: str
    spec: Spec


def start_readable(project: Project, scenarios: Iterable[Scenario], wishes: Wishes) -> tuple[list[Run], list[str]]:
    """One scenario that cannot be read does not hold up the others. Gives also why each such one was left out."""
    _require_plain(wishes)
    room, problems = _room(project), []
    tests: list[_Test] = []
    with open_shelf(project) as shelf:
        for scenario in scenarios:
            try:
                tests += _tests(shelf, Pick(scenario.path, scenario.current), wishes, room - len(tests))
            except NotStarted as error:
                problems.append(str(error))
    return _queue(project, tests, wishes, None), list(dict.fromkeys(problems))


def start(
    project: Project, picks: Sequence[Pick], wishes: Wishes, files: Mapping[str, bytes] | None = None
) -> list[Run]:
    """All of them or none. `files` are for these runs alone. Raises `NotStarted`."""
    if not files:
        return _start(project, picks, wishes, None)
    whole = digest(json.dumps({name: digest(content) for name, content in files.items()}, sort_keys=True).encode())
    # One that has no job yet is another request's, and may be about to go.
    if known := project.bundles.filter(digest=whole, jobs__isnull=False).first():
        return _start(project, picks, wishes, known)
    bundle = _bundle(project, files, whole)
    try:
        return _start(project, picks, wishes, bundle)
    except Exception:
        bundle.delete()
        raise


def can_run_again(run: Run) -> bool:
    return hasattr(run, "job")


def run_again(run: Run, *, by: str, build: str = "", as_edited: bool = False) -> Run:
    """With what its request chose, under the project's settings as they are now.

    Not with its build id, since the app may have been mended since. `as_edited` takes its scenario's current version.
    """
    if not can_run_again(run):
        elsewhere = "This run was made elsewhere, so the server does not have its files. Add it as a scenario."
        raise NotStarted(_FILES_GONE if run.source == Source.SERVER else elsewhere)
    job = run.job
    pick, wishes = _asked_for(job, by)
    if pick.version:
        scenario = pick.version.scenario
        if scenario.archived:
            raise NotStarted(f"The scenario {scenario.path} has been removed. Restore it first.")
        pick = replace(pick, version=scenario.current) if as_edited else pick
    return _start(run.project, [pick], replace(wishes, build=build, base_url=job.base_url), job.bundle)[0]


@transaction.atomic
def cancel(run: Run) -> bool:
    """False where it had ended. A worker that has it sees its token go, and stops the browser."""
    Job.objects.filter(run=run).update(stage=Stage.DONE, token="")
    return lifecycle.cancel(run)


def spec_of(job: Job, shelf: Shelf) -> Spec:
    with _not_started():
        return _read(shelf, *_asked_for(job, ""))[0]


def _asked_for(job: Job, by: str) -> tuple[Pick, Wishes]:
    run = job.run
    variables = json.loads(vault.unseal(job.sealed_variables, str(run.project_id)))
    wishes = Wishes(by, run.build, run.base_url, job.environment, variables, job.replay)
    is_sent = job.bundle is not None and job.bundle.files.filter(name=job.spec_path).exists()
    return Pick(job.spec_path, None if is_sent else run.version, [run.case_name], job.project_file), wishes


def _bundle(project: Project, files: Mapping[str, bytes], whole: str) -> Bundle:
    with _not_started():
        for name, content in files.items():
            check_size(checked_name(name), content)
    if clash := clash_among(files):
        raise NotStarted(f"{clash} cannot be both a file and a folder.")
    size = sum(map(len, files.values()))
    with _not_started(), transaction.atomic():
        bundles.lock_files(project)
        bundles.make_room(project, size)
        bundle = project.bundles.create(digest=whole, size=size)
        BundleFile.objects.bulk_create(BundleFile(bundle=bundle, name=n, content=c) for n, c in files.items())
    return bundle


def _require_plain(wishes: Wishes) -> None:
    if len(wishes.build) > LONGEST_BUILD or storable(wishes.build + wishes.base_url) != wishes.build + wishes.base_url:
        raise NotStarted(f"The build and the base URL must be plain text, the build of {LONGEST_BUILD} characters.")


def _start(project: Project, picks: Sequence[Pick], wishes: Wishes, bundle: Bundle | None) -> list[Run]:
    _require_plain(wishes)
    room = _room(project)
    tests: list[_Test] = []
    with open_shelf(project, bundle) as shelf:
        for pick in picks:
            tests += _tests(shelf, pick, wishes, room - len(tests) * wishes.repeat)
    if not tests:
        raise NotStarted(NO_TEST)
    # Round by round, so that the repeats of one test are spread over time.
    return _queue(project, tests * wishes.repeat, wishes, bundle)


def _room(project: Project) -> int:
    return MOST_OPEN_RUNS - project.runs.filter(status__in=OPEN).count()


def _tests(shelf: Shelf, pick: Pick, wishes: Wishes, room: int) -> list[_Test]:
    with _not_started():
        specs, project_file = _read(shelf, pick, wishes), _project_file(shelf, pick)
    if len(specs) * wishes.repeat > room:
        raise NotStarted(f"A project may have {MOST_OPEN_RUNS:,} runs waiting. Let some end, or cancel them.")
    for spec in specs:
        for what, text in (("test's name", spec.case), ("base URL", spec.base_url)):
            if storable(text) != text:
                raise NotStarted(f"{pick.path}: the {what} {text!a} has a character that cannot be stored. Remove it.")
    if pick.version and pick.cases is None and not shelf.has_sent_files:
        # A data file may have gained or lost rows since the scenario was saved.
        cases.follow(pick.version.scenario, specs)
    return [_Test(pick, project_file, spec) for spec in specs]


def _queue(project: Project, tests: Sequence[_Test], wishes: Wishes, bundle: Bundle | None) -> list[Run]:
    """All is made ready first: on SQLite a transaction keeps every other writer waiting, a worker's lease too."""
    sealed = vault.seal(json.dumps(dict(wishes.variables)), str(project.pk))
    sent = {test.pick.path: test.spec.text for test in tests if test.pick.version is None}
    known = {path: cases.version_with(project, path, text) for path, text in sent.items()}
    versioned = [(test.pick.version or known[test.pick.path], test.spec) for test in tests]
    runs = lifecycle.draft(project, versioned, by=wishes.by, build=wishes.build)
    call = secrets.token_hex(8)
    jobs = [
        Job(
            run=run,
            spec_path=test.pick.path,
            bundle=bundle,
            project_file=test.project_file,
            environment=wishes.environment,
            base_url=wishes.base_url,
            call=call,
            sealed_variables=sealed,
            replay=wishes.replay,
            spec_version=test.spec.version,
            teaches=wishes.teaches,
        )
        for run, test in zip(runs, tests, strict=True)
    ]
    with transaction.atomic():
        if bundle:
            bundles.lock_files(project)
            if not project.bundles.filter(pk=bundle.pk).update(used_at=timezone.now()):
                raise NotStarted(_FILES_GONE)
        Run.objects.bulk_create(runs, _RUNS_A_STATEMENT)
        Job.objects.bulk_create(jobs, _RUNS_A_STATEMENT)
    return runs


def _project_file(shelf: Shelf, pick: Pick) -> str:
    if pick.project_file is None:
        return shelf.project_file_for(pick.path)
    return pick.project_file and checked_name(pick.project_file)


def _read(shelf: Shelf, pick: Pick, wishes: Wishes) -> list[Spec]:
    text = pick.version.text if pick.version else shelf.text(checked_name(pick.path))
    if len(text.encode()) > limits.SPEC_BYTES:
        raise NotStarted(f"{pick.path} is larger than {limits.in_words(limits.SPEC_BYTES)}, the limit for a spec.")
    project_file = _project_file(shelf, pick)
    specs = shelf.specs(pick.path, text, project_file, wishes.environment, wishes.base_url, wishes.variables)
    for case in sorted(set(pick.cases or ()) - {spec.case for spec in specs}):
        raise NotStarted(f"{pick.path} has no test “{case}”." if case else f"{pick.path} is no longer a single test.")
    return [spec for spec in specs if pick.cases is None or spec.case in pick.cases]


@contextmanager
def _not_started() -> Iterator[None]:
    try:
        yield
    except (UnreadableSpecs, ValueError) as error:
        raise NotStarted(str(error)) from None
