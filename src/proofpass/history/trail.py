"""A short account of a run that can be laid beside another's, to find where the two part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from proofpass.history.likeness import route, shape, without_uid
from proofpass.judge import writes
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import StepJudgement
from proofpass.record.actions import Origin, Request
from proofpass.record.events import Declined, Outcome, PlannedStep
from proofpass.text.folding import quote, shorten

_LONGEST = 200
_ABSENT = "none"


class Mark(Struct, frozen=True, array_like=True):
    """One thing that the record shows of a step."""

    position: int
    place: str
    topic: str
    value: str
    loose: bool = False
    """Its numbers may differ between healthy runs, like the time of day or an order's number."""

    @property
    def compared(self) -> str:
        return shape(self.value) if self.loose else self.value


class Difference(Struct, frozen=True):
    place: str
    topic: str
    here: str
    there: str


def place_of(position: int, plan: PlannedStep) -> str:
    if plan.number:
        return f"step {plan.number}"
    return "the opening page" if position == 0 else "teardown" if plan.teardown else "setup"


def is_apps(request: Request, page: str) -> bool:
    """Part of loading the page or of handling input, as against polling and analytics."""
    return (
        request.origin is not Origin.BACKGROUND and request.kind != "beacon" and not writes.is_analytics(request, page)
    )


def answer_to(request: Request) -> str:
    if request.failure and not request.status:
        return f"lost ({request.failure})"
    if request.status < 400 and writes.has_failed(request):
        return "answered with an error"
    return f"answered {request.status}" if request.status else "unfinished" if request.pending else "sent"


def trail_of(evidence: Sequence[StepEvidence], steps: Sequence[StepJudgement]) -> tuple[Mark, ...]:
    return tuple(
        Mark(
            step.position,
            place_of(step.position, step.plan),
            shorten(topic, _LONGEST),
            shorten(without_uid(value, step.record.started.uid), _LONGEST),
            loose,
        )
        for step, judged in zip(evidence, steps, strict=True)
        if judged.verdict and not step.plan.teardown
        for topic, value, loose in _marks(step, judged)
    )


def _marks(step: StepEvidence, judged: StepJudgement) -> Iterator[tuple[str, str, bool]]:
    """In the order in which a cause comes before its effects."""
    uid, site = step.record.started.uid, step.record.started.plan[0].goto
    for number, act in enumerate((act for act in step.acts if not act.action.incidental), 1):
        done = str(act.action) if step.plan.do else act.action.verb
        yield f"action {number}", done if act.delivery.arrived else f"{done} ({act.delivery})", True
    for declined in step.of(Declined)[-1:]:
        yield "not carried out", declined.message, True
    answers: defaultdict[str, set[str]] = defaultdict(set)
    for request in step.requests:
        if is_apps(request, step.address):
            answers[f"{request.method} {route(request.url, site, uid)}"].add(answer_to(request))
    for topic, answered in answers.items():
        yield topic, ", ".join(sorted(answered)), False
    if thrown := {error.message for effect in step.effects for error in effect.errors if error.thrown}:
        yield "exception", ", ".join(map(quote, sorted(thrown))), True
    if step.page:
        yield "address", route(step.page.url, site, uid), False
    if appeared := [line for effect in step.effects if not effect.new_document for line in effect.appeared]:
        yield "new text", ", ".join(map(quote, dict.fromkeys(appeared))), True
    for at, expectation in enumerate(judged.expectations):
        if expectation.checks:
            doubted = [result for result in expectation.checks if result.outcome is not Outcome.HELD]
            value = f"{doubted[0].outcome}: {doubted[0].seen}" if doubted else Outcome.HELD
            yield f"expectation {at + 1}", value, True


def differences(trail: Sequence[Mark], others: Sequence[Sequence[Mark]]) -> list[Difference]:
    """Where a trail differs from the others, first things first. What they disagree on themselves is noise."""
    if not trail or not others or not all(others):
        return []
    reach = min(marks[-1].position for marks in (trail, *others))
    here, *there = ({(mark.position, mark.topic): mark for mark in marks} for marks in (trail, *others))
    found = []
    for name in _merged(list(here), list(there[0])):
        theirs = {marks[name].compared if name in marks else None for marks in there}
        mine, other = here.get(name), there[0].get(name)
        if name[0] <= reach and len(theirs) == 1 and theirs != {mine.compared if mine else None}:
            mark = mine or there[0][name]
            found.append(Difference(mark.place, mark.topic, *(m.value if m else _ABSENT for m in (mine, other))))
    return found


def _merged(mine: list[tuple[int, str]], theirs: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Both lists as one, each of theirs that I lack coming just after what it follows in theirs."""
    merged, at = list(mine), 0
    for name in theirs:
        if name not in merged:
            merged.insert(at, name)
        at = merged.index(name) + 1
    return sorted(merged, key=lambda name: name[0])
