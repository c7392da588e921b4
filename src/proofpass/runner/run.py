"""One run of one spec, from its logins to a signed certificate."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.browser.launch import Chromium
from proofpass.certificate.errors import Refused
from proofpass.certificate.signing import sign
from proofpass.files import write_atomically
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.judge.verdict import judge
from proofpass.record.actions import Origin
from proofpass.record.events import Trouble, Troubled, Verdict
from proofpass.runner.logins import SessionProvider, began_as_a_guest, logins_of
from proofpass.runner.options import RunOptions
from proofpass.runner.results import Progress, RunBegan, RunFinished, StepFinished
from proofpass.runner.sessions import Session
from proofpass.runner.stepping import Author
from proofpass.runner.visit import Visit, fresh_run_id
from proofpass.spec.model import Spec
from proofpass.text.words import lemma


async def load_dictionary() -> None:
    """Before a run's clock starts. Once it is loaded, this takes no time."""
    await asyncio.to_thread(lemma, "loaded")


async def run_spec(
    spec: Spec,
    options: RunOptions,
    chromium: Chromium,
    key: Ed25519PrivateKey,
    tell: Callable[[Progress], None],
    author: Author | None = None,
) -> None:
    await asyncio.gather(chromium.ready(), load_dictionary())
    began, run_id = time.monotonic(), fresh_run_id()
    tell(RunBegan(run_id, spec))

    def on_step(step: StepJudgement) -> None:
        tell(StepFinished(run_id, step))

    # An agent or a saboteur has its own idea of how far the run has come.
    may_begin_again = not (author or options.outside_pilot or options.saboteur)
    provider, renewed = SessionProvider(options, chromium, spec.root), ""
    while True:
        async with Visit(spec, options, chromium, run_id) as visit:
            if renewed:
                visit.note(Troubled(0, Trouble.LOGIN_RENEWED, f"{renewed}, so the run began again with a new one"))
            expired, has_new_login = await _walk_signed_in(visit, provider, on_step, author)
            if expired and has_new_login and may_begin_again and not renewed and not _has_written(visit):
                renewed = expired.message
                continue
            if expired:
                visit.note(expired)
            judgement, signed = await _signed(visit, key)
            certificate = options.home.run_folder(run_id) / "certificate.json"
            write_atomically(certificate, signed)
            run = RunFinished(run_id, visit.script.spec, visit.record, judgement, time.monotonic() - began, certificate)
            try:
                # Its report names the trace, which is written as the context closes.
                return await visit.contexts.close()
            finally:
                # Whatever happens from here on, a run that has a certificate is told of.
                tell(_with_lessons_saved(run, visit))


async def _signed(visit: Visit, key: Ed25519PrivateKey) -> tuple[Judgement, bytes]:
    judgement = visit.seal(await visit.conclude())
    try:
        return judgement, sign(visit.record, key, judgement)
    except Refused as error:
        judgement = visit.conclude_without_evidence(str(error))
        return judgement, sign(visit.record, key, judgement)


def _with_lessons_saved(run: RunFinished, visit: Visit) -> RunFinished:
    try:
        return replace(run, taught=visit.save_lessons(run.judgement))
    except OSError as error:
        return replace(run, unsaved=error.strerror or str(error))


async def _walk_signed_in(
    visit: Visit, provider: SessionProvider, on_step: Callable[[StepJudgement], None], author: Author | None
) -> tuple[Troubled | None, bool]:
    """Where a step went wrong for a user whose login had expired: the trouble, and whether there is a new login."""
    logins = logins_of(visit.script.spec)
    try:
        sessions: dict[str, Session] = {user: await provider.session(login) for user, login in logins.items()}
    except Exception as error:
        visit.note_trouble(error, 0)
        return None, False
    await visit.walk(sessions, on_step, author)
    steps = judge(visit.record).steps if logins else ()
    stop = next((step for step in steps if step.verdict not in (Verdict.PASSED, None)), None)
    # What holds on a guest's page proves nothing about the signed-in one.
    guests = [user for user in logins if began_as_a_guest(visit.record, user)]
    stop = stop or next((step for step in steps if step.plan.user in guests), None)
    if stop is None or stop.plan.user not in logins:
        return None, False
    login = logins[stop.plan.user]
    if login.spec is None and stop.plan.user in guests:
        why = f"the first page offers a sign-in, so the state in {login.state} may have expired"
        return Troubled(stop.position, Trouble.LOGIN_EXPIRED, why), False
    try:
        if await provider.had_expired(login, sessions[stop.plan.user]):
            return Troubled(stop.position, Trouble.LOGIN_EXPIRED, f"the login “{login.name}” had expired"), True
    except Exception as error:
        return Troubled(stop.position, Trouble.LOGIN_EXPIRED, f"the login no longer works, and {error}"), False
    return None, False


def _has_written(visit: Visit) -> bool:
    steps = steps_of(visit.record)
    acted_finally = any(step.plan.allow_final and step.acts for step in steps)
    sent = (request for step in steps for request in step.aftermath.writes.values())
    return acted_finally or any(request.origin is not Origin.LOAD and not request.routine for request in sent)
