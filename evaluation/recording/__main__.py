"""Records each flow, replays it on fresh data with nothing taught, and replays it again with the app broken.

    python -m evaluation.recording APP_FOLDER... [--specs FOLDER]

An app's flows are in flows/, under its folder's name. The person takes the first offer of every step,
but of none that only types.
"""

import argparse
import asyncio
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from evaluation.recording.person import person_at
from evaluation.suites import Suite, suite_in
from proofpass.browser.launch import Chromium, launch
from proofpass.certificate.keys import load_or_create_key
from proofpass.challenge.bench import Bench, Rehearsal
from proofpass.challenge.listing import faults_for
from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.record.faults import Fault, FaultKind
from proofpass.recording.saving import with_recorded
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import RunFinished
from proofpass.spec.editing import new_spec
from proofpass.spec.loading import read_spec
from proofpass.spec.model import Spec

_FLOWS = Path(__file__).with_name("flows")


@dataclass(frozen=True)
class Recording:
    name: str
    text: str
    environ: dict[str, str]

    def spec(self, base_url: str) -> Spec:
        return read_spec(self.text, Path("flow.yaml"), base_url=base_url, overrides={}, environ=self.environ)


async def record(name: str, url: str, lines: list[str], base_url: str, chromium: Chromium, home: Home) -> Recording:
    text = new_spec(name, url)
    async with person_at(text, base_url, chromium, home, {}) as person:
        await person.follow(lines)
    steps, secrets = person.recorder.steps, person.recorder.variables.secrets
    for step in steps:
        is_only_typing = step.words.startswith(("Type", "Clear")) and not step.words.endswith("Enter")
        step.expect[:0] = step.offers[: not is_only_typing]
    environ = {secret.source: secret.value for secret in secrets.values()}
    return Recording(name, with_recorded(text, person.spec, 0, steps, secrets), environ)


def last_faults(healthy: Rehearsal) -> list[Fault]:
    """The last control dead, and the last write answered with 500, if there is one."""
    last = {fault.kind: fault for fault in faults_for(healthy.run.record, healthy.tape, values=0)}
    return [last[kind] for kind in (FaultKind.DEAD_CONTROL, FaultKind.FAILED_WRITE) if kind in last]


def story(run: RunFinished) -> str:
    judgement = run.judgement
    checks = (
        f"{each.expected}: {each.seen}" for step in judgement.steps for each in step.checks if each.outcome != "held"
    )
    why = next((finding.message for finding in judgement.findings), "") or next(checks, "")
    return f"{judgement.verdict} at step {judgement.stopped_at}: {why}" if judgement.stopped_at else judgement.verdict


async def measure(suite: Suite, chromium: Chromium, home: Home, specs: Path, tally: Counter[str]) -> None:
    flows = tomllib.loads((_FLOWS / f"{suite.name}.toml").read_text(encoding="utf-8"))
    opening = flows.pop("first", "")
    with suite.served() as base_url:
        recordings = [
            await record(name, flow["url"], (opening + flow["does"]).splitlines(), base_url, chromium, home)
            for name, flow in flows.items()
        ]
    bench = Bench(RunOptions(home, replay=ReplayUse.OFF), chromium, load_or_create_key(home), home.runs_folder)
    with suite.served() as base_url:
        for recording in recordings:
            (specs / f"{suite.name}-{recording.name}.yaml").write_text(recording.text, encoding="utf-8")
            spec = recording.spec(base_url)
            healthy = await bench.rehearse(spec)
            tally.update(flows=1, steps=len(spec.steps), replayed=healthy.run.judgement.verdict is Verdict.PASSED)
            print(f"{suite.name} {recording.name}: {story(healthy.run)}", flush=True)
            for fault in last_faults(healthy) if healthy.run.judgement.verdict is Verdict.PASSED else ():
                run = (await bench.sabotage(spec, fault, healthy)).run
                tally[f"{fault.kind}: {run.judgement.verdict}"] += 1
                print(f"    {fault}: {story(run)}", flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="+", type=suite_in)
    parser.add_argument("--specs", type=Path, help="Where to keep the recorded specs.")
    given, tally = parser.parse_args(), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        home, specs = Home(Path(folder, "home")), given.specs or Path(folder)
        home.prepare()
        specs.mkdir(parents=True, exist_ok=True)
        async with launch() as chromium:
            for suite in given.apps:
                await measure(suite, chromium, home, specs, tally)
    print("\n".join(f"{count:4} {what}" for what, count in tally.items()))


if __name__ == "__main__":
    asyncio.run(main())
