"""One walk through a spec's steps, from empty browser contexts to a judged record."""

import secrets
import traceback
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Self

from msgspec import structs

import proofpass
from proofpass.browser.errors import BrowserLost, PageStuck, PageTooLarge
from proofpass.browser.launch import Chromium
from proofpass.certificate.rules import TODAYS_RULES
from proofpass.grounding.admission.deeds import deeds_of
from proofpass.judge.evidence import steps_of
from proofpass.judge.gates.approval import awaited
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.judge.verdict import judge
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.outside import PilotUnavailable, RunAccount
from proofpass.pilot.replay.files import Awaits
from proofpass.record.events import (
    RECORD_FORMAT,
    Acted,
    Claimed,
    Event,
    Gate,
    Started,
    StepEvent,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record, RecordFull
from proofpass.record.policy import Policy
from proofpass.record.redaction import Redactor, digits_within
from proofpass.record.remarks import Checked, Judged
from proofpass.runner.calibrating import calibration_for
from proofpass.runner.claims import claim_at_face_value
from proofpass.runner.consulting import PilotExchange
from proofpass.runner.contexts import UserContexts
from proofpass.runner.inputs import inputs_of, recorded_conditions
from proofpass.runner.mailbox import MailboxUnavailable
from proofpass.runner.observing import AddressRefused
from proofpass.runner.options import RunOptions
from proofpass.runner.script import Script
from proofpass.runner.secrecy import Secrecy, outcomes
from proofpass.runner.sessions import LoginFailed, Session
from proofpass.runner.stepping import Author, AuthorLeft, Stepper
from proofpass.runner.teaching import RunReplay
from proofpass.spec.model import Spec
from proofpass.spec.variables import UID

_TROUBLES: dict[type[Exception], Trouble] = {
    PilotUnavailable: Trouble.PILOT,
    LoginFailed: Trouble.LOGIN_FAILED,
    MailboxUnavailable: Trouble.MAILBOX,
    AddressRefused: Trouble.REFUSED,
    AuthorLeft: Trouble.TEST_STOPPED,
    BrowserLost: Trouble.BROWSER_LOST,
    PageTooLarge: Trouble.TOO_LARGE,
    RecordFull: Trouble.TOO_LARGE,
}


def fresh_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


class Visit:
    """Its browser contexts stay open until the `async with` ends."""

    def __init__(self, spec: Spec, options: RunOptions, chromium: Chromium, run_id: str = "") -> None:
        self._options, self._chromium, self._run_id = options, chromium, run_id or fresh_run_id()
        expected = " ".join(str(expectation) for step in spec.steps for expectation in step.expectations)
        self.script, self._redactor = Script(spec), Redactor(spec.secrets, expected)
        self.record = Record([self._redactor.struct(self._started(spec, expected))])
        trace_folder = options.home.run_folder(self._run_id) if options.trace else None
        self.contexts = UserContexts(self.script, options, chromium, self._redactor, trace_folder)
        self.secrecy = Secrecy(self.script, self.contexts)
        self._replay = RunReplay(spec, self.script.values, options, self.contexts.undeclared)
        self._outside = None
        if options.outside_pilot:
            self._outside = PilotExchange(
                options.outside_pilot(), self.note, options.taken_over, self.contexts.undeclared
            )
            self._outside.pilot.hide = self.secrecy.hide

    def _started(self, spec: Spec, expected: str) -> Started:
        settings, options = spec.settings, self._options
        calibration, floor = calibration_for(options.home, settings)
        return Started(
            format=RECORD_FORMAT,
            ruleset=TODAYS_RULES,
            tool=f"proofpass {proofpass.__version__}",
            run_id=self._run_id,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            name=spec.name,
            spec_path=spec.path.as_posix(),
            spec_text=spec.text,
            plan=tuple(self.script.plan),
            policy=Policy(options.mode, settings.oracles, calibration, floor, settings.allowed_errors),
            build=options.build,
            call=options.call,
            browser=self._chromium.version,
            case=spec.case,
            feature=spec.feature,
            tags=spec.tags,
            included=spec.included,
            uid=self.script.values[UID],
            inputs=inputs_of(spec),
            conditions=recorded_conditions(spec),
            expected_digits=digits_within(spec.secrets, expected),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.contexts.close()

    def note(self, event: StepEvent) -> None:
        self.record.events.append(self._redactor.struct(event))

    def note_trouble(self, error: Exception, position: int) -> None:
        """Whatever stops one run is recorded against the environment, so that the remaining specs still run."""
        refusal = self._options.refusal and self._options.refusal()
        self.note(Troubled(position, *_trouble(AddressRefused(refusal) if refusal else error, self._chromium)))

    async def walk(
        self,
        sessions: Mapping[str, Session],
        on_step: Callable[[StepJudgement], None] = lambda _: None,
        author: Author | None = None,
    ) -> None:
        """The steps and then, whatever became of them, the teardown."""
        self.contexts.sign_in(sessions)
        on_step = self.secrecy.following(on_step)
        stepper = Stepper(self.script, self.record, self.contexts, self._replay, self._outside, self._options)
        for part in (partial(stepper.run, on_step, author), partial(stepper.tear_down, on_step)):
            try:
                await part()
            except Exception as error:
                if author and all(step.verdict is Verdict.PASSED for step in judge(self.record).steps):
                    stepper.leave_unfinished()
                self.note_trouble(error, stepper.position)
                if isinstance(error, BrowserLost | PageStuck) and any(step.teardown for step in self.script.steps):
                    await self.contexts.close()

    async def conclude(self) -> Judgement:
        self.record.events.append(self._redactor.struct(await self._claim()))
        return self._judged()

    def seal(self, judgement: Judgement) -> Judgement:
        """After `conclude`: takes the undeclared secrets out of the record, which must then still show the same."""
        concluded = self.record.scratch()
        concluded.events.pop()
        for record in self.secrecy.sealed(concluded):
            if record.events == concluded.events:
                return judgement
            self.record = record
            if outcomes(sealed := self._judged()) == outcomes(judgement):
                return sealed
        return self.conclude_without_evidence(
            "a check turns on a value that was taken for a password or a token, which the certificate may not show",
            Trouble.UNDECLARED_SECRET,
        )

    def conclude_without_evidence(self, why: str, kind: Trouble = Trouble.TOO_LARGE) -> Judgement:
        """For a record that no certificate can hold. A part of it would be no proof, so none of it is kept."""
        trouble = Troubled(0, kind, f"{why}, so it holds no evidence")
        self.record = Record([self.record.started, trouble, Claimed(Verdict.INCOMPLETE, builtin.NAME)])
        return self._judged()

    def _judged(self) -> Judgement:
        judgement = judge(self.record)
        self.record.events[:] = _with_final_outcomes(self.record.events, judgement)
        self.record.events.append(Judged(judgement.verdict, judgement.shadow, judgement.gates, judgement.stopped_at))
        return judgement

    async def _claim(self) -> Claimed:
        record, outside, judgement = self.record, self._outside, judge(self.record)
        plain = Claimed(claim_at_face_value(record, judgement), builtin.NAME)
        if outside is None:
            return plain
        steps = tuple(step for step in judgement.steps if step.verdict)
        acts = tuple(event for event in record.events if isinstance(event, Acted))
        account = RunAccount(record.started.name, steps, acts, plain.verdict, steps[-1].position, self.note)
        try:
            return await outside.claim(account) or plain
        except Exception as error:
            self.note_trouble(error, account.position)
            return Claimed(Verdict.INCOMPLETE, outside.pilot.name)

    def _mark_what_waits(self, judgement: Judgement) -> None:
        steps = steps_of(self.record)
        waiting = {
            (each.position, each.expectation): each
            for step, judged in zip(steps, judgement.steps, strict=True)
            for each in (awaited(StepCase(step, judged.expectations)) if judged.verdict else ())
        }
        for evidence, judged, step in zip(steps[1:], judgement.steps[1:], self.script.spec.steps, strict=False):
            at, wrote = evidence.position, any(deed.wrote and deed.is_free for deed in deeds_of(evidence))
            for part in [None] * bool(evidence.acts) + list(evidence.taught):
                if doubt := waiting.get((at, part)):
                    holds_back = wrote and part is None and not doubt.only_if_false
                    self._replay.mark(step, at, part, Awaits(doubt.reason, self._run_id, at, holds_back))
                elif judged.verdict is Verdict.PASSED:
                    self._replay.mark(step, at, part, None)

    def save_lessons(self, judgement: Judgement) -> int:
        self._mark_what_waits(judgement)
        return self._replay.save(
            undisputed=_is_undisputed(judgement),
            proven_until=proven_until(judgement),
            has_passed=judgement.shadow is Verdict.PASSED,
        )


def _with_final_outcomes(events: list[Event], judgement: Judgement) -> Iterator[Event]:
    """What came to light later, like an expired login, may change a check or stop the run before it."""
    outcomes = judgement.outcomes
    for event in events:
        if not isinstance(event, Checked):
            yield event
        elif outcome := outcomes.get((event.step, event.expectation, event.check)):
            yield event if outcome is event.outcome else structs.replace(event, outcome=outcome)


def _trouble(error: Exception, chromium: Chromium) -> tuple[Trouble, str]:
    if kind := next((trouble for cause, trouble in _TROUBLES.items() if isinstance(error, cause)), None):
        return kind, str(error)
    if not chromium.is_connected:
        return Trouble.BROWSER_LOST, "the browser was lost"
    if isinstance(error, PageStuck):
        return Trouble.SLOW_READ, str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return Trouble.INTERNAL, f"proofpass failed with {error!r} in {place.name}, line {place.lineno}"


def proven_until(judgement: Judgement) -> int:
    """The last position up to which nothing but a missing approval disputes the steps, or the failure stands."""
    proven = 0
    for step in judgement.steps:
        if step.verdict is Verdict.FAILED and judgement.claimed is Verdict.FAILED:
            return step.position
        only_waits = {finding.gate for finding in step.findings} == {Gate.AWAITING}
        if step.verdict is not Verdict.PASSED and not only_waits:
            break
        proven = step.position
    return proven


def _is_undisputed(judgement: Judgement) -> bool:
    return (
        judgement.shadow is not Verdict.INCOMPLETE and judgement.claimed is judgement.shadow and not judgement.findings
    )
