import os
import threading

import pytest
from loopback_dns import serve_names

from proofpass.browser.discovery import BrowserNotFound
from proofpass.server.jobs.executing import Executor
from proofpass.server.jobs.models import Job
from proofpass.server.network.resolving import VARIABLE


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Every name is asked of this server, so whatever the browser wants by itself goes nowhere."""
    with serve_names() as server:
        monkeypatch.setenv(VARIABLE, server.setting)
        server.records["shop.test", "A"] = ["127.0.0.1"]
        yield server


@pytest.fixture(scope="session")
def lease():
    return threading.Event()


@pytest.fixture(scope="session")
def executor(lease):
    executor = Executor("test", lease.is_set)
    try:
        executor.warm_up()
    except BrowserNotFound as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    yield executor
    executor.close(0)


@pytest.fixture
def execute(executor, lease):
    lease.set()

    def execute(run):
        executor.execute(run.pk, Job.objects.get(pk=run.pk).turn)
        run.refresh_from_db()
        return run

    return execute
