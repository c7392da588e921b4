"""Whether a name picks a control as a whole: by the control's own words, its row, or what stands round it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from proofpass.page import names, regions
from proofpass.page.listings import Form, item_name, items_around, listing_of
from proofpass.page.references import in_another_column, is_mentioned
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node, Page
from proofpass.text.folding import fold
from proofpass.text.signs import signs_conflict
from proofpass.text.whole_names import Fit, fit_in, size_of, without_opening
from proofpass.text.words import singular, words, written_words

_LARGEST_BOX = 80
_HIGHLIGHTS = ("mark", "em")
_CHOICES = ("option", "treeitem")


@dataclass(frozen=True)
class Name:
    text: str
    known: Collection[str] = ()
    """The step's other words, which may stand beside it on the page."""
    describes: bool = False
    """ "The Mug" may be the Speckled Mug."""


@dataclass(frozen=True)
class Sighting:
    """Where a page has a name."""

    text: str
    is_whole: bool


def sighting_in(text: str, name: Name, *, is_record: bool = True, also: Collection[str] = ()) -> Sighting | None:
    """A record's text is all name. Other text may be a sentence, or a heading that says more."""
    known = {*name.known, *also}
    fit = fit_in(text, name.text, known)
    if fit is Fit.ABSENT:
        return None
    if name.describes:
        worst = Fit.QUALIFIED if is_record else Fit.EXTENDED
    else:
        worst = Fit.WHOLE if is_record else Fit.AMONG_WORDS
    lines = (line for line in text.replace("\t", "\n").split("\n") if fit_in(line, name.text, known) is fit)
    line = next(lines, text)
    return Sighting(line, fit <= worst and not signs_conflict(line, name.text))


def sighting_at(node: Node, name: Name, *, by_its_name: bool = False) -> Sighting | None:
    """The nearest place that has the name. With `by_its_name`, only the control's own words count."""
    rows = [item for item in items_around(node) if _is_record(item)]
    own = _best(_own_sightings(node, name, rows))
    if by_its_name or (own and own.is_whole):
        return own
    label = names.display_name(node)
    name = Name(without_opening(name.text, label), name.known, name.describes)
    also = {*node.page.derived(_kinds), *(words(label) if own is None else ())}
    for row in rows:
        if found := _in_row(row, name, also):
            return found
    return own or next(filter(None, _sightings_around(node, name, also, in_a_row=bool(rows))), None)


def separate_text(node: Node) -> str:
    """Its text and its fields' values, with a break wherever another element begins."""
    parts, last = [], None
    for inner in node.subtree():
        if inner.has(Flag.FIELD) and inner is not node and not inner.has(Flag.CHECKABLE | Flag.CONCEALED):
            parts.append(f"\t{names.values(inner)[0]}\t")
        elif not inner.tag and inner.parent:
            box = inner.parent.closest(lambda up: up.tag not in _HIGHLIGHTS)
            gap = inner.raw.gap
            if last and box is not last and gap == " ":
                gap = "\t" if any(part and part.closest(_is_button) for part in (box, last)) else " · "
            parts.append(gap + inner.raw.text)
            last = box
    return "".join(parts)


def _is_button(node: Node) -> bool:
    return node.role in ("button", "link")


def _is_record(item: Node) -> bool:
    listing = listing_of(item)
    return listing is not None and (listing.is_content or listing.form is Form.OPTIONS)


def _kinds(page: Page) -> frozenset[str]:
    """On a page of Projects, "Project Apollo" is Apollo."""
    titles = [page.title, *(heading.text for heading in page.derived(regions.headings)[:20])]
    return frozenset(
        singular(word) for word in written_words(" ".join(titles)) if singular(word) != word and word.endswith("s")
    )


def _best(sightings: Iterator[Sighting | None]) -> Sighting | None:
    return max(filter(None, sightings), key=lambda sighting: sighting.is_whole, default=None)


def _own_sightings(node: Node, name: Name, rows: list[Node]) -> Iterator[Sighting | None]:
    is_one_word = size_of(name.text) == 1 and name.text.isalpha()
    takes_a_value = node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE)
    texts = [names.display_name(node), node.raw.tooltip, node.raw.placeholder]
    texts += [] if takes_a_value else [separate_text(node)]
    is_record = bool(rows) or node.role in _CHOICES or not (is_one_word or node.has(Flag.FIELD))
    for text in filter(None, texts):
        # "Email" is a field's "Email Address", and "Delete" the verb of "Delete Ann Lee".
        is_verb = is_one_word and node.role in ("button", "menuitem") and words(text)[:1] == words(name.text)
        if is_verb or (takes_a_value and is_one_word):
            yield sighting_in(text, Name(name.text, name.known, describes=True), is_record=False)
        elif takes_a_value or (node.has(Flag.CHECKABLE) and _is_a_sentence_about(text, name, rows)):
            yield sighting_in(text, name, is_record=False)
        else:
            verb = words(text)[:1] if node.role == "button" and text != node.text else ()
            also = {*node.page.derived(_kinds), *verb}
            # A short label is the name of a choice, and a long one a sentence about it.
            is_short = node.has(Flag.CHECKABLE) and size_of(text) <= 3 and words(text)[:1] == words(name.text)[:1]
            yield sighting_in(text, name, is_record=is_record or is_short, also=also)


def _is_a_sentence_about(label: str, name: Name, rows: list[Node]) -> bool:
    """In a list of settings, "storm alerts" is the switch "Send storm alerts by text"."""
    is_all_of_its_row = all(fold(row.text) == fold(label) for row in rows[:1])
    return name.text.islower() and is_all_of_its_row and words(label)[:1] != words(name.text)[:1]


def _in_row(row: Node, name: Name, also: Collection[str]) -> Sighting | None:
    title, text = item_name(row), separate_text(row)
    found = sighting_in(text, name, also=also) or sighting_in(row.raw.name, name, also=also)
    # The row of Ann Lee-Park is not that of Ann Lee, though she is its manager.
    if found and found.is_whole and fit_in(title, name.text, name.known) is Fit.ANOTHER and size_of(name.text) > 1:
        return Sighting(title, False) if "@" not in title else found
    if found and found.is_whole and (reference := in_another_column(row, name.text, name.known)):
        return Sighting(reference, False)
    return Sighting(found.text, False) if found and is_mentioned(found.text, title, name.text, name.known) else found


def _sightings_around(node: Node, name: Name, also: Collection[str], *, in_a_row: bool) -> Iterator[Sighting | None]:
    if fold(column_heading(node)) == fold(name.text):
        yield Sighting(name.text, True)
    heading = regions.heading_over(node)
    for box in () if in_a_row else list(node.lineage())[1:]:
        if box.size > _LARGEST_BOX:
            break
        found = sighting_in(f"{box.raw.name}\n{separate_text(box)}", name, is_record=False, also=also)
        is_a_card = heading and box.contains(heading) and heading.tag != "h1" and not box.holds(Flag.EDITABLE)
        if found and heading and is_a_card and is_mentioned(found.text, heading.text, name.text, name.known):
            yield Sighting(found.text, False)
        # A short line that is no sentence names the box, as a row's text does.
        is_a_title = found and size_of(found.text) <= size_of(name.text) + 3 and found.text[-1:] not in ".?!:"
        yield sighting_in(found.text, name, also=also) if found and is_a_title and not name.describes else found
    for text in (heading.text if heading else "", node.page.title):
        yield sighting_in(text, name, is_record=False, also=also)
