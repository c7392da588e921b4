"""Starts a real PostgreSQL of its own, on loopback, for the length of a block."""

import os
import secrets
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from ports import reserved_port

from scripts.ensure_postgres import HOW_TO_GET_ONE, find_programs

_START_SECONDS = 120


def _account(folder):
    """PostgreSQL refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid():
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def required_programs():
    return find_programs() or (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)


@contextmanager
def running_postgres():
    """Gives the URL of an empty database."""
    programs = required_programs()
    with tempfile.TemporaryDirectory(prefix="postgres-") as name:
        folder, port, password = Path(name), reserved_port(), secrets.token_hex(16)
        (folder / "password").write_text(password)
        how = {"cwd": folder, "env": {**os.environ, "LC_ALL": "C"}, **_account(folder)}
        made = ["-D", "data", "-U", "proofpass", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-sync"]
        subprocess.run([programs / "initdb", *made], check=True, stdout=subprocess.DEVNULL, **how)
        served = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        url = f"postgresql://proofpass:{password}@127.0.0.1:{port}/postgres"
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen([programs / "postgres", *served], stderr=log, **how) as server,
        ):
            try:
                _wait_for(server, url, folder / "log")
                yield url
            finally:
                server.send_signal(signal.SIGQUIT)


def _wait_for(server, url, log):
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return psycopg.connect(url).close()
        except psycopg.OperationalError:
            time.sleep(0.1)
    raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")
