"""The step singles out what was chosen: a name picks only as a whole, and no other control fits as well."""

from collections.abc import Iterator, Sequence

from proofpass.grounding.admission.alike import WORDS, left_over, positions_in, shared, stems
from proofpass.grounding.admission.deeds import Deed, within_reach
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.values import enters
from proofpass.judge.evidence import StepEvidence
from proofpass.language.terms import Term, TermKind
from proofpass.page import names, regions
from proofpass.page.listings import Form, item_texts, items_around, listing_of
from proofpass.page.picking import Name, Sighting, sighting_at, sighting_in
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.whole_names import known_from
from proofpass.text.words import words

_INDIFFERENT, _PRONOUNS = WORDS.words("indifferent"), WORDS.words("pronouns")
_ONLY_LOOKING = (Verb.SCROLL, Verb.WAIT)


def names_in_part(terms: Sequence[Term], step_words: str, deeds: Sequence[Deed]) -> Iterator[str]:
    """The names that picked something longer, and nothing that is called just so."""
    typed = [deed for deed in deeds if deed.action.verb is Verb.FILL]
    pointing = [deed for deed in deeds if deed.action.target and deed.action.verb not in _ONLY_LOOKING]
    for term in sorted(terms, key=lambda term: term.kind is TermKind.NAME):
        entry = next((deed for deed in typed if enters(deed, term)), None)
        typed = [deed for deed in typed if deed is not entry or fold(deed.action.value) != fold(term.text)]
        if term.kind is TermKind.PASSWORD or (entry and term.kind is TermKind.TEXT):
            continue
        # What is typed picks nothing, unless it only narrows a list.
        picks = [deed for deed in pointing if not entry or deed.target.role == "option"]
        name = Name(term.text, known_from(step_words), term.describes)
        seen = [(deed, found) for deed in picks if (found := _sighting(deed, name))]
        if not any(found.is_whole for _, found in seen):
            yield from (
                f"{quote(term.text)} is only a part of {quote(found.text)}"
                for deed, found in seen
                if not deed.action.incidental and not any(_is_wholly(other, found) for other in terms)
            )


def _is_wholly(other: Term, found: Sighting) -> bool:
    return words(other.text) == words(found.text) and occurs(found.text, other.text)


def _sighting(deed: Deed, name: Name) -> Sighting | None:
    action = deed.action
    assert action.target
    if action.verb in (Verb.CHOOSE, Verb.CLICK) and (
        found := sighting_in(action.value, name, also=words(deed.target.name))
    ):
        return found
    if action.onto and (found := sighting_in(f"{action.onto.name}\n{action.onto.row}", name, is_record=False)):
        return found
    if deed.node:
        return sighting_at(deed.node, name, by_its_name=not left_over(name.text, deed.target.name))
    # Without its page, a card's name cannot be cut into its lines.
    is_in_name = not left_over(name.text, deed.target.name)
    return Sighting(deed.target.name, True) if is_in_name else sighting_in(action.target.row, name, is_record=False)


def open_choices(demand: Demand, step: StepEvidence, deeds: list[Deed]) -> Iterator[Reason]:
    used = {deed.node.identity for deed in deeds if deed.node and not deed.is_passive}
    for at, deed in enumerate(deeds):
        node = deed.node
        if not deed.is_free or deed.is_passive or deed.action.incidental or node is None:
            continue
        if at and deeds[at - 1].action.verb is Verb.HOVER:
            node = _beside(node)
        before = deeds[at - 1].node if at and deed.is_entry else None
        opened = [found] if before and (found := node.page.find(before.identity)) else []
        others = [other for other in _alternatives(node, deed, opened) if other.identity not in used]
        rivals = [other for other in others if _fits_as_well(other, node, demand.text)]
        if _reveals_what_is_named(deed, deeds[at + 1 :], demand):
            rivals = [other for other in rivals if _may_be_a_like_menu(other, node)]
        if rivals and not _is_singled_out(node, rivals, demand, step):
            row = _row(rivals[0])
            rival = quote(row.text if row else names.display_name(rivals[0]), 60)
            reason = f"{rival} fits its words as well as {deed.action.target}"
            is_a_tie = all(_fits_as_well(node, other, demand.text) for other in rivals)
            is_another = positions_in(demand.keys) or any(
                not _fits_as_well(node, other, step.plan.do) for other in rivals
            )
            yield Unsure(reason) if is_a_tie and not is_another else reason


