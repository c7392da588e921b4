"""One run of one spec, from an empty browser context to a signed certificate."""

import secrets
import time
import traceback
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import proofpass
from proofpass.browser.errors import BrowserLost, PageStuck
from proofpass.browser.launch import Chromium
from proofpass.browser.window import open_window
from proofpass.browser.witness import Witness
from proofpass.certificate.signing import sign
from proofpass.files import write_atomically
from proofpass.judge import rulesets
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.judge.writes import is_analytics
from proofpass.pilot.builtin import pilot as builtin
from proofpass.record.events import RECORD_FORMAT, Claimed, Judged, Policy, Started, Trouble, Troubled, Verdict
from proofpass.record.log import Record
from proofpass.record.redaction import Redactor
from proofpass.runner.claims import claim_at_face_value
from proofpass.runner.options import RunOptions
from proofpass.runner.planning import plan_of
from proofpass.runner.results import Progress, RunBegan, RunFinished, StepFinished
from proofpass.runner.stepping import Stepper
from proofpass.runner.teaching import Notebook
from proofpass.spec import addresses, variables
from proofpass.spec.model import Spec


async def run_spec(
    spec: Spec, options: RunOptions, chromium: Chromium, key: Ed25519PrivateKey, tell: Callable[[Progress], None]
) -> None:
    await chromium.ready()
    began, now = time.monotonic(), datetime.now(UTC)
    run_id = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"
    values, redactor = variables.resolve(spec.variables, variables.fresh_uid()), Redactor(spec.secrets)
    started = Started(
        format=RECORD_FORMAT,
        ruleset=rulesets.CURRENT,
        tool=f"proofpass {proofpass.__version__}",
        run_id=run_id,
        time=now.isoformat(timespec="seconds"),
        name=spec.name,
        spec_path=spec.path.as_posix(),
        spec_text=spec.text,
        plan=plan_of(spec, values),
        policy=Policy(options.mode),
        build=options.build,
        browser=chromium.version,
    )
    record, notebook = Record([redactor.struct(started)]), Notebook(spec, values, options)
    tell(RunBegan(run_id, spec))
    async with AsyncExitStack() as closing:
        stepper = None
        try:
            window = open_window(chromium, addresses.origins(spec, values), redactor, is_analytics)
            stepper = Stepper(spec, values, record, Witness(await closing.enter_async_context(window)), notebook)
            await stepper.run(lambda step: tell(StepFinished(run_id, step)))
        except Exception as error:
            # Whatever stops one run is recorded against the environment, and the remaining specs still run.
            record.events.append(redactor.struct(_trouble(error, stepper.position if stepper else 0, chromium)))
        judgement = _conclude(record)
        certificate = options.home.run_folder(run_id) / "certificate.json"
        write_atomically(certificate, sign(record, key))
        seconds = time.monotonic() - began
    if _is_undisputed(judgement):
        notebook.save()
    tell(RunFinished(run_id, spec, record, judgement, seconds, certificate))


def _trouble(error: Exception, position: int, chromium: Chromium) -> Troubled:
    if isinstance(error, BrowserLost) or not chromium.is_connected:
        return Troubled(
            position, Trouble.BROWSER_LOST, str(error) if isinstance(error, BrowserLost) else "the browser was lost"
        )
    if isinstance(error, PageStuck):
        return Troubled(position, Trouble.SLOW_READ, str(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    return Troubled(position, Trouble.INTERNAL, f"proofpass failed with {error!r} in {place.name}, line {place.lineno}")


def _conclude(record: Record) -> Judgement:
    record.events.append(Claimed(claim_at_face_value(record, judge(record)), builtin.NAME))
    judgement = judge(record)
    record.events.append(Judged(judgement.verdict, judgement.shadow, judgement.gates, judgement.stopped_at))
    return judgement


def _is_undisputed(judgement: Judgement) -> bool:
    return (
        judgement.shadow is not Verdict.INCOMPLETE and judgement.claimed is judgement.shadow and not judgement.findings
    )
