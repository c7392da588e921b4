"""Actions that a step does not ask for.

An action is asked for if it shares a word with the step, hands over what was just entered, or leads to the next one.
A clause that shares no word with any action is loosely worded, and may take one action that is none of these.
"""

import re
from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, gives, left_over, listed, pattern, shared, stems
from proofpass.grounding.admission.deeds import Deed, within_reach
from proofpass.grounding.admission.demands import Demand, general
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.language.steps import Intent, clauses
from proofpass.page import names
from proofpass.page.difference import lines
from proofpass.page.snapshot import Flag
from proofpass.page.wording import NO, YES
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import written_words

_TELLING, _ADDRESSING = pattern("telling"), pattern("addressing")
_COMMITS, _AGREES, _ENTERING, _REPEATING = map(WORDS.words, ("commits", "agrees", "entering", "repeating"))
_BACK_AS_A_NAME = re.compile(r"\bthe (?:back|forward) (?!button|arrow|key)")
_OF_THE_BROWSER = (Verb.RELOAD, Verb.BACK, Verb.FORWARD)


def stray_actions(demand: Demand, every_deed: list[Deed]) -> Iterator[Reason]:
    """Says of each what it was, and why the step does not ask for it."""
    deeds = [deed for deed in every_deed if not deed.is_passive and not _only_clears_the_way(deed)]
    labels = " ".join(deed.label for deed in deeds)
    loose = sum(not shared(clause, labels) - general() for clause in demand.parts)
    for at, deed in enumerate(deeds):
        earlier, later = deeds[:at], deeds[at + 1 :]
        if not deed.is_free:
            continue
        if earlier and _repeats(deed, earlier[-1]) and _REPEATING.isdisjoint(demand.all_words.keys):
            yield f"{deed.action} was done again, though it had already sent a request"
        elif _follows_on(deed, earlier, demand):
            continue
        elif verb := _unasked_verb(deed, demand):
            unsaid = f"{deed.action} would {verb}, which the step does not say"
            yield Unsure(unsaid) if loose else unsaid
        elif _is_asked_for(deed, earlier, demand) or _leads_on(deed, later):
            continue
        elif passed_over := _passed_over(deed, every_deed, demand):
            yield f"{deed.action} was chosen, though the step's words name {quote(passed_over)}"
        elif deed.action.verb is Verb.FILL and deed.action.value:
            continue
        elif loose and _may_be_loosely_meant(deed):
            loose -= 1
            yield Unsure(f"no word of it names {deed.action}", only_if_false=True)
        else:
            # After all that the words ask for, one more action is another route.
            may_be_meant = (loose or later) and deed.action.verb not in _OF_THE_BROWSER
            uncalled = f"nothing in its words calls for {deed.action}"
            yield Unsure(uncalled) if may_be_meant else uncalled


def _may_be_loosely_meant(deed: Deed) -> bool:
    """A control with a name of its own, which the step does not use, may change the view but not the data."""
    return deed.action.verb not in _OF_THE_BROWSER and not (deed.wrote and names.has_words(deed.name))


def _only_clears_the_way(deed: Deed) -> bool:
    """Dismissing a banner may send the visitor's choice, but enters nothing."""
    return deed.action.incidental and not deed.is_entry and not _TELLING.search(fold(deed.name).replace("reject", ""))


def _repeats(deed: Deed, last: Deed) -> bool:
    if deed.action != last.action or not last.wrote or deed.is_entry:
        return False
    return last.page is None or deed.page is None or last.page.url == deed.page.url


def _follows_on(deed: Deed, earlier: list[Deed], demand: Demand) -> bool:
    """Whether it hands over what was just entered, or answers a question that the last action raised."""
    first = written_words(deed.name)[:1]
    if not earlier or deed.is_entry:
        return False
    if _AGREES.intersection(first) and deed.is_new_since(earlier[-1]):
        return True
    if not (earlier[-1].is_entry and _COMMITS.intersection(first)) or _ENTERING.issuperset(demand.verbs):
        return False
    title = deed.page.title if deed.page else ""
    rest = " ".join(written_words(deed.name)[1:])
    plain = not left_over(rest, f"{demand.text} {listed('slight')} {title}")
    return plain or not (deed.wrote or _TELLING.search(rest))


