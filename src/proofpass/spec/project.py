"""The project file, `proofpass.yaml`: what a folder's specs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofpass.spec import document, layers, scalars
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, at_line, in_file, nearest
from proofpass.spec.layers import Layer
from proofpass.spec.model import Login
from proofpass.spec.phrases import Phrase, read_phrases
from proofpass.spec.sources import PROJECT_NAMES, Sources, joined
from proofpass.text.addresses import origin_of

ENVIRONMENT_KEYS = ("base_url", "logins", *layers.PROJECT_KEYS)
KEYS = ("version", "environments", "default_environment", "phrases", *ENVIRONMENT_KEYS)
LOGIN_KEYS = ("spec", "state", "lasts")


@dataclass(frozen=True)
class ProjectChoice:
    file: Path | None = None
    """None for the nearest one above each spec, or else above the working directory."""
    environment: str = ""


@dataclass(frozen=True)
class NamedLogin:
    line: int
    login: Login
    """Without its spec, which is read only when a test needs it."""
    spec_file: Path | None = None


@dataclass(frozen=True)
class Project:
    file: Path | None = None
    base_url: str = ""
    layer: Layer = field(default_factory=Layer)
    logins: Mapping[str, NamedLogin] = field(default_factory=dict)
    phrases: tuple[Phrase, ...] = ()


def find_project_file(folder: Path) -> Path | None:
    sources = Sources()
    for start in (folder, Path()):
        for above in sources.upwards(start):
            found = [above / name for name in PROJECT_NAMES if sources.is_file(above / name)]
            if len(found) > 1:
                raise SpecError(f"{found[1].name} is beside it", "Keep one project file.", path=found[0])
            if found:
                return found[0]
    return None


def read_project(file: Path | None, environment: str, sources: Sources) -> Project:
    if file is None:
        if environment:
            advice = "Describe it in proofpass.yaml, or pass --project."
            raise SpecError(f"there is no project file to look up the environment `{environment}` in", advice)
        return Project()
    with in_file(file):
        top = document.sections(document.parse(sources.read(file)), "the project file", KEYS)
        phrases = read_phrases(top["phrases"], file) if "phrases" in top else ()
        shared = _under(Project(file, phrases=phrases), top, file)
        # All are read, so that a fault in production's settings shows on a laptop.
        environments = {
            name: _under(shared, item.entries(f"environment `{name}`", ENVIRONMENT_KEYS) if item.content else {}, file)
            for name, item in (top["environments"].entries("`environments`") if "environments" in top else {}).items()
        }
        default = top.get("default_environment")
        if default:
            with at_line(default.line):
                shared = _environment(scalars.words(default, "default_environment"), environments)
        return _environment(environment, environments) if environment else shared


def _environment(name: str, environments: Mapping[str, Project]) -> Project:
    if name not in environments:
        advice = nearest(name, environments) if environments else "Describe it under `environments`."
        raise SpecError(f"there is no environment `{name}`", advice)
    return environments[name]


def _under(project: Project, entries: Mapping[str, Item], file: Path) -> Project:
    base_url = scalars.words(entries["base_url"], "base_url") if "base_url" in entries else project.base_url
    if base_url and not origin_of(base_url):
        advice = "Begin it with http:// or https://."
        raise SpecError(f"`base_url` `{base_url}` is not a web address", advice, entries["base_url"].line)
    named = entries["logins"].entries("`logins`") if "logins" in entries else {}
    logins = {name: _login(scalars.name(name, "login", item.line), item, file) for name, item in named.items()}
    return Project(file, base_url, project.layer.under(entries, file), {**project.logins, **logins}, project.phrases)


def _login(name: str, item: Item, file: Path) -> NamedLogin:
    keys = item.entries(f"login `{name}`", LOGIN_KEYS)
    if ("spec" in keys) == ("state" in keys):
        raise SpecError(f"login `{name}` needs one of `spec` and `state`", "Write `spec: sign-in.yaml`.", item.line)
    login = Login(name, lasts=scalars.duration(keys["lasts"], "lasts")) if "lasts" in keys else Login(name)
    if "state" in keys:
        return NamedLogin(item.line, replace(login, state=joined(file.parent, scalars.words(keys["state"], "state"))))
    return NamedLogin(item.line, login, joined(file.parent, scalars.words(keys["spec"], "spec")))
