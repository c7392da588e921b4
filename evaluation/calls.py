"""`proofpass run`, called as a user calls it."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

PROOFPASS = (sys.executable, "-m", "proofpass.cli")


def run_specs(specs: Iterable[Path], base_url: str, home: Path, *flags: object) -> dict[str, dict[str, Any]]:
    """Each run's JSON result, by its spec's file name."""
    results = home / "results.json"
    call = [*PROOFPASS, "run", *specs, "--base-url", base_url, "--home", home, "--json", results, *map(str, flags)]
    done = subprocess.run(call, capture_output=True, text=True)
    if not results.exists():
        raise SystemExit(f"{done.stderr[-2000:]}\nproofpass wrote no results")
    return {Path(run["spec"]).name: run for run in json.loads(results.read_bytes())["runs"]}
