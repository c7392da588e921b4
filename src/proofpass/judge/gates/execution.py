"""Gates on whether a step was carried out as it was meant."""

import re
from collections.abc import Iterator

import re2
from msgspec import structs

from proofpass.judge.entered import keeps_old_text, was_kept
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.gates.pages import AFTER_REFUSAL
from proofpass.judge.judgement import Finding
from proofpass.judge.writes import is_own
from proofpass.page import names
from proofpass.page.difference import field_left_by
from proofpass.page.tree import Node
from proofpass.record.actions import Delivery, Effect, Origin, PageError, Target, Verb
from proofpass.record.checks import Unchanged
from proofpass.record.events import Acted, Cause, Declined, Mailed, Trouble, Troubled, Verdict
from proofpass.record.policy import Policy
from proofpass.text.folding import quote
from proofpass.text.matching import occurs

_GUARDS = (Cause.FINAL, Cause.ACTION_LIMIT, Cause.ORIGIN, Cause.BUDGET)
_ADVICE = {
    Cause.UNREADABLE: "Reword the step with the page's own words.",
    Cause.MISSING: "Check that the control is on the page, and name it as the page does.",
    Cause.AMBIGUOUS: "Say which one, by its row, section or position.",
    Cause.FINAL: "Add `allow_final: true` to the step if it is meant to do this.",
    Cause.ACTION_LIMIT: "Split the step, or raise its `max_actions`.",
    Cause.ORIGIN: "List the origin under `allowed_origins` if the test should go there.",
    Cause.NO_VALUE: "Look at the step that was to remember the value.",
    Cause.BUDGET: "Raise the run's budget, or reword the step with the page's own words.",
}
_AGAIN = "Run the test again."
_AFTER_TROUBLE = {
    **dict.fromkeys((Trouble.BROWSER_LOST, Trouble.INTERNAL, Trouble.SLOW_READ, Trouble.PILOT), _AGAIN),
    Trouble.REFUSED: AFTER_REFUSAL,
    Trouble.LOGIN_FAILED: "Run the login's spec by itself, or save its state again.",
    Trouble.TOO_LARGE: "Test a smaller page, or split the spec.",
    Trouble.UNDECLARED_SECRET: (
        "If it is a secret, declare it with `{secret: NAME}`. If not, rename its variable, or check it less exactly."
    ),
    Trouble.MAILBOX: "Check `mailpit` in the project file, and that Mailpit is running.",
}
_MUST_CHANGE = frozenset(
    {
        Verb.CLICK,
        Verb.DOUBLE_CLICK,
        Verb.RIGHT_CLICK,
        Verb.PRESS,
        Verb.DRAG,
        Verb.TICK,
        Verb.UNTICK,
        Verb.BACK,
        Verb.FORWARD,
    }
)
# Keys that only move the focus, select or copy. Any other shortcut, like Control+Enter, is meant to do something.
_KEYS_THAT_NEED_NOT_CHANGE = re.compile(
    r"(?:\w+\+)*(?:Escape|Tab|Arrow\w+|Home|End|PageUp|PageDown)|(?:Control|Meta|ControlOrMeta)\+(?:Key)?[ac]",
    re.IGNORECASE,
)
_TEXT_FIELDS = ("textbox", "searchbox", "spinbutton")


def _undelivered(step: StepCase, *deliveries: Delivery) -> Acted | None:
    """An action that ended so, and that no later one made good."""
    acts = step.evidence.acts
    for at, act in enumerate(acts):
        later = acts[at + 1 :]
        made_good = any(other.action == act.action and other.delivery.arrived for other in later)
        if act.delivery in deliveries and not made_good and not (act.action.incidental and later):
            return act
    return None


def step_not_carried_out(step: StepCase) -> Finding | None:
    has_its_own_gate = (*_GUARDS, Cause.UNAPPROVED)
    declined = next((event for event in step.evidence.of(Declined) if event.cause not in has_its_own_gate), None)
    if declined is None:
        return None
    advice = f"Try: {declined.suggestion}" if declined.suggestion else _ADVICE[declined.cause]
    return Finding(
        "step-not-carried-out", f"The step was not carried out: {declined.message}.", advice, excuses_app=True
    )


