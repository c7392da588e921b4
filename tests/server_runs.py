"""Puts specs on the server's queue, for its tests."""

import time

from proofpass.server.core.scenarios import store_version
from proofpass.server.jobs import domains, queueing

READING = "url: /\nsteps:\n  - expect: {text: Hello}\n"


def scenario(project, text=READING, path="a.yaml"):
    return store_version(project, path, path, text, "ada").scenario


def runs_of(scenario, by="ada", **wishes):
    pick = queueing.Pick(scenario.path, scenario.current)
    return queueing.start(scenario.project, [pick], queueing.Wishes(by, **wishes))


def queued(project, text=READING, base_url="http://127.0.0.1:8250", path="a.yaml"):
    (run,) = runs_of(scenario(project, text, path), base_url=base_url)
    return run


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def allowed(site):
    domains.allow(f"127.0.0.1:{site.port}", by="ada")
    return site.url
