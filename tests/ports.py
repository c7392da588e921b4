"""Loopback ports that no other test can be given."""

import atexit
import socket
import sys
import time

_START_SECONDS = 60


def reserved_port():
    """It refuses connections until a server that is told its number listens there.

    A port that was only found free could go to another process first. On Linux, one that stays bound with SO_REUSEADDR
    is not handed out, and a server can still bind it. Elsewhere it has to be let go.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def await_listening(process, port):
    deadline = time.monotonic() + _START_SECONDS
    while not _is_listening(port):
        assert process.poll() is None and time.monotonic() < deadline, f"{process.args[0]} did not start"
        time.sleep(0.05)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
