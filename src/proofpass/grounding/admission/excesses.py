"""Actions that share words with a step, and may still do more or other than it says."""

from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, listed, shared
from proofpass.grounding.admission.deeds import Deed
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import Unsure
from proofpass.page.snapshot import Flag
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs

_REPEATING = WORDS.words("repeating")


def excesses(demand: Demand, every_deed: list[Deed]) -> Iterator[Unsure]:
    deeds = [deed for deed in every_deed if not (deed.is_passive or deed.action.incidental)]
    for at, deed in enumerate(deeds):
        earlier, later = deeds[:at], deeds[at + 1 :]
        if not deed.is_free:
            continue
        if _is_entered_again(deed, earlier, demand):
            yield Unsure(f"{quote(deed.action.value)} is one entry too many")
        elif _is_an_unasked_tick(deed, later, demand):
            yield Unsure(f"it does not say to {deed.action.verb} anything", only_if_false=not earlier)
        elif not later and _only_touches_a_name(deed, demand):
            yield Unsure(f"{deed.action} may not do what it says", only_if_false=True)
        elif not later and _is_a_second_route(deed, earlier, demand):
            yield Unsure(f"it may have been done before {deed.action}", only_if_false=True)


def _is_entered_again(deed: Deed, earlier: list[Deed], demand: Demand) -> bool:
    """A field that was sent gets the same value again, or the rest of a value that was cut in two."""
    value = deed.action.value
    if deed.action.verb is not Verb.FILL or not value or _REPEATING & demand.keys:
        return False
    sent = [
        other.action.value
        for at, other in enumerate(earlier)
        if (other.action.verb, other.name) == (Verb.FILL, deed.name) and not all(each.is_entry for each in earlier[at:])
    ]
    is_repeated = sent.count(value) >= max(fold(demand.text).count(fold(value)), 1)
    return is_repeated or any(f"{fold(each)} {fold(value)}" in fold(demand.marked_words) for each in sent)


def _is_an_unasked_tick(deed: Deed, later: list[Deed], demand: Demand) -> bool:
    """A row's tick box has the row's name, whatever the step wants done. It may choose the row for a later action."""
    if deed.action.verb not in (Verb.TICK, Verb.UNTICK) or any(each.action.verb is Verb.CLICK for each in later):
        return False
    is_of_a_row = deed.target.row or occurs(demand.text, deed.name)
    is_asked = shared(demand.text, listed("ticking")) or shared(" ".join(demand.verbs), deed.name)
    return bool(is_of_a_row) and not is_asked


def _only_touches_a_name(deed: Deed, demand: Demand) -> bool:
    is_plain_text = deed.node is not None and not deed.node.closest(lambda up: up.has(Flag.CONTROL))
    is_a_label = deed.node is not None and deed.node.tag == "label"
    only_points = shared(" ".join(demand.verbs), f"{listed('pointing')}, open, select")
    return deed.action.verb is Verb.CLICK and (is_plain_text or is_a_label) and not only_points


def _is_a_second_route(deed: Deed, earlier: list[Deed], demand: Demand) -> bool:
    """One clause, and after a link another one that was within reach all along."""
    if len(demand.parts) > 1 or not earlier or deed.target.role != "link" or earlier[-1].target.role != "link":
        return False
    return deed.name != earlier[-1].name and not deed.is_new_since(earlier[-1])
