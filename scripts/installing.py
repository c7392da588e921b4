"""Installs a program that the tests start, from conda-forge or with the system's apt. It asks before it uses sudo."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

APT = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq"


def is_allowed(command: list[str]) -> bool:
    """In CI, sudo may be used where it needs no password. Elsewhere only a person at the terminal can allow it."""
    if not shutil.which(command[0]):
        return False
    if command[0] != "sudo":
        return True
    if os.environ.get("CI"):
        return subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
    if not sys.stdin.isatty():
        return False
    print(
        f"This would install packages on your system:\n\n  {shlex.join(command)}\n\nRun it? [y/N] ", end="", flush=True
    )
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def install_commands(package: str, own_copy: Path, in_apt: bool) -> list[list[str]]:
    """A user's machine is asked first for what changes nothing outside the environment."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    installer = next(filter(shutil.which, ("micromamba", "mamba")), "conda")
    conda = [installer, "create", "-qy", "-p", str(own_copy), "--override-channels", "-c", "conda-forge", package]
    apt = [["sudo"] * (not is_root) + ["sh", "-c", f"{APT} {package}"]] if in_apt and shutil.which("apt-get") else []
    return [*apt, conda] if is_root else [conda, *apt]


def ensure(
    package: str, own_copy: Path, find: Callable[[], object], how_to_get_one: str, *, in_apt: bool = True
) -> None:
    for command in install_commands(package, own_copy, in_apt):
        if find() is None and is_allowed(command):
            print(f"Installing {package}: {shlex.join(command)}", flush=True)
            subprocess.run(command)
    if find() is None:
        if os.environ.get("CI"):
            sys.exit(how_to_get_one)
        print(f"{how_to_get_one} Its tests are skipped until then.")
