"""The live runs. One that is on the shelf already is not run again."""

import asyncio
import random
import shutil
from dataclasses import replace
from pathlib import Path

from evaluation.false_cases.cases import cases_from
from evaluation.false_cases.trials import Kind, Shelf, Trial
from evaluation.suites import DEMO, Suite
from proofpass.browser.launch import Chromium, launch
from proofpass.certificate.keys import load_or_create_key
from proofpass.challenge.bench import Bench
from proofpass.challenge.listing import faults_for
from proofpass.demo.builds import Build
from proofpass.home import Home
from proofpass.judge.verdict import judge
from proofpass.pilot.replay.places import format_1_file_for
from proofpass.record.actions import Verb
from proofpass.record.events import Verdict
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.log import Record
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import Progress, RunFinished
from proofpass.runner.run import run_spec
from proofpass.spec.model import Spec
from proofpass.spec.variables import fresh_uid

TAUGHT = Path(__file__).with_name("taught")
_SHORT_TIMEOUT = 1.0
# Each visitor of these has data of their own, so their runs cannot disturb each other.
_NO_SHARED_DATA, _AT_ONCE = (DEMO.name, "bootstrap-datatables"), 3
_PRESSES = (Verb.CLICK, Verb.DOUBLE_CLICK, Verb.PRESS)


def collect(suite: Suite, shelf: Shelf, *, everywhere: bool = False) -> None:
    """Faults and live mutants take many runs, so unless `everywhere` they go only where runs can overlap."""
    with suite.served() as base_url:
        asyncio.run(_on_app(suite, shelf, base_url, everywhere or suite.name in _NO_SHARED_DATA))
    if suite is DEMO:
        with suite.served(Build.REDESIGN) as base_url:
            asyncio.run(_on_redesign(suite, shelf, base_url))


async def _on_app(suite: Suite, shelf: Shelf, base_url: str, breaks_it: bool) -> None:
    async with launch("") as chromium:
        runs = _Runs(suite, shelf, base_url, chromium)
        for name, should_pass in suite.should_pass.items():
            await runs.keep(name, Kind.WRITTEN, broken=not should_pass, replay=ReplayUse.AFRESH)
            lessons = format_1_file_for(suite.spec(name, base_url), TAUGHT / suite.name)
            if lessons.exists():
                runs.home.replay_folder.mkdir(exist_ok=True)
                shutil.copy(lessons, runs.home.replay_folder)
                await runs.keep(name, Kind.TAUGHT, broken=not should_pass)
        for healthy in shelf.all(Kind.WRITTEN, Kind.TAUGHT) if breaks_it else ():
            if not healthy.broken and judge(healthy.record).shadow is Verdict.PASSED:
                await runs.inject(healthy.spec)
                await runs.confirm(healthy)


async def _on_redesign(suite: Suite, shelf: Shelf, base_url: str) -> None:
    """It replays what the good build saved, and so has its targets repaired."""
    async with launch("") as chromium:
        runs = _Runs(suite, shelf, base_url, chromium)
        for name in suite.should_pass:
            await runs.keep(name, Kind.REDESIGN, broken=False)
            await runs.inject(name, "redesign: ")


def _must_not_pass(fault: Fault) -> bool:
    """Whatever the spec expects. A lost write or a changed value may leave all of its expectations true."""
    is_press = fault.kind is FaultKind.DEAD_CONTROL and fault.subject.startswith(_PRESSES)
    return is_press or fault.kind is FaultKind.FAILED_WRITE


def _hasty(spec: Spec, position: int) -> Spec:
    """From the step that is to fail, so that it is not waited for at length."""
    late = (replace(step, timeout=min(step.timeout, _SHORT_TIMEOUT)) for step in spec.steps[position - 1 :])
    return replace(spec, steps=(*spec.steps[: position - 1], *late))


class _Runs:
    def __init__(self, suite: Suite, shelf: Shelf, base_url: str, chromium: Chromium) -> None:
        self._suite, self._shelf, self._base_url, self._chromium = suite, shelf, base_url, chromium
        self.home = Home(shelf.folder / "home")
        self._key = load_or_create_key(self.home)

    async def keep(self, name: str, kind: Kind, *, broken: bool, replay: ReplayUse = ReplayUse.FROZEN) -> None:
        if not self._shelf.has(name, kind):
            uid = fresh_uid()
            record = await self._run(self._suite.spec(name, self._base_url, uid), replay)
            self._put(Trial(name, kind, "", broken, uid, record.events, record.blobs))

    async def _run(self, spec: Spec, replay: ReplayUse) -> Record:
        news: list[Progress] = []
        await run_spec(spec, RunOptions(self.home, replay=replay), self._chromium, self._key, news.append)
        return [progress for progress in news if isinstance(progress, RunFinished)][-1].record

    def _put(self, trial: Trial) -> None:
        self._shelf.put(trial)
        print(f"{self._suite.name} {trial.spec} {trial.kind} {trial.detail}: {judge(trial.record).shadow}", flush=True)

    async def inject(self, name: str, prefix: str = "") -> None:
        if self._shelf.has(name, Kind.REHEARSAL, prefix):
            return
        spec = self._suite.spec(name, self._base_url)
        bench = Bench(RunOptions(self.home), self._chromium, self._key, self.home.runs_folder)
        healthy = await bench.rehearse(spec)
        record, passed = healthy.run.record, healthy.run.judgement.shadow is Verdict.PASSED
        faults = filter(_must_not_pass, faults_for(record, healthy.tape) if passed else ())

        async def work() -> None:
            for fault in faults:
                detail = f"{prefix}{fault} at {fault.position}"
                if not self._shelf.has(name, Kind.FAULT, detail):
                    sabotaged = await bench.sabotage(_hasty(spec, fault.position), fault, healthy)
                    broken = sabotaged.run.record
                    self._put(Trial(name, Kind.FAULT, detail, True, sabotaged.uid, broken.events, broken.blobs))

        await asyncio.gather(*(work() for _ in range(_AT_ONCE if self._suite.name in _NO_SHARED_DATA else 1)))
        self._put(Trial(name, Kind.REHEARSAL, prefix, False, healthy.tape.uid, record.events, record.blobs))

    async def confirm(self, healthy: Trial) -> None:
        """Runs one of its mutants live. Not one that was made from a variable, whose value may differ in each run."""
        cases = [
            case
            for case, _ in cases_from(self._suite, healthy)
            if not case.mutant.value and healthy.uid not in str(case)
        ]
        if not cases or any(trial.spec == healthy.spec for trial in self._shelf.all(Kind.LIVE_MUTANT)):
            return
        case, uid = random.Random(healthy.spec).choice(cases), fresh_uid()
        spec = _hasty(case.applied_to(self._suite.spec(healthy.spec, self._base_url, uid)), case.position)
        record = await self._run(spec, ReplayUse.FROZEN)
        self._put(Trial(healthy.spec, Kind.LIVE_MUTANT, str(case), True, uid, record.events, record.blobs))
