"""The files that a spec on the server can name: its project's uploads and scenarios, and those that came with it."""

import tempfile
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from django.db.models import Q

from proofpass.oracles.baselines import folder_of
from proofpass.pilot.replay.places import file_for, format_1_file_for
from proofpass.reports.server_advice import reworded
from proofpass.runner.checking import Remark, remarks
from proofpass.server.core import vault
from proofpass.server.core.models import Project
from proofpass.server.jobs.models import Bundle
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import Listed, list_confined, read_confined
from proofpass.spec.model import Login, Spec
from proofpass.spec.project import ProjectChoice, read_project
from proofpass.spec.sources import PROJECT_NAMES, Sources

LONGEST_NAME = 200
SENT_HOME = ".proofpass/"
"""Where in a bundle its sender's replay files are."""
_READ_WITH_A_SPEC = r"\.(ya?ml|feature|csv|tsv|txt|json|pem|crt|cer)$"


def checked_name(name: str) -> str:
    """Raises `ValueError` for a name that could lead out of a folder, on any system."""
    parts = name.split("/")
    if len(name.encode(errors="replace")) > LONGEST_NAME:
        raise ValueError(f"A file's name may have {LONGEST_NAME} bytes, and “{name[:40]}…” has more.")
    is_odd = any(char in "\\:" or unicodedata.category(char) in ("Cc", "Cs") for char in name)
    if is_odd or not all(part.strip(". ") for part in parts):
        raise ValueError(f"{name!a} is not a path inside the project. Write it like flows/sign-in.yaml.")
    return name


def with_logins(spec: Spec) -> list[Spec]:
    return [spec, *(login.spec for login in _logins(spec) if login.spec)]


def each_changed(spec: Spec, change: Callable[[Spec], Spec]) -> Spec:
    """With the change made to it, and to the specs of its logins."""
    return _with_logins_changed(
        change(spec), lambda login: replace(login, spec=login.spec and each_changed(login.spec, change))
    )


def _with_logins_changed(spec: Spec, change: Callable[[Login], Login]) -> Spec:
    users = {name: login and change(login) for name, login in spec.users.items()}
    return replace(spec, login=spec.login and change(spec.login), users=users)


def _logins(spec: Spec) -> list[Login]:
    return [login for login in (spec.login, *spec.users.values()) if login]


