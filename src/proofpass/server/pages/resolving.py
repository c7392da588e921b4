"""Resolve it here: on a run's page, a member picks the control that a step means, or approves what was taught."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django import forms
from django.http import HttpResponse, QueryDict
from django.utils import timezone

from proofpass.certificate.verification import Verified
from proofpass.history.trail import place_of
from proofpass.language.steps import clauses
from proofpass.pilot.person.picks import Picked
from proofpass.record.events import Approval, Verdict
from proofpass.record.log import Record, digest
from proofpass.record.remarks import PICTURE_UNITS, Box, Offer, Pictured
from proofpass.runner.approvals import Pending, Taught
from proofpass.server.core.models import Run
from proofpass.server.core.storable import storable, to_text
from proofpass.server.jobs import bindings, queueing
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.forms import errors_at, first_error
from proofpass.server.pages.runs import run_of, verified_of
from proofpass.server.pages.saving import SavingForm
from proofpass.text.folding import quote


@dataclass(frozen=True)
class Picture:
    address: str
    boxes: Sequence[Box | None]

    @property
    def percentages(self) -> list[list[float] | None]:
        """Left, top, width and height. None for what is out of view, whose box has no area."""
        sizes = ((box[0], box[1], box[2] - box[0], box[3] - box[1]) if box else (0, 0, 0, 0) for box in self.boxes)
        return [[100 * each / PICTURE_UNITS for each in size] if all(size[2:]) else None for size in sizes]


@dataclass(frozen=True)
class Question:
    position: int
    place: str
    words: str
    """The clause that is asked about, from the record, which hides passwords."""
    offer: Offer
    picture: Picture


class PickForm(SavingForm):
    number = forms.TypedChoiceField(
        coerce=int, error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of the controls.")
    )
    is_on_the_way = forms.BooleanField(required=False)

    def __init__(self, posted: QueryDict | None, offer: Offer, picks: Sequence[Picked], taught: Sequence[Taught]):
        super().__init__(posted, stored={"bindings": [*map(name_of, picks), *(each.name for each in taught)]})
        numbers = range(not offer.has_acted, len(offer.controls) + 1)
        self.fields["number"].choices = [(number, number) for number in numbers]  # type: ignore[attr-defined]

    def objection(self, theirs: Mapping[str, object]) -> str:
        return "Not kept, since this test's bindings have changed meanwhile. Look them over, and pick again."


def name_of(pick: Picked) -> str:
    return digest(to_text(pick).encode())[-8:]


@dataclass(frozen=True)
class Resolving:
    question: Question | None
    form: PickForm | None
    pending: Sequence[tuple[Pending, Picture | None]]
    settled: Sequence[Taught]
    picks: Mapping[str, Picked]
    later_run: str
    """The test's latest run, if this one is Incomplete and is not that."""


def resolving(run: Run, verified: Verified) -> Resolving | None:
    """None for a run whose bindings the server does not keep."""
    if not _can_be_resolved(run):
        return None
    record, taught, picks = verified.record, bindings.taught_for(run), bindings.picks_of(run.case)
    latest = next((dot["public_id"] for dot in run.case.recent[-1:]), run.public_id)
    question = _question_in(verified) if latest == run.public_id else None
    return Resolving(
        question,
        PickForm(None, question.offer, picks, taught) if question else None,
        [(each, _picture_of(each, record)) for each in taught if isinstance(each, Pending)],
        [each for each in taught if not isinstance(each, Pending)],
        {name_of(pick): pick for pick in picks},
        latest if latest != run.public_id and run.shadow == Verdict.INCOMPLETE else "",
    )


def _can_be_resolved(run: Run) -> bool:
    return queueing.can_run_again(run) and bindings.are_kept_for(run.job)


def _pictures(record: Record) -> Iterator[tuple[Pictured, str]]:
    for event in record.events:
        if isinstance(event, Pictured) and event.picture in record.blobs:
            yield event, f"data:image/webp;base64,{base64.b64encode(record.blobs[event.picture]).decode()}"


