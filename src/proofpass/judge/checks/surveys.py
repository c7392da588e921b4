"""Decides an expectation such as "The totals add up" from the checks that an oracle proposed for it."""

from proofpass.judge.checks.answers import listed
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import CheckResult
from proofpass.record.bindings import Binding
from proofpass.record.checks import Check, Delivered, Equation, Holds, Ranked, Topic
from proofpass.record.events import Outcome, Proposed
from proofpass.record.policy import Oracle

_OF_CONSISTENCY = (Topic.DATA, Topic.TOTALS, Topic.RESPONSES, Topic.SAVED)
_OPPOSITE = {Outcome.HELD: Outcome.CONTRADICTED, Outcome.CONTRADICTED: Outcome.HELD}
_NOTHING_FOUND = {
    Topic.DATA: "no totals, no figure from a response and nothing saved before a reload",
    Topic.CLAIMS: "no count, sort order, percentage off or cart badge that can be checked",
    Topic.TOTALS: "no total with the figures that make it",
    Topic.RESPONSES: "no figure that a JSON response of this step names",
    Topic.SAVED: "nothing that was saved before a reload in this step",
    Topic.COUNT: "no stated count beside one list",
    Topic.ORDER: "no stated sort order over values that it shows",
    Topic.DISCOUNT: "no percentage off with the amounts that it applies to",
    Topic.BADGE: "no cart badge together with the cart's lines",
}


def oracle_of(topic: Topic) -> Oracle:
    return Oracle.CONSISTENCY if topic in _OF_CONSISTENCY else Oracle.CLAIMS


def _topic_of(check: Check) -> Topic:
    if isinstance(check, Equation):
        return check.topic
    return (
        Topic.ORDER if isinstance(check, Ranked) else Topic.RESPONSES if isinstance(check, Delivered) else Topic.SAVED
    )


def bindings_of(event: Proposed) -> list[Binding]:
    bound = {binding.check: binding for binding in event.bindings}
    return [bound.get(check) or Binding(check) for check in event.checks]


def proposed_for(topic: Topic, step: StepEvidence) -> list[Binding]:
    proposed = (each for event in step.of(Proposed) if event.oracle is oracle_of(topic) for each in bindings_of(event))
    return [
        each
        for each in proposed
        if topic in (Topic.DATA, Topic.CLAIMS, _topic_of(each.check)) and not isinstance(each.check, Holds)
    ]


def holds(check: Holds, parts: list[CheckResult]) -> CheckResult:
    """The worst of its parts. With none it is undecided, since nothing was checked."""
    for outcome in (Outcome.CONTRADICTED, Outcome.UNDECIDED, Outcome.HELD):
        if telling := [part for part in parts if part.outcome is outcome]:
            turned = _OPPOSITE.get(outcome, outcome) if check.negated else outcome
            seen = listed(
                part.seen if isinstance(part.check, Equation) else f"{part.expected}: {part.seen}" for part in telling
            )
            return CheckResult(check, describe(check), turned, seen, turned, telling[0].doubt)
    why = f"the page has {_NOTHING_FOUND[check.topic]}"
    return CheckResult(check, describe(check), Outcome.UNDECIDED, why, Outcome.UNDECIDED)
