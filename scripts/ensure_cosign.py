"""Makes sure that cosign is there for the tests: an installed one, else conda-forge's."""

import shutil
import sys
from pathlib import Path

from scripts.installing import ensure

HOW_TO_GET_ONE = "cosign was not found. Put `cosign` on PATH, or install micromamba."
OWN_COPY = Path(sys.prefix) / "cosign"


def find_cosign() -> str | None:
    return shutil.which("cosign") or shutil.which("cosign", path=OWN_COPY / "bin")


if __name__ == "__main__":
    ensure("cosign", OWN_COPY, find_cosign, HOW_TO_GET_ONE, in_apt=False)
