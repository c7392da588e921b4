"""The pytest plugin. It loads in every pytest run of the environment, so it imports nothing until it is used."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from proofpass.api.live import LiveTest
    from proofpass.pytest_plugin.runs import Runs

_SUFFIXES = (".yaml", ".yml", ".feature")
_RUNS = pytest.StashKey["Runs"]()
_IS_IN_CALL = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("proofpass_specs", "Folders and files whose proofpass specs are collected.", type="paths")
    add = parser.getgroup("proofpass", "proofpass (each option is that of `proofpass run`)").addoption
    add("--proofpass-base-url", default="", metavar="URL", help="What a relative address is joined to.")
    add("--proofpass-var", action="append", default=[], metavar="NAME=VALUE", help="Set a variable.")
    add("--proofpass-env", default="", metavar="NAME", help="One of the project file's environments.")
    add("--proofpass-home", default="", metavar="DIR", help="Default: .proofpass in pytest's root directory.")
    add("--proofpass-build", default="", metavar="ID", help="The build under test, for the certificates.")
    add("--proofpass-frozen", action="store_true", help="Read replay files, and change none.")
    add("--proofpass-headed", action="store_true", help="Show the browser's window.")


def pytest_configure(config: pytest.Config) -> None:
    places: list[Path] = config.getini("proofpass_specs")
    for missing in (place for place in places if not place.exists()):
        raise pytest.UsageError(f"proofpass_specs names {missing}, which is not there.")
    # Otherwise `testpaths` would leave them out without a word.
    if places and config.args_source is config.ArgsSource.TESTPATHS:
        searched = [(config.rootpath / path).resolve() for path in config.args]
        config.args += [str(place) for place in places if not any(map(place.resolve().is_relative_to, searched))]


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    others = yield
    # A file that another plugin collects is that plugin's.
    if others or file_path.suffix.lower() not in _SUFFIXES:
        return others
    places = (place.resolve() for place in parent.config.getini("proofpass_specs"))
    if not parent.session.isinitpath(file_path) and not any(map(file_path.resolve().is_relative_to, places)):
        return others
    from proofpass.pytest_plugin.collecting import SpecFile

    return [SpecFile.from_parent(parent, path=file_path)]


@pytest.fixture
def proofpass_base_url(pytestconfig: pytest.Config) -> str:
    """What relative addresses are joined to; empty for the project file's. Override it to start your own server."""
    return str(pytestconfig.getoption("proofpass_base_url"))


@pytest.fixture
def _proofpass_runs(request: pytest.FixtureRequest, proofpass_base_url: str) -> Iterator["Runs"]:
    from proofpass.pytest_plugin.runs import Runs

    runs = request.node.stash[_RUNS] = Runs(request.node, proofpass_base_url)
    yield runs
    runs.abandon()


@pytest.fixture
def proofpass(_proofpass_runs: "Runs") -> Callable[..., "LiveTest"]:
    """Opens a live test: `proofpass(url, login=…, variables=…, secrets=…)`. It ends with the test function."""
    return _proofpass_runs.open


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    item.stash[_IS_IN_CALL], error = True, None
    try:
        return (yield)
    except BaseException as raised:
        error = raised
        raise
    finally:
        item.stash[_IS_IN_CALL] = False
        # Only now, since the test may have asked for the fixture by `getfixturevalue`.
        if _RUNS in item.stash:
            item.stash[_RUNS].conclude(error)


# Outermost, so that it has the last word after pytest's own handling of `xfail`.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    # A report from within the call is a subtest's.
    if _RUNS in item.stash and not item.stash.get(_IS_IN_CALL, False):
        item.stash[_RUNS].amend(report, call.excinfo.value if call.excinfo else None)
    return report
