"""Signs in once for many runs, and again when that has expired."""

import time
from dataclasses import replace
from pathlib import Path

from filelock import AsyncFileLock

from proofpass.browser.launch import Chromium
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.page import wording
from proofpass.page.names import display_name
from proofpass.record.events import Outcome, Verdict
from proofpass.record.log import Record
from proofpass.record.policy import Level, Mode, OracleLevels
from proofpass.runner import sessions
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.sessions import LoginFailed, Session
from proofpass.runner.visit import Visit
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Login, Spec, Step
from proofpass.spec.sources import Sources
from proofpass.text.folding import fold

_NO_ORACLES = OracleLevels(Level.OFF, Level.OFF, Level.OFF, Level.OFF)
_PROBE_SECONDS = 2.0


def logins_of(spec: Spec) -> dict[str, Login]:
    """By user; the spec's own user has no name."""
    return {user: login for user, login in {"": spec.login, **spec.users}.items() if login}


def forget_session(login: Login, options: RunOptions) -> None:
    """So that the next run signs in again."""
    if login.spec:
        file = sessions.file_for(options.home, login.name, login.spec)
        options.sessions.alive.pop(file, None)
        file.unlink(missing_ok=True)


def began_as_a_guest(record: Record, user: str) -> bool:
    """Whether the user's first page offers a sign-in. An imported state has no expectations to try again."""
    first = next((step.page for step in steps_of(record) if step.plan.user == user and step.page), None)
    return first is not None and any(wording.SIGN_IN.fullmatch(fold(display_name(each))) for each in first.controls)


class SessionProvider:
    def __init__(self, options: RunOptions, chromium: Chromium, root: Path | None) -> None:
        options = replace(options, saboteur=None, loan=None, taken_over=frozenset(), picks=())
        self._options = replace(options, mode=Mode.ENFORCE, trace=False)
        self._chromium, self._known, self._sources = chromium, options.sessions, Sources(root)

    async def session(self, login: Login) -> Session:
        if login.spec is None:
            assert login.state
            return sessions.imported(login.name, self._sources.on_disk(login.state))
        file = sessions.file_for(self._options.home, login.name, login.spec)
        async with self._lock(file):
            saved = self._known.alive.get(file) or sessions.load(file)
            is_young = saved is not None and 0 <= time.time() - saved.since < login.lasts
            if saved and is_young and (file in self._known.alive or await self._is_alive(login.spec, saved)):
                self._known.alive[file] = saved
                return saved
            return await self._sign_in(login.name, login.spec, file)

    async def had_expired(self, login: Login, used: Session) -> bool:
        """Whether this session no longer works although a new one does. `session` then gives the new one."""
        if login.spec is None and used.has_lapsed_cookie():
            raise LoginFailed(f"a cookie of {login.state} has expired")
        if login.spec is None or await self._is_alive(login.spec, used):
            return False
        file = sessions.file_for(self._options.home, login.name, login.spec)
        async with self._lock(file):
            newer = sessions.load(file)
            if newer is None or newer.since <= used.since:
                newer = await self._sign_in(login.name, login.spec, file)
            self._known.alive[file] = newer
        # A login that expects a passing greeting can never be tried again, and then says nothing either way.
        return await self._is_alive(login.spec, newer)

    def _lock(self, file: Path) -> AsyncFileLock:
        self._options.home.prepare_logins()
        return AsyncFileLock(file.with_suffix(".lock"))

    async def _sign_in(self, name: str, spec: Spec, file: Path) -> Session:
        self._known.alive.pop(file, None)
        if file in self._known.failures:
            raise LoginFailed(self._known.failures[file])
        options = self._options.for_login(spec, self._options) if self._options.for_login else self._options
        async with Visit(_unwatched(spec), options, self._chromium) as visit:
            await visit.walk({})
            judgement = await visit.conclude()
            if judgement.shadow is not Verdict.PASSED:
                why = visit.secrecy.hide(_why(judgement))
                self._known.failures[file] = f"the login “{name}” ({spec.path}) did not pass: {why}"
                raise LoginFailed(self._known.failures[file])
            witness = visit.contexts.by_user[""].witness
            landing = witness.window.tab.page.url
            shown = sessions.shown_in(landing, witness.page.text)
            session = Session(name, await witness.window.state(), time.time(), landing, shown)
        visit.save_lessons(judgement)
        sessions.save(file, session)
        self._known.alive[file] = session
        return session

    async def _is_alive(self, signing_in: Spec, session: Session) -> bool:
        """Whether the login's last expectations hold at the address where it ended."""
        last = next((step for step in reversed(signing_in.steps) if step.expectations and not step.teardown), None)
        step = Step(0, 1, expectations=last.expectations if last else (), timeout=_PROBE_SECONDS)
        probe = replace(_unwatched(signing_in), url=session.landing.replace("${", "$${"), steps=(step,))
        options = replace(self._options, replay=ReplayUse.FROZEN, outside_pilot=None)
        try:
            visit = Visit(probe, options, self._chromium)
        except SpecError:
            return False
        async with visit:
            await visit.walk({"": session})
            return all(step.verdict is Verdict.PASSED for step in judge(visit.record).steps)


def _unwatched(spec: Spec) -> Spec:
    return replace(spec, settings=replace(spec.settings, oracles=_NO_ORACLES, floor=0.0))


def _why(judgement: Judgement) -> str:
    checks = (result for step in judgement.steps for result in step.checks if result.outcome is Outcome.CONTRADICTED)
    reasons = [f"expected that {result.expected}, and saw {result.seen}" for result in checks]
    reasons += [finding.message for finding in judgement.findings]
    return (reasons or ["its pilot did not report a pass"])[0].rstrip(".")
