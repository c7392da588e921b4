"""A suite's plain flows as pytest-playwright tests that sign in once. `race.py` copies and runs it."""

import fcntl
import json
import os
import secrets
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

RACE = json.loads(os.environ["RACE"])
STATE = Path("state.json")
TIMEOUT_MS = 5_000  # The default of `expect`, and of a step. That of an action is 30 s.

sys.path.insert(0, RACE["suite"])
truth = __import__("truth")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": RACE["browser"]}


@pytest.fixture(scope="session")
def state(browser, base_url):
    with STATE.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not STATE.exists():
            with browser.new_context(base_url=base_url) as context:
                truth.login(context.new_page())
                context.storage_state(path=STATE)
    return STATE


def _arrive(page, url, lands_on):
    page.goto(url)
    truth.title(page, lands_on)


@pytest.mark.parametrize("name", RACE["names"])
def test_flow(name, new_context, state, monkeypatch):
    shares = name in RACE["sharing"]
    if shares:
        monkeypatch.setattr(_arrive, "__defaults__", truth.login.__defaults__[:2])
        monkeypatch.setattr(truth, "login", _arrive)
    page = new_context(storage_state=state if shares else None).new_page()
    page.set_default_timeout(TIMEOUT_MS)
    expect.set_options(timeout=TIMEOUT_MS)
    truth.asserted = 0
    list(truth.FLOWS[name](page, f"u{secrets.token_hex(4)}"))
    assert truth.asserted
