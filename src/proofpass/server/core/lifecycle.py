"""A server run's way from the queue to an end. Each move is made only from an open state, so a run ends once."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.utils import timezone

from proofpass.record.events import Verdict
from proofpass.record.policy import Level, Oracle, OracleLevels, Policy
from proofpass.server.core import calibrating, indexing
from proofpass.server.core.cases import case_for
from proofpass.server.core.models import Project, Run, ScenarioVersion, Source, Status
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.storable import storable
from proofpass.spec.layers import IMPACTS, WCAG_LEVELS
from proofpass.spec.model import Spec
from proofpass.spec.settings import Settings

_RANK = {Level.OFF: 0, Level.NOTE: 1, Level.FAIL: 2}
_OF_THE_REQUEST = (
    *("project", "case", "source", "requested_by", "version", "case_name", "base_url", "build"),
    *("mode", "floor", "oracles", "steps", "spec_version"),
)


def draft(project: Project, tests: Sequence[tuple[ScenarioVersion | None, Spec]], *, by: str, build: str) -> list[Run]:
    """Runs for the caller to save. They copy the project's verdict settings, so that no later change reaches them."""
    project = Project.objects.get(pk=project.pk)
    floor = calibrating.fitted_for(project).floor if project.floor is None else project.floor
    oracles = msgspec.to_builtins(msgspec.convert(project.oracles, OracleLevels))
    cases = {
        key: case_for(project, version, spec.path.as_posix(), spec.case, spec.name)
        for key, (version, spec) in {spec.key: (version, spec) for version, spec in tests}.items()
    }
    return [
        Run(
            project=project,
            case=cases[spec.key],
            status=Status.QUEUED,
            source=Source.SERVER,
            requested_by=by,
            version=version,
            case_name=spec.case,
            base_url=spec.base_url or project.base_url,
            build=build,
            mode=project.mode,
            floor=floor,
            oracles=oracles,
            steps=max((step.number for step in spec.steps), default=0),
            spec_version=spec.version,
        )
        for version, spec in tests
    ]


def queue_like(run: Run) -> Run:
    """Another run of the same request, under the same settings."""
    return Run.objects.create(status=Status.QUEUED, **{name: getattr(run, name) for name in _OF_THE_REQUEST})


def under_settings(run: Run, spec: Spec) -> Spec:
    """The spec with the run's floor and oracle levels. They are the admins' to set: a spec can only raise them."""
    levels, own, usual = msgspec.convert(run.oracles, OracleLevels), spec.settings, Settings()
    settings = replace(own, oracles=_strictest(levels, own.oracles), floor=max(run.floor or 0.0, own.floor or 0))
    if levels.accessibility is not Level.OFF:
        wcag, impact = (
            max(own.wcag, usual.wcag, key=WCAG_LEVELS.index),
            min(own.impact, usual.impact, key=IMPACTS.index),
        )
        settings = replace(settings, wcag=wcag, impact=impact)
    return replace(spec, settings=settings)


def was_run_under_its_settings(run: Run, policy: Policy) -> bool:
    levels = msgspec.convert(run.oracles, OracleLevels)
    are_kept = all(_RANK[policy.oracles.of(oracle)] >= _RANK[levels.of(oracle)] for oracle in Oracle)
    return are_kept and policy.mode == run.mode and policy.floor >= (run.floor or 0)


def _strictest(project: OracleLevels, spec: OracleLevels) -> OracleLevels:
    # A level that the spec left at its default is no wish of its own.
    asked = (oracle for oracle in Oracle if spec.of(oracle) is not OracleLevels().of(oracle))
    raised = {oracle.value: max(project.of(oracle), spec.of(oracle), key=_RANK.__getitem__) for oracle in asked}
    return msgspec.structs.replace(project, **raised)


def note_progress(run: Run, steps_done: int = 0) -> bool:
    """Marks it as running. False where it has ended, which is how a worker learns of a cancellation."""
    return _move(run, status=Status.RUNNING, steps_done=steps_done)


def requeue(run: Run) -> bool:
    return _move(run, status=Status.QUEUED, steps_done=0)


def cancel(run: Run) -> bool:
    return _move(run, status=Status.CANCELLED, finished_at=timezone.now())


@transaction.atomic
def end_without_evidence(run: Run, problem: str) -> bool:
    """For a run that was lost or refused. With no certificate it is Incomplete, whatever the mode."""
    verdicts = dict.fromkeys(("status", "verdict", "claimed", "shadow"), Verdict.INCOMPLETE.value)
    if not _move(run, problem=storable(problem), finished_at=timezone.now(), **verdicts):
        return False
    indexing.index(run, None)
    return True


def _move(run: Run, **changes: object) -> bool:
    moved = Run.objects.filter(pk=run.pk, status__in=OPEN).update(**changes)
    run.refresh_from_db()
    return bool(moved)