def stopped_by_guard(step: StepCase) -> Finding | None:
    declined = next((event for event in step.evidence.of(Declined) if event.cause in _GUARDS), None)
    refused = next((effect.refused_address for effect in step.evidence.effects if effect.refused_address), "")
    if declined is None and not refused:
        return None
    why = declined.message if declined else f"it led to {refused}, outside the spec's origins"
    advice = _ADVICE[declined.cause if declined else Cause.ORIGIN]
    return Finding("stopped-by-guard", f"A guard stopped the step: {why}.", advice, excuses_app=True)


def step_never_happened(step: StepCase) -> Finding | None:
    evidence, ended = step.evidence, step.evidence.ended
    own = [act for act in evidence.acts if not act.action.incidental and act.delivery.arrived]
    if evidence.of(Declined) or any(mail.problem for mail in evidence.of(Mailed)):
        return None
    if evidence.acts and not evidence.acts[-1].delivery.arrived:
        return None
    whole = ended and ended.carried_out and ended.actions == len(evidence.acts) and evidence.has_every_page
    if whole and (own or not (evidence.plan.do or evidence.plan.goto)):
        return None
    cause = next((event for event in evidence.of(Troubled) if event.trouble in _AFTER_TROUBLE), None)
    message = "The record does not show this step being carried out" + (f": {cause.message}." if cause else ".")
    advice = cause.advice or _AFTER_TROUBLE[cause.trouble] if cause else _AGAIN
    return Finding("step-never-happened", message, advice, excuses_app=True)


def input_not_received(step: StepCase) -> Finding | None:
    act = _undelivered(step, Delivery.NOT_RECEIVED, Delivery.GONE, Delivery.TIMED_OUT)
    if act is None:
        return None
    tries = f", even after {act.attempts} tries" if act.attempts > 1 else ""
    message = f"The input never reached the page{tries}: {act.action} ({act.detail or act.delivery})."
    return Finding("input-not-received", message, "Run the test again, on a quieter machine.", excuses_app=True)


def control_covered(step: StepCase) -> Finding | None:
    act = _undelivered(step, Delivery.COVERED)
    if act is None:
        return None
    message = f"Nobody could reach {act.action.target}: {act.detail} covers it."
    return Finding(
        "control-covered", message, "Close what covers it in an earlier step, or fix the page.", excuses_app=True
    )


def control_disabled(step: StepCase) -> Finding | None:
    act = _undelivered(step, Delivery.DISABLED)
    if act is None:
        return None
    message = f"The step names {act.action.target}, which is there but {act.detail or 'disabled'}."
    return Finding("control-disabled", message, "Find out why the app does not enable it.", Verdict.FAILED)


def _control_of(step: StepCase, act: Acted) -> Node | None:
    """As it was before the action."""
    page = step.evidence.record.page(act.page)
    return page.find(act.element) if page and act.element else None


def _kept_after(later: Acted, target: Target, kept: str) -> str:
    """What a field holds once the cursor has moved on from it."""
    action = later.action
    if action.target == target or not (action.verb is Verb.FILL or (action.verb, action.value) == (Verb.PRESS, "Tab")):
        return kept
    changes = (change for change in later.effect.fields if change.before == kept)
    after = next((change.after for change in changes if not change.after or change.name == target.name), kept)
    return kept if action.verb is Verb.PRESS and _was_handed_on(kept, later.effect) else after


def _was_handed_on(value: str, effect: Effect) -> bool:
    """A field may turn its text into a tag or a row when it is left."""
    return any(occurs(line, value) for line in effect.appeared)


def _losses(step: StepCase) -> Iterator[tuple[str, object, str]]:
    """What was entered, where, and what was kept of it."""
    acts = step.evidence.acts
    for at, act in enumerate(acts):
        action, kept = act.action, act.kept
        if kept is None or not action.target:
            continue
        if action.verb is Verb.CLICK and (button := _control_of(step, act)) and (field := field_left_by(button)):
            if not was_kept(field.raw.value, kept) and (kept or not _was_handed_on(field.raw.value, act.effect)):
                yield field.raw.value, quote(names.label(field)), kept
        elif action.verb in (Verb.FILL, Verb.CHOOSE):
            for later in acts[at + 1 :]:
                kept = _kept_after(later, action.target, kept)
            old = _control_of(step, act) if action.verb is Verb.FILL else None
            if not was_kept(action.value, kept) or keeps_old_text(old.raw.value if old else "", action.value, kept):
                yield action.value, action.target, kept


