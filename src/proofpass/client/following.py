"""Follows runs on a server, and tells of them as the local runner would."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from urllib.parse import urljoin

from proofpass.certificate.keys import key_id, read_public_key
from proofpass.certificate.verification import Refused, Verified, verify
from proofpass.client.connection import MOST_IDS, RemoteRun, Server, ServerProblem
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.judge.judgement import StepJudgement, enforced
from proofpass.record.events import PlannedStep, Verdict
from proofpass.record.recognising import is_key_of
from proofpass.reports.server_advice import Cure, cures_for, cures_of, on_a_server
from proofpass.runner.results import Progress, RunBegan, RunFinished, StepFinished
from proofpass.spec.loading import Listed
from proofpass.spec.model import Spec, Step

PATIENCE_SECONDS = 300
_POLL_SECONDS = 0.5
_ASK_FOR_WORKERS_SECONDS = 10


def outline(test: Listed, steps: int) -> Spec:
    """As much of a spec as the reports need. The whole of it takes secrets that only the server has."""
    numbered = tuple(Step(0, number, do="on the server") for number in range(1, steps + 1))
    return Spec(test.path, "", test.name, "", "", numbered, case=test.case, feature=test.feature, tags=test.tags)


class Follower:
    def __init__(
        self,
        server: Server,
        runs: Sequence[RemoteRun],
        tests: Mapping[str, Listed],
        home: Home,
        say: Callable[[str], None],
    ) -> None:
        self._server, self._home, self._say = server, home, say
        self.specs = {run.key: outline(tests[run.key], run.steps) for run in runs}
        self.enforced: list[Verdict] = []
        """Of each run that has ended with a certificate."""
        self._open = {run.id: -1 for run in runs}
        """How many steps each has done; -1 until it begins."""
        self._told: set[Cure] = set()
        self._keys: tuple[str, ...] = ()
        self._worker_seen = self._asked = time.monotonic()

    async def events(self) -> AsyncIterator[Progress]:
        self._server.patience = PATIENCE_SECONDS
        while self._open:
            # A project's runs are taken in order, so the first are the ones that move.
            ids = list(self._open)[:MOST_IDS]
            try:
                runs = await asyncio.to_thread(self._server.runs, ids)
            except asyncio.CancelledError:
                # Or Ctrl-C would wait for a thread that is waiting for the server.
                self._server.patience = 0
                raise
            if len(runs) < len(ids):
                raise ServerProblem("the server no longer has some of them.")
            for run in reversed(runs):
                for event in self._news_of(run):
                    yield event
            self._require_a_worker()
            await asyncio.sleep(_POLL_SECONDS if self._open else 0)

    def cancel_the_rest(self) -> None:
        """Nobody is left to read their results."""
        with suppress(ServerProblem):
            for run_id in reversed(self._open):
                self._server.cancel(run_id)

    def _news_of(self, run: RemoteRun) -> list[Progress]:
        spec, known = self.specs[run.key], self._open[run.id]
        if run.has_ended:
            del self._open[run.id]
            if run.has_certificate:
                return [self._finished(run, spec)]
            self._say(f"{spec.name}: {run.problem or 'The run was cancelled.'}\n  {self._server.url}{run.page}")
            self._point_to(cures_for(run.problem), run)
        if run.state != "running" or run.steps_done == known:
            return []
        self._open[run.id] = run.steps_done
        done = StepFinished(run.id, StepJudgement(run.steps_done, PlannedStep(run.steps_done), None))
        return [RunBegan(run.id, spec), done] if known < 0 else [done]

    def _finished(self, run: RemoteRun, spec: Spec) -> RunFinished:
        """The verdict is that of the verified certificate, not the server's word."""
        data = self._server.certificate(run.id)
        verified = self._verified(data)
        started = verified.record.started
        is_its_own = is_key_of(run.key, started.spec_path, started.case)
        if not is_its_own or not re.fullmatch(r"\w[\w-]{0,80}", started.run_id):
            raise ServerProblem(f"the server sent another run's certificate for {spec.name}.")
        certificate = self._home.run_folder(started.run_id) / "certificate.json"
        write_atomically(certificate, data)
        self.enforced.append(enforced(verified.judgement))
        self._point_to(cures_of(verified.record), run)
        record, judgement = on_a_server(verified.record, verified.judgement)
        if judgement.shadow is Verdict.INCOMPLETE:
            self._say(f"{spec.name} is on the server at {self._server.url}{run.page}")
        return RunFinished(run.id, spec, record, judgement, run.seconds or 0, certificate)

    def _point_to(self, cures: Sequence[Cure], run: RemoteRun) -> None:
        """Each once, since one cause often stops every run."""
        project = urljoin(self._server.url + run.page, "../../")
        for cure in (cure for cure in cures if cure not in self._told):
            self._told.add(cure)
            self._say(f"{cure.advice}\n  {cure.words}: {urljoin(project, cure.page)}")

    def _verified(self, data: bytes) -> Verified:
        # Asked for again where none fits, since the key may have been rotated meanwhile.
        for is_fresh in (False, True):
            self._keys = self._server.project().keys if is_fresh else self._keys
            for key in (read_public_key(pem.encode()) for pem in self._keys):
                if key_id(key).encode() in data:
                    try:
                        return verify(data, key)
                    except Refused as error:
                        raise ServerProblem(f"a certificate from the server was refused: {error}.") from None
        raise ServerProblem("a certificate from the server is signed with none of its keys.")

    def _require_a_worker(self) -> None:
        now = time.monotonic()
        if now - self._asked < _ASK_FOR_WORKERS_SECONDS:
            return
        if self._server.project().workers:
            self._worker_seen = now
        elif now - self._worker_seen > PATIENCE_SECONDS:
            raise ServerProblem(f"the server has had no worker for {PATIENCE_SECONDS // 60} minutes.")
        elif self._worker_seen == self._asked:
            self._say("The server has no worker at the moment. Waiting for one.")
        self._asked = now