def _question_in(verified: Verified) -> Question | None:
    for event, address in _pictures(verified.record) if verified.judgement.shadow is Verdict.INCOMPLETE else ():
        if (offer := event.offer) and (offer.controls or offer.has_acted):
            plan = verified.record.started.plan[event.step]
            parts = clauses(plan.do)
            words = parts[min(offer.clause, len(parts)) - 1].whole.source if len(parts) > 1 else plan.do
            picture = Picture(address, [each.box for each in offer.controls])
            return Question(event.step, place_of(event.step, plan), words, offer, picture)
    return None


def _picture_of(pending: Pending, record: Record) -> Picture | None:
    """Only the run that raised the doubt shows it."""
    for event, address in _pictures(record) if pending.awaits.run == record.started.run_id else ():
        if event.step == pending.awaits.position:
            return Picture(address, [outline.box for outline in event.outlines])
    return None


def _approval(visit: Visit) -> Approval:
    return Approval(visit.user.username, timezone.now().isoformat(timespec="seconds"))


def _log(visit: Visit, run: Run, what: str) -> None:
    visit.log("bindings", storable(f"{what}, in {run.case.key}"))


@for_members
def pick(visit: Visit, run_id: str) -> HttpResponse:
    run = run_of(visit, run_id)
    question = _question_in(verified_of(run)) if _can_be_resolved(run) else None
    if question is None:
        return visit.refused("This run has nothing to pick, or its scenario has been removed.", "run", run_id)
    with visit.locked():
        form = PickForm(visit.request.POST, question.offer, bindings.picks_of(run.case), bindings.taught_for(run))
        if form.may_save():
            with errors_at(form, None, queueing.NotStarted):
                _keep(visit, run, question, form.cleaned_data["number"], form.cleaned_data["is_on_the_way"])
    if form.errors:
        return visit.refused(first_error(form), "run", run_id)
    try:
        again = queueing.run_again(run, by=visit.user.username, as_edited=True)
    except queueing.NotStarted as error:
        return visit.refused(f"Your pick is kept, but nothing was started. {error}", "run", run_id)
    return visit.done("Your pick is kept, and the test is queued again.", "run", again.public_id)


def _keep(visit: Visit, run: Run, question: Question, number: int, is_on_the_way: bool) -> None:
    """`number` counts the offered controls from 1, with 0 for nothing more."""
    offer, step = question.offer, bindings.step_of(run, question.position)
    offered = offer.controls[number - 1] if number else None
    picked = Picked(*step, offer.turn, offer.clause, _approval(visit), offered, is_on_the_way, question.words)
    bindings.keep_pick(run.case, picked)
    _log(visit, run, f"Picked {_in_words(picked)}")


def _in_words(picked: Picked) -> str:
    return f"{picked.offered.control if picked.offered else 'nothing more'} for {quote(picked.asked)}"


@for_members
def settle(visit: Visit, run_id: str) -> HttpResponse:
    """The name changes with what was taught, so nothing is approved but what the page showed."""
    run, posted = run_of(visit, run_id), visit.request.POST
    name, approves = posted.get("name", ""), posted.get("answer") == "approve"
    if not _can_be_resolved(run):
        return visit.refused("This run is of no scenario that the project has.", "run", run_id)
    if not approves and (dropped := next((p for p in bindings.picks_of(run.case) if name_of(p) == name), None)):
        bindings.withdraw(run.case, dropped)
        _log(visit, run, f"Dropped the pick of {_in_words(dropped)}")
    else:
        try:
            taught = bindings.settle(run, name, _approval(visit) if approves else None)
        except ValueError as error:
            return visit.refused(str(error), "run", run_id)
        told = f"the {taught.kind} {quote(taught.entry.words)} as: {'; '.join(taught.meaning)}"
        _log(visit, run, f"{'Approved' if approves else 'Dropped'} {told}")
    said = "Approved. Run again for a verdict." if approves else "Dropped. The next run works those words out afresh."
    return visit.done(said, "run", run_id)
