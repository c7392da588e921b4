"""A whole suite by the wall clock against pytest-playwright, each side signing in once."""

import json
import os
import re
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

from ruamel.yaml import YAML

from evaluation.calls import run_specs
from evaluation.figures import Figure
from evaluation.suites import Suite

_LIMIT = 1.0
_SIGNS_IN = re.compile(r"\b(?:log|sign)(?:ged|ed)? ?in\b", re.IGNORECASE)
_SIGNS_OUT = re.compile(r"\b(?:log|sign) ?out\b", re.IGNORECASE)
_WORD = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Track:
    suite: Suite
    base_url: str
    browser: str
    workers: int
    pytest: Path
    """That of an environment with pytest-playwright and xdist."""


def _sign_in_of(spec: dict[str, Any]) -> str:
    first = (spec.get("setup") or [{}])[0]
    words = first.get("do", "") if isinstance(first, dict) else ""
    return words if _SIGNS_IN.search(words) else ""


def _share_login(folder: Path) -> list[str]:
    """Gives the commonest sign-in to each spec whose setup begins with its password, and which does not sign out."""
    yaml = YAML(typ="safe")
    specs = {path.name: yaml.load(path) for path in sorted(folder.glob("*.yaml"))}
    signing_in = {name: words for name, spec in specs.items() if (words := _sign_in_of(spec))}
    if not signing_in:
        return []
    commonest = Counter(signing_in.values()).most_common(1)[0][0]
    model = specs[next(name for name, words in signing_in.items() if words == commonest)]
    yaml.dump({"url": model["url"], "steps": model["setup"][:1]}, folder.parent / "login.yaml")
    yaml.dump({"logins": {"shared": {"spec": "login.yaml"}}}, folder.parent / "proofpass.yaml")
    password = _WORD.findall(commonest)[-1]
    sharing = [name for name in signing_in if password in signing_in[name] and not _SIGNS_OUT.search(str(specs[name]))]
    for name in sharing:
        del specs[name]["setup"][0]["do"]
        yaml.dump(specs[name] | {"login": "shared"}, folder / name)
    return sharing


def _ours(track: Track, names: list[str], scratch: Path) -> tuple[float, set[str]]:
    """The seconds, and the specs that got their right verdict."""
    shutil.rmtree(scratch / "home/logins", ignore_errors=True)
    specs, began = [scratch / "specs" / name for name in names], time.perf_counter()
    runs = run_specs(specs, track.base_url, scratch / "home", "--workers", track.workers, "--browser", track.browser)
    took, right = time.perf_counter() - began, track.suite.right_verdicts
    return took, {name for name, run in runs.items() if run["verdict"] in right[name]}


def _theirs(track: Track, names: list[str], sharing: list[str], scratch: Path) -> tuple[float, set[str]]:
    """The seconds, and the specs whose test passed."""
    tests = Path(shutil.copy(Path(__file__).with_name("peer_tests.py"), scratch / "test_flows.py"))
    (scratch / "state.json").unlink(missing_ok=True)
    race = {"suite": str(track.suite.folder), "names": names, "sharing": sharing, "browser": track.browser}
    call = [track.pytest, tests, "-n", str(track.workers), "--base-url", track.base_url, "--junitxml", "junit.xml"]
    began = time.perf_counter()
    subprocess.run(call, cwd=scratch, env={**os.environ, "RACE": json.dumps(race)}, capture_output=True)
    took, cases = time.perf_counter() - began, ElementTree.parse(scratch / "junit.xml").iter("testcase")
    passed = [case.attrib["name"] for case in cases if not len(case)]
    return took, {name for name in names if any(name in test for test in passed)}


def race(track: Track, keep: Path | None) -> Iterator[Figure]:
    """Nothing for a suite that does not sign in. An undecided spec may stop early, so it is also run without them."""
    with TemporaryDirectory() as folder:
        scratch, names = keep.absolute() / track.suite.name if keep else Path(folder), list(track.suite.right_verdicts)
        shutil.copytree(track.suite.specs, scratch / "specs", copy_function=shutil.copyfile, dirs_exist_ok=True)
        for each in (scratch / "specs").glob("**/"):
            each.chmod(0o700)
        if not (sharing := _share_login(scratch / "specs")):
            return
        _, decided = _ours(track, names, scratch)
        heats = {"all": names} | ({"the decided": sorted(decided)} if len(decided) < len(names) else {})
        for what, chosen in heats.items():
            theirs, passed = _theirs(track, chosen, sharing, scratch)
            ours, right = _ours(track, chosen, scratch)
            misses = [f"the peer on {name}" for name in chosen if (name in passed) != track.suite.should_pass[name]]
            misses += sorted(decided - right) + [what] * (ours > theirs * _LIMIT)
            value = f"{ours / theirs:.2f}× ({ours:.0f} s against {theirs:.0f} s, {track.workers} workers)"
            yield Figure(f"{what} {len(chosen)}, shared login, at most {_LIMIT}×", value, misses)
