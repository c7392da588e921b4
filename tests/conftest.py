import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings
from live_runs import Runner

from proofpass.browser.discovery import BrowserNotFound
from proofpass.teach.clients import PRESETS

# The same examples on every run, however slow the machine.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# As the command does: pages are many small objects that live long.
gc.set_threshold(50_000)

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The modules and the tests stay to the end, so the collector need not go over them."""
    gc.freeze()


@pytest.fixture(scope="session")
def _shared_runner():
    runner = Runner()
    try:
        runner.start()
    except BrowserNotFound as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    yield runner
    runner.stop()


@pytest.fixture(autouse=True)
def _no_outer_settings(monkeypatch):
    """What is meant for this run of pytest must not reach the commands that it tests."""
    for name in ("GITHUB_STEP_SUMMARY", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True, scope="session")
def _no_real_client(tmp_path_factory):
    """A coding agent that is installed here must never be the one that a test finds."""
    folder = tmp_path_factory.mktemp("clients")
    for preset in PRESETS.values():
        (folder / preset.command[0]).write_text("#!/bin/sh\necho 'This is no coding agent.' >&2\nexit 7\n")
        (folder / preset.command[0]).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture
def runner(_shared_runner, tmp_path):
    """Runs specs in a real browser, with a home of this test's own."""
    _shared_runner.folder = tmp_path
    return _shared_runner
