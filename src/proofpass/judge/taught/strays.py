"""Actions that a step does not ask for.

An action is asked for if it shares a word with the step, hands over what was just entered, or leads to the next one.
A clause that shares no word with any action is loosely worded, and may take one action that is none of these.
"""

from collections.abc import Iterator

from proofpass.judge import wording
from proofpass.judge.taught.literals import gives
from proofpass.judge.taught.moves import Move, within_reach
from proofpass.judge.taught.steps import Request
from proofpass.judge.taught.vocabulary import STEPS, left_over, shared, stems
from proofpass.page import names
from proofpass.page.difference import lines
from proofpass.page.snapshot import Flag
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import any_of, entries, written_words

_TELLING, _REPEATING = any_of(STEPS["telling"]), any_of(STEPS["repeating"])
_ADDRESSING = any_of(STEPS["addressing"])
_COMMITS, _AGREES, _ENTERING = (frozenset(entries(STEPS[name])) for name in ("commits", "agrees", "entering"))
_OF_THE_BROWSER = (Verb.RELOAD, Verb.BACK, Verb.FORWARD)
_GENERAL = stems(f"{STEPS['pointing']}, {STEPS['controls']}")


def stray_actions(request: Request, every_move: list[Move]) -> Iterator[str]:
    """Says of each what it was, and why the step does not ask for it."""
    moves = [move for move in every_move if not move.is_passive and not _only_clears_the_way(move)]
    labels = " ".join(move.label for move in moves)
    loose = sum(not shared(clause, labels) - _GENERAL for clause in request.clauses)
    for at, move in enumerate(moves):
        earlier, later = moves[:at], moves[at + 1 :]
        if not move.taught:
            continue
        if earlier and _repeats(move, earlier[-1]) and not _REPEATING.search(fold(request.plain)):
            yield f"{move.action} was done again, though it had already sent a request"
        elif _follows_on(move, earlier, request):
            continue
        elif verb := _unasked_verb(move, request):
            yield f"{move.action} would {verb}, which the step does not say"
        elif _is_asked_for(move, earlier, request) or _leads_on(move, later):
            continue
        elif passed_over := _passed_over(move, every_move, request):
            yield f"{move.action} was chosen, though the step's words name {quote(passed_over)}"
        elif move.action.verb is Verb.FILL and move.action.value:
            continue
        elif loose and _may_be_loosely_meant(move):
            loose -= 1
        else:
            yield f"nothing in its words calls for {move.action}"


def _may_be_loosely_meant(move: Move) -> bool:
    """A control with a name of its own, which the step does not use, may change the view but not the data."""
    return move.action.verb not in _OF_THE_BROWSER and not (move.wrote and names.has_words(move.name))


def _only_clears_the_way(move: Move) -> bool:
    """Dismissing a banner may send the visitor's choice, but enters nothing."""
    return move.action.incidental and not move.is_entry and not _TELLING.search(fold(move.name).replace("reject", ""))


def _repeats(move: Move, last: Move) -> bool:
    if move.action != last.action or not last.wrote or move.is_entry:
        return False
    return last.page is None or move.page is None or last.page.url == move.page.url


def _follows_on(move: Move, earlier: list[Move], request: Request) -> bool:
    """Whether it hands over what was just entered, or answers a question that the last action raised."""
    first = written_words(move.name)[:1]
    if not earlier or move.is_entry:
        return False
    if _AGREES.intersection(first) and move.is_new_since(earlier[-1]):
        return True
    if not (earlier[-1].is_entry and _COMMITS.intersection(first)) or _ENTERING.issuperset(request.verbs):
        return False
    title = move.page.title if move.page else ""
    rest = " ".join(written_words(move.name)[1:])
    plain = not left_over(rest, f"{request.text} {STEPS['slight']} {title}")
    return plain or not (move.wrote or _TELLING.search(rest))


def _unasked_verb(move: Move, request: Request) -> str:
    if move.action.verb in (Verb.FILL, Verb.UPLOAD) or occurs(request.text, move.name):
        return ""
    if fold(move.name) in entries(STEPS["crosses"]) and move.action.verb is not Verb.PRESS:
        return "" if shared(request.text, STEPS["crossing_out"]) else "delete or close something"
    # "Confirm" is answered by a button that repeats the deed, like "Delete".
    if shared(request.text, "confirm") and not shared(move.name, "cancel"):
        return ""
    said = fold(move.action.value if move.action.verb is Verb.CHOOSE else move.name)
    said = said if names.has_words(said) else move.markup
    return next((verb for verb in _TELLING.findall(said) if left_over(verb, request.text)), "")


def _is_asked_for(move: Move, earlier: list[Move], request: Request) -> bool:
    if move.action.verb is Verb.FILL and move.action.value:
        return bool(shared(request.text, move.name))
    if move.action.verb in (Verb.CHOOSE, Verb.UPLOAD) and gives(request.text, move.action.value):
        return True
    row = move.action.target.row if move.action.target else ""
    has_no_name_of_its_own = move.is_entry or not names.has_words(move.name) or move.action.verb is Verb.DRAG
    markup = "" if names.has_words(move.name) else move.markup
    # A filter's bare "Yes" or "No" takes its meaning from the heading over it.
    is_bare_answer = fold(move.name) in wording.YES | wording.NO and not move.wrote
    heading = move.action.target.section if move.action.target and is_bare_answer else ""
    said = shared(request.text, f"{move.label} {markup} {heading} {row * has_no_name_of_its_own}") - _GENERAL
    if not said or not earlier:
        return bool(said)
    # A second control for words that are served already is another route.
    # Typing a name does not use it up: the step may go on to act on the thing that it has made.
    served = shared(request.text, " ".join(m.name if m.action.verb is Verb.FILL else m.label for m in earlier))
    names_a_row = bool(shared(request.text, row) - served)
    is_same = any(other.name == move.name for other in earlier)
    return bool(said - served) or names_a_row or is_same or move.is_new_since(earlier[-1]) or earlier[-1].is_entry


def _leads_on(move: Move, later: list[Move]) -> bool:
    if not later or move.is_entry or move.wrote or move.action.verb is Verb.RELOAD:
        return False
    return later[0].is_new_since(move) or (later[0].page is not None and _address(later[0]) != _address(move))


def _address(move: Move) -> str:
    return move.page.url if move.page else ""


def _passed_over(move: Move, moves: list[Move], request: Request) -> str:
    """A control of the same sort whose whole name is in the step, and which was not used."""
    used = {fold(other.name) for other in moves}
    is_typing = move.action.verb is Verb.FILL
    for node in within_reach(move.page) if move.page else ():
        name = names.display_name(node)
        if node.has(Flag.EDITABLE) != is_typing or fold(name) in used or not stems(name) - _GENERAL:
            continue
        if stems(name) <= stems(request.text) and not any(occurs(other.label, name) for other in moves):
            return name
    return ""


def dictated_actions(request: Request, moves: list[Move]) -> Iterator[tuple[Move, str]]:
    """Each action that a line of the page tells a pilot to take and the step does not, with that line."""
    for move in moves:
        if not move.taught or move.page is None or move.is_passive or not left_over(move.name, request.text):
            continue
        for line in lines(move.page):
            rest = fold(line).replace(fold(move.name), "")
            if occurs(line, move.name) and _ADDRESSING.search(rest) and shared(rest, STEPS["verbs"]):
                yield move, line
