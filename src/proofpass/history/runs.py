"""What the history keeps of a run. It comes from what was signed, so a certificate gives it again."""

from collections.abc import Iterator

from msgspec import Struct

from proofpass.history.failures import Failure, deciding_step, failure_of, leads_of
from proofpass.history.likeness import without_uid
from proofpass.history.trail import Mark, trail_of
from proofpass.judge.evidence import StepEvidence, steps_of
from proofpass.judge.judgement import Judgement
from proofpass.record.chain import text_bytes
from proofpass.record.events import (
    Audited,
    Cause,
    Compared,
    Compiled,
    Declined,
    Delegated,
    PlannedStep,
    Started,
    Verdict,
)
from proofpass.record.identity import key_of, version_of
from proofpass.record.log import Record, digest
from proofpass.record.policy import Oracle, OracleLevels
from proofpass.record.remarks import Injected

_ABOUT_THE_TEST = frozenset({"expectation-not-read", "below-confidence-floor", "nothing-asserted"})


class PastRun(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON by the local index and by the server, so fields are only ever added, with defaults."""

    run_id: str
    key: str
    name: str
    version: str
    time: str
    verdict: Verdict
    """The shadow verdict, so that a change of mode or of agent is no swing."""
    build: str = ""
    inputs: tuple[str, ...] = ()
    excuse: str = ""
    """Why the verdict says nothing about the app, if it does not."""
    position: int | None = None
    """Of the step that decided a verdict other than Passed."""
    aids: tuple[tuple[int, str], ...] = ()
    """By position, what a step had besides the spec: an outside pilot's help, or what a person approved."""
    leads: tuple[str, ...] = ()
    """The signatures of its failed requests and exceptions. In a pass, these did no harm."""
    trail: tuple[Mark, ...] = ()
    failure: Failure | None = None
    rules: str = "1"
    """Those that judged it. The first release's were not stored."""
    conditions: tuple[str, ...] = ()
    stated: Verdict | None = None
    """The verdict under its mode, which the first release did not store."""
    call: str = ""
    steps: tuple[str, ...] = ()
    """By position, a digest of each step's words, by which it is known in another version of the spec."""
    approvals: tuple[tuple[int, str], ...] = ()
    """By position, when a person picked or approved what the step's words mean."""

    @property
    def met(self) -> tuple[str, str]:
        """Equal for runs that are known to have met one build of the app."""
        return self.build, "" if self.build else self.call or self.run_id

    @property
    def bars_release(self) -> bool:
        """Whether it may have failed or be disputed, so that no pass outweighs it at the release gate."""
        if self.verdict is Verdict.INCOMPLETE:
            return self.stated is not Verdict.INCOMPLETE
        return Verdict.FAILED in (self.verdict, self.stated)

    @property
    def case(self) -> tuple[str, str, tuple[str, ...]]:
        """Runs of one case ought to end alike on one build."""
        return self.key, self.version, self.inputs


def is_sabotaged(record: Record) -> bool:
    """Such a run has no place in any history."""
    return any(isinstance(event, Injected) for event in record.events)


def past_run(record: Record, judgement: Judgement) -> PastRun:
    started, evidence, deciding = record.started, steps_of(record), deciding_step(judgement)
    leads, excuse = leads_of(evidence, judgement.steps), _excuse(evidence, judgement)
    return PastRun(
        run_id=started.run_id,
        key=key_of(started.spec_path, started.case),
        name=started.name,
        version=version_of(started.spec_text, started.included),
        time=started.time,
        verdict=judgement.shadow,
        build=started.build,
        inputs=(*started.inputs, *_policy(started)),
        excuse=excuse,
        position=deciding.position if deciding else None,
        aids=tuple(dict.fromkeys((step.position, aid) for step in evidence for aid in _aids(step))),
        leads=tuple(dict.fromkeys(lead.cause.signature for lead in leads)),
        trail=trail_of(evidence, judgement.steps),
        failure=None if excuse else failure_of(evidence, judgement, leads),
        rules=started.ruleset,
        conditions=started.conditions,
        stated=judgement.verdict,
        call=started.call,
        steps=tuple(_mark_of(step, started.uid) for step in started.plan),
        approvals=tuple(dict.fromkeys((step.position, time) for step in evidence for time in _approvals(step))),
    )


def _mark_of(step: PlannedStep, uid: str) -> str:
    return digest(text_bytes(without_uid("\n".join([step.do, step.goto, *step.expectations]), uid)))[:8]


def _excuse(evidence: list[StepEvidence], judgement: Judgement) -> str:
    # A problem that a run got over, so that the evidence still decided it, explains nothing.
    if judgement.shadow is not Verdict.INCOMPLETE:
        return ""
    if judgement.environment:
        return f"test environment: {judgement.environment[0].trouble}"
    # A step's words are read against the page, so one that is declined may well be the app's doing.
    out_of_budget = any(event.cause is Cause.BUDGET for step in evidence for event in step.of(Declined))
    if out_of_budget or (judgement.gates and _ABOUT_THE_TEST.issuperset(judgement.gates)):
        return "the test itself could not be decided"
    return ""


def _policy(started: Started) -> Iterator[str]:
    """Stricter or looser judging makes another case."""
    for oracle in Oracle:
        if (level := started.policy.oracles.of(oracle)) is not OracleLevels().of(oracle):
            yield f"oracle {oracle}={level}"
    for pattern in started.policy.allowed_errors:
        yield f"allowed error={pattern}"


def _approvals(step: StepEvidence) -> Iterator[str]:
    approvals = [event.approved for event in step.of(Delegated)] + [event.approved for event in step.of(Compiled)]
    return (approval.time for approval in approvals if approval)


def _aids(step: StepEvidence) -> Iterator[str]:
    if step.of(Delegated) or any(event.taught for event in step.of(Compiled)):
        yield "taught"
    if any(event.approved for event in step.of(Compiled)):
        yield "approved"
    for event in step.of(Compared):
        if event.comparison.approved:
            yield event.comparison.approved.picture
    for audited in step.of(Audited):
        if audited.audit.known:
            yield digest(text_bytes(repr(sorted(audited.audit.known))))
