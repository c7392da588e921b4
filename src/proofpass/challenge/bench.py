"""Runs a spec healthy or with a fault, apart from the project's real runs."""

from dataclasses import dataclass, replace
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.browser.launch import Chromium
from proofpass.challenge.injector import Injector
from proofpass.challenge.tape import Tape
from proofpass.home import Home
from proofpass.record.faults import Fault
from proofpass.record.policy import Mode
from proofpass.runner.options import ReplayUse, RunOptions, Saboteur
from proofpass.runner.results import Progress, RunFinished
from proofpass.runner.run import run_spec
from proofpass.spec.model import Spec
from proofpass.spec.variables import UID, fresh_uid


@dataclass(frozen=True)
class _HomeWithRunsElsewhere(Home):
    elsewhere: Path

    @property
    def runs_folder(self) -> Path:
        return self.elsewhere


@dataclass(frozen=True)
class Rehearsal:
    """A run with no fault."""

    run: RunFinished
    tape: Tape


@dataclass(frozen=True)
class Sabotaged:
    run: RunFinished
    fault: Fault
    uid: str


class Bench:
    """Its runs read the home's replay files and baselines, change neither, and are stored under `folder`."""

    def __init__(self, options: RunOptions, chromium: Chromium, key: Ed25519PrivateKey, folder: Path) -> None:
        replay = ReplayUse.OFF if options.replay is ReplayUse.OFF else ReplayUse.FROZEN
        home = _HomeWithRunsElsewhere(options.home.path, folder)
        self._options = replace(options, home=home, replay=replay, mode=Mode.ENFORCE)
        self._chromium, self._key = chromium, key
        self.workers = options.workers

    async def rehearse(self, spec: Spec) -> Rehearsal:
        tape = Tape(fresh_uid())
        return Rehearsal(await self._run(spec, tape, tape.uid), tape)

    async def sabotage(self, spec: Spec, fault: Fault, healthy: Rehearsal) -> Sabotaged:
        uid = fresh_uid()
        return Sabotaged(await self._run(spec, Injector(fault, healthy.tape, uid), uid), fault, uid)

    async def _run(self, spec: Spec, saboteur: Saboteur, uid: str) -> RunFinished:
        news: list[Progress] = []
        pinned = replace(spec, variables={UID: uid, **spec.variables})
        await run_spec(pinned, replace(self._options, saboteur=saboteur), self._chromium, self._key, news.append)
        return [progress for progress in news if isinstance(progress, RunFinished)][-1]
