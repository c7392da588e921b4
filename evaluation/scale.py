"""How cost grows with the rows of a table, the steps of a spec and the specs of a call.

Each measurement is one `proofpass run`. It needs Linux's /proc, and `tests` on the Python path.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from case_server import serve_case
from faults.calls import Call

from evaluation.figures import Figure, table

MOST_OWN_MEGABYTES = 300
_SAMPLE_SECONDS = 0.25
_LINEAR = 10 * 1.2
"""Ten times the input, with room for noise."""
_COUNTER = '<h1>Counter</h1><button onclick="out.textContent = `Count ${++out.value}`">Add</button><li id=out value=0>'


@dataclass(frozen=True)
class Cost:
    own_seconds: float
    browser_seconds: float
    certificate_bytes: int
    own_megabytes: list[float]
    browser_megabytes: list[float]
    """With Playwright's driver."""


def _seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _megabytes(pid: int) -> float:
    """Resident, but for mapped files, which the browser's processes share."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(("RssAnon", "RssShmem"))) / 1024


def cost_of(page: str, specs: dict[str, list[object]]) -> Cost:
    with tempfile.TemporaryDirectory() as scratch, serve_case({"page": page}) as served:
        for name, steps in specs.items():
            Path(scratch, name).write_text(json.dumps({"url": "/", "steps": steps}))
        with Path(scratch, "log").open("w+") as log:
            call = Call(Path(scratch), [".", "--base-url", served.url, "--workers", "1"], stdout=log)
            pid, seconds, own, others = call.process.pid, {}, [], []
            while call.process.poll() is None:
                sizes = {}
                for each in (pid, *call.descendants()):
                    with suppress(OSError):
                        seconds[each], sizes[each] = _seconds(each), _megabytes(each)
                own.append(sizes.pop(pid, 0))
                others.append(sum(sizes.values()))
                time.sleep(_SAMPLE_SECONDS)
            if call.finish():
                log.seek(0)
                raise SystemExit(f"A run did not pass:\n{log.read()[-2000:]}{call.errors}")
        size = sum(file.stat().st_size for file in call.home.runs_folder.glob("*/certificate.json"))
    return Cost(seconds.pop(pid), sum(seconds.values()), size, own, others)


def _of_rows(rows: int) -> Cost:
    row = "<tr><td>{0}<td>Customer {0}<td>c{0}@shop.test<td>${1}.50<td>Open<td><button>Ship</button>"
    page = (
        "<h1>Orders</h1><table onclick=\"event.target.closest('tr').cells[4].textContent = 'Shipped'\">"
        "<tr><th>Order<th>Customer<th>Email<th>Amount<th>Status<th>Action"
        + "".join(row.format(number, number * 7 % 900) for number in range(1, rows + 1))
    )
    expect = [f"The table has {rows} rows", f'The status of "Customer {rows}" is Shipped', {"no_text": "Cancelled"}]
    return cost_of(page, {"a.yaml": [{"do": f'Click Ship in the row of "Customer {rows}"', "expect": expect}]})


def _of_steps(steps: int) -> Cost:
    return cost_of(
        _COUNTER, {"a.yaml": [{"do": "Click Add", "expect": {"text": f"Count {n + 1}"}} for n in range(steps)]}
    )


def _growth(what: str, small: Cost, large: Cost) -> Iterator[Figure]:
    for name, unit, before, after in (
        ("our processor time", "s", small.own_seconds, large.own_seconds),
        ("the browser's", "s", small.browser_seconds, large.browser_seconds),
        ("certificate", "KB", small.certificate_bytes / 1024, large.certificate_bytes / 1024),
        ("our peak memory", "MB", max(small.own_megabytes), max(large.own_megabytes)),
    ):
        misses = [f"{what}: {name} grows faster than linearly"] * (after > before * _LINEAR)
        yield Figure(f"{what}: {name}", f"{after / before:.1f}× ({before:.1f} to {after:.1f} {unit})", misses)


def _memory(specs: int) -> Iterator[Figure]:
    step = {"do": "Click Add", "expect": {"text": "Count 1"}}
    cost = cost_of(_COUNTER, {f"{number}.yaml": [step] for number in range(specs)})
    for name, samples in (("our memory", cost.own_megabytes), ("the browser's", cost.browser_megabytes)):
        tenth = len(samples) // 10
        early, late = median(samples[tenth : 2 * tenth]), median(samples[-2 * tenth : -tenth])
        too_much = late > 1.5 * early or (samples is cost.own_megabytes and max(samples) > MOST_OWN_MEGABYTES)
        value = f"{early:.0f} MB early, {late:.0f} MB late, {max(samples):.0f} MB at most"
        yield Figure(f"{specs} specs: {name}", value, [f"{name} grows"] * too_much)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=20_000, help="against a tenth of them; 0 leaves it out")
    parser.add_argument("--steps", type=int, default=200, help="likewise")
    parser.add_argument("--specs", type=int, default=500, help="0 leaves it out")
    given, figures = parser.parse_args(), []
    for what, count, measure in (("rows", given.rows, _of_rows), ("steps", given.steps, _of_steps)):
        if count:
            figures += _growth(f"{count // 10:,} to {count:,} {what}", measure(count // 10), measure(count))
    figures += _memory(given.specs) if given.specs else []
    print("\n".join(table(f"Scale, on {os.cpu_count()} cores", figures)))
    return any(figure.misses for figure in figures)


if __name__ == "__main__":
    sys.exit(int(main()))
