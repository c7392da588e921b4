"""What the command line says, and the one browser of a pytest process."""

from pathlib import Path

import pytest

from proofpass.api.engine import Engine
from proofpass.api.reading import Circumstances
from proofpass.home import Home
from proofpass.spec.project import ProjectChoice

_ENGINE = pytest.StashKey[Engine]()


def circumstances_of(config: pytest.Config, base_url: str = "") -> Circumstances:
    pairs = [text.partition("=") for text in config.getoption("proofpass_var")]
    if not all(name and equals for name, equals, _ in pairs):
        raise pytest.UsageError("A --proofpass-var is not NAME=VALUE. Write it like --proofpass-var code=SAVE10.")
    choice = ProjectChoice(None, config.getoption("proofpass_env"))
    return Circumstances(choice, base_url, {name: value for name, _, value in pairs})


def engine_of(config: pytest.Config) -> Engine:
    if _ENGINE not in config.stash:
        named = config.getoption("proofpass_home")
        engine = config.stash[_ENGINE] = Engine(
            Home(config.invocation_params.dir / named if named else config.rootpath / ".proofpass"),
            build=config.getoption("proofpass_build"),
            frozen=config.getoption("proofpass_frozen"),
            browser="",
            headed=config.getoption("proofpass_headed"),
        )
        config.add_cleanup(engine.close)
    return config.stash[_ENGINE]


def as_typed(path: Path) -> Path:
    """As it would be given to `proofpass run`, so that a test has the same key in both."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