def _unasked_verb(deed: Deed, demand: Demand) -> str:
    if deed.action.verb in (Verb.FILL, Verb.UPLOAD) or occurs(demand.text, deed.name):
        return ""
    if fold(deed.name) in WORDS.words("crosses") and deed.action.verb is not Verb.PRESS:
        is_meant = shared(demand.text, listed("crossing_out")) or deed.name in demand.all_words.keys
        return "" if is_meant else "delete or close something"
    # "Confirm" is answered by a button that repeats the deed, like "Delete".
    if shared(demand.text, "confirm") and not shared(deed.name, "cancel"):
        return ""
    said = fold(deed.action.value if deed.action.verb is Verb.CHOOSE else deed.name)
    said = said if names.has_words(said) else deed.markup
    return next((verb for verb in _TELLING.findall(said) if left_over(verb, demand.text)), "")


def _is_asked_for(deed: Deed, earlier: list[Deed], demand: Demand) -> bool:
    if deed.action.verb is Verb.FILL and deed.action.value:
        return bool(shared(demand.text, deed.name))
    if deed.action.verb in (Verb.CHOOSE, Verb.UPLOAD) and gives(demand.text, deed.action.value):
        return True
    if deed.action.verb in _OF_THE_BROWSER and _BACK_AS_A_NAME.search(fold(demand.text)):
        return False
    row = deed.target.row
    has_no_name_of_its_own = deed.is_entry or not names.has_words(deed.name) or deed.action.verb is Verb.DRAG
    markup = "" if names.has_words(deed.name) else deed.markup
    # A filter's bare "Yes" or "No" takes its meaning from the heading over it.
    is_bare_answer = fold(deed.name) in YES | NO and not deed.wrote
    heading = deed.target.section if is_bare_answer else ""
    said = shared(demand.text, f"{deed.label} {markup} {heading} {row * has_no_name_of_its_own}") - general()
    if not said or not earlier:
        return bool(said)
    # A second control for words that are served already is another route.
    # Typing a name does not use it up: the step may go on to act on the thing that it has made.
    served = shared(demand.text, " ".join(m.name if m.action.verb is Verb.FILL else m.label for m in earlier))
    names_a_row = bool(shared(demand.text, row) - served)
    is_same = any(other.name == deed.name for other in earlier)
    return bool(said - served) or names_a_row or is_same or deed.is_new_since(earlier[-1]) or earlier[-1].is_entry


def _leads_on(deed: Deed, later: list[Deed]) -> bool:
    if not later or deed.is_entry or deed.wrote or deed.action.verb is Verb.RELOAD:
        return False
    return later[0].is_new_since(deed) or (later[0].page is not None and later[0].address != deed.address)


def _passed_over(deed: Deed, deeds: list[Deed], demand: Demand) -> str:
    """A control of the same sort whose whole name is in the step, and which was not used."""
    if any(occurs(deed.target.row, literal.text) for literal in demand.literals()):
        return ""
    used = {fold(other.name) for other in deeds}
    is_typing = deed.action.verb is Verb.FILL
    for node in within_reach(deed.page) if deed.page else ():
        name = names.display_name(node)
        if node.has(Flag.EDITABLE) != is_typing or fold(name) in used or not stems(name) - general():
            continue
        if stems(name) <= stems(demand.text) and not any(occurs(other.label, name) for other in deeds):
            return name
    return ""


def dictated_actions(demand: Demand, deeds: list[Deed]) -> Iterator[tuple[Deed, str]]:
    """Each action that a line of the page tells a pilot to take and the step does not, with that line."""
    for deed in deeds:
        if not deed.is_free or deed.page is None or deed.is_passive or not left_over(deed.name, demand.text):
            continue
        for line in lines(deed.page):
            rest = fold(line).replace(fold(deed.name), "")
            if occurs(line, deed.name) and _ADDRESSING.search(rest) and _gives_an_order(rest):
                yield deed, line


def _gives_an_order(line: str) -> bool:
    intents = (clause.intent for word in written_words(line) for clause in clauses(word))
    return bool(_TELLING.search(line) or _COMMITS.intersection(written_words(line))) or set(intents) > {Intent.OTHER}
