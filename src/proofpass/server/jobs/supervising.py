"""A worker's hold on its child process."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from fnmatch import fnmatch

import msgspec

from proofpass.server.jobs.messages import News, Order

# What Python and a browser need to start. The database URL, the instance's secret and its keys are not among them.
_PASSED_ON = (
    *("PATH", "HOME", "LANG", "LC_*", "TZ", "TMPDIR", "TMP", "TEMP", "XDG_*", "FONTCONFIG_*", "LD_LIBRARY_PATH"),
    *("PYTHONPATH", "PYTHONHOME", "SSL_CERT_*", "PROOFPASS_BROWSER", "PLAYWRIGHT_BROWSERS_PATH"),
    *("SYSTEMROOT", "PROGRAMFILES*", "LOCALAPPDATA", "USERPROFILE"),
)
_CLOSING_SECONDS = 8


class ChildLost(Exception):
    pass


def scrubbed_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if any(fnmatch(name, kept) for kept in _PASSED_ON)}


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "proofpass.server.jobs.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=scrubbed_environment(),
            # Ctrl-C is for the worker, which lets the run finish.
            start_new_session=True,
        )
        self._news: queue.SimpleQueue[News | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(msgspec.DecodeError), self._process.stdout as pipe:
            for line in pipe:
                self._news.put(msgspec.json.decode(line, type=News))
        self._news.put(None)

    def give(self, order: Order) -> None:
        assert self._process.stdin
        # A child that has died says so, with its reason, in its news.
        with suppress(BrokenPipeError):
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def news(self, seconds: float) -> News | None:
        """None where there is none in that time. Raises `ChildLost`."""
        try:
            if (news := self._news.get(timeout=seconds)) is None:
                raise ChildLost("the process that ran its browser ended")
        except queue.Empty:
            return None
        return news

    def stop(self) -> None:
        """The browser goes with it, since its only pipe and its proxy both close."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
