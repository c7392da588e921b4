"""Starts a real nginx of its own, on loopback, for the length of a block."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from ports import await_listening

from scripts.ensure_nginx import HOW_TO_GET_ONE, find_nginx

_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def running_nginx(folder, port, *servers):
    """`servers` are `server` blocks that listen on that port."""
    program = find_nginx() or (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    # As one process, and with none of the paths that it was built with.
    paths = "".join(f"{name}_temp_path {folder}/{name};\n" for name in _BUFFERS)
    top = f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{top}\nhttp {{\naccess_log off;\n{paths}{''.join(servers)}}}\n")
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as server:
        try:
            await_listening(server, port)
            yield
        finally:
            server.kill()
