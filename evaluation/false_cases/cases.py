"""A mutant in its spec: ready to run, or set into the record of the healthy run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from evaluation.false_cases.mutants import VARIABLE, Mutant, mutants_of
from evaluation.false_cases.reading import reading_of
from evaluation.false_cases.trials import Trial
from evaluation.suites import Suite
from proofpass.judge.evidence import steps_of
from proofpass.judge.verdict import judge
from proofpass.record.events import Compiled, Verdict
from proofpass.record.log import Record
from proofpass.runner.planning import compile_expectations
from proofpass.spec.model import Spec
from proofpass.spec.variables import expand, resolve

# Only for loading a spec whose record is at hand. Nothing is sent there.
_NO_APP = "http://app.invalid"


@dataclass(frozen=True)
class Case:
    healthy: Trial
    position: int
    at: int
    mutant: Mutant

    def __str__(self) -> str:
        value = f" with {VARIABLE}={self.mutant.value}" if self.mutant.value else ""
        return f"{self.mutant.family} at {self.position}.{self.at}: {self.mutant.expectation}{value}"

    def applied_to(self, spec: Spec) -> Spec:
        step = spec.steps[self.position - 1]
        expectations = (*step.expectations[: self.at], self.mutant.expectation, *step.expectations[self.at + 1 :])
        steps = tuple(replace(step, expectations=expectations) if each is step else each for each in spec.steps)
        return replace(spec, steps=steps, variables={**spec.variables, VARIABLE: self.mutant.value})


def cases_from(suite: Suite, healthy: Trial) -> Iterator[tuple[Case, Record]]:
    """None unless the healthy run passes, so that only the mutation stands between a case and a pass."""
    record = healthy.record
    if healthy.broken or judge(record).shadow is not Verdict.PASSED:
        return
    spec = suite.spec(healthy.spec, _NO_APP, healthy.uid)
    values = resolve(spec.variables, healthy.uid)
    for step, evidence in zip(spec.steps, steps_of(record)[1:], strict=True):
        page = reading_of(evidence)
        for at, expectation in enumerate(step.expectations if step.number else ()):
            for mutant in mutants_of(expectation, values, page):
                case = Case(healthy, evidence.position, at, mutant)
                yield case, _with_mutant(record, case, case.applied_to(spec))


def _with_mutant(healthy: Record, case: Case, spec: Spec) -> Record:
    values, record = resolve(spec.variables, case.healthy.uid), healthy.scratch()
    step, plan = spec.steps[case.position - 1], list(healthy.started.plan)
    written = tuple(expand(str(expectation), values) for expectation in step.expectations)
    plan[case.position] = structs.replace(plan[case.position], expectations=written)
    compiled = compile_expectations(step, case.position, values)
    record.events = [structs.replace(healthy.started, plan=tuple(plan))]
    for event in healthy.events[1:]:
        if not isinstance(event, Compiled) or event.step != case.position:
            record.events.append(event)
        elif not event.taught:
            record.events.append(compiled[event.expectation])
        elif event.expectation != case.at:
            record.events.append(event)
    return record
