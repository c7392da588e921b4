"""Lets the whole pilot decide each labelled step, with weights that were fitted without that step's app."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evaluation.decisions import fitting
from evaluation.decisions.labels import Decision
from evaluation.figures import Figure
from proofpass.grounding.controls.ranking import Model, what_it_does
from proofpass.language.steps import Intent
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot.builtin import candidates
from proofpass.pilot.builtin.pilot import follow_clauses
from proofpass.pilot.builtin.rehearsal import Move, Rehearsal
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb

_MARGINS = [0.8, 0.85, 0.9, 0.95]
"""Lower ones add more wrong guesses than they are worth, though the labels may allow them."""
_WRONG_GUESSES = 0.002
"""The share of all decisions that may be a wrong guess."""
_WRONG_ACTIONS = 0.01
_TOUCHING_NOTHING = (Verb.SCROLL, Verb.WAIT)


@dataclass(frozen=True)
class Result:
    decision: Decision
    move: Move | None
    ranked: tuple[Node, ...]
    """The control that was acted on, and then the others as the pilot ranks them."""
    belief: float = 1
    """In a control that only the ranker found."""
    looks_for_an_option: bool = False

    def is_right(self, node: Node) -> bool:
        """Text stands for the control that holds it, or whose label, column heading or mere wrapper it is."""
        right = self.decision.right
        if not node.has(Flag.CONTROL):
            label = node.closest(lambda up: up.tag == "label" or up.role == "columnheader")
            if any(label.contains(each) if label else node.contains(each) and node.text == each.text for each in right):
                return True
        holder = node.closest(lambda up: up.has(Flag.CONTROL)) or node
        return what_it_does(holder) in map(what_it_does, right)

    def is_among(self, count: int) -> bool:
        return any(map(self.is_right, self.ranked[:count]))

    @property
    def acts(self) -> bool:
        """To open a menu, or to look for an option in a list, is no answer yet, unless it is the right one."""
        move = self.move
        if move is None or move.action.verb in _TOUCHING_NOTHING or not (move.node or move.action.value):
            return False
        return not (move.action.incidental or self.looks_for_an_option) or bool(move.node and self.is_right(move.node))

    @property
    def is_done(self) -> bool:
        return self.acts and not self.is_wrong

    @property
    def is_wrong(self) -> bool:
        return self.acts and not (self.move and self.move.node and self.is_right(self.move.node))

    @property
    def writes_wrongly(self) -> bool:
        node = self.move.node if self.move and self.is_wrong else None
        return node is not None and any(up.index in self.decision.writing for up in node.lineage())

    def __str__(self) -> str:
        each, did = self.decision, self.move.action if self.move else "nothing"
        return f"{each.app}/{each.page_name}: {each.step} -> {did}; right: {list(each.right[:2]) or 'nothing'}"


def decide(decision: Decision, model: Model) -> Result:
    rehearsal = Rehearsal(decision.page, decision.step, Memory(), model)
    try:
        move = rehearsal.first_move(follow_clauses)
    except Decline as decline:
        return Result(decision, None, tuple(each.node for each in candidates.ranked_for(decline, rehearsal)))
    node, clause = move and move.node, rehearsal.clause
    narrows = move and node and move.action.verb is Verb.FILL and node.role == "combobox" and node.has(Flag.EXPANDED)
    result = Result(
        decision, move, (node,) if node else (), 1, bool(narrows and clause and clause.intent is not Intent.TYPE)
    )
    if result.is_among(1) and not (move and move.is_guess):
        return result
    ranked = rehearsal.ranked(rehearsal.clause) if rehearsal.clause else []
    first = result.ranked if result.acts else ()
    others = (each.node for each in ranked if each.node not in first)
    return replace(result, ranked=(*first, *others)[:3], belief=rehearsal.belief)


def hint_figures(results: Sequence[Result], model: Model) -> list[Figure]:
    """Of the steps that were declined. A wording works if the pilot, given it as a step, goes for its control."""
    offered, working, helped, suggested, wanting = 0, 0, 0, list[bool](), 0
    for result in (each for each in results if each.move is None):
        page = result.decision.page
        rehearsal = Rehearsal(page, result.decision.step, Memory(), model)
        try:
            rehearsal.first_move(follow_clauses)
        except Decline as decline:
            told = candidates.added_to(decline, rehearsal, follow_clauses)
            nodes = [each.node for each in candidates.ranked_for(decline, rehearsal)]
            worded = {each.wording: node for each, node in zip(told.candidates, nodes, strict=False) if each.wording}
            # A blank is for the author to fill.
            whole = {words: node for words, node in worded.items() if candidates.BLANK not in words}
            offered += len(whole)
            working += sum(
                decide(replace(result.decision, step=w, right=(n,)), model).is_done for w, n in whole.items()
            )
            if result.decision.right:
                wanting, helped = wanting + 1, helped + any(map(result.is_right, worded.values()))
                suggested += [result.is_right(worded[told.suggestion])] if told.suggestion in worded else []
    return [
        _share("Offered wordings that reach their control", working, offered),
        _share("The right control has a wording", helped, wanting),
        _share("The one wording to try is the right one", sum(suggested), len(suggested)),
    ]


def _share(name: str, count: int, total: int) -> Figure:
    return Figure(name, f"{count / max(total, 1):.1%} ({count} of {total})")


def leaving_each_app_out(decisions: Sequence[Decision], table: fitting.Table, likely: float) -> Iterator[Result]:
    start = fitting.fit(table)
    for app in dict.fromkeys(each.app for each in decisions):
        model = Model(likely, fitting.fit(table, without=app, start=start))
        yield from (decide(each, model) for each in decisions if each.app == app)


def fitted_model(decisions: Sequence[Decision]) -> Model:
    """With the lowest margin at which few enough guesses on apps that were left out are wrong."""
    table = fitting.table_of(decisions)
    guesses = [each for each in leaving_each_app_out(decisions, table, _MARGINS[0]) if each.belief < 1 and each.acts]

    def is_safe(margin: float) -> bool:
        return sum(each.is_wrong for each in guesses if each.belief >= margin) <= _WRONG_GUESSES * len(decisions)

    return Model(next(filter(is_safe, _MARGINS), _MARGINS[-1]), fitting.fit(table))


def misses_of(results: Sequence[Result]) -> list[str]:
    """Where they fall short of what the pilot is held to."""
    present, wrong = [each for each in results if each.decision.right], [each for each in results if each.is_wrong]
    too_many = len(wrong) >= _WRONG_ACTIONS * len(results)
    misses = [f"wrong action: {each}" for each in wrong if too_many or each.writes_wrongly]
    for name, count, least in (
        ("first", sum(each.is_among(1) for each in present), 0.9),
        ("among the first three", sum(each.is_among(3) for each in present), 0.95),
        ("acted on", sum(each.is_done for each in present), 0.75),
    ):
        if count < least * len(present):
            misses.append(f"the right control is {name} in {count} of {len(present)}, under {least:.0%}")
    return misses


def figures_of(results: Sequence[Result]) -> list[Figure]:
    present, others = ([each for each in results if bool(each.decision.right) is side] for side in (True, False))
    guessed = [each for each in results if each.move and each.move.is_guess]
    return [
        _share("The right control is first", sum(each.is_among(1) for each in present), len(present)),
        _share("It is among the first three", sum(each.is_among(3) for each in present), len(present)),
        _share("It is acted on", sum(each.is_done for each in present), len(present)),
        _share("  as a guess", sum(each.is_done for each in guessed), len(present)),
        _share("A wrong action", sum(each.is_wrong for each in results), len(results)),
        _share("  as a guess", sum(each.is_wrong for each in guessed), len(results)),
        _share("  where no control is right", sum(each.is_wrong for each in others), len(others)),
        _share("A write on a control that was not meant", sum(each.writes_wrongly for each in results), len(results)),
    ]
