"""Plays the demo's scenes, and tells what each shows."""

import asyncio
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from rich.console import Console
from rich.text import Text

from proofpass.certificate.verification import Refused, verify
from proofpass.cli.exits import Exit, complain
from proofpass.cli.reporting import follow
from proofpass.demo import tour
from proofpass.demo.forgery import edited_to_pass
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.reports.printable import printable
from proofpass.reports.summary import RunSummary
from proofpass.reports.terminal import TerminalReport
from proofpass.runner.options import ReplayUse, RunOptions

_FORGERY = "A forged certificate"


def narrate(home: Home, browser: str, key: Ed25519PublicKey) -> Exit:
    console = Console(soft_wrap=True)
    # The user's own replay files are in this home too, and the demo adds none to them.
    options = RunOptions(home, replay=ReplayUse.OFF, browser=browser)
    console.print(Text("proofpass tests a small pottery shop, in a real browser, all on this computer.\n"))
    runs = {scene: _play(console, number, scene, options) for number, scene in enumerate(tour.SCENES, 1)}
    surprises = [scene.title for scene, run in runs.items() if not (scene.came_out(run.judgement) and run.report)]

    _introduce(console, len(runs) + 1, _FORGERY, "Every run is signed. Take the certificate of the run with the bug.")
    if not _forgery_is_refused(console, runs[tour.A_BUG].certificate, key):
        surprises.append(_FORGERY)

    console.print(Text("\nOpen the reports in a browser", "bold"))
    for scene, run in runs.items():
        if run.report:
            console.print(Text(f"  {scene.title:<15}{run.report.absolute().as_uri()}"))
    console.print(Text("\nTo try the shop and its specs yourself: proofpass demo --serve"))
    for title in surprises:
        complain(f"“{title}” did not come out as described.")
    return Exit.FAILED if surprises else Exit.OK


def _introduce(console: Console, number: int, title: str, story: str) -> None:
    console.print(Text.assemble((f"{number}. {title}", "bold"), "\n", story))


def _play(console: Console, number: int, scene: tour.Scene, options: RunOptions) -> RunSummary:
    _introduce(console, number, scene.title, scene.story)
    runs: list[RunSummary] = []
    with TerminalReport(1, console, show_paths=False) as terminal:
        asyncio.run(follow(tour.play(scene, options), terminal, runs))
    return runs[0]


def _forgery_is_refused(console: Console, certificate: Path, key: Ed25519PublicKey) -> bool:
    edited = certificate.with_name("edited-certificate.json")
    write_atomically(edited, edited_to_pass(certificate.read_bytes()))
    authentic = _verifies(console, certificate, key)
    console.print(Text("Now edit its verdict to “passed”."))
    return not _verifies(console, edited, key) and authentic


def _verifies(console: Console, certificate: Path, key: Ed25519PublicKey) -> bool:
    try:
        verdict = verify(certificate.read_bytes(), key).judgement.verdict
    except Refused as error:
        mark, reason, accepted = Text("✗ Refused   ", "bold red"), str(error), False
    else:
        mark, accepted = Text("✓ Verified  ", "bold green"), True
        reason = f"it is authentic, and judging its record again gives “{verdict}”"
    console.print(Text.assemble(mark, " ", printable(reason), (f"\n  {printable(str(certificate))}", "dim")))
    return accepted
