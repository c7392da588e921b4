"""Runs pytest in a process of its own, and reads each test's outcome from its JUnit file."""

import os
import subprocess
import sys
from typing import NamedTuple
from xml.etree import ElementTree


class Outcome(NamedTuple):
    kind: str
    text: str
    properties: dict


def run_pytest(folder, *arguments, **environ):
    """Plugins are loaded only by `-p`, which is quicker."""
    junit = folder / "junit.xml"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", f"--junitxml={junit}", "--strict-markers", *arguments],
        cwd=folder,
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **environ},
        capture_output=True,
        text=True,
    )
    assert junit.exists(), done.stdout + done.stderr
    outcomes = {}
    for case in ElementTree.parse(junit).iter("testcase"):
        ending = next((part for part in case if part.tag in ("failure", "error", "skipped")), None)
        kind, text = ("passed", "") if ending is None else (ending.tag, ending.text or "")
        outcomes[case.get("name")] = Outcome(kind, text, {p.get("name"): p.get("value") for p in case.iter("property")})
    return outcomes
