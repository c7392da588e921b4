"""What a page says of a thing beside its name: its sorts, its titles, its markup, and the words that go with it."""

from itertools import islice

from proofpass.grounding.admission.alike import WORDS
from proofpass.grounding.pointing.marks import role_of
from proofpass.grounding.pointing.things import HOLD_ONE_VALUE, Thing, things_of
from proofpass.grounding.subjects.rows import is_named
from proofpass.page import names, regions
from proofpass.page.listings import Form, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.record.checks import Pointed, Sort

SORTS = {name: ", ".join(words) for name, words in WORDS.table("sorts").items()}
_LEVELS_TO_A_LEAD_IN, _LONGEST_LEAD_IN = 5, 40
_ACTING = ("button", "menuitem", "option", "tab", "combobox", "listbox")


def sorts_of(thing: Thing) -> str:
    """Its own, and those of what it is in."""
    node = thing.node
    found = [thing.sort.value, role_of(thing)] if thing.sort is not Sort.MESSAGE else []
    found += ["field"] * node.has(Flag.FIELD) + ["tick box"] * node.has(Flag.CHECKABLE)
    if thing.sort is not Sort.PAGE:
        homes = list(filter(None, [thing.listing, *map(listing_of, items_around(node))]))
        found += ["list"] * bool(homes) + ["choices"] * any(
            home.prominence < 1 or home.form is Form.OPTIONS for home in homes
        )
        found += ["sidebar"] * regions.in_sidebar(node) + ["column"] * (thing.sort is Sort.CELL)
        found += ["message"] * (thing.sort in (Sort.MESSAGE, Sort.TEXT) or regions.in_message(node))
        found += ["error"] * any(error.contains(node) for error in node.page.derived(regions.errors))
        found += ["dialog"] * any(dialog.contains(node) for dialog in node.page.derived(regions.dialogs))
        found += ["layer"] * bool(node.closest(lambda up: up.has(Flag.FLOATING)))
        found += [up.role for up in node.lineage() if up.role in ("banner", "contentinfo", "navigation", "menu")]
        found += ["heading"] * bool(node.closest(regions.heading_level))
    return ", ".join(SORTS.get(each, each) for each in found)


def titles_over(thing: Thing) -> str:
    node = thing.node
    around = (each for sort in (Sort.PART, Sort.DIALOG, Sort.LIST) for each in things_of(sort, node.page))
    homes = [thing.listing, *map(listing_of, items_around(node))]
    titles = [each.name for each in around if each.region.contains(node) and each is not thing]
    if thing.sort is Sort.HEADING:
        titles = [title for title in titles if title not in node.text]
    return ", ".join([*titles, *(home.tab for home in homes if home), *(up.raw.name for up in node.lineage())])


def markup_round(thing: Thing, levels: int | None) -> str:
    return " ".join(
        word for up in islice(thing.node.lineage(), levels) if up.tag != "body" for word in markup_words(up)
    )


def lead_in(thing: Thing) -> str:
    """The short text straight before a thing that has no label, or before a group of radio buttons."""
    is_a_choice = thing.node.has(Flag.CHECKABLE)
    has_a_label = bool(thing.name) and (thing.sort is not Sort.CONTROL or thing.node.has(Flag.FIELD))
    if thing.row or (has_a_label and not is_a_choice) or thing.sort not in (Sort.CONTROL, Sort.TEXT, Sort.LIST):
        return ""
    for branch in islice(thing.node.lineage(), _LEVELS_TO_A_LEAD_IN):
        before = branch.parent.children[: branch.parent.children.index(branch)] if branch.parent else []
        said = [each for each in before if names.has_words(each.text) and not each.holds(Flag.CHECKABLE)]
        if said:
            return said[-1].text if len(said[-1].text) <= _LONGEST_LEAD_IN else ""
    return ""


def texts_with(thing: Thing, check: Pointed) -> list[str]:
    """Those of its own line or row, or of the row that a list is to show, less the captions of buttons."""
    holders: list[Node] = [thing.row or thing.node] if thing.sort in (*HOLD_ONE_VALUE, Sort.ROW, Sort.MESSAGE) else []
    if thing.sort is Sort.LIST and thing.listing and check.expected and not check.counts:
        holders = [row for row in thing.listing.items if is_named(row, check.expected)][:1]
    runs = (run for holder in holders for run in holder.runs())
    return [run.raw.text for run in runs if not run.closest(lambda up: up.role in _ACTING)]
