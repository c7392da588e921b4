"""The rows of tests. A scenario's tests are its own, and any other test is known by its key alone."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from proofpass.record.chain import text_bytes
from proofpass.record.identity import key_of
from proofpass.record.log import digest
from proofpass.server.core.models import Case, Occurrence, Project, Scenario, ScenarioVersion
from proofpass.server.core.storable import storable
from proofpass.spec.loading import Listed
from proofpass.spec.model import Spec


def digest_of(key: str, scenario_id: int | None) -> str:
    return digest(text_bytes(key if scenario_id is None else f"{scenario_id}\0{key}"))


def current_cases(project: Project) -> QuerySet[Case]:
    """Those that the project still has. The others keep their runs, and count for nothing."""
    return project.cases.filter(retired=False).exclude(scenario__archived=True)


def settle_issues(project: Project) -> None:
    """After tests have gone or come back. An issue is closed while no test that met it is left to show it mended."""
    is_of_a_test = Exists(Occurrence.objects.filter(issue=OuterRef("pk"), run__case__in=current_cases(project)))
    project.issues.filter(~is_of_a_test, resolved_at=None).update(resolved_at=timezone.now())
    project.issues.filter(is_of_a_test, resolved_at__isnull=False, resolved_by="").update(resolved_at=None)


def version_with(project: Project, path: str, text: str) -> ScenarioVersion | None:
    """A spec from elsewhere is a scenario only if it has its file name and a text that it has had."""
    versions = ScenarioVersion.objects.filter(scenario__project=project, scenario__archived=False)
    return versions.filter(scenario__path=storable(path), text=storable(text)).order_by("number").last()


def case_for(project: Project, version: ScenarioVersion | None, path: str, case: str, name: str) -> Case:
    key, scenario = key_of(path, case), version.scenario if version else None
    defaults = {"key": storable(key), "path": storable(path), "name": storable(name), "scenario": scenario}
    is_bygone = bool(scenario and version and scenario.current_id != version.pk)
    return Case.objects.get_or_create(
        project=project,
        digest=digest_of(key, scenario.pk if scenario else None),
        defaults={**defaults, "retired": is_bygone},
    )[0]


def follow(scenario: Scenario, tests: Sequence[Listed | Spec]) -> None:
    """Makes these the scenario's tests, as they are now described, and retires its others."""
    known = {case.digest: case for case in scenario.cases.defer("recent").order_by("id")}
    new, were_retired = [], {own for own, case in known.items() if case.retired}
    for test in tests:
        name, feature, tags = described(test.name, test.feature, test.tags)
        now = {"name": name, "feature": feature, "tags": tags, "retired": False}
        key = key_of(scenario.path, test.case)
        own = digest_of(key, scenario.pk)
        if (case := known.pop(own, None)) is None:
            place = {"project_id": scenario.project_id, "path": scenario.path, "key": storable(key)}
            new.append(Case(scenario=scenario, digest=own, **place, **now))
        elif any(getattr(case, field) != value for field, value in now.items()):
            scenario.cases.filter(pk=case.pk).update(**now)
    Case.objects.bulk_create(new, ignore_conflicts=True)
    scenario.cases.filter(pk__in=[case.pk for case in known.values() if not case.retired]).update(retired=True)
    if were_retired != known.keys():
        settle_issues(scenario.project)


def described(name: str, feature: str, tags: Sequence[str]) -> tuple[str, str, list[str]]:
    return storable(name), storable(feature), list(dict.fromkeys(map(storable, tags)))
