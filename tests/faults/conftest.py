import pytest
from faults.calls import Call

from proofpass.browser import input as page_input
from proofpass.browser import tab, window


@pytest.fixture
def impatient(monkeypatch):
    """Shortens how long a page may be silent or loading, from the moment that it is called."""

    def shorten(*_):
        for module in (tab, window, page_input):
            monkeypatch.setattr(module, "STUCK_SECONDS", 2)
        for module in (window, page_input):
            monkeypatch.setattr(module, "LOAD_SECONDS", 2)

    return shorten


@pytest.fixture
def call(runner, tmp_path):
    """Starts `proofpass run` on these specs as a process of its own. The runner is there to prove a browser."""
    calls = []

    def start(url, specs, *arguments, **options):
        for name, steps in specs.items():
            (tmp_path / name).write_text(f"url: /\nsteps: {steps}\n")
        calls.append(Call(tmp_path, [*specs, "--base-url", url, "--workers", "1", *arguments], **options))
        return calls[-1]

    yield start
    for each in calls:
        each.end()
