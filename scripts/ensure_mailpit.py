"""Makes sure that Mailpit is there for the tests: an installed one, else conda-forge's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HOW_TO_GET_ONE = "Mailpit was not found. Put `mailpit` on PATH, or install micromamba."
OWN_COPY = Path(sys.prefix) / "mailpit"


def find_mailpit() -> str | None:
    return shutil.which("mailpit") or shutil.which("mailpit", path=OWN_COPY / "bin")


def main() -> None:
    if find_mailpit() is None and (installer := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)):
        print("Installing Mailpit from conda-forge", flush=True)
        subprocess.run(
            [installer, "create", "-qy", "-p", OWN_COPY, "--override-channels", "-c", "conda-forge", "mailpit"]
        )
    if find_mailpit() is None:
        if os.environ.get("CI"):
            sys.exit(HOW_TO_GET_ONE)
        print(f"{HOW_TO_GET_ONE} Its tests are skipped until then.")


if __name__ == "__main__":
    main()
