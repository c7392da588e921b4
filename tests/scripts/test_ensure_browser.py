import os
import re
import shutil
import subprocess
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from proofpass.browser import discovery
from scripts import ensure_browser, installing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the make targets are for Linux and macOS")


@asynccontextmanager
async def launch(quiet):
    """A stand-in starts if it exits 0."""
    if not any(subprocess.run([each]).returncode == 0 for each in filter(None, discovery.find_browsers())):
        raise discovery.BrowserNotFound("It needs a snap.")
    yield SimpleNamespace(passed_over=[])


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A machine with no browser and no download, whose only programs are the stand-ins that a test adds."""
    for name in ("sh", "cp"):
        (tmp_path / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("PROOFPASS_BROWSER", raising=False)
    monkeypatch.setattr(discovery, "_usual_places", lambda platform, headed: ["chromium"])
    monkeypatch.setattr(ensure_browser, "download", lambda: False)
    monkeypatch.setattr(ensure_browser, "launch", launch)
    monkeypatch.chdir(tmp_path)

    def put(name, body=""):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    put("working")
    put("apt-get", "cp working chromium")
    return put


def test_an_installed_browser_is_enough(install, capsys):
    install("chromium")
    ensure_browser.main()
    assert capsys.readouterr().out == ""


def test_a_download_that_starts_is_enough(install, monkeypatch):
    faults = iter(["None starts.", ""])
    monkeypatch.setattr(ensure_browser, "download", lambda: True)
    monkeypatch.setattr(ensure_browser, "why_none_starts", lambda: next(faults))
    ensure_browser.main()
    assert discovery.find_browsers() == [None]


def test_a_browser_that_does_not_start_is_not_enough(install, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    install("chromium", "exit 1")
    ensure_browser.main()
    assert "It needs a snap." in capsys.readouterr().out
    assert ensure_browser.why_none_starts() == ""


def test_nothing_is_installed_in_place_of_a_browser_that_is_named(install, monkeypatch):
    install("mine", "exit 1")
    monkeypatch.setenv("PROOFPASS_BROWSER", "mine")
    with pytest.raises(SystemExit, match="It needs a snap"):
        ensure_browser.main()
    assert not shutil.which("chromium")


@pytest.fixture
def attended(install, monkeypatch):
    """A user whose sudo needs no password, and who types this answer. With None there is no terminal."""

    def by(answer):
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        monkeypatch.delenv("CI", raising=False)
        monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: answer is not None, readline=lambda: answer))
        install("sudo", '[ "$1" = -n ] || exec "$@"')

    return by


def test_sudo_is_used_once_a_person_has_seen_the_command_and_agreed(attended, capsys):
    attended("y\n")
    ensure_browser.main()
    assert discovery.find_browsers()[0]
    assert re.search(r"sudo sh -c 'apt-get .*\s+Run it\?", capsys.readouterr().out)


@pytest.mark.parametrize("answer", ["n\n", "\n", "", None])
def test_without_a_yes_the_one_command_is_printed_and_nothing_is_installed(attended, answer, tmp_path):
    attended(answer)
    with pytest.raises(SystemExit, match=r"sudo sh -c 'apt-get update .* chromium .*'"):
        ensure_browser.main()
    installing.ensure("nginx", tmp_path / "own", lambda: None, "Install it.")
    assert discovery.find_browsers() == [None]


def test_ci_is_not_asked_and_uses_only_a_sudo_that_needs_no_password(attended, install, monkeypatch):
    attended(None)
    monkeypatch.setenv("CI", "true")
    ensure_browser.main()
    assert discovery.find_browsers()[0]
    install("sudo", "exit 1")
    assert not installing.is_allowed(["sudo", "apt-get"])


def test_says_so_when_the_package_manager_fails(install, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    install("apt-get", "exit 100")
    with pytest.raises(SystemExit, match="apt-get did not install a browser"):
        ensure_browser.main()
