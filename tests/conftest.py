import os

import pytest
from live_runs import Runner

from proofpass.browser.discovery import BrowserNotFound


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
def _no_job_summary(monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def runner(_shared_runner, tmp_path):
    """Runs specs in a real browser, with a home of this test's own."""
    _shared_runner.folder = tmp_path
    return _shared_runner
