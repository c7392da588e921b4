"""Advice for a run on a server, where a person has pages and buttons in place of commands, flags and variables.

Only what is shown changes. The certificate keeps the words that were signed.
"""

import re
from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.judge.judgement import ExpectationResult, Finding, Judgement, StepJudgement
from proofpass.record.events import RECORD_FORMAT, Acted, Declined, Event, Trouble, Troubled
from proofpass.record.log import Record
from proofpass.text.plain_words import load_word_lists

_WORDS = load_word_lists("proofpass.reports", "server_advice.toml")


@dataclass(frozen=True)
class Cure:
    says: str
    advice: str
    words: str
    page: str


def reworded(text: str) -> str:
    for rule in _WORDS["reworded"]:
        text = re.sub(rule["says"], rule["instead"], text)
    return text


def cures_for(*problems: str) -> list[Cure]:
    told = [reworded(problem) for problem in problems]
    return [Cure(**cure) for cure in _WORDS["cures"] if any(re.search(cure["says"], each) for each in told)]


def cures_of(record: Record) -> list[Cure]:
    return cures_for(*(f"{event.message} {event.advice}" for event in record.events if isinstance(event, Troubled)))


def on_a_server(record: Record, judgement: Judgement) -> tuple[Record, Judgement]:
    """What a check saw stays as it was signed where an earlier version signed it."""
    refusals = {each.message for each in judgement.environment if each.trouble is Trouble.REFUSED}
    return Record([_event(event, refusals) for event in record.events], record.blobs), replace(
        judgement,
        steps=tuple(_step(step, record.started.format == RECORD_FORMAT) for step in judgement.steps),
        findings=tuple(map(_finding, judgement.findings)),
        environment=tuple(replace(each, message=reworded(each.message)) for each in judgement.environment),
    )


def _event(event: Event, refusals: set[str]) -> Event:
    if isinstance(event, Acted) and event.detail in refusals:
        # The browser's code for it would read as a fault of the network.
        requests = tuple(structs.replace(each, failure=each.failure and "refused") for each in event.effect.requests)
        return structs.replace(event, effect=structs.replace(event.effect, requests=requests))
    if isinstance(event, Declined):
        return structs.replace(event, suggestion=reworded(event.suggestion))
    if isinstance(event, Troubled):
        return structs.replace(event, message=reworded(event.message), advice=reworded(event.advice))
    return event


def _step(step: StepJudgement, with_checks: bool) -> StepJudgement:
    step = replace(step, findings=tuple(map(_finding, step.findings)))
    if not with_checks:
        return step
    notes = tuple(replace(note, result=replace(note.result, seen=reworded(note.result.seen))) for note in step.notes)
    return replace(step, expectations=tuple(map(_expectation, step.expectations)), notes=notes)


def _expectation(result: ExpectationResult) -> ExpectationResult:
    checks = tuple(replace(check, seen=reworded(check.seen)) for check in result.checks)
    return replace(result, checks=checks, problem=reworded(result.problem))


def _finding(finding: Finding) -> Finding:
    return replace(finding, message=reworded(finding.message), advice=reworded(finding.advice))
