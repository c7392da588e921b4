"""Adds the oracles' proposals and evidence to a step's observation."""

from collections.abc import Sequence

from proofpass.grounding.claims.expectations import bindings_for
from proofpass.judge.evidence import step_at
from proofpass.oracles.proposing import asked_for, propose
from proofpass.record.checks import Check
from proofpass.record.events import Proposed, StepEvent
from proofpass.record.log import Record
from proofpass.record.policy import Level, Oracle
from proofpass.record.redaction import Redactor
from proofpass.runner.examining import Examiner

_EXAMINED = (Oracle.ACCESSIBILITY, Oracle.VISUAL)


class OracleProposer:
    """Each method takes a trial record, which ends with the step's `Observed` and `Ended`."""

    def __init__(self, examiner: Examiner, redactor: Redactor) -> None:
        self._examiner, self._redactor = examiner, redactor

    async def serve_expectations(self, trial: Record, position: int) -> None:
        step = step_at(trial, position)
        checks = [check for event in (*step.compiled.values(), *step.taught.values()) for check in event.checks]
        for oracle in dict.fromkeys(filter(None, map(asked_for, checks))):
            proposed = propose(oracle, step)
            self._add(trial, [Proposed(position, oracle, proposed, bindings_for(proposed, step))])
        self._add(trial, await self._examiner.examine(checks, position, trial))

    async def watch(self, trial: Record, position: int) -> bool:
        """Returns whether an oracle proposed anything."""
        step, levels, size = step_at(trial, position), trial.started.policy.oracles, len(trial.events)
        served = {event.oracle for event in step.of(Proposed)}
        for oracle in Oracle:
            if oracle in served or levels.of(oracle) is Level.OFF:
                continue
            checks: Sequence[Check] = (
                self._examiner.propose(oracle, position) if oracle in _EXAMINED else propose(oracle, step)
            )
            if checks:
                self._add(trial, [Proposed(position, oracle, tuple(checks), bindings_for(checks, step))])
                self._add(trial, await self._examiner.examine(checks, position, trial))
        return len(trial.events) > size

    def _add(self, trial: Record, events: Sequence[StepEvent]) -> None:
        trial.events[-1:-1] = [self._redactor.struct(event) for event in events]
