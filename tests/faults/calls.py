"""A `proofpass` command as a process, with the processes that it starts. It needs Linux's /proc."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.verification import verify
from proofpass.home import Home

# Only so that a test which hangs ends.
_GIVE_UP_SECONDS = 240


def wait_until(holds):
    deadline = time.monotonic() + _GIVE_UP_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def _living():
    """The parent of each process, which is known by its id and its time of birth."""
    parents = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *rest = file.read_text().rpartition(")")[2].split()
            if state != "Z":
                parents[int(file.parent.name), rest[17]] = int(parent)
    return parents


def _descendants(ancestor):
    """Each before its children."""
    living, found = _living(), [(ancestor, "")]
    for pid, _ in found:
        found += [process for process, parent in living.items() if parent == pid]
    return found[1:]


def signal_descendant(pid, number):
    """For an id that another program reported: by now, or in another namespace, it may be a stranger's."""
    if pid not in dict(_descendants(os.getpid())):
        raise ProcessLookupError(f"process {pid} was not started by these tests")
    os.kill(pid, number)


class Call:
    def __init__(self, folder, arguments, stdout=subprocess.PIPE, command="run"):
        self.home, self._started = Home(folder / ".proofpass"), set()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "proofpass.cli", command, *arguments],
            cwd=folder,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # As in a terminal, however the tests were started.
            preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGHUP)],
        )

    def descendants(self):
        """Their ids, each before those of its children: Playwright's driver, the browser, and its helpers."""
        found = _descendants(self.process.pid)
        self._started.update(found)
        return [pid for pid, _ in found]

    def finish(self):
        """Its exit code, once every process that `descendants` saw has gone too."""
        self.output, errors = self.process.communicate(timeout=_GIVE_UP_SECONDS)
        # Whether it is said depends on the machine.
        self.errors = re.sub(r"The browser runs without its sandbox.*\n", "", errors)
        wait_until(lambda: self._started.isdisjoint(_living()))
        return self.process.returncode

    def end(self):
        if self.process.poll() is None:
            self.descendants()
            self.process.kill()
        for pid, _ in self._started.intersection(_living()):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()

    def verdicts(self):
        """Of every certificate in the home, each verified."""
        key = load_or_create_key(self.home).public_key()
        runs = [verify(file.read_bytes(), key) for file in self.home.runs_folder.glob("*/certificate.json")]
        return sorted((run.record.started.spec_path, run.judgement.verdict) for run in runs)
