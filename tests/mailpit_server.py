"""Starts a real Mailpit of its own, on loopback, for the length of a block."""

import os
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from ports import reserved_port

from scripts.ensure_mailpit import HOW_TO_GET_ONE, find_mailpit

_START_SECONDS = 60


class Mailpit(NamedTuple):
    url: str
    smtp_port: int


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_mailpit():
    program = find_mailpit()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    web, smtp = reserved_port(), reserved_port()
    listening = ["--listen", f"127.0.0.1:{web}", "--smtp", f"127.0.0.1:{smtp}"]
    offline = ["--quiet", "--disable-version-check", "--smtp-disable-rdns"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([program, "--database", f"{folder}/mail.db", *listening, *offline]) as server,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not (_is_listening(web) and _is_listening(smtp)):
                assert server.poll() is None and time.monotonic() < deadline, "Mailpit did not start"
                time.sleep(0.05)
            yield Mailpit(f"http://127.0.0.1:{web}", smtp)
        finally:
            server.kill()
