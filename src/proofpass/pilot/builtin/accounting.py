"""The last word on an action, whichever skill or guess proposed it.

A skill explains each word by anything near a control. Here a word counts only where it is the control's own: in its
name, its row or its section. One that the page has for something else stops the action, as does a word of the control's
name that changes what it does. A write also stops at a noun that the page does not have at all.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from proofpass.language.lexicon import DETERMINERS, NUMBERS, ORDINALS, ROW_NOUNS
from proofpass.language.step_parts import AREAS, DIRECTIONS
from proofpass.language.steps import Clause, Intent, answer_in
from proofpass.language.terms import names_in
from proofpass.language.tokens import Span
from proofpass.page import names, regions
from proofpass.page.listings import item_name, items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node, Page
from proofpass.pilot import guessing, targets, vocabulary
from proofpass.pilot.builtin import naming, places
from proofpass.pilot.builtin.context import Surroundings
from proofpass.pilot.builtin.explaining import NAMELESS
from proofpass.pilot.builtin.fields import main_text_field
from proofpass.pilot.builtin.phrases import name_words, words_of
from proofpass.pilot.builtin.qualifiers import KINDS
from proofpass.record.actions import Verb
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import lemma, singular, words, written_words

_ENTERING, _TICKING = (Verb.FILL, Verb.CHOOSE), (Verb.TICK, Verb.UNTICK)
_ELSEWHERE = vocabulary.BESIDE | {"to", "into", "as", "with", "using", "via", "called", "named", "titled", ">", ":"}
"""What follows one of these is a neighbour, a destination or a value, and need not be the control's own."""
_EMPTY = vocabulary.FUNCTION.union(vocabulary.PRONOUNS, vocabulary.SLIGHT, {"edit", "add"}, *KINDS)
_ON_A_RECORD = guessing.WRITING - set(vocabulary.SAVE)
_NO_NOUNS = vocabulary.APPEARANCE.union(
    *(NUMBERS, DETERMINERS, AREAS, DIRECTIONS, vocabulary.PARTS, vocabulary.LAYERS, vocabulary.NEVER_A_CATEGORY),
    *(vocabulary.THE_FORM, vocabulary.STAYING, vocabulary.OF_NO_RECORD, *map(words, vocabulary.ROW_MENUS)),
)
"""They say where or which, and never what sort of record."""
_FILE_NAME = re.compile(r"\w\.[a-z]\w{1,3}$")
_POINTING = (Intent.CLICK, Intent.PRESS, Intent.CHOOSE, Intent.OPEN, Intent.EXPAND, Intent.COLLAPSE)
_GOALS = (Intent.CREATE, Intent.SUBMIT)
_BOXES = ("form", "section", "fieldset", "article", "dialog")


def _said(*texts: str) -> set[str]:
    return {word for text in texts for word in vocabulary.canonical(words(text))}


def _titles(page: Page) -> list[tuple[Node, regions.Region]]:
    legends = [(node, regions.section_under(node)) for node in page.elements if node.tag == "legend"]
    return [*page.derived(regions.sections), *legends]


@dataclass(frozen=True)
class Occasion:
    step: Span
    """All of it, with the "also" and "as well" that a clause leaves out."""
    last: Node | None
    """What was last acted on."""
    has_typed: bool
    """Whether the field that was last filled is still on the page."""
    is_first: bool
    """Whether the action is the first of its clause."""


def objection(clause: Clause, verb: Verb, node: Node, value: str, occasion: Occasion) -> str:
    """Why the clause does not ask for this action, if it does not."""
    return next(_Account(clause, verb, node, value, occasion).objections(), "")


def _with_kindred(said: set[str]) -> set[str]:
    return said.union(*(group for group in vocabulary.KINDRED if not group.isdisjoint(said)))


