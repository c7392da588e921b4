"""Controls that fit a step's words as well as the one that an outside pilot chose."""

from collections.abc import Iterator

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.taught.moves import Move, within_reach
from proofpass.judge.taught.steps import Request
from proofpass.judge.taught.vocabulary import PRONOUNS, STEPS, left_over, positions_in, shared, stems
from proofpass.page import names, regions
from proofpass.page.listings import Form, item_texts, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import any_of

_INDIFFERENT = any_of(STEPS["indifferent"])


def open_choices(request: Request, step: StepEvidence, moves: list[Move]) -> Iterator[str]:
    used = {move.act.element for move in moves if not move.is_passive}
    for at, move in enumerate(moves):
        node = move.node
        if not move.taught or move.is_passive or move.action.incidental or node is None:
            continue
        if at and moves[at - 1].action.verb is Verb.HOVER:
            node = _beside(node)
        before = moves[at - 1].act.element if at and move.is_entry else None
        opened = [found] if before and (found := node.page.find(before)) else []
        others = [other for other in _alternatives(node, move, opened) if other.identity not in used]
        rivals = [other for other in others if _fits_as_well(other, node, request.text)]
        if _reveals_what_is_named(move, moves[at + 1 :], request):
            rivals = [other for other in rivals if _may_be_a_like_menu(other, node)]
        if rivals and not _is_singled_out(node, rivals, request, step):
            row = _row(rivals[0])
            rival = quote(row.text if row else names.display_name(rivals[0]), 60)
            yield f"{rival} fits its words as well as {move.action.target}"


def _reveals_what_is_named(move: Move, later: list[Move], request: Request) -> bool:
    """Whether it opens a menu, and the step names the entry that is then chosen."""
    if not later or move.is_entry or move.wrote or not later[0].is_new_since(move):
        return False
    return bool(stems(later[0].name)) and not left_over(later[0].name, request.text)


def _may_be_a_like_menu(other: Node, node: Node) -> bool:
    return other.has(Flag.POPUP | Flag.COLLAPSED) or _is_twin(other, node) or _in_one_list(other, node)


def _is_twin(other: Node, node: Node) -> bool:
    return names.display_name(other) == names.display_name(node)


def _in_one_list(other: Node, node: Node) -> bool:
    row, other_row = _row(node), _row(other)
    return row is not None and other_row is not None and listing_of(row) is listing_of(other_row)


def _row(node: Node) -> Node | None:
    for item in items_around(node):
        listing = listing_of(item)
        if listing and listing.is_content and listing.form is not Form.OPTIONS and fold(item.text) != fold(node.text):
            return item
    return None


def _beside(node: Node) -> Node:
    """A control that shows only under the pointer has hidden twins, so its row's text is compared in its place."""
    row = _row(node)
    runs = (run for run in row.runs() if not node.contains(run)) if row else ()
    return next((run.parent for run in runs if run.parent and not run.parent.contains(node)), node)


def _form(node: Node) -> Node | None:
    return node.closest(lambda up: up.tag == "form")


def _alternatives(node: Node, move: Move, opened: list[Node]) -> Iterator[Node]:
    """The controls of the same role that would do something else."""
    row = _row(node)
    pool = within_reach(node.page) if node.has(Flag.CONTROL) else [n for n in node.page.elements if n.tag == node.tag]
    for other in pool:
        if other.role != node.role or other.contains(node) or node.contains(other) or (row and _row(other) is row):
            continue
        is_twin = _is_twin(other, node)
        same_address = bool(node.raw.href) and other.raw.href == node.raw.href and not node.raw.href.endswith("#")
        same_form = is_twin and not row and node.has(Flag.SUBMITS) and _form(other) is _form(node)
        takes_a_value = move.action.verb in (Verb.FILL, Verb.CHOOSE, Verb.PRESS, Verb.UPLOAD)
        # An open drop-down's search box has the name of the box that was clicked to open it.
        opened_it = is_twin and other.role == "combobox" and any(map(other.contains, opened))
        if not (same_address or same_form or opened_it) and (is_twin or not takes_a_value):
            yield other


def _description(node: Node) -> str:
    row, heading = _row(node), regions.heading_over(node)
    column = node.closest(lambda up: up.role == "columnheader")
    over = [part.text for part in (heading, column) if part]
    return " ".join([names.display_name(node), *(item_texts(row) if row else ()), *over])


def _wholeness(node: Node, words: str) -> tuple[bool, int]:
    """Whether the words have all of its name, and the longest text of its row that they have."""
    name, row = names.display_name(node), _row(node)
    texts = [text for text in item_texts(row) if occurs(words, text)] if row else []
    return bool(stems(name)) and not left_over(name, words), max(map(len, texts), default=0)


def _fits_as_well(other: Node, node: Node, words: str) -> bool:
    named = shared(words, names.display_name(node))
    named_alike = named and named <= shared(words, names.display_name(other))
    if not (_in_one_list(other, node) or _is_twin(other, node) or named_alike):
        return False
    fit, other_fit = shared(words, _description(node)), shared(words, _description(other))
    return fit < other_fit or (fit == other_fit and _wholeness(other, words) >= _wholeness(node, words))


def _is_singled_out(node: Node, rivals: list[Node], request: Request, step: StepEvidence) -> bool:
    """By its position, by "any", or as what an earlier step spoke of."""
    plain = fold(request.plain)
    if positions := positions_in(plain):
        item = _row(node) or next(iter(items_around(node)), None)
        listing = item and listing_of(item)
        lists = [sorted([node, *rivals], key=lambda each: each.index), list(listing.items) if listing else []]
        return any(
            {at + 1, at - len(among)} & positions
            for among in lists
            for at, each in enumerate(among)
            if each in (node, item)
        )
    if _INDIFFERENT.search(plain):
        return True
    for said in _said_before(request, step) if PRONOUNS.search(plain) else ():
        if not any(_fits_as_well(rival, node, said) for rival in rivals):
            return True
        if any(not _fits_as_well(node, rival, said) for rival in rivals):
            return False
    return False


def _said_before(request: Request, step: StepEvidence) -> Iterator[str]:
    """What a pronoun may refer to, the latest first."""
    yield from filter(None, [request.premise])
    earlier = step.previous
    while earlier:
        yield " ".join([earlier.plan.do, *earlier.plan.expectations])
        earlier = earlier.previous
