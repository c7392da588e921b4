"""Loopback ports that no other test can be given."""

import atexit
import socket
import sys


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
