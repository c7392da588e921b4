"""Decides by a control's name, and by what its form or dialog asks, whether it is final, and says why."""

import re

from proofpass.page import names, regions
from proofpass.page.listings import item_name, items_around
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot.finality import wording
from proofpass.pilot.finality.surroundings import Stretch, Surroundings, is_button, row_around
from proofpass.pilot.finality.terms import Said, said
from proofpass.pilot.finality.wording import DESTROYING
from proofpass.text.folding import tidy

BY_NAME = "pays, orders or destroys for good"
TAKES_A_CARD = "sends a payment card's details"
_CHOICES = ("tab", "radio", "checkbox", "switch", "menuitemradio", "menuitemcheckbox", "treeitem")
_CARD_NUMBER = re.compile(r"(?:\d{4}[ -]){3}\d{4}")
_IN_AN_IDENTIFIER = re.compile(r"(?<=[a-z])(?=[A-Z])")


def why_final(node: Node) -> str:
    """What pressing it does, to follow its name in a message. Empty where it is not final."""
    control = node.closest(lambda up: up.has(Flag.CONTROL)) or node
    if control.has(Flag.FIELD) or control.role in _CHOICES or _labels_a_field(control):
        return ""
    name = _name(control)
    if control.role == "option":
        return BY_NAME if wording.name_destroys(name) else ""
    if any(_is_final_name(control, text) for text in dict.fromkeys((name, control.text, control.raw.tooltip))):
        return BY_NAME
    says = said(name)
    if (wording.is_harmless(says) and not wording.ends_in_spending(name)) or _only_opens(control):
        return ""
    if not (says.has(*DESTROYING) or wording.only_goes_on(says, "closes", "agrees") or _is_pressable(control, says)):
        return ""
    around = Surroundings(control)
    return _destroys(says, around) or _pays(says, around)


def _is_pressable(control: Node, name: Said) -> bool:
    return is_button(control) and (bool(name.words) or control.has(Flag.SUBMITS))


def _only_opens(control: Node) -> bool:
    return control.tag == "summary" or control.has(Flag.POPUP | Flag.COLLAPSED | Flag.EXPANDED)


def _labels_a_field(node: Node) -> bool:
    label = node.closest(lambda up: up.tag == "label" or up.role == "columnheader")
    return label is not None and (label.role == "columnheader" or label.holds(Flag.FIELD)) and node.role != "button"


def _spaced(identifiers: str) -> str:
    return _IN_AN_IDENTIFIER.sub(" ", identifiers)


def _name(control: Node) -> str:
    """A button with no words goes by its markup, and that of its icon."""
    name = names.display_name(control)
    if names.has_words(name) or not control.has(Flag.CONTROL):
        return name
    marks = said(_spaced(" ".join(f"{part.raw.ids} {part.raw.classes}" for part in control.subtree()[:4])))
    is_a_bin = not {"trash", "delete"}.isdisjoint(marks.words)
    return _spaced(control.raw.ids) if wording.reads_as_final(_spaced(control.raw.ids)) else "Delete" * is_a_bin


def _is_final_name(control: Node, name: str) -> bool:
    pays = wording.name_pays(name)
    if not pays and not wording.name_destroys(name):
        return False
    if _is_a_title(control, name):
        return False
    if pays:
        # A link, or plain text, that does not begin with the verb only speaks of paying.
        is_order = said(name).without("agrees", "fillers").opens_with("pays", "spends", "sends", "closes")
        return is_button(control) or is_order or len(said(name).words) <= 2
    if _empties_a_cart(control, said(name)):
        return False
    return row_around(control) is None or wording.name_destroys(name, in_row=True)


def _is_a_title(control: Node, name: str) -> bool:
    """As "Buy oat milk" is in a list of things to do: what a row is called, and no command."""
    if control.role in ("button", "menuitem") or said(name).has_amount or control.closest(regions.is_chrome):
        return False
    rows = items_around(control)[:1]
    is_record = bool(rows) and (
        not control.has(Flag.CONTROL) or tidy(rows[0].text) != tidy(name) or _is_ticked(rows[0])
    )
    return is_record and item_name(rows[0]) == tidy(name) and not (control.role == "link" and is_button(control))


def _is_ticked(row: Node) -> bool:
    return row.holds(Flag.CHECKABLE)


def _empties_a_cart(control: Node, name: Said) -> bool:
    """ "Remove all" is about what its heading names."""
    heading = regions.heading_over(control)
    is_bare = not name.without(*DESTROYING, "all").without("parts").text.replace("items", "").strip()
    return is_bare and heading is not None and said(heading.text).has("passing")


