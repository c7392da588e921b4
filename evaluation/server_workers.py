"""Queues many runs on a real server with three worker processes, kills some of them, and counts what became of each.

Two runs are held in mid-step by the app, and the worker that has each is killed: one with a final step, and one
without. The server is killed and started again in between. It needs `tests` on PYTHONPATH.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from case_server import serve_case
from django.conf import settings
from loopback_dns import serve_names
from ports import reserved_port
from postgres_server import running_postgres

from evaluation.figures import Figure, all_of, none_of, table
from proofpass.certificate.keys import read_public_key
from proofpass.certificate.verification import verify
from proofpass.client.connection import MOST_IDS, TOKEN_VARIABLE, Server
from proofpass.home import Home
from proofpass.server import configuration, databases

WORKERS = 3
PAGE = """<button onclick="fetch('/write/' + location.search.slice(1), {method: 'POST'})
  .then(reply => reply.json()).then(reply => this.after(reply.say))">%s</button>"""
SPEC = "url: /%s?%d\nsteps:\n  - {do: Click %s, expect: {text: Done}, allow_final: %s, timeout: %d}\n"


@dataclass(frozen=True)
class Test:
    number: int
    is_final: bool
    is_broken: bool
    is_held: bool

    @property
    def path(self) -> str:
        return f"{self.number:04}.yaml"

    @property
    def text(self) -> str:
        page, button = ("pay", "Pay now") if self.is_final else ("save", "Save")
        return SPEC % (page, self.number, button, str(self.is_final).lower(), 2 if self.is_broken else 600)

    @property
    def route(self) -> str:
        return f"/write/{self.number}"

    @property
    def answer(self) -> dict:
        reply = {"json": {"say": "Nothing" if self.is_broken else "Done"}}
        return {"sequence": [{"hang": True}, reply]} if self.is_held else reply

    @property
    def verdict(self) -> str:
        return "incomplete" if self.is_held and self.is_final else "failed" if self.is_broken else "passed"

    @property
    def writes(self) -> int:
        return 2 if self.is_held and not self.is_final else 1


