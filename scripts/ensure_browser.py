"""Makes sure that there is a browser: one that is installed, else Playwright's download, else the system's package."""

import os
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

from proofpass.browser.discovery import HOW_TO_GET_ONE, BrowserNotFound, find_browser

DOWNLOAD_SECONDS = 300
# What chromium recommends takes in the init system and its services.
APT_INSTALL = "DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends"
PACKAGE_COMMANDS = {
    # Not every system that has apt has the headless shell, or the sandbox as a package of its own.
    "apt-get": f"apt-get update -qq && {APT_INSTALL} chromium fonts-liberation"
    f" && ({APT_INSTALL} chromium-headless-shell chromium-sandbox || true)",
    "dnf": "dnf install -y chromium",
    "zypper": "zypper --non-interactive install chromium",
    "pacman": "pacman -S --noconfirm chromium",
    "apk": "apk add chromium",
    "brew": "brew install --cask google-chrome",
}


def download_starts() -> bool:
    """Being there is not enough: on a bare system it lacks libraries."""
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch().close()
        except Error:
            return False
    return True


def download() -> bool:
    print("Downloading Playwright's Chromium.", flush=True)
    command = [sys.executable, "-m", "playwright", "install", "chromium"]
    try:
        return subprocess.run(command, capture_output=True, timeout=DOWNLOAD_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def may_sudo() -> bool:
    return bool(shutil.which("sudo")) and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0


def install_package() -> None:
    manager = next(filter(shutil.which, PACKAGE_COMMANDS), None)
    if manager is None:
        raise BrowserNotFound
    needs_sudo = manager != "brew" and os.geteuid() != 0
    command = ["sudo"] * needs_sudo + ["sh", "-c", PACKAGE_COMMANDS[manager]]
    if needs_sudo and not may_sudo():
        raise BrowserNotFound(f"No browser was found. Run this, then try again:\n\n  {shlex.join(command)}\n")
    print(f"Installing a browser: {shlex.join(command)}", flush=True)
    if subprocess.run(command).returncode or find_browser() is None:
        raise BrowserNotFound(f"{manager} did not install a browser. {HOW_TO_GET_ONE}")


def main() -> None:
    try:
        if find_browser() or download_starts() or (download() and download_starts()):
            return
        print("Playwright's Chromium could not be downloaded or started.", flush=True)
        install_package()
    except BrowserNotFound as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