class Shelf:
    def __init__(self, project: Project, bundle: Bundle | None, root: Path) -> None:
        self._project, self._bundle, self._root = project, bundle, root
        scenarios = project.scenarios.filter(archived=False).exclude(current=None)
        texts = {path: text.encode() for path, text in scenarios.order_by("path").values_list("path", "current__text")}
        for name, content in self._contents(Q(name__iregex=_READ_WITH_A_SPEC), texts).items():
            self._lay_out(name, content)

    def _lay_out(self, name: str, content: bytes) -> None:
        # One name may be a folder in another. The spec that needs it is then told that it is missing.
        with suppress(OSError, ValueError):
            file = self._root / checked_name(name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def _contents(self, wanted: Q, over_uploads: Mapping[str, bytes]) -> dict[str, bytes]:
        sent = self._bundle.files.filter(wanted).order_by("name").values_list("name", "content") if self._bundle else []
        uploads = self._project.uploads.filter(wanted).order_by("name").values_list("name", "content")
        return {name: bytes(content) for name, content in (*uploads, *over_uploads.items(), *sent)}

    @cached_property
    def _secrets(self) -> dict[str, str]:
        return vault.secrets_of(self._project)

    @cached_property
    def _sent_names(self) -> set[str]:
        return set(self._bundle.files.values_list("name", flat=True)) if self._bundle else set()

    @property
    def has_sent_files(self) -> bool:
        return self._bundle is not None

    def text(self, path: str) -> str:
        with _in_the_servers_words():
            return Sources(self._root).read(Path(path))

    def project_file_for(self, path: str) -> str:
        """The nearest one above it, or empty."""
        names = (folder / name for folder in PurePosixPath(path).parents for name in PROJECT_NAMES)
        return next((str(name) for name in names if (self._root / name).is_file()), "")

    def listed(self, path: str, text: str) -> list[Listed]:
        """Needs no secret or base URL. Raises `UnreadableSpecs`."""
        with _in_the_servers_words():
            return list_confined(text, Path(path), self._root, project=_choice(self.project_file_for(path), ""))

    def specs(
        self, path: str, text: str, project_file: str, environment: str, base_url: str, variables: Mapping[str, str]
    ) -> list[Spec]:
        """Raises `UnreadableSpecs`."""
        choice = _choice(project_file, environment)
        with _in_the_servers_words():
            specs = read_confined(
                text,
                Path(path),
                self._root,
                base_url=base_url or self._base_url(choice),
                overrides=variables,
                secrets=self._secrets,
                project=choice,
            )
        return [each_changed(spec, self._moved) for spec in specs]

    def faults(self, specs: Sequence[Spec]) -> list[Remark]:
        """What `proofpass check` would flag. Data rows and scenarios share lines, and so remarks."""
        for name in self._project.uploads.exclude(name__iregex=_READ_WITH_A_SPEC).values_list("name", flat=True):
            # It asks only whether a file to attach is there.
            self._lay_out(name, b"")
        found = (remark for spec in specs for remark in remarks(replace(spec, root=self._root)))
        return list(dict.fromkeys(remark for remark in found if remark.advice))

    def _base_url(self, choice: ProjectChoice) -> str:
        """The admin's wins over a stored file's, which any member can replace, unless the request chose another."""
        sources = Sources(self._root)
        written = read_project(choice.file, choice.environment, sources).base_url
        is_chosen = bool(choice.file and choice.file.as_posix() in self._sent_names) or (
            bool(choice.environment) and written != read_project(choice.file, "", sources).base_url
        )
        return written if written and is_chosen else self._project.base_url or written

    def _moved(self, spec: Spec) -> Spec:
        """Confined to the working folder, which for a run holds its attachments and nothing else."""
        return _with_logins_changed(
            replace(spec, root=Path()),
            lambda login: replace(login, state=login.state and login.state.relative_to(self._root)),
        )

    def attachments(self, spec: Spec) -> dict[str, bytes]:
        """The files that its words name, and its saved logins."""
        specs = with_logins(spec)
        words = "\n".join(text for s in specs for text in (*(step.do for step in s.steps), *s.variables.values()))
        names = [*self._project.uploads.values_list("name", flat=True), *self._sent_names]
        named = [name for name in names if PurePosixPath(name).stem in words]
        states = [login.state.as_posix() for login in _logins(spec) if login.state]
        return self._contents(Q(name__in=[*named, *states]), {})

    def home(self, spec: Spec, *, whole: bool = False) -> dict[str, bytes]:
        """The calibration, and this test's replay files and baselines. Replay files that came with it win.

        `whole` adds the other tests' replay files, from which teaching borrows.
        """
        replay = [
            name(each, Path("replay")).as_posix()
            for each in with_logins(spec)
            for name in (file_for, format_1_file_for)
        ]
        wanted = (Q(path__startswith="replay/") if whole else Q(path__in=replay)) | Q(path__startswith="calibration/")
        for each in with_logins(spec):
            wanted |= Q(path__startswith=f"baselines/{folder_of(each.key)}/")
        stored = self._project.stored_files.filter(wanted).values_list("path", "content")
        sent = self._contents(Q(name__in=[SENT_HOME + path for path in replay]), {})
        return {path.removeprefix(SENT_HOME): bytes(content) for path, content in (*stored, *sent.items())}


@contextmanager
def open_shelf(project: Project, bundle: Bundle | None = None) -> Iterator[Shelf]:
    with tempfile.TemporaryDirectory(prefix="proofpass-shelf-") as folder:
        yield Shelf(project, bundle, Path(folder).resolve())


def clash_among(names: Collection[str]) -> str:
    """A name that is also the folder of another; empty if there is none."""
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    return min(folders.intersection(names), default="")


def _choice(project_file: str, environment: str) -> ProjectChoice:
    return ProjectChoice(Path(project_file) if project_file else None, environment)


@contextmanager
def _in_the_servers_words() -> Iterator[None]:
    try:
        yield
    except (SpecError, UnreadableSpecs) as error:
        errors = error.errors if isinstance(error, UnreadableSpecs) else [error]
        told = [replace(each, cause=reworded(each.cause), suggestion=reworded(each.suggestion)) for each in errors]
        raise UnreadableSpecs(told) from None