def _destroys(name: Said, around: Surroundings) -> str:
    if wording.only_goes_on(name, "dismantles") and not around.row:
        heading = regions.heading_over(around.control)
        if heading and said(heading.text).has("wholes", "holders"):
            return "destroys what its heading names"
    deletes = name.has(*DESTROYING, "clears", "ends", "replaces")
    goes_on = wording.only_goes_on(name, "closes", "agrees", "assents") or name.opens_with("agrees")
    # A warning over Save and Delete is about Delete.
    if not deletes and not goes_on and any(said(_name(other)).has(*DESTROYING) for other in around.companions):
        return ""
    reaches_far = (deletes or (goes_on and not around.near.fields)) and not _is_in_a_cart(around)
    sentences = (around.wide if reaches_far else around.near).sentences
    if around.row:
        over = around.over_its_list.sentences
        sentences = [*sentences, *over * any(map(wording.speaks_of_destroying, over))] if deletes else []
    if any(map(wording.warns_of_no_return, sentences)):
        return "comes with a warning that it cannot be undone"
    if around.row or not (deletes or goes_on or around.is_asked):
        return ""
    if any(wording.proposes_destroying(sentence) for sentence in _questions(around, deletes=deletes)):
        return "agrees to destroy something for good"
    return ""


def _is_in_a_cart(around: Surroundings) -> bool:
    return any(said(heading).has("passing") for heading in around.near.headings)


def _questions(around: Surroundings, *, deletes: bool) -> list[Said]:
    """Where it sends what was typed, only its headings say what for."""
    if around.is_asked or deletes or not around.near.fields:
        chosen = [said(names.values(field)[0]) for field in around.near.fields if field.raw.options]
        return around.near.sentences + chosen
    return [said(heading) for heading in around.near.headings]


def _field_words(field: Node) -> Said:
    return said(f"{names.label(field)} | {field.raw.placeholder} | {_spaced(field.raw.ids)}")


def is_card_field(field: Node) -> bool:
    if field.raw.autofill:
        return True
    words = _field_words(field)
    looks_so = words.has("card_fields") or _CARD_NUMBER.fullmatch(field.raw.placeholder) is not None
    return looks_so and not words.has("other_cards") and not field.raw.options


def _pays(name: Said, around: Surroundings) -> str:
    # "Start my plan" is no mere topic on the button that submits a card.
    submits_a_card = around.control.has(Flag.SUBMITS) and around.form and any(map(is_card_field, around.sent.fields))
    hails = name.opens_with("hails") and not name.has("papers") and not around.row
    if hails and around.near.has_amount and any(map(wording.names_a_stored_card, around.near.sentences)):
        return "pays the amount beside it"
    is_aside = name.has(*DESTROYING, "clears", "ends") or (name.has("topics") and not submits_a_card)
    if is_aside and not name.has("closes"):
        return ""
    near, sent = around.near, around.sent
    if not name.has("saves") and any(map(wording.warns_of_a_charge, near.sentences)):
        return "comes with a warning that money will be taken"
    if name.has("saves") or _leaves_it_to_another(around):
        return ""
    if any(map(is_card_field, sent.fields)):
        return TAKES_A_CARD
    if _moves_money(name, around, sent):
        return "sends an amount of money"
    # In a table, an amount is one column of a record, and not the price of each button in its row.
    is_in_a_table = around.control.closest(lambda up: up.role in ("cell", "gridcell") and not said(up.text).has_amount)
    if name.has("spends") and near.has_amount and not is_in_a_table and not _only_signs_up(sent):
        return "pays the amount beside it"
    goes_on = wording.only_goes_on(name, "closes", "agrees", "assents")
    if goes_on and around.is_asked and any(map(wording.proposes_paying, near.sentences)):
        return "agrees to pay"
    return "closes an order" if _closes_an_order(name, around) else ""


def _leaves_it_to_another(around: Surroundings) -> bool:
    """A button in the same bar or form says that it is the one that pays."""
    inside = around.form.subtree() if around.form and not around.control.has(Flag.SUBMITS) else []
    return any(wording.name_pays(_name(other)) for other in [*around.companions, *filter(is_button, inside)])


def _only_signs_up(sent: Stretch) -> bool:
    """As a newsletter's box does, whatever it offers."""
    return len(sent.fields) == 1 and (
        sent.fields[0].raw.type == "email" or "email" in _field_words(sent.fields[0]).words
    )


def _moves_money(name: Said, around: Surroundings, sent: Stretch) -> bool:
    labels = list(map(_field_words, sent.fields))
    if not any(label.has("amount_fields") for label in labels):
        return any(label.has("payee_fields") for label in labels) and name.has("closes") and around.near.has_amount
    if name.has("spends") or any(label.has("payee_fields") for label in labels) or wording.only_goes_on(name, "sends"):
        return True
    titles = map(said, around.wide.headings[-2:])
    return name.has("closes", "agrees", "assents") and any(title.has("pays", "spends", "deals") for title in titles)


def _closes_an_order(name: Said, around: Surroundings) -> bool:
    """A bare Confirm, Finish or "Looks good" under the sum of an order."""
    is_bare = wording.only_goes_on(name.without("checkouts"), "closes", "assents")
    if not is_bare or around.row:
        return False
    stretch = around.sent if around.form and around.sent.fields else around.wide
    over = regions.heading_over(around.control)
    titles = [said(text) for text in (*around.wide.headings, over.text if over else "", around.control.page.title)]
    return stretch.has_amount and any(title.has("deals", "checkouts", "pays") for title in (name, *titles))
