import sys

import pytest

from proofpass.browser import discovery
from proofpass.browser.discovery import BrowserNotFound, find_browser


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Starts from a machine with no browser, and puts stand-ins on it."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PROOFPASS_BROWSER", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(discovery, "_LINUX_PROGRAMS", ())

    def put(name):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o755)
        return str(path)

    return put


def test_the_setting_beats_the_variable_which_beats_what_is_installed(install, monkeypatch):
    assert find_browser() is None
    installed = install("chromium")
    assert find_browser() == installed
    variable = install("elsewhere/edge")
    monkeypatch.setenv("PROOFPASS_BROWSER", variable)
    assert find_browser() == variable
    setting = install("mine/chrome")
    assert find_browser(setting) == setting


def test_a_setting_may_be_a_command_a_home_path_or_an_app_bundle(install, tmp_path):
    command, bundled = install("my-chrome"), install("Chromium.app/Contents/MacOS/Chromium")
    assert find_browser("my-chrome") == find_browser("~/my-chrome") == command
    assert find_browser(str(tmp_path / "Chromium.app")) == bundled


def test_a_setting_that_names_nothing_is_an_error_though_a_browser_is_installed(install, monkeypatch, tmp_path):
    install("chromium")
    with pytest.raises(BrowserNotFound, match=r"--browser names .* Give the path"):
        find_browser(str(tmp_path))
    monkeypatch.setenv("PROOFPASS_BROWSER", "nothing")
    with pytest.raises(BrowserNotFound, match="PROOFPASS_BROWSER names `nothing`"):
        find_browser()


def test_looks_in_the_usual_places_of_macos_and_windows(install, monkeypatch, tmp_path):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    on_mac = install("Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    on_windows = install("Microsoft/Edge/Application/msedge.exe")
    assert on_mac in map(str, discovery._usual_places("darwin"))
    assert on_windows in map(str, discovery._usual_places("win32"))


def test_the_headless_shell_is_preferred_unless_a_window_is_wanted(install):
    whole, shell = install("chromium"), install("chromium-headless-shell")
    assert (find_browser(), find_browser(headed=True)) == (shell, whole)
