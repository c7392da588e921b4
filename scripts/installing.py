"""Installs a server that the tests start, from conda-forge or with the system's apt."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

APT = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq"


def install_commands(package: str, own_copy: Path) -> list[list[str]]:
    """A user's machine is asked first for what changes nothing outside the environment."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    conda = ["micromamba", "create", "-qy", "-p", str(own_copy), "-c", "conda-forge", package]
    apt = [([] if is_root else ["sudo", "-n"]) + ["sh", "-c", f"{APT} {package}"]] if shutil.which("apt-get") else []
    return [command for command in ([*apt, conda] if is_root else [conda, *apt]) if shutil.which(command[0])]


def ensure(package: str, own_copy: Path, find: Callable[[], object], how_to_get_one: str) -> None:
    for command in install_commands(package, own_copy):
        if find() is None:
            print(f"Installing {package}: {shlex.join(command)}", flush=True)
            subprocess.run(command)
    if find() is None:
        if os.environ.get("CI"):
            sys.exit(how_to_get_one)
        print(f"{how_to_get_one} Its tests are skipped until then.")
