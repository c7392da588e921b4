"""Makes sure that PostgreSQL's programs are there for the tests: installed ones, else conda-forge's or the system's."""

import shutil
import sys
from pathlib import Path

from scripts.installing import ensure

HOW_TO_GET_ONE = "PostgreSQL was not found. Install it, and put its `initdb` on PATH."
OWN_COPY = Path(sys.prefix) / "postgresql"
USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find_programs() -> Path | None:
    """The folder with `initdb` and `postgres`."""
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    usual = [folder for pattern in USUAL_PLACES for folder in sorted(Path("/").glob(pattern), reverse=True)]
    return next((folder for folder in (*on_path, *usual, OWN_COPY / "bin") if (folder / "postgres").is_file()), None)


if __name__ == "__main__":
    ensure("postgresql", OWN_COPY, find_programs, HOW_TO_GET_ONE)
