"""Times replays with the default oracles on and off, in pairs. Exits 1 if they add 5% or more."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from evaluation.suites import serve_folder
from proofpass.browser.launch import launch
from proofpass.certificate.keys import load_or_create_key
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.record.policy import Level, OracleLevels
from proofpass.runner.options import RunOptions
from proofpass.runner.results import RunFinished
from proofpass.runner.run import run_spec
from proofpass.spec.loading import load_specs
from proofpass.spec.model import Spec

TARGET = 1.05
_OFF = OracleLevels(consistency=Level.OFF, claims=Level.OFF)
Pair = tuple[RunFinished, RunFinished]


async def paired(specs: Sequence[Spec], home: Home, rounds: int) -> list[Pair]:
    """On, then off. Which of the two runs first alternates, after one run that fills the replay file."""
    key, pairs = load_or_create_key(home), []
    async with launch() as chromium:

        async def run(spec: Spec, levels: OracleLevels) -> RunFinished:
            news: list[object] = []
            with_levels = replace(spec, settings=replace(spec.settings, oracles=levels))
            await run_spec(with_levels, RunOptions(home), chromium, key, news.append)
            finished = news[-1]
            if not isinstance(finished, RunFinished) or finished.judgement.verdict is not Verdict.PASSED:
                sys.exit(f"{spec.path.name} did not pass, so its time says nothing")
            return finished

        for spec in specs:
            await run(spec, OracleLevels())
            for at in range(rounds):
                order = (OracleLevels(), _OFF)[:: -1 if at % 2 else 1]
                runs = {levels: await run(spec, levels) for levels in order}
                pairs.append((runs[OracleLevels()], runs[_OFF]))
    return pairs


def invoice(rows: int) -> str:
    lines = [(100 + at * 7 % 900, 1 + at % 5) for at in range(rows)]
    body = "".join(
        f"<tr><td>Part {at}<td>${cents / 100:.2f}<td>{count}<td>${cents * count / 100:.2f}"
        for at, (cents, count) in enumerate(lines)
    )
    total = f"${sum(cents * count for cents, count in lines) / 100:,.2f}"
    head = "<tr><th aria-sort=ascending>Item<th>Price<th>Qty<th>Amount"
    return f"<!doctype html><h1>Invoice</h1><p>{rows} items</p><table>{head}{body}</table><p>Total {total}"


def report(name: str, pairs: list[Pair]) -> bool:
    ratios = [on.seconds / off.seconds for on, off in pairs]
    low, _, high = quantiles(ratios, method="inclusive")
    size = median(on.certificate.stat().st_size / off.certificate.stat().st_size for on, off in pairs)
    notes = sum(len(on.judgement.notes) for on, _ in pairs)
    print(
        f"{name}: time ×{median(ratios):.3f} (quartiles {low:.3f} to {high:.3f}, {len(pairs)} pairs), "
        f"certificate ×{size:.3f}, {notes} findings"
    )
    return median(ratios) < TARGET and not notes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, choices=range(2, 101), metavar="N", help="pairs for a spec")
    parser.add_argument("--rows", type=int, default=20_000, help="of the long invoice; 0 leaves it out")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder, home = Path(name), Home(Path(name) / "home")
        home.prepare()
        with serve(Build.GOOD) as url:
            specs = load_specs(sorted(SPECS.glob("*.yaml")), base_url=url, overrides={}, environ={})
            met = report("demo shop", asyncio.run(paired(specs, home, arguments.rounds)))
        if arguments.rows:
            (folder / "index.html").write_text(invoice(arguments.rows), encoding="utf-8")
            path = folder / "invoice.yaml"
            path.write_text("name: Long invoice\nurl: /\nsteps: [{expect: {text: Invoice}, timeout: 120}]\n")
            with serve_folder(folder) as url:
                specs = load_specs([path], base_url=url, overrides={}, environ={})
                met &= report(
                    f"{arguments.rows:,} rows", asyncio.run(paired(specs, home, max(arguments.rounds // 2, 2)))
                )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
