"""Saves, removes and restores the specs that live on the server. A scenario is its row, and not its file name."""

from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.utils.text import slugify

from proofpass.oracles.baselines import folder_of
from proofpass.pilot.replay.places import name_start
from proofpass.server.core import cases
from proofpass.server.core.models import Case, Project, Scenario, ScenarioVersion
from proofpass.server.core.storable import storable
from proofpass.spec.loading import Listed
from proofpass.spec.sources import PROJECT_NAMES

_LONGEST_STEM = 44
"""At four bytes a character, it leaves room for a number and a suffix in a file's name."""


def name_of(path: str, tests: Sequence[Listed]) -> str:
    if not tests:
        return path
    first = tests[0]
    return storable((len(tests) > 1 and first.feature) or first.name.removesuffix(f" [{first.case}]"))


def path_for(project: Project, name: str, suffix: str) -> str:
    """A file name that nothing in the project has had, unless a scenario that is there has this very name."""
    stem = slugify(name, allow_unicode=True)[:_LONGEST_STEM].strip("-") or "scenario"
    others = project.scenarios.exclude(name=name, archived=False).values_list("path", flat=True)
    taken = {*others, *project.uploads.values_list("name", flat=True), *PROJECT_NAMES}
    paths = (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if path not in taken)


@transaction.atomic
def save_scenario(project: Project, path: str, tests: Sequence[Listed], text: str, by: str) -> ScenarioVersion:
    version = store_version(project, path, name_of(path, tests), text, by)
    cases.follow(version.scenario, tests)
    return version


@transaction.atomic
def store_version(project: Project, path: str, name: str, text: str, by: str) -> ScenarioVersion:
    """The same text again makes no new version. A removed scenario's file name makes a new scenario."""
    scenario, is_new = Scenario.objects.select_for_update().get_or_create(project=project, path=path, archived=False)
    if is_new:
        _drop_what_others_left(scenario)
    version = scenario.current
    if version is None or version.text != text:
        version = scenario.versions.create(number=version.number + 1 if version else 1, text=text, author=by)
    scenario.current, scenario.name = version, name
    scenario.save()
    return version


@transaction.atomic
def archive(scenario: Scenario) -> None:
    Scenario.objects.filter(pk=scenario.pk).update(archived=True)
    cases.settle_issues(scenario.project)


@transaction.atomic
def restore(scenario: Scenario) -> None:
    """Brings a removed one back, with its runs. Raises `ValueError`, with a message for the user."""
    if scenario.project.scenarios.filter(path=scenario.path, archived=False).exclude(pk=scenario.pk).exists():
        raise ValueError(f"Another scenario is now called {scenario.path}. Remove that one first.")
    if Scenario.objects.filter(pk=scenario.pk, archived=True).update(archived=False):
        _drop_what_others_left(scenario)
        cases.settle_issues(scenario.project)
    scenario.archived = False


def _drop_what_others_left(scenario: Scenario) -> None:
    """Replay files and baselines are named by the path, so they would pass from one scenario to the next."""
    project = scenario.project
    others = project.scenarios.filter(path=scenario.path).exclude(pk=scenario.pk)
    if others.exists():
        project.stored_files.filter(path__startswith=f"replay/{name_start(scenario.path)}").delete()
        for key in Case.objects.filter(scenario__in=others).values_list("key", flat=True):
            project.stored_files.filter(path__startswith=f"baselines/{folder_of(key)}/").delete()
