"""Makes sure that nginx is there for the tests: an installed one, else conda-forge's or the system's."""

import shutil
import sys
from pathlib import Path

from scripts.installing import ensure

HOW_TO_GET_ONE = "nginx was not found. Install it, and put `nginx` on PATH."
OWN_COPY = Path(sys.prefix) / "nginx"


def find_nginx() -> str | None:
    places = (None, "/usr/sbin", OWN_COPY / "sbin", OWN_COPY / "bin")
    return next(filter(None, (shutil.which("nginx", path=place) for place in places)), None)


if __name__ == "__main__":
    ensure("nginx", OWN_COPY, find_nginx, HOW_TO_GET_ONE)