def tests_for(count: int) -> list[Test]:
    held = {count // 3: True, 2 * count // 3: False}
    return [Test(n, held.get(n, n % 5 == 0), n % 10 == 1 and n not in held, n in held) for n in range(count)]


class Processes:
    """Each has a folder of its own, so that the database and its secret are all that they share."""

    def __init__(self, stack: ExitStack, database: str, names: str) -> None:
        self._stack, self._environment = stack, {"PROOFPASS_DATABASE_URL": database, "PROOFPASS_DNS": names}
        self._environment["PROOFPASS_SECRET_KEY"] = settings.SECRET_KEY
        self.by_pid: dict[int, subprocess.Popen] = {}

    def start(self, *arguments: str) -> subprocess.Popen:
        folder = self._stack.enter_context(tempfile.TemporaryDirectory())
        command = [sys.executable, "-m", "proofpass.cli", *arguments, "--home", folder]
        process = subprocess.Popen(command, env=os.environ | self._environment, stdout=subprocess.PIPE)
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        self.by_pid[process.pid] = process
        return process


def once_ready(*processes: subprocess.Popen) -> None:
    if not all(process.stdout.readline() for process in processes):
        sys.exit("A process did not start.")


def exercise(count: int, on_sqlite: bool, lease: str) -> list[Figure]:
    tests = tests_for(count)
    routes = {"/pay": {"html": PAGE % "Pay now"}, "/save": {"html": PAGE % "Save"}} | {t.route: t.answer for t in tests}
    with ExitStack() as stack:
        home = Home(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        database = databases.default_url(home) if on_sqlite else stack.enter_context(running_postgres())
        app = stack.enter_context(serve_case({"routes": routes}))
        token = _set_up(home, database, app.port)
        processes, port = Processes(stack, database, stack.enter_context(serve_names()).setting), str(reserved_port())
        serving, working = ("serve", "--no-worker", "--port", port), ("worker", "--lease", lease)
        once_ready(web := processes.start(*serving))
        server = Server(f"http://127.0.0.1:{port}", {TOKEN_VARIABLE: token})
        server.patience = 300
        files = {test.path: test.text.encode() for test in tests}
        runs = server.start({"specs": [{"path": path} for path in files], "files": files, "base_url": app.url})
        once_ready(*[processes.start(*working) for _ in range(WORKERS)])

        began, held = time.monotonic(), [test for test in tests if test.is_held]
        ends: dict[str, set] = {run.id: set() for run in runs}
        while not all(ends.values()) and time.monotonic() < began + 300 + 15 * count:
            if held and app.count(held[0].route):
                processes.by_pid[_pid_of_holder(held.pop(0))].kill()
                if held:
                    processes.start(*working)
                    web.kill()
                    web.wait()
                    web = processes.start(*serving)
            for at in range(0, count, MOST_IDS):
                for run in server.runs(list(ends)[at : at + MOST_IDS]):
                    ends[run.id] |= {run} if run.has_ended or ends[run.id] else set()
            time.sleep(1)
        took = Figure("Seconds, with the kills", f"{time.monotonic() - began:.0f}")
        return [*_figures(tests, ends, server, app), took]


def _set_up(home: Home, database: str, app_port: int) -> str:
    configuration.configure(configuration.Instance(home, database))
    configuration.open_database(migrate=True)
    from proofpass.server.core import projects, tokens
    from proofpass.server.jobs import domains

    domains.allow(f"127.0.0.1:{app_port}", by="evaluation")
    return tokens.create_token(projects.create_project("Shop", None), "evaluation", "evaluation")


def _pid_of_holder(test: Test) -> int:
    from proofpass.server.jobs.models import Job

    return int(Job.objects.get(spec_path=test.path).worker.split("-")[-2])


def _figures(tests: list[Test], ends: dict[str, set], server: Server, app) -> list[Figure]:
    from proofpass.server.core.models import Run, Tally

    runs = {run.case.key: run for run in Run.objects.select_related("case", "job")}
    keys = [read_public_key(pem.encode()) for pem in server.project().keys]

    def is_proven(run: Run) -> bool:
        with suppress(OSError):
            verified = verify(server.certificate(run.public_id), keys[0])
            return verified.judgement.shadow == "passed" and verified.record.started.spec_path == run.case.key
        return False

    tallied = sum(Tally.objects.exclude(status="").values_list("count", flat=True))
    passes = [run for run in runs.values() if run.verdict == "passed"]
    wrong = [(test, runs[test.path]) for test in tests if runs[test.path].shadow != test.verdict]
    writes = [f"{test.path}: {app.count(test.route)} writes" for test in tests if app.count(test.route) != test.writes]
    lost = {test.is_final: (runs[test.path], app.count(test.route)) for test in tests if test.is_held}
    return [
        all_of("Runs that ended, and never changed after", len(tests), [i for i, s in ends.items() if len(s) != 1]),
        Figure("Ends that the server counted", str(tallied), ["the tallies are off"] * (tallied != len(tests))),
        all_of(
            "Runs with the right verdict", len(tests), [f"{t.path}: {r.shadow} {r.gates} {r.problem}" for t, r in wrong]
        ),
        none_of("Passes without a certificate that verifies", [run.case.key for run in passes if not is_proven(run)]),
        all_of("Runs whose write the app saw as often as due", len(tests), writes),
        *(
            Figure(name, f"{run.verdict}; attempts: {run.job.attempts}; writes: {seen}")
            for name, (run, seen) in (("Lost with a final step", lost[True]), ("Lost without one", lost[False]))
        ),
        Figure("Verdicts", ", ".join(f"{n} {v}" for v, n in Counter(r.shadow for r in runs.values()).most_common())),
        Figure("Workers that ended a run", str(len({run.job.worker for run in runs.values() if run.record_digest}))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--lease", default="30", metavar="SECONDS")
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    options = parser.parse_args()
    figures = exercise(options.runs, options.sqlite, options.lease)
    misses = [miss for figure in figures for miss in figure.misses]
    print(*table(f"{options.runs} runs on {'SQLite' if options.sqlite else 'PostgreSQL'}", figures), *misses, sep="\n")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
