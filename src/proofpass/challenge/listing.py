"""Which faults apply to a passing run."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto

from proofpass.browser.deafening import CAN_BE_DEAD
from proofpass.challenge.bodies import falsified, is_figure, values_in
from proofpass.challenge.naming import UID, action_name, request_name, without_uid
from proofpass.challenge.showing import is_timely, shows
from proofpass.challenge.tape import Tape
from proofpass.judge.evidence import StepEvidence, steps_of
from proofpass.judge.writes import has_failed, is_own
from proofpass.page.difference import difference, lines
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.actions import Delivery, Verb
from proofpass.record.events import Acted
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.log import Record
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in

VALUES_A_STEP = 3
_LONGEST_VALUE = 120
_KEEPS_ITS_VALUE = (Verb.TICK, Verb.UNTICK, Verb.CHOOSE, Verb.FILL)
_MESSAGES = ("alert", "status")
_FURNITURE = ("navigation", "banner", "contentinfo", "columnheader", "button", "tab", "menuitem")


class _Interest(IntEnum):
    """What a test most likely cares about comes first."""

    OWN_DATA = auto()
    MONEY = auto()
    MESSAGE = auto()
    COUNT = auto()
    HEADING = auto()
    PROSE = auto()
    LINK = auto()


def faults_for(record: Record, tape: Tape, values: int = VALUES_A_STEP) -> list[Fault]:
    """In the test's own steps, with at most `values` changed values in each."""
    steps, faults = steps_of(record), list[Fault]()
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        # The opening page is under test where the first step only looks at it.
        is_looked_at = following and following.plan.number and not (following.plan.do or following.plan.goto)
        if (step.plan.number and not step.plan.optional) or (step.position == 0 and is_looked_at):
            faults += [*_dead_controls(step, tape), *_broken_writes(step, tape), *_changed_values(step, tape, values)]
    return list(dict.fromkeys(faults))


def _dead_controls(step: StepEvidence, tape: Tape) -> Iterator[Fault]:
    for act in step.acts:
        action = act.action
        if action.verb in CAN_BE_DEAD and not action.incidental and _had_a_handler(act, step):
            yield Fault(FaultKind.DEAD_CONTROL, step.position, action_name(action, tape.uid))


def _had_a_handler(act: Acted, step: StepEvidence) -> bool:
    """A field that merely holds its value until a form is sent has nothing that could be dead."""
    effect, verb = act.effect, act.action.verb
    if act.delivery is not Delivery.DELIVERED:
        return False
    if effect.address or any(is_own(request, step.address) for request in effect.requests):
        return True
    # What shows while typing is a hint or a counter, unless typing is all that the step does.
    if verb is Verb.FILL and act is not step.acts[-1]:
        return False
    in_text = effect.appeared or effect.vanished or "order" in effect.other
    return bool(in_text or (verb not in _KEEPS_ITS_VALUE and (effect.fields or effect.other or effect.dialogs)))


def _broken_writes(step: StepEvidence, tape: Tape) -> Iterator[Fault]:
    for request in step.requests:
        name = request_name(request.method, request.url, tape.uid)
        if request.writes and is_own(request, step.address) and tape.replies_to_write(step.position, name):
            if not has_failed(request):
                yield Fault(FaultKind.SWALLOWED_WRITE, step.position, name)
            yield Fault(FaultKind.FAILED_WRITE, step.position, name)


def _changed_values(step: StepEvidence, tape: Tape, most: int) -> list[Fault]:
    news, ranked = _news(step), {}
    typed = [act.action.value for act in step.acts if act.action.verb is Verb.FILL and act.action.value]
    # Where several replies hold a value, the last one drew the page.
    for answer in (answer for answer in tape.answers if answer.position == step.position):
        for value in values_in(answer.reply):
            original = without_uid(value, tape.uid)
            if len(value) > _LONGEST_VALUE or falsified(original) == original or is_timely(value):
                continue
            if run := next((run for run in news if shows(run.raw.text, value)), None):
                fault = Fault(FaultKind.CHANGED_VALUE, step.position, answer.request, original, falsified(original))
                ranked[original] = (_rank(value, run, UID in original or any(occurs(value, t) for t in typed)), fault)
    return _most_telling(sorted(ranked.values(), key=lambda entry: entry[0]))[:most]


def _most_telling(ranked: list[tuple[tuple[_Interest, int], Fault]]) -> list[Fault]:
    """One of each kind first, so that twenty prices do not crowd out a message. Plain text is the last resort."""
    telling = [(interest, fault) for (interest, _), fault in ranked if interest < _Interest.HEADING]
    firsts = reversed(dict(reversed(telling)).values())
    return list(dict.fromkeys([*firsts, *(fault for _, fault in telling)])) or [fault for _, fault in ranked[:1]]


def _news(step: StepEvidence) -> list[Node]:
    """The runs of text that the step brought onto the page, less menus, captions and clocks."""
    if step.page is None:
        return []
    appeared = "\n".join(difference(step.start, step.page).appeared if step.start else lines(step.page))
    known = {run.raw.text for run in step.start.root.runs()} if step.start else set()
    fresh = (run for run in step.page.root.runs() if run.raw.text not in known and run.raw.text.strip() in appeared)
    return [run for run in fresh if not _is_caption(run) and not run.closest(lambda up: up.has(Flag.RESTLESS))]


def _is_caption(run: Node) -> bool:
    # A badge in a menu is a figure all the same.
    is_badge = run.raw.text.strip().isdecimal()
    return not is_badge and run.closest(lambda up: up.role in _FURNITURE or up.tag in ("label", "nav")) is not None


def _rank(value: str, run: Node, was_typed: bool) -> tuple[_Interest, int]:
    if was_typed:
        return _Interest.OWN_DATA, run.index
    if is_figure(value) and any(amount.unit for amount in amounts_in(run.raw.text)):
        # A total stands below its parts.
        return _Interest.MONEY, -run.index
    if run.closest(lambda up: up.role in _MESSAGES):
        return _Interest.MESSAGE, run.index
    if is_figure(value) and not re.search(r"[^\W\d_]-?\d", value):
        return _Interest.COUNT, run.index
    if run.closest(lambda up: up.role == "heading"):
        return _Interest.HEADING, run.index
    return _Interest.LINK if run.closest(lambda up: up.role == "link") else _Interest.PROSE, run.index