def _reveals_what_is_named(deed: Deed, later: list[Deed], demand: Demand) -> bool:
    """Whether it opens a menu, and the step names the entry that is then chosen."""
    if not later or deed.is_entry or deed.wrote or not later[0].is_new_since(deed):
        return False
    return bool(stems(later[0].name)) and not left_over(later[0].name, demand.text)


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


def _alternatives(node: Node, deed: Deed, opened: list[Node]) -> Iterator[Node]:
    """The controls of the same role that would do something else."""
    row = _row(node)
    pool = within_reach(node.page) if node.has(Flag.CONTROL) else [n for n in node.page.elements if n.tag == node.tag]
    for other in pool:
        if other.role != node.role or other.contains(node) or node.contains(other) or (row and _row(other) is row):
            continue
        is_twin = _is_twin(other, node)
        same_address = bool(node.raw.href) and other.raw.href == node.raw.href and not node.raw.href.endswith("#")
        same_form = is_twin and not row and node.has(Flag.SUBMITS) and _form(other) is _form(node)
        takes_a_value = deed.action.verb in (Verb.FILL, Verb.CHOOSE, Verb.PRESS, Verb.UPLOAD)
        # An open drop-down's search box has the name of the box that was clicked to open it.
        opened_it = is_twin and other.role == "combobox" and any(map(other.contains, opened))
        is_for_a_password = (node.raw.type == "password") != (other.raw.type == "password")
        if not (same_address or same_form or opened_it or is_for_a_password) and (is_twin or not takes_a_value):
            yield other


def _own_texts(row: Node) -> list[str]:
    """A branch of a tree is not called by the names of its twigs."""
    inner = {text for node in row.subtree() if node is not row and node.role == row.role for text in item_texts(node)}
    texts = item_texts(row)
    return [text for text in texts if text not in inner] or texts


def _description(node: Node) -> str:
    row, heading = _row(node), regions.heading_over(node)
    column = node.closest(lambda up: up.role == "columnheader" or (up.role == "row" and not row))
    over = [part.text for part in (heading, column) if part]
    return " ".join([names.display_name(node), *(_own_texts(row) if row else ()), *over])


def _wholeness(node: Node, said: str) -> tuple[bool, int, bool]:
    """Whether the words have all of its name, the longest text of its row that they have, and its name as it stands."""
    name, row = names.display_name(node), _row(node)
    texts = [text for text in _own_texts(row) if occurs(said, text)] if row else []
    return bool(stems(name)) and not left_over(name, said), max(map(len, texts), default=0), occurs(said, name)


def _fits_as_well(other: Node, node: Node, said: str) -> bool:
    named = shared(said, names.display_name(node))
    named_alike = named and named <= shared(said, names.display_name(other))
    if not (_in_one_list(other, node) or _is_twin(other, node) or named_alike):
        return False
    fit, other_fit = shared(said, _description(node)), shared(said, _description(other))
    return fit < other_fit or (fit == other_fit and _wholeness(other, said) >= _wholeness(node, said))


def _is_singled_out(node: Node, rivals: list[Node], demand: Demand, step: StepEvidence) -> bool:
    """By its position, by "any", or as what an earlier step spoke of."""
    if positions := positions_in(demand.keys):
        item = _row(node) or next(iter(items_around(node)), None)
        listing = item and listing_of(item)
        lists = [sorted([node, *rivals], key=lambda each: each.index), list(listing.items) if listing else []]
        return any(
            {at + 1, at - len(among)} & positions
            for among in lists
            for at, each in enumerate(among)
            if each in (node, item)
        )
    if _INDIFFERENT & demand.keys:
        return True
    for said in _said_before(step) if _PRONOUNS & demand.keys else ():
        if not any(_fits_as_well(rival, node, said) for rival in rivals):
            return True
        if any(not _fits_as_well(node, rival, said) for rival in rivals):
            return False
    return False


def _said_before(step: StepEvidence) -> Iterator[str]:
    """What a pronoun may refer to, the latest first. The step may have said "Ana is leaving, so remove her"."""
    yield step.plan.do
    earlier = step.previous
    while earlier:
        yield " ".join([earlier.plan.do, *earlier.plan.expectations])
        earlier = earlier.previous
