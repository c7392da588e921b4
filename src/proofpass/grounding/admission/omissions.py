"""The names, deeds and clauses of a step that its actions leave unserved."""

from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, gives, is_part_of_same_date, left_over, listed, shared, stems
from proofpass.grounding.admission.deeds import Deed
from proofpass.grounding.admission.demands import Demand, Literal, general
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.language.lexicon import ORDINALS
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Page
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import written_words

_TELLING, _COMMITS = WORDS.words("telling"), WORDS.words("commits")
_HANDING_OVER = ("save", "submit", "send")


def unserved_words(demand: Demand, start: Page | None, every_deed: list[Deed]) -> Iterator[Reason]:
    yield from _left_in_a_field(demand, [deed for deed in every_deed if not deed.is_passive])
    only_looks = demand.only_looks or _checks_by_looking(demand, start)
    deeds = [deed for deed in every_deed if only_looks or not deed.is_passive or _is_on_a_field(deed)]
    for literal in demand.literals():
        if not _is_served(literal, demand, start, deeds):
            yield Unsure(quote(literal.text)) if _may_describe_a_control(literal, start, deeds) else quote(literal.text)
    said = " ".join(text for deed in deeds for text in (deed.label, *deed.surroundings, deed.markup))
    # An icon has no words to compare.
    if all(names.has_words(deed.name) and len(deed.name) > 1 for deed in deeds):
        no_name = general() | stems(f"{listed('appearance')}, {' '.join(ORDINALS)}")
        unused = [name for name in demand.plain_names() if stems(name) - no_name and not shared(name, said) - no_name]
        unused += [verb for verb in sorted(_TELLING & demand.verbs) if not _is_done(verb, deeds)]
        yield from (Unsure(quote(word)) for word in unused)
    unserved = [clause for clause in demand.parts if not shared(clause, said)]
    own = sum(not deed.action.incidental for deed in deeds) + any(deed.effect.dialogs for deed in deeds)
    if unserved and own < len(unserved) + (len(unserved) < len(demand.parts)):
        yield quote(unserved[-1])


def _checks_by_looking(demand: Demand, start: Page | None) -> bool:
    """ "Check the queue", on a page with no tick box that it could mean."""
    boxes = (names.label(field) for field in (start.fields if start else ()) if field.has(Flag.CHECKABLE))
    is_of_a_box = shared(demand.text, "box, checkbox") or any(shared(demand.text, label) for label in boxes)
    return demand.verbs == {"check"} and not is_of_a_box


def _left_in_a_field(demand: Demand, deeds: list[Deed]) -> Iterator[Unsure]:
    """A step that adds, searches or signs in has not done so by typing, unless the page acts on each key."""
    last = deeds[-1] if deeds else None
    if last is None or last.action.verb is not Verb.FILL or not last.is_free or not last.action.value:
        return
    if last.effect.appeared or last.effect.vanished or last.effect.requests:
        return
    same_field = [at for at, deed in enumerate(deeds[:-1]) if deed.action.verb is Verb.FILL and deed.name == last.name]
    others_were_sent = any(not deeds[at + 1].is_entry for at in same_field)
    verb = shared(" ".join(clause.verb.text for clause in demand.clauses), listed("handing_over"))
    if others_were_sent or verb:
        yield Unsure(f"to hand over what was typed into {last.action.target}", only_if_false=not others_were_sent)


def _may_describe_a_control(literal: Literal, start: Page | None, deeds: list[Deed]) -> bool:
    """A number, a row's name and a quoted caption are exact. An unquoted name may be the tester's own word for it."""
    pages = filter(None, (start, *(deed.page for deed in deeds)))
    is_another = any(fold(names.display_name(node)) == fold(literal.text) for page in pages for node in page.controls)
    if not deeds or is_another or any(map(str.isdigit, literal.text)):
        return False
    if literal.quoted:
        return any(deed.action.target and not names.has_words(deed.name) for deed in deeds)
    return literal.is_pointed_at or not any(deed.target.row for deed in deeds)


def _is_on_a_field(deed: Deed) -> bool:
    return deed.action.verb in (Verb.CLICK, Verb.FOCUS) and deed.node is not None and deed.node.has(Flag.FIELD)


def _is_done(verb: str, deeds: list[Deed]) -> bool:
    if shared(verb, " ".join(deed.label for deed in deeds)):
        return True
    if verb in _HANDING_OVER:
        return any(_COMMITS.intersection(written_words(deed.name)[:1]) for deed in deeds if not deed.is_entry)
    done = {(deed.action.verb, deed.action.value) for deed in deeds}
    if verb == "enable":
        return (Verb.TICK, "") in done
    return bool(shared(verb, "clear, disable") and done & {(Verb.UNTICK, ""), (Verb.FILL, "")})


def _is_served(literal: Literal, demand: Demand, start: Page | None, deeds: list[Deed]) -> bool:
    text = literal.text
    for deed in deeds:
        value = deed.action.value
        if value and (gives(value, text) or is_part_of_same_date(text, demand.text, value)):
            return True
        # The heading over a control does not stand in for a control that the step points at.
        around = [part for part in deed.surroundings if part != deed.target.section or not literal.is_pointed_at]
        if _names(literal, demand, deed) or any(occurs(part, text) for part in around):
            return True
    if text.isdecimal() and any(str(sum(other.name == deed.name for other in deeds)) == text for deed in deeds):
        return True
    pages = filter(None, (start, *(deed.page for deed in deeds)))
    in_a_row = any(deed.target.row for deed in deeds)
    return literal.is_a_place and not in_a_row and any(occurs(page.text, text) for page in pages)


def _names(literal: Literal, demand: Demand, deed: Deed) -> bool:
    is_key = deed.action.verb is Verb.PRESS
    if not names.has_words(deed.name) and stems(literal.text) and not left_over(literal.text, deed.markup):
        return True
    # The "Sign" of "Sign up" is served by Register.
    is_covered = not left_over(literal.text, deed.name) or stems(literal.text) <= shared(demand.text, deed.name)
    alike = (is_key or not literal.quoted) and stems(literal.text) and is_covered
    if not (occurs(deed.name, literal.text) or fold(deed.name) == fold(literal.text) or alike):
        return False
    if deed.is_entry or is_key or not literal.is_pointed_at:
        return True
    # "Save" is not "Save as draft". A count in brackets is no part of a name.
    extra = left_over(deed.name, " ".join([demand.text, listed("slight"), *deed.surroundings[:1]]))
    return all(word.isdigit() for word in extra)
