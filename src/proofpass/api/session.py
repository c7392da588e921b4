"""Where Python code begins: settings, and one browser for any number of runs."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Self

from proofpass.api.engine import Engine
from proofpass.api.live import LiveTest
from proofpass.api.reading import Circumstances, GrowingSpec, Opening, as_texts
from proofpass.api.results import Result, Results, WrongCall, wrong_calls
from proofpass.home import Home
from proofpass.spec.model import NO_FILE
from proofpass.spec.project import ProjectChoice

StrPath = str | PathLike[str]


class Session:
    """A context manager. Each setting means what the option of `proofpass run` does."""

    def __init__(
        self,
        *,
        base_url: str = "",
        variables: Mapping[str, str] | None = None,
        home: StrPath = ".proofpass",
        project: StrPath | None = None,
        environment: str = "",
        build: str = "",
        frozen: bool = False,
        browser: str = "",
        headed: bool = False,
    ) -> None:
        choice = ProjectChoice(Path(project) if project else None, environment)
        with wrong_calls():
            self._circumstances = Circumstances(choice, base_url, as_texts(variables or {}))
        self._engine = Engine(Home(Path(home)), build=build, frozen=frozen, browser=browser, headed=headed)

    def run(self, *paths: StrPath) -> list[Result]:
        """Runs the tests of these files and folders in turn. The list is never empty, and true only if all passed."""
        if not paths:
            raise WrongCall("Name at least one spec file, or a folder of them.")
        with wrong_calls():
            specs = self._circumstances.specs(list(map(Path, paths)))
        return Results(map(self._engine.run, specs))

    def test(
        self,
        name: str,
        url: str,
        *,
        login: str = "",
        variables: Mapping[str, str] | None = None,
        secrets: Mapping[str, str] | None = None,
    ) -> LiveTest:
        """For a `with` block, which opens `url` and raises unless the test passes."""
        __tracebackhide__ = True  # pytest would print `secrets` with the other arguments.
        opening = Opening(NO_FILE, name, url, login, variables or {}, secrets or {})
        with wrong_calls():
            return LiveTest(self._engine, GrowingSpec(opening, self._circumstances))

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
