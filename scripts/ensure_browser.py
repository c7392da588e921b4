"""Makes sure that there is a browser that starts: an installed one, Playwright's download or the system's package."""

import asyncio
import os
import shlex
import shutil
import subprocess
import sys

from proofpass.browser.discovery import HOW_TO_GET_ONE, BrowserNotFound, find_browsers
from proofpass.browser.launch import launch
from scripts.installing import is_allowed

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


def why_none_starts() -> str:
    """Being there is not enough: a download may lack libraries, and a command may only say how to install a snap."""

    async def start() -> None:
        async with launch(quiet=True) as chromium:
            for fault in chromium.passed_over:
                print(fault, flush=True)

    try:
        asyncio.run(start())
    except BrowserNotFound as error:
        return str(error)
    return ""


def download() -> bool:
    print("Downloading Playwright's Chromium.", flush=True)
    command = [sys.executable, "-m", "playwright", "install", "chromium"]
    try:
        return subprocess.run(command, capture_output=True, timeout=DOWNLOAD_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def install_package() -> None:
    manager = next(filter(shutil.which, PACKAGE_COMMANDS), None)
    if manager is None:
        raise BrowserNotFound
    needs_sudo = manager != "brew" and os.geteuid() != 0
    command = ["sudo"] * needs_sudo + ["sh", "-c", PACKAGE_COMMANDS[manager]]
    if not is_allowed(command):
        raise BrowserNotFound(f"No browser was found. Run this, then try again:\n\n  {shlex.join(command)}\n")
    print(f"Installing a browser: {shlex.join(command)}", flush=True)
    if subprocess.run(command).returncode:
        raise BrowserNotFound(f"{manager} did not install a browser. {HOW_TO_GET_ONE}")
    if why := why_none_starts():
        raise BrowserNotFound(f"{manager} did not install a browser that starts.\n{why}")


def main() -> None:
    try:
        if not (why := why_none_starts()):
            return
        if None not in find_browsers():
            # No other would be used in place of the one that is named.
            raise BrowserNotFound(why)
        if download() and not why_none_starts():
            return
        print(why.removesuffix(HOW_TO_GET_ONE), end="")
        print("Playwright's Chromium could not be downloaded or started.", flush=True)
        install_package()
    except BrowserNotFound as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