class _Account:
    def __init__(self, clause: Clause, verb: Verb, node: Node, value: str, occasion: Occasion) -> None:
        self.occasion, self.pressed_row = occasion, occasion.last and targets.row_around(occasion.last)
        self.clause, self.verb, self.node, self.value, self.page = clause, verb, node, value, node.page
        self.name = vocabulary.canonical(name_words(names.display_name(node)))
        self.spoken = _said(clause.whole.text, clause.place.text) | set(words(clause.whole.text))
        self.row = targets.row_around(node)
        listing = listing_of(self.row) if self.row else None
        self.other_rows = [item for item in listing.items if item is not self.row] if listing else []

    def objections(self) -> Iterator[str]:
        node, presses = self.node, self.verb is Verb.CLICK and not self.node.has(Flag.FIELD)
        if self.verb in _TICKING:
            yield from self._reversed_by_its_label()
        if self.verb is Verb.FILL and node.raw.value and self._keeps_its_text():
            yield "typing would replace its text, and the step adds to it"
        if self.verb in (*_ENTERING, *_TICKING) and node.has(Flag.FIELD):
            yield from self._of_another_section()
        if self.verb is Verb.FILL:
            yield from self._of_a_longer_label()
        writes = presses and node.has(Flag.CONTROL) and not guessing.is_harmless(self.verb, node)
        if not self.occasion.is_first:
            yield from self._ends_another_goal()
            yield from self._of_an_unknown_thing(self.clause.rest) if writes and self.row else ()
            return
        if self.verb in _ENTERING and self.clause.intent in _GOALS:
            yield from self._of_an_unknown_thing(self._object)
        counting = (
            word for word in words_of(self.clause.rest + self.clause.place) if word.text not in words(self.value)
        )
        if not places.is_at_its_position(tuple(counting), node):
            yield "it is not in the row that the step counts to"
        if presses and self.row:
            yield from self._verb_of_other_rows()
        if writes:
            yield from self._does_more()
            yield from self._of_another_section()
            yield from self._of_a_field()
            yield from self._of_another_row()
            yield from self._of_some()
            yield from self._of_a_part()
            yield from self._of_the_whole_page()
            yield from self._of_an_unknown_thing(self._phrase)

    @cached_property
    def _phrase(self) -> Span:
        """The words that must be about this control."""
        rest = self.clause.rest
        if self.node.has(Flag.FIELD):
            pieces = rest.split((",", "and"))
            own = [each for each in pieces if occurs(each.text, self.value or names.label(self.node))]
            rest = rest if len(pieces) < 2 else own[0] if len(own) == 1 else Span()
        ends = vocabulary.BESIDE if self.verb in _ENTERING else _ELSEWHERE | {"and", ","}
        return rest[: len(list(takewhile(lambda word: word not in ends, rest.words)))] + self.clause.place

    @cached_property
    def _own(self) -> set[str]:
        node = self.node
        texts = [*naming.names_of(node), *naming.icon_words(node), column_heading(node), self.value]
        # The row's other buttons tell what could be done with it, and not what it is.
        runs = (run for item in items_around(node) if self.row or not node.has(Flag.FIELD) for run in item.runs())
        texts.append(" ".join(run.text for run in runs if not self._is_in_another_button(run)))
        texts += [up.raw.name for up in node.lineage()]
        texts += [title.text for title, region in self.page.derived(_titles) if region.contains(node)]
        if not node.has(Flag.FIELD):
            texts += [names.values(field)[0] for field in self.page.fields if self.row and self.row.contains(field)]
            # A row's menu may be drawn anywhere in the page.
            if node.closest(lambda up: up.role in ("menu", "menuitem") or up.has(Flag.FLOATING)) and self.pressed_row:
                texts.append(self.pressed_row.text)
            texts += [dialog.text for dialog in self.page.derived(regions.dialogs) if dialog.contains(node)]
        return _said(*texts) | {word for text in texts for word in words(text)}

    def _is_in_another_button(self, run: Node) -> bool:
        button = run.closest(lambda up: up.role == "button")
        verb = words(button.text)[:1] if button and not button.contains(self.node) else ()
        return not guessing.WRITING.isdisjoint(verb)

    @cached_property
    def _left_over(self) -> set[str]:
        said = _said(self._phrase.text) | (vocabulary.ADDING & _said(self.clause.verb.text, self.clause.hint.text))
        return said - self._own - _EMPTY - set(self.page.derived(Surroundings).title)

    @cached_property
    def _object(self) -> Span:
        """The "a new view" of "create a new view called Sales"."""
        rest, ends = self.clause.rest, vocabulary.FUNCTION.union(vocabulary.CUES, ("", ",", ":"))
        return rest[: next((at for at, word in enumerate(rest.words) if word in ends), len(rest))]

    def _keeps_its_text(self) -> bool:
        """ "Put Bo in Guests as well" does. In "also set Guests to Bo" it is the step that is one more."""
        clause = self.clause
        if not vocabulary.ADDING.isdisjoint(self._left_over):
            return True
        if clause.intent in (Intent.SET, Intent.SEARCH) or not self.value or self.node.role != "textbox":
            return False
        within = vocabulary.WITHIN_A_TEXT.intersection((clause.rest + clause.hint).words) - self._own
        return bool(within or vocabulary.BESIDES.intersection(self.occasion.step.keys) - self._own)

    def _of_a_longer_label(self) -> Iterator[str]:
        """ "The menu title" is not the field Title, though the page has a menu."""
        slight = vocabulary.APPEARANCE.union(vocabulary.THINGS, vocabulary.NEUTRAL, vocabulary.VALUE_NOUNS, ORDINALS)
        telling = (self._left_over | (self.spoken & vocabulary.PARTS.keys() - self._own)) - slight
        telling -= {part for part in telling & vocabulary.PARTS.keys() if places.lies_in(self.node, part)}
        label = words(self.node.raw.name)
        for word, following in pairwise(words_of(self._phrase)):
            if word.after_article and not word.literal and word.text in telling and (following.text,) == label:
                yield f"its label does not say {quote(word.text)}"

    def _of_an_unknown_thing(self, phrase: Span) -> Iterator[str]:
        """On a page of test runs, "the Smoke plan" is not the run Smoke."""
        saves = self.clause.verb.keys in (("save",), ("submit",))
        # What was just typed is what is saved, by whatever name.
        if answer_in(self.clause) or (saves and self.occasion.has_typed) or self._only_points():
            return
        # The "boxes" of "3 boxes of Tacks" only measure.
        measures = {
            at for at in range(1, len(phrase) - 1) if phrase[at - 1].text.isdecimal() and phrase.words[at + 1] == "of"
        }
        plain = Span([token for at, token in enumerate(phrase) if not token.is_literal and at not in measures])
        nouns = _said(plain.text) - self._own - _EMPTY - NAMELESS - _NO_NOUNS
        head = takewhile(lambda word: word not in vocabulary.FUNCTION - {"this", "that"}, self.clause.rest.words)
        nouns |= _said(plain.text) & _said(*head) & vocabulary.RECORDS
        if not (nouns := {noun for noun in nouns if noun.isalpha()}):
            return
        # A menu names what the app has elsewhere, which is just what this page is not about.
        texts = [run.text for run in self.page.root.runs() if not regions.in_chrome(run)]
        controls = (each for each in self.page.controls if each.role == "button" or not regions.in_chrome(each))
        texts += [name for each in controls for name in naming.names_of(each)]
        texts += [each.text for each in self.page.flagged(Flag.SELECTED)]
        known = {*_said(*texts), *self.page.derived(Surroundings).title, *self._own}
        # A page of prose does not call itself one. That will do for its own button, if that changes no record.
        is_its_own = not self.row and self.name == vocabulary.canonical(words(self.clause.verb.text))
        known |= vocabulary.WRITINGS if is_its_own and _ON_A_RECORD.isdisjoint(self.name) else set()
        known |= {"file"} if self.row and _FILE_NAME.search(item_name(self.row)) else set()
        for noun in sorted(nouns - _with_kindred(known)):
            if lemma(noun) not in known:
                yield f"the page does not say {quote(noun)} of it"

    def _only_points(self) -> bool:
        """ "Click the logo" and "dismiss the warning" ask for no deed that their noun could get wrong."""
        if self.clause.intent is Intent.CLOSE:
            return not vocabulary.PUT_AWAY.isdisjoint(self.spoken)
        return self.clause.intent in _POINTING and not guessing.speaks_of_writing(self.node)

    def _of_the_whole_page(self) -> Iterator[str]:
        """On the page "Invoice 7", "remove the invoice" is not the Remove of its line."""
        if self.row is None or self._object.has((*ORDINALS, *ROW_NOUNS)) or names_in(self.clause.whole[1:]):
            return
        headings = (each.text for each in self.page.with_role("heading") if each.tag == "h1")
        title = {word for text in headings for word in written_words(text)}
        said = set(words(self._object.text)) - NAMELESS - vocabulary.PARTICLES
        is_of_the_row = not (self.spoken - NAMELESS - set(self.name[:1])).isdisjoint(
            {*words(self.row.text), *self.name}
        )
        if said and said <= title and not is_of_the_row and not self.clause.place:
            yield f"it acts on one row, and {quote(self._object.text)} is what the whole page shows"

    def _ends_another_goal(self) -> Iterator[str]:
        """A goal's later press has no words of its own, so it may only hand over what was entered."""
        button: Node | None = self.node if self.verb is Verb.CLICK else None
        if self.verb is Verb.PRESS and self.value == "Enter":
            form = self.node.closest(lambda up: up.tag == "form")
            button = next((each for each in form.subtree() if each.has(Flag.SUBMITS)), None) if form else None
        if button is None or button.role not in ("button", "link") or guessing.is_harmless(Verb.CLICK, button):
            return
        name = vocabulary.canonical(name_words(names.display_name(button)))
        asked = _with_kindred(self.spoken | _said(self.clause.hint.text))
        deeds = [
            word for at, word in enumerate(name) if not at or name[at - 1] in ("and", "then") or "&" in button.text
        ]
        for word in deeds:
            # "Post" hands over a comment, and "Save and send" does more than that.
            only_sends = word == name[0] and word in ("send", "post")
            if word in (_ON_A_RECORD | vocabulary.SENDING) - asked - vocabulary.DOING and not only_sends:
                yield f"the step does not say {quote(word)}"
        slight = (NAMELESS | _NO_NOUNS) - vocabulary.RECORDS
        made, other = _said(self._object.text) - slight, set(name[1:]) - asked - slight
        is_another = made and len(name) == 2 and other and asked.isdisjoint(self.page.derived(Surroundings).title)
        if self.clause.intent is Intent.CREATE and name[:1] == ("add",) and is_another:
            yield f"the step does not say {quote(min(other))}"

    def _reversed_by_its_label(self) -> Iterator[str]:
        """To tick "Block comments" does not enable comments."""
        said = _said(self.clause.rest.text) | (_said(self.clause.verb.text) if self.verb is Verb.TICK else set())
        telling = _said(self.clause.rest.text) - _EMPTY
        opening = takewhile(lambda word: word not in telling, self.name)
        unsaid = vocabulary.REVERSING.intersection([*opening, *self.name[-1:]]) - said
        if unsaid and not telling.isdisjoint(self.name):
            yield f"its label says {quote(min(unsaid))}, so the step may mean either state"

    def _does_more(self) -> Iterator[str]:
        """ "Clear the filters" is not "Clear all requests", nor "Cancel" "Cancel subscription"."""
        if self.clause.verb.keys == ("save",) and not vocabulary.SENDING.isdisjoint(set(self.name[:1]) - self.spoken):
            yield "it does more than save"
        of_its_row = _said(self.row.text.replace(self.node.text, "")) if self.row else set()
        unsaid = [word for word in self.name[1:] if word.isalpha() and word not in self.spoken | _EMPTY | of_its_row]
        if not unsaid or any(_said(name) <= self.spoken for name in naming.names_of(self.node) if words(name)):
            return
        answer, has_its_verb = answer_in(self.clause), self.name[0] in self.spoken
        if answer and answer.accept:
            # "Continue uploading" is the way out of "Stop the upload?".
            if self.name[0] in ("continue", "keep") and unsaid[0].endswith("ing"):
                yield "it may turn the question down"
            return
        only_leaves = self.name[0] in ("cancel", "close") and not self.row and (has_its_verb or answer)
        named = _said(*(term.text for term in names_in(self._phrase)))
        has_another_object = (
            not self.row and self.name[-1] in unsaid and self._left_over - vocabulary.APPEARANCE - named
        )
        if (only_leaves and not vocabulary.PUT_AWAY.issuperset(unsaid)) or (
            has_its_verb and ("all" in unsaid or (has_another_object and self.clause.intent is not Intent.SUBMIT))
        ):
            yield f"the step does not say {quote(' '.join(unsaid))}"

    def _of_another_section(self) -> Iterator[str]:
        """ "The billing postcode" is not the one under Shipping."""
        node, left_over = self.node, self._left_over - NAMELESS
        saves = not node.has(Flag.FIELD) and not set(vocabulary.SAVE).isdisjoint(self.name[:1])
        saves |= node.has(Flag.SUBMITS)
        # A form's button, at the end of its last section, is that of them all.
        box = (node.closest(lambda up: up.tag in _BOXES) or self.page.root) if saves and not self.row else node
        for title, region in self.page.derived(_titles) if left_over else ():
            found = left_over & _said(title.text)
            others = self.page.fields if node.has(Flag.FIELD) else self.page.controls
            if found and not box.contains(title) and any(map(region.contains, others)):
                yield f"{quote(min(found))} is said of the section {quote(title.text)}, where it is not"

    def _of_a_field(self) -> Iterator[str]:
        """ "Remove the discount" is not the Delete of the form that has a field Discount."""
        if not self._left_over or not self.name or self.name[0] not in _ON_A_RECORD:
            return
        fields = [field for field in self.page.fields if not field.has(Flag.CONCEALED | Flag.BLOCKED)]
        before = [each for each in self.page.controls if each.index < self.node.index][-1:]
        for field in fields:
            is_the_records_name = field is main_text_field(fields)
            found = self._left_over & _said(names.label(field), "" if is_the_records_name else field.raw.value)
            # "Remove this filter" says itself that it is about no record.
            if found and len(self.name) > 1 and self.name[-1] in self.spoken & {"filter", "field", "value"}:
                continue
            # "The orders table" is a row, though another form asks for a table's name.
            form = field.closest(lambda up: up.tag == "form")
            if self.row and found <= vocabulary.THINGS and form and not form.contains(self.node):
                continue
            box = field.closest(lambda up: up.contains(self.node)) if found else None
            if box and (self.row or before != [field] or sum(map(box.contains, fields)) > 1):
                yield f"{quote(min(found))} is said of the field {quote(names.label(field))}"

    def _of_another_row(self) -> Iterator[str]:
        """ "The paid invoice" is not an unpaid one, nor "Eva's request" the one that Eva approves."""
        if self.row is None:
            return
        denied = {word for no, word in pairwise(words(self.row.text)) if no == "not" and no not in self.spoken}
        for word in sorted((_said(*denied) & _said(self._phrase.text)) - set(self.name) - _EMPTY):
            yield f"its row says {quote(f'not {word}')}"
        others = _said(*(row.text for row in self.other_rows))
        for word in sorted(self._left_over - NAMELESS - vocabulary.OF_A_KIND):
            is_a_state = word in vocabulary.STATES or (word.endswith("ed") and word not in vocabulary.APPEARANCE)
            if word in others or is_a_state:
                yield f"its row does not say {quote(word)}"
        titles = {words(item_name(row)) for row in self.other_rows} - {words(item_name(self.row))}
        for term in names_in(self._phrase):
            name = words(term.text)
            cells = [run for run in self.row.runs() if words(run.text) == name]
            if name in titles and cells and all(self.spoken.isdisjoint(_said(column_heading(run))) for run in cells):
                yield f"its row only refers to {quote(term.text)}, which is the name of another"

    def _of_some(self) -> Iterator[str]:
        """ "Remove one cable" is not the Remove of a line of three, nor "cancel the orders" one "Cancel order"."""
        plurals = {singular(word) for word in self._phrase.words if singular(word) != word}
        if self.other_rows and not plurals.isdisjoint(written_words(self.node.text)[1:]):
            yield "it acts on one, and the step speaks of several"
        first, item = (
            self.clause.rest.keys[:1],
            next((each for each in items_around(self.node) if each.text != self.node.text), None),
        )
        if item is None or not first or first[0] not in NUMBERS or first[0] in self._own:
            return
        amounts = {fold(run.text) for run in item.runs()} | {each.raw.value for each in item.subtree()}
        if {amount for amount in amounts if amount.isdecimal()} - {str(NUMBERS[first[0]])}:
            yield "its row has several, and it may act on all of them"

    def _of_a_part(self) -> Iterator[str]:
        """ "Remove Tom's phone" is not the Remove of Tom."""
        if _ON_A_RECORD.isdisjoint(self.name[:1]):
            return
        node = self.node
        of_it_all = {*self.name, *self.page.derived(Surroundings).title} | NAMELESS
        found = self._parts_of(self.row) if self.row else self._details_of_the_page()
        found -= of_it_all | _said(targets.section_of(node), column_heading(node), *vocabulary.ROW_MENUS)
        if parts := sorted(filter(str.isalpha, found)):
            yield f"it acts on a whole record, and {quote(parts[0])} may be one part of that"

    def _parts_of(self, row: Node) -> set[str]:
        rest, link = self.clause.rest, next((each for each in row.subtree() if each.role == "link"), None)
        title = link.text if link and link.text and item_name(row).startswith(link.text) else item_name(row)

        def before(*links: str) -> set[str]:
            return _said(*(part.text for part, _, whose in rest.cuts(links) if occurs(whose.text, title)))

        owned = (word for at, word in enumerate(rest.words) if at and rest[at - 1].text.endswith(("'s", "’s")))
        parts = before("of", "from") | _said(*owned, *(role.text for _, _, role in rest.cuts(("as",))))
        columns = _said(*(column_heading(run) for run in row.runs() if run.text != title))
        return ((parts & _said(row.text)) | ((parts | before("on", "for")) & columns)) - _said(title)

    def _details_of_the_page(self) -> set[str]:
        """Words that stand in its content, where only the whole page holds both them and the button."""
        named = main_text_field(list(self.page.fields))
        found, left_over = set[str](), self._left_over - vocabulary.APPEARANCE - _said(named.raw.value if named else "")
        box = self.node.closest(lambda up: up is not self.node and not left_over.isdisjoint(_said(up.text)))
        if left_over and box and any(heading.tag == "h1" for heading in box.subtree()):
            found = left_over & _said(*(run.text for run in box.runs() if not regions.in_chrome(run)))
        return found

    def _verb_of_other_rows(self) -> Iterator[str]:
        """Where other rows have a button Activate, to activate this one is not to press its name."""
        verb = vocabulary.canonical(words(self.clause.verb.text))
        if not verb or verb[0] in vocabulary.LEADING or verb[0] in self._own:
            return
        buttons = (each for row in self.other_rows[:50] for each in row.subtree() if each.role == "button")
        if any(vocabulary.canonical(words(names.display_name(button))) == verb for button in buttons):
            yield f"other rows have a button {quote(self.clause.verb.text)}, and its row has none"
