"""Makes sure that PostgreSQL's programs are there for the tests: installed ones, else conda-forge's or the system's."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HOW_TO_GET_ONE = "PostgreSQL was not found. Install it, and put its `initdb` on PATH."
OWN_COPY = Path(sys.prefix) / "postgresql"
USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
APT = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql"


def find_programs() -> Path | None:
    """The folder with `initdb` and `postgres`."""
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    usual = [folder for pattern in USUAL_PLACES for folder in sorted(Path("/").glob(pattern), reverse=True)]
    return next((folder for folder in (*on_path, *usual, OWN_COPY / "bin") if (folder / "postgres").is_file()), None)


def install_commands() -> list[list[str]]:
    """A user's machine is asked first for what changes nothing outside the environment."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    conda = ["micromamba", "create", "-qy", "-p", str(OWN_COPY), "-c", "conda-forge", "postgresql"]
    apt = [([] if is_root else ["sudo", "-n"]) + ["sh", "-c", APT]] if shutil.which("apt-get") else []
    return [command for command in ([*apt, conda] if is_root else [conda, *apt]) if shutil.which(command[0])]


def main() -> None:
    for command in install_commands():
        if find_programs() is None:
            print(f"Installing PostgreSQL: {shlex.join(command)}", flush=True)
            subprocess.run(command)
    if find_programs() is None:
        if os.environ.get("CI"):
            sys.exit(HOW_TO_GET_ONE)
        print(f"{HOW_TO_GET_ONE} Its tests are skipped until then.")


if __name__ == "__main__":
    main()
