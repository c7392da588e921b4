"""Judges what is on the shelf, and every mutant of it, by today's rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from evaluation.false_cases.cases import cases_from
from evaluation.false_cases.trials import PLAIN_KINDS, Kind, Shelf, Trial
from evaluation.suites import Suite
from proofpass.calibration.labels import Label, label_of
from proofpass.challenge.outcomes import Fate, faults_in, result_of
from proofpass.judge.verdict import judge
from proofpass.record.log import Record


@dataclass(frozen=True)
class Outcome:
    app: str
    kind: Kind
    family: str
    detail: str
    label: Label

    def __str__(self) -> str:
        return f"{self.label.spec} {self.kind} {self.detail}".strip()


def outcomes_of(suite: Suite, shelf: Shelf) -> Iterator[Outcome]:
    def outcome(trial: Trial, record: Record, kind: Kind, family: str, detail: str) -> Outcome:
        label = label_of(record.started, judge(record), trial.broken or kind is Kind.MUTANT)
        spec = f"{suite.name}/{trial.spec}"
        return Outcome(suite.name, kind, family, detail, structs.replace(label, spec=spec, name=spec))

    for trial in shelf.all(*PLAIN_KINDS):
        yield outcome(trial, trial.record, trial.kind, trial.kind, trial.detail)
        for case, record in cases_from(suite, trial):
            yield outcome(trial, record, Kind.MUTANT, case.mutant.family, str(case))
    for trial in shelf.all(Kind.LIVE_MUTANT):
        yield outcome(trial, trial.record, trial.kind, trial.kind, trial.detail)
    for trial in shelf.all(Kind.FAULT):
        record = trial.record
        if faults_in(record) and (result := result_of(record, judge(record))).fate is not Fate.NO_EFFECT:
            yield outcome(trial, record, trial.kind, result.fault.kind, trial.detail)
