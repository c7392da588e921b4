"""What a line's words mean on a page, found by the runner's own grounding and with nothing done to the page."""

from dataclasses import dataclass, field

from proofpass.grounding.controls.ranking import shipped_model
from proofpass.judge.checks.deciding import decide
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import ExpectationResult
from proofpass.language.steps import clauses
from proofpass.page.regions import Region
from proofpass.page.tree import Page
from proofpass.pilot import guards
from proofpass.pilot.builtin.pilot import follow_clauses
from proofpass.pilot.builtin.rehearsal import Rehearsal
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.person.asking import candidates_for
from proofpass.record.events import Outcome
from proofpass.runner.outlines import looked_at
from proofpass.studio.screen import Outlined, numbered

_MOST_RIVALS = 3


@dataclass(frozen=True)
class FirstAction:
    outcome: Outcome
    """Held where the pilot is sure."""
    said: str
    outlined: list[Outlined] = field(default_factory=list)


def first_action(marked_words: str, page: Page, memory: Memory) -> FirstAction:
    """Only the first, since the page after it is not known."""
    try:
        move = Rehearsal(page, marked_words, memory, shipped_model()).first_move(follow_clauses)
    except Decline as decline:
        rivals = candidates_for(next(iter(clauses(marked_words)), None), page, decline)[:_MOST_RIVALS]
        return FirstAction(Outcome.UNDECIDED, decline.message, numbered(rivals))
    if move is None:
        return FirstAction(Outcome.HELD, "nothing needs doing")
    outcome, said = Outcome.UNDECIDED if move.is_guess else Outcome.HELD, f"{move.action}{' (a guess)' * move.is_guess}"
    if guards.final_control(move.action.verb, move.action.value, move.node, page):
        said += ", which is final and needs allow_final"
    return FirstAction(outcome, said, [Outlined(Region.of(move.node), outcome)] if move.node else [])


def decision(step: StepEvidence, at: int) -> ExpectationResult:
    source, bound = step.plan.expectations[at], step.bound.get(at)
    if bound is None:
        return ExpectationResult(source, ())
    return ExpectationResult(
        source, tuple(decide(each, step) for each in bound.bindings), bound.problem, bound.taught_by
    )


def subjects_of(step: StepEvidence, at: int) -> list[Outlined]:
    """What one expectation's checks looked at."""
    bindings = step.bound[at].bindings if at in step.bound and step.ended and step.ended.carried_out else ()
    return [Outlined(part, decide(each, step).outcome) for each in bindings for part in looked_at(each, step)]