def input_lost(step: StepCase) -> Finding | None:
    for value, field, kept in _losses(step):
        message = f"{quote(value)} was entered in {field}, but it kept {quote(kept)}."
        return Finding("input-lost", message, "Check the field's limits, and the value.", excuses_app=True)
    return None


def changed_something(effect: Effect, page: str = "") -> bool:
    in_page = (
        effect.appeared or effect.vanished or effect.address or effect.new_document or effect.fields or effect.other
    )
    return bool(in_page or effect.dialogs or any(is_own(request, page) for request in effect.requests))


def should_change(act: Acted) -> bool:
    action = act.action
    if action.verb not in _MUST_CHANGE or action.incidental or act.delivery is not Delivery.DELIVERED:
        return False
    if action.verb is Verb.PRESS:
        return not _KEYS_THAT_NEED_NOT_CHANGE.fullmatch(action.value)
    focuses = action.verb is Verb.CLICK and action.target is not None and action.target.role in _TEXT_FIELDS
    return not focuses


def _without_echoes(effects: list[Effect]) -> list[Effect]:
    """A preview or an autosave of what was typed earlier changes the page whatever is pressed."""
    if not any(each.origin is Origin.BACKGROUND and each.has_input for effect in effects for each in effect.requests):
        return effects
    return [structs.replace(effect, appeared=(), vanished=(), other=()) for effect in effects]


def step_changed_nothing(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if step.contradicted or any(isinstance(result.check, Unchanged) for result in step.checks):
        return None
    for act in filter(should_change, evidence.acts):
        late = [evidence.observed.late] if evidence.observed and act is evidence.acts[-1] else []
        refused = act.action.verb in (Verb.TICK, Verb.UNTICK) and act.kept is not None and act.kept != act.action.verb
        effects = _without_echoes([act.effect, *late]) if act.effect.unheard else [act.effect, *late]
        if refused or not any(changed_something(effect, evidence.address) for effect in effects):
            message = f"Nothing changed after {act.action}, so the step proves nothing."
            advice = "Check that the control works; if nothing should change, expect `unchanged: true`."
            return Finding("step-changed-nothing", message, advice)
    return None


def is_allowed(error: PageError, policy: Policy) -> bool:
    return any(re2.search(pattern, error.message) for pattern in policy.allowed_errors)


def handler_threw(step: StepCase) -> Finding | None:
    policy = step.evidence.record.started.policy
    errors = (error for effect in step.evidence.effects for error in effect.errors if not is_allowed(error, policy))
    lost = [request for request in step.evidence.requests if request.failure]
    only_analytics_failed = bool(lost) and not any(is_own(request, step.evidence.address) for request in lost)
    own = (error for error in errors if error.thrown and error.origin is Origin.ACTION)
    late = (error for error in step.evidence.aftermath.errors if error.thrown and not is_allowed(error, policy))
    thrown = next((e for e in (*own, *late) if not (only_analytics_failed and "Failed to fetch" in e.message)), None)
    if thrown is None:
        return None
    message = f"The page threw {quote(thrown.message)} while handling the step, so its work may be unfinished."
    return Finding("handler-threw", message, f"Fix the exception{f' at {thrown.source}' if thrown.source else ''}.")


def question_unanswered(step: StepCase) -> Finding | None:
    asked = next((dialog for dialog in step.evidence.dialogs if not dialog.foreseen), None)
    if asked is None:
        return None
    message = f"The page asked {quote(asked.message)}, and the step does not say how to answer, so it was cancelled."
    advice = "End the step with “and accept the confirmation” or “and dismiss the confirmation”."
    return Finding("question-unanswered", message, advice, excuses_app=True)
