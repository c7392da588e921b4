"""Makes sure that Mailpit is there for the tests: an installed one, else conda-forge's."""

import shutil
import sys
from pathlib import Path

from scripts.installing import ensure

HOW_TO_GET_ONE = "Mailpit was not found. Put `mailpit` on PATH, or install micromamba."
OWN_COPY = Path(sys.prefix) / "mailpit"


def find_mailpit() -> str | None:
    return shutil.which("mailpit") or shutil.which("mailpit", path=OWN_COPY / "bin")


if __name__ == "__main__":
    ensure("mailpit", OWN_COPY, find_mailpit, HOW_TO_GET_ONE, in_apt=False)
