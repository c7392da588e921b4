"""One run of one spec, from an empty browser context to a signed certificate."""

import secrets
import time
import traceback
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from typing import cast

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
from proofpass.pilot.outside import PilotUnavailable, RunAccount
from proofpass.record.events import (
    RECORD_FORMAT,
    Acted,
    Claimed,
    Event,
    Judged,
    Started,
    StepEvent,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record
from proofpass.record.policy import Policy
from proofpass.record.redaction import Redactor
from proofpass.runner.calibrating import calibration_for
from proofpass.runner.claims import claim_at_face_value
from proofpass.runner.consulting import Consultant
from proofpass.runner.examining import Examiner
from proofpass.runner.inputs import inputs_of
from proofpass.runner.options import RunOptions
from proofpass.runner.planning import plan_of
from proofpass.runner.results import Progress, RunBegan, RunFinished, StepFinished
from proofpass.runner.stepping import Author, Stepper
from proofpass.runner.surveying import Surveyor
from proofpass.runner.teaching import Notebook
from proofpass.spec import addresses, variables
from proofpass.spec.model import Spec


async def run_spec(
    spec: Spec,
    options: RunOptions,
    chromium: Chromium,
    key: Ed25519PrivateKey,
    tell: Callable[[Progress], None],
    author: Author | None = None,
) -> None:
    await chromium.ready()
    began, now = time.monotonic(), datetime.now(UTC)
    run_id = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"
    values, redactor = variables.resolve(spec.variables, variables.fresh_uid()), Redactor(spec.secrets)
    settings = spec.settings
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
        policy=Policy(
            options.mode, settings.oracles, *calibration_for(options.home, settings), settings.allowed_errors
        ),
        build=options.build,
        browser=chromium.version,
        case=spec.case,
        feature=spec.feature,
        tags=spec.tags,
        included=spec.included,
        uid=values[variables.UID],
        inputs=inputs_of(spec),
    )
    record, notebook = Record([redactor.struct(started)]), Notebook(spec, values, options)

    def note(event: StepEvent) -> None:
        record.events.append(cast(Event, redactor.struct(event)))

    consultant = Consultant(options.outside_pilot(), note, options.taken_over) if options.outside_pilot else None
    tell(RunBegan(run_id, spec))
    async with AsyncExitStack() as closing:
        stepper = None
        try:
            window = open_window(chromium, addresses.origins(spec, values), redactor, is_analytics)
            witness = Witness(await closing.enter_async_context(window))
            surveyor = Surveyor(Examiner(spec, options.home, witness), redactor)
            stepper = Stepper(spec, values, record, witness, notebook, surveyor, consultant, options.saboteur)
            await stepper.run(lambda step: tell(StepFinished(run_id, step)), author)
        except Exception as error:
            # Whatever stops one run is recorded against the environment, and the remaining specs still run.
            note(_trouble(error, stepper.position if stepper else 0, chromium))
        record.events.append(redactor.struct(await _claim(record, consultant, note, chromium)))
        judgement = judge(record)
        record.events.append(Judged(judgement.verdict, judgement.shadow, judgement.gates, judgement.stopped_at))
        certificate = options.home.run_folder(run_id) / "certificate.json"
        write_atomically(certificate, sign(record, key))
        seconds = time.monotonic() - began
    taught = notebook.save(undisputed=_is_undisputed(judgement), proven_until=_proven_until(judgement))
    tell(RunFinished(run_id, stepper.spec if stepper else spec, record, judgement, seconds, certificate, taught))


def _trouble(error: Exception, position: int, chromium: Chromium) -> Troubled:
    if isinstance(error, PilotUnavailable):
        return Troubled(position, Trouble.PILOT, str(error))
    if isinstance(error, BrowserLost) or not chromium.is_connected:
        return Troubled(
            position, Trouble.BROWSER_LOST, str(error) if isinstance(error, BrowserLost) else "the browser was lost"
        )
    if isinstance(error, PageStuck):
        return Troubled(position, Trouble.SLOW_READ, str(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    return Troubled(position, Trouble.INTERNAL, f"proofpass failed with {error!r} in {place.name}, line {place.lineno}")


async def _claim(
    record: Record, consultant: Consultant | None, note: Callable[[StepEvent], None], chromium: Chromium
) -> Claimed:
    judgement = judge(record)
    plain = Claimed(claim_at_face_value(record, judgement), builtin.NAME)
    if consultant is None:
        return plain
    steps = tuple(step for step in judgement.steps if step.verdict)
    acts = tuple(event for event in record.events if isinstance(event, Acted))
    account = RunAccount(record.started.name, steps, acts, plain.verdict, steps[-1].position, note)
    try:
        return await consultant.claim(account) or plain
    except Exception as error:
        note(_trouble(error, account.position, chromium))
        return Claimed(Verdict.INCOMPLETE, consultant.pilot.name)


def _proven_until(judgement: Judgement) -> int:
    """The last position at which expectations bore out the steps so far, or the pilot stood by their failure."""
    proven = 0
    for step in judgement.steps:
        if step.verdict is Verdict.FAILED and judgement.claimed is Verdict.FAILED:
            return step.position
        if step.verdict is not Verdict.PASSED:
            return proven
        proven = step.position if step.expectations else proven
    return judgement.steps[-1].position if judgement.shadow is Verdict.PASSED else proven


def _is_undisputed(judgement: Judgement) -> bool:
    return (
        judgement.shadow is not Verdict.INCOMPLETE and judgement.claimed is judgement.shadow and not judgement.findings
    )
