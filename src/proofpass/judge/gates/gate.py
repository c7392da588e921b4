"""What a gate is handed."""

from collections.abc import Callable
from dataclasses import dataclass

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import CheckResult, ExpectationResult, Finding
from proofpass.record.bindings import Binding
from proofpass.record.events import Outcome


@dataclass(frozen=True)
class StepCase:
    evidence: StepEvidence
    expectations: tuple[ExpectationResult, ...]

    @property
    def checks(self) -> list[CheckResult]:
        return [result for expectation in self.expectations for result in expectation.checks]

    @property
    def bindings(self) -> list[Binding]:
        return [binding for event in self.evidence.bound.values() for binding in event.bindings]

    @property
    def contradicted(self) -> bool:
        return any(result.outcome is Outcome.CONTRADICTED for result in self.checks)


StepGate = Callable[[StepCase], Finding | None]
