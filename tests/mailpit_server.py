"""Starts a real Mailpit of its own, on loopback, for the length of a block."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from ports import await_listening, reserved_port

from scripts.ensure_mailpit import HOW_TO_GET_ONE, find_mailpit


class Mailpit(NamedTuple):
    url: str
    smtp_port: int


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
            await_listening(server, web)
            await_listening(server, smtp)
            yield Mailpit(f"http://127.0.0.1:{web}", smtp)
        finally:
            server.kill()
