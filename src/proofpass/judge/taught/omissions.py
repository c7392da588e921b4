"""What a step asks for, and its actions leave undone; and what they enter that it does not give."""

from collections.abc import Iterator

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.taught.literals import Literal, gives, is_part_of_same_date
from proofpass.judge.taught.moves import Move
from proofpass.judge.taught.steps import Request
from proofpass.judge.taught.vocabulary import ORDINALS, STEPS, left_over, shared, stems
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.record.actions import Verb
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.words import entries, written_words

_TELLING = frozenset(entries(STEPS["telling"]))
_COMMITS = frozenset(entries(STEPS["commits"]))
_NO_NAME = stems(f"{STEPS['appearance']}, {STEPS['controls']}, {' '.join(ORDINALS)}")
_HANDING_OVER = ("save", "submit", "send")


def foreign_values(step: StepEvidence, moves: list[Move]) -> Iterator[str]:
    taught = [move.action for move in moves if move.taught]
    keys = "".join(action.value for action in taught if action.verb is Verb.PRESS and len(action.value) == 1)
    answers = [action.answer.text for action in taught if action.answer]
    yield from (text for text in (keys, *answers) if text.strip() and not gives(step.plan.do, text))
    for action in taught:
        if action.verb not in (Verb.FILL, Verb.UPLOAD) or not action.value or gives(step.plan.do, action.value):
            continue
        # An earlier step's value may be meant by "it" or "again", but typing what is expected proves nothing.
        expected = any(occurs(text, action.value) for text in step.plan.expectations)
        field = action.target.name if action.target else ""
        if not gives(step.words_so_far, action.value) or (expected and not _was_entered(step, field, action.value)):
            yield action.value


def _was_entered(step: StepEvidence, field: str, value: str) -> bool:
    while step.previous:
        step = step.previous
        if any(a.action.target and (a.action.target.name, a.action.value) == (field, value) for a in step.acts):
            return True
    return False


def unserved_words(request: Request, step: StepEvidence, every_move: list[Move]) -> Iterator[str]:
    only_looks = bool(shared(request.plain, STEPS["passive"]))
    moves = [move for move in every_move if only_looks or not move.is_passive or _is_on_a_field(move)]
    yield from (literal.text for literal in request.literals if not _is_served(literal, request, step, moves))
    said = " ".join(map(_everything_about, moves))
    has_icon = any(not names.has_words(move.name) or len(move.name) == 1 for move in moves)
    for name in request.named_controls:
        if not has_icon and stems(name) - _NO_NAME and not shared(name, said) - _NO_NAME:
            yield name
    commits = any(_COMMITS.intersection(written_words(move.name)[:1]) for move in moves if not move.is_entry)
    for verb in _TELLING.intersection(request.verbs):
        undoes = any(
            move.action.verb is Verb.UNTICK or (move.action.verb is Verb.FILL and not move.action.value)
            for move in moves
        )
        by_kind = commits if verb in _HANDING_OVER else undoes and bool(shared(verb, "clear disable"))
        ticks = verb == "enable" and any(move.action.verb is Verb.TICK for move in moves)
        if not (has_icon or by_kind or ticks or shared(verb, " ".join(move.label for move in moves))):
            yield verb
    unserved = [clause for clause in request.clauses if not shared(clause, said)]
    own = sum(not move.action.incidental for move in moves) + any(move.act.effect.dialogs for move in moves)
    if unserved and own < len(unserved) + (len(unserved) < len(request.clauses)):
        yield unserved[-1].strip(" ,.")


def _is_on_a_field(move: Move) -> bool:
    return move.action.verb in (Verb.CLICK, Verb.FOCUS) and move.node is not None and move.node.has(Flag.FIELD)


def _everything_about(move: Move) -> str:
    return " ".join([move.label, *move.surroundings, move.markup])


def _is_served(literal: Literal, request: Request, step: StepEvidence, moves: list[Move]) -> bool:
    text = literal.text
    for move in moves:
        value = move.action.value
        if value and (gives(value, text) or is_part_of_same_date(literal, request.text, value)):
            return True
        if _names(literal, request, move):
            return True
        # The heading over a control does not stand in for a control that the step points at.
        section = move.action.target.section if move.action.target else ""
        around = [part for part in move.surroundings if part != section or not request.is_pointed_at(literal)]
        if any(occurs(part, text) for part in around):
            return True
    if text.isdigit() and any(sum(other.name == move.name for other in moves) == int(text) for move in moves):
        return True
    in_a_row = any(move.action.target and move.action.target.row for move in moves)
    pages = filter(None, (step.start, *(move.page for move in moves)))
    return request.is_a_place(literal) and not in_a_row and any(occurs(page.text, text) for page in pages)


def _names(literal: Literal, request: Request, move: Move) -> bool:
    is_key = move.action.verb is Verb.PRESS
    if not names.has_words(move.name) and stems(literal.text) and not left_over(literal.text, move.markup):
        return True
    alike = (is_key or not literal.quoted) and stems(literal.text) and not left_over(literal.text, move.name)
    if not (occurs(move.name, literal.text) or fold(move.name) == fold(literal.text) or alike):
        return False
    if move.is_entry or is_key or not request.is_pointed_at(literal):
        return True
    # "Save" is not "Save as draft". A count in brackets is no part of a name.
    extra = left_over(move.name, " ".join([request.text, STEPS["slight"], *move.surroundings[:1]]))
    return all(word.isdigit() for word in extra)
