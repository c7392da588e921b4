"""Challenges specs one after another in one browser, and signs each score."""

import secrets
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.browser.launch import Chromium, launch
from proofpass.certificate.errors import Refused
from proofpass.challenge import report
from proofpass.challenge.bench import Bench
from proofpass.challenge.campaign import Challenged, challenge, without_final_steps
from proofpass.challenge.certificate import sign_challenge
from proofpass.files import write_atomically
from proofpass.runner.options import RunOptions
from proofpass.spec.model import Spec


class Challenger:
    def __init__(
        self, options: RunOptions, key: Ed25519PrivateKey, say: report.Say, *, values: int, allow_final: bool
    ) -> None:
        self._options, self._key, self._say, self._values, self._allow_final = options, key, say, values, allow_final

    async def challenge_all(self, specs: Sequence[Spec]) -> list[Challenged]:
        async with launch(self._options.browser, self._options.proxy) as chromium:
            return [await self.challenge(spec, chromium) for spec in specs]

    async def challenge(self, whole: Spec, chromium: Chromium) -> Challenged:
        spec = whole if self._allow_final else without_final_steps(whole)
        report.begin(whole, spec, self._say)
        folder = self._options.home.path / "challenges"
        folder.mkdir(exist_ok=True)
        # The certificate holds every run that counts, so nothing else of them is kept.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as runs:
            bench = Bench(self._options, chromium, self._key, Path(runs))
            done = await challenge(spec, bench, self._values, lambda result: report.progress(result, self._say))
        done = done if done.problem else certified(done, self._key, folder)
        report.conclude(done, self._say)
        return done


def certified(done: Challenged, key: Ed25519PrivateKey, folder: Path) -> Challenged:
    """A score that cannot be signed is no score."""
    try:
        signed = sign_challenge(done.healthy, [trial.certificate for trial in done.trials], key)
    except Refused as error:
        runs = len(done.healthy) + len(done.trials)
        return replace(done, problem=f"Its {runs} runs cannot be signed: {error}. Split the spec, or lower --values.")
    certificate = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}" / "certificate.json"
    write_atomically(certificate, signed)
    return replace(done, certificate=certificate)
