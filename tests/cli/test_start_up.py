import subprocess
import sys

import pytest

from proofpass import __version__


def proofpass(*arguments, cwd):
    command = [sys.executable, "-X", "importtime", "-m", "proofpass.cli", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_prints_the_version(tmp_path):
    assert proofpass("--version", cwd=tmp_path).stdout == f"proofpass {__version__}\n"


@pytest.mark.parametrize("call", ["--help", "run --help", "key", "verify public.pem --key public.pem"])
def test_loads_nothing_heavy(tmp_path, call):
    (tmp_path / "public.pem").write_text(proofpass("key", cwd=tmp_path).stdout)
    done = proofpass(*call.split(), cwd=tmp_path)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines() if line.startswith("import time:")}
    assert done.stdout or "Refused: " in done.stderr
    assert "proofpass.cli" in loaded
    assert not loaded & {"playwright", "proofpass.runner", "pydantic", "rich", "PIL", "jinja2", "ruamel", "asyncio"}
