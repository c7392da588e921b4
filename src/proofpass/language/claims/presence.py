"""Makes checks from a thing alone: that it is there, in its place, with what is said of it."""

import re
from dataclasses import replace

from msgspec import structs

from proofpass.language.claims.facts import facts_of, in_some_rows, labelled_value
from proofpass.language.claims.pages import page_is, page_of
from proofpass.language.claims.phrases import (
    is_a_figure,
    labels,
    number,
    phrase,
    said,
)
from proofpass.language.claims.readings import (
    Meaning,
    NoClaim,
    Reading,
    Unreadable,
    all_of,
    denied,
    guess,
    one_of,
)
from proofpass.language.claims.references import (
    Setting,
    is_named_by_a_fact,
    is_plural,
    name_of,
    own_words,
    row_of,
    scope_of,
    setting_of,
    value_of,
)
from proofpass.language.claims.sayings import held_by, message, text_said
from proofpass.language.claims.things import Thing
from proofpass.language.claims.words import CONDITIONS, CONTROLS, MESSAGES, RELATIONS, WORDS, Kind
from proofpass.language.lexicon import LEXICON
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row, Tone, Wording
from proofpass.text.words import singular

_A_COUNT = re.compile(r"\d+ [a-z][^A-Z]*")
_ROW_NOUNS = LEXICON.section("subjects").words("common_rows") - {"email"} | {"profile", "account", "reply", "review"}
_WAYS = {"fewer": Relation.LESS_THAN, "less": Relation.LESS_THAN, "more": Relation.MORE_THAN}
_POSSESSIVES = WORDS.words("possessives")


def all_exist(found: list[Thing], setting: Setting) -> Meaning:
    first = found[0]
    is_one_item = (
        first.is_named
        or first.is_earlier
        or (setting.in_list and len(first.head) == 1 and not is_plural(first) and not first.kind)
    )
    if first.is_only and is_one_item and not first.quantity and not any(each.facts for each in found):
        just_these = checks.Only(tuple(map(name_of, found)), setting_of(first, setting).scope)
        # "Only Workshop posts" is about each row.
        is_a_sort = len(found) == 1 and any(singular(word) != word for word in first.category.words)
        each_row = checks.Value(phrase(first.name), every_row=True, scope=just_these.scope) if is_a_sort else None
        return one_of(each_row, guess(just_these) if each_row else just_these)
    if (
        first.is_only
        and len(found) == 1
        and first.facts
        and is_plural(first)
        and not (first.quantity or first.is_named)
    ):
        return facts_of(None, list(first.facts), setting_of(first, setting))
    return all_of(*(exists(each, setting) for each in found), is_a_list=True)


def have_gone(found: list[Thing], setting: Setting) -> Meaning | None:
    """ "Two orders are deleted" does not say that their number is not two. None for subjects that are not counted."""
    first = found[0]
    if first.is_only:
        raise Unreadable(first.source)
    if not first.quantity:
        return None
    if len(found) > 1 or first.quantity.relation is not Relation.EQUALS or first.has_content or first.owner:
        raise Unreadable(first.source)
    scope = setting_of(first, setting).scope
    return guess(checks.Changed(Relation.LESS_THAN, str(first.quantity.number), noun=first.head.text, scope=scope))


def exists(thing: Thing, setting: Setting) -> Meaning:
    setting = setting_of(thing, setting)
    if setting.page:
        return all_of(page_is(setting.page), exists(replace(thing, places=()), replace(setting, page=None)))
    if thing.is_only and not thing.quantity and not _is_counted(thing, setting) and not setting.holder:
        raise Unreadable(thing.source)
    if thing.state:
        return _in_its_state(thing, setting)
    if thing.is_judged and not thing.has_content:
        return NoClaim(thing.source.source, gives_no_value=True)
    if thing.head.words in (("nothing",), ("none",)):
        about = thing.owner or (thing.facts[0] if thing.facts else None)
        if thing.says or about:
            gone = checks.Listed(name_of(about), setting.scope) if about else checks.Text(said(thing.says))
            return denied(all_of(gone), thing.source)
        return all_of(checks.Count(0, scope=setting.scope, shown=True))
    if _is_counted(thing, setting):
        return _counted(thing, setting)
    return denied(_is_there(thing, setting), thing.source, when=thing.is_denied)


def _in_its_state(thing: Thing, setting: Setting) -> Meaning:
    """ "An empty Title" is there, and is empty."""
    if thing.is_denied or thing.is_every or (_is_counted(thing, setting) and not thing.is_named):
        raise Unreadable(thing.source)
    meaning, plain = CONDITIONS[thing.state], replace(thing, state="")
    condition, negated = Condition(meaning.removeprefix("not_")), meaning.startswith("not_")
    if thing.kind in (Kind.FORM, Kind.DIALOG) and condition is Condition.EMPTY:
        return all_of(exists(plain, setting), guess(checks.State(condition, None, Kind.FORM)))
    if thing.kind is Kind.LIST and condition is Condition.EMPTY:
        return all_of(checks.Count(0, scope=scope_of(plain)))
    if thing.has_content or not (thing.name or thing.kind in (Kind.UNSAID, Kind.TEXT)):
        raise Unreadable(thing.source)
    kind = thing.kind if thing.kind in CONTROLS else ""
    name = phrase(thing.name if kind else thing.head)
    return all_of(checks.State(condition, name, kind, setting.row, scope=setting.scope, negated=negated))


def _is_counted(thing: Thing, setting: Setting) -> bool:
    if setting.row or setting.every_row or setting.holder:
        return False
    if thing.kind in MESSAGES and not setting.in_list:
        return thing.quantity is not None and thing.quantity.number > 1
    is_of_rows = thing.kind in (Kind.ROW, Kind.UNSAID, Kind.OPTION, *MESSAGES) or thing.head.words[-1:] == ("results",)
    is_general = not thing.is_named and not thing.is_earlier and not thing.position and bool(thing.head)
    has_none = thing.is_denied and (thing.kind is Kind.ROW or is_plural(thing) or setting.in_list)
    return bool(thing.quantity) or (is_of_rows and is_general and (has_none or is_plural(thing)))


def _counted(thing: Thing, setting: Setting) -> Meaning:
    relation, count = structs.astuple(thing.quantity) if thing.quantity else (Relation.AT_LEAST, 1)
    relation, count = (Relation.EQUALS, 0) if thing.is_denied and not thing.quantity else (relation, count)
    scope = setting.scope
    if ways := [word for word in thing.head.words if word in _WAYS]:
        # "One row fewer" compares.
        noun = " ".join(word for word in thing.head.words if word not in _WAYS)
        by = str(count) if thing.quantity and relation is Relation.EQUALS else ""
        return guess(checks.Changed(_WAYS[ways[0]], by, noun=noun or "rows", scope=scope))
    is_whose = (
        thing.owner
        and thing.owner.head.words not in ((), ("them",))
        and (thing.owner.is_named or thing.owner.kind is not Kind.LIST)
    )
    facts = [*thing.facts, *([thing.owner] if thing.owner and is_whose else [])]
    noun = "rows" if thing.is_earlier and not thing.head else thing.head.text
    if thing.is_only and not thing.quantity and not facts and len(thing.head) == 1:
        place = thing.places[0] if len(thing.places) == 1 and thing.places[0].is_named else None
        if place and place.kind is Kind.UNSAID:
            # "Only trees in Harbour" is about each row.
            return facts_of(None, [place], Setting())
        each_row = checks.Value(Phrase(singular(thing.head.text), Wording.PROSE), every_row=True, scope=scope)
        return guess(each_row)
    if (thing.is_only or thing.is_every) and not thing.quantity and (facts or len(thing.head) > 1):
        return facts_of(None, facts or [replace(thing, source=thing.head[:-1], head=thing.head[:-1])], setting)
    if thing.is_every and not thing.quantity:
        return NoClaim(thing.source.source, gives_no_value=True)
    if facts and not thing.quantity:
        among = setting.scope or "results" * (thing.head.words[-1:] in (("hits",), ("results",), ("matches",)))
        rows = (checks.Listed(name_of(fact), among) for fact in facts if fact and fact.is_named)
        if all(fact and fact.is_named for fact in facts):
            return denied(all_of(*rows, is_a_list=True), thing.source, when=thing.is_denied)
    if facts and relation is Relation.EQUALS and len(facts) == 1 and facts[0] and not facts[0].source.text.isdigit():
        return in_some_rows(count, facts[0], setting)
    if facts or thing.says:
        raise Unreadable(thing.source)
    # In "2 refunded orders" the adjective is what those rows show.
    quality = Phrase(thing.head[:-1].text, Wording.PROSE) if len(thing.head) > 1 else None
    is_exact = relation is Relation.EQUALS
    counted = all_of(checks.Count(count, relation, noun, scope, shown=setting.in_list))
    # A bare plural may be a name, and gives no number to be wrong.
    is_bare = not thing.quantity and not thing.is_denied and thing.kind is not Kind.ROW
    return one_of(
        guess(counted) if is_bare or thing.determiner == "both" else counted,
        guess(checks.State(Condition.VISIBLE, phrase(thing.head), Kind.MARK, scope=scope))
        if not thing.quantity and count and not thing.is_only
        else None,
        checks.Value(quality, scope=setting.scope, in_rows=count) if quality and is_exact else None,
        guess(checks.Text(Phrase(f"no {noun}", Wording.PROSE), scope)) if thing.is_denied and not count else None,
    )


def _is_there(thing: Thing, setting: Setting) -> Meaning:
    kind, scope = thing.kind, setting.scope
    if kind in MESSAGES and not (setting.in_list and kind is Kind.MESSAGE):
        return message(thing, setting)
    near = thing.beside
    if near and near.kind is Kind.FIELD and near.name and thing.name and thing.name[0].quoted and not thing.kind:
        by_the_field = checks.Message(Tone.ANY, phrase(thing.name), near.head.text)
        return one_of(guess(by_the_field), checks.Text(phrase(thing.name), near.head.text))
    if kind is Kind.URL and thing.is_earlier:
        return all_of(checks.Text(Phrase(thing.head.text, Wording.EARLIER), scope))
    if setting.holder and kind in CONTROLS:
        return guess(_is_there(replace(thing, places=()), replace(setting, holder=None)))
    if setting.holder:
        # A board has columns too, and a "box" need not be a field.
        holder = setting.holder
        is_a_part = holder.name and (holder.kind is Kind.COLUMN or holder.head.words[-1] in ("box", "editor"))
        inside = replace(setting, holder=None, scope=holder.head.text, in_list=holder.kind is Kind.COLUMN)
        as_a_part = _is_there(replace(thing, places=()), inside) if is_a_part else None
        return one_of(held_by(holder, value_of(thing), Relation.CONTAINS, setting), as_a_part)
    if kind is Kind.PAGE and not thing.is_every:
        # With more to go by, loose words only say what sort of page it is.
        is_described = thing.has_content and not thing.is_named and not (thing.owner and thing.owner.is_named)
        moved = guess(checks.Place(Phrase("", Wording.EARLIER))) if is_described else None
        is_this_page = is_described and not thing.name
        return all_of(None if is_this_page else one_of(page_is(thing), moved), *_content(thing, Setting()))
    if kind in (Kind.HEADING, Kind.TEXT) and not setting.row and (thing.name or thing.says or thing.is_earlier):
        scope = scope or "heading" * (kind is Kind.HEADING)
        is_a_thing = not thing.is_named and not thing.says and not thing.is_earlier
        text = checks.Text(phrase(thing.name) if is_a_thing else value_of(thing), scope)
        if is_a_thing and thing.head.words[-1] == "label":
            return all_of(checks.State(Condition.VISIBLE, phrase(thing.name), Kind.MARK, scope=scope))
        return one_of(
            text, checks.State(Condition.VISIBLE, phrase(thing.head), "part", scope=scope) if is_a_thing else None
        )
    if kind is Kind.OPTION and thing.name:
        option = checks.State(Condition.VISIBLE, phrase(thing.name), "option", scope=scope)
        return one_of(
            option if thing.is_named and not scope else None,
            checks.Listed(phrase(thing.name), scope or "options"),
            option,
        )
    if kind not in (Kind.UNSAID, Kind.ROW, Kind.TEXT, *MESSAGES):
        # What is listed may be tables, forms or tags.
        is_an_item = (
            setting.in_list and thing.is_named and not thing.has_content and kind not in (*CONTROLS, Kind.COLUMN)
        )
        as_an_item = checks.Listed(phrase(thing.name), scope) if is_an_item else None
        return one_of(as_an_item, _piece_of_interface(thing, setting))
    if setting.row or setting.every_row:
        fact = replace(thing, source=own_words(thing), places=(), beside=None, is_denied=False, is_only=False)
        return facts_of(setting.row, [fact], setting)
    return _item(thing, setting)


def _piece_of_interface(thing: Thing, setting: Setting) -> Meaning:
    kind, owner = thing.kind, thing.owner
    row = setting.row or (row_of(owner) if owner and owner.is_named and thing.name and kind in CONTROLS else None)
    words = thing.name or (owner.name if owner else Span())
    if kind in (Kind.FORM, Kind.DIALOG) and owner and owner.is_named and thing.name:
        about = replace(thing, owner=None, facts=(*thing.facts, owner))
        as_a_page = page_of(thing.name, owner) if kind is Kind.FORM and not thing.has_content else None
        return one_of(as_a_page, _piece_of_interface(about, setting))
    if kind is Kind.LIST and owner and owner.quantity and not thing.has_content:
        return exists(owner, replace(setting, in_list=True))
    if not words and kind in (*CONTROLS, Kind.COLUMN, Kind.HEADING, Kind.OPTION) and not thing.has_content:
        raise Unreadable(thing.source)
    if not words and thing.says and kind in CONTROLS:
        return _piece_of_interface(replace(thing, name=thing.says, says=Span()), setting)
    if kind is Kind.FIELD and thing.has_content and words:
        value = said(thing.says) if thing.says else value_of(thing.facts[0])
        return held_by(thing, value, Relation.CONTAINS, setting)
    # "The sidebar" is known by its noun, and "the Filters panel" by its name.
    name = phrase(words) if words else Phrase(thing.head.text, Wording.PROSE) if kind is not Kind.DIALOG else None
    there = one_of(
        page_is(thing) if kind is Kind.FORM and words else None,
        checks.State(Condition.VISIBLE, name, kind, row, setting.every_row, setting.scope),
        # A "box" need not be a field.
        checks.State(Condition.VISIBLE, name, Kind.PART, scope=setting.scope)
        if thing.head.words[-1:] == ("box",)
        else None,
    )
    is_found = kind in (Kind.DIALOG, Kind.MENU, Kind.LIST) or (thing.is_named and kind is Kind.PART)
    scope = (
        kind.value
        if kind is Kind.DIALOG and not thing.is_named
        else scope_of(replace(thing, facts=(), is_denied=False))
    ) * is_found
    content = _content(thing, Setting(scope, in_list=kind is Kind.LIST))
    # What is found inside it shows that it is there.
    is_any_part = kind is Kind.PART and not words and thing.determiner in ("a", "an")
    return all_of(*content) if content and (is_found or is_any_part) and not thing.is_named else all_of(there, *content)


def _content(thing: Thing, setting: Setting) -> list[Meaning]:
    facts = [all_exist(list(thing.facts), setting)] if thing.facts else []
    if thing.kind in (Kind.FORM, Kind.DIALOG, Kind.PAGE, Kind.FIELD) and thing.facts:
        facts = [all_of(*(one_of(_in_a_field(fact), exists(fact, setting)) for fact in thing.facts))]
    return [*facts, *[text_said(thing.says, setting.scope)] * bool(thing.says)] if thing.says else facts


def _in_a_field(fact: Thing) -> Meaning | None:
    """What a form opens with may be a value, which is no readable text."""
    is_a_value = fact.is_named and fact.kind in (Kind.UNSAID, Kind.TEXT) and fact.name is not fact.source
    is_bare = not (fact.is_denied or fact.state or fact.places or fact.owner or fact.has_content)
    has_label = fact.category and fact.kind is Kind.UNSAID
    is_one = is_a_value and is_bare and not has_label
    return guess(checks.Value(phrase(fact.name), names=(checks.ANY_FIELD,))) if is_one else None


def _item(thing: Thing, setting: Setting) -> Meaning:
    """Something of the app's own, known by its name or described."""
    scope = setting.scope
    if thing.category.has(("as", *CONDITIONS)) and not thing.category.has(("current", "open")):
        raise Unreadable(thing.source)
    if thing.category.words in (("step",), ("stage",)) and thing.is_named and not is_a_figure(thing.name.text):
        # A stepper names every step, and is on one.
        return one_of(
            Reading(checks.State(Condition.SELECTED, phrase(thing.name)), is_deniable=False),
            checks.Place(phrase(thing.name)),
        )
    if thing.position and thing.is_named:
        return all_of(checks.Value(name_of(thing), row=Row(position=thing.position), scope=scope))
    if thing.facts:
        return _with_facts(thing, setting)
    if thing.says:
        if not thing.is_named:
            return text_said(thing.says, scope)
        as_a_value = checks.Value(said(thing.says), Relation.CONTAINS, labels(thing.head), scope=scope)
        return one_of(as_a_value, guess(checks.Text(phrase(thing.source), scope)))
    name, own = name_of(thing), own_words(thing)
    noun = singular(thing.head.words[-1]) if thing.head else ""
    if name.wording is Wording.EARLIER and thing.determiner in ("a", "an") and thing.kind is Kind.ROW:
        return guess(checks.Changed(Relation.MORE_THAN, noun="rows", scope=scope))
    if (
        name.wording is Wording.EARLIER
        and thing.determiner in _POSSESSIVES
        and not thing.kind
        and noun not in _ROW_NOUNS
    ):
        raise Unreadable(thing.source)
    if (
        thing.determiner in ("the", "my")
        and len(thing.head) == 1
        and noun in _ROW_NOUNS
        and not is_plural(thing)
        and not thing.owner
    ):
        # "The comment" is the one that was made, and not the heading Comments.
        name = Phrase(noun, Wording.PROSE if setting.in_list else Wording.EARLIER)
        return one_of(_listed(thing, name, setting), guess(checks.Place(name)) if not setting.in_list else None)
    if thing.owner and thing.is_named and not thing.determiner and not thing.name[0].quoted and thing.owned_by:
        # "Moths of the Estuary" is one name.
        name, thing = phrase(own), replace(thing, owner=None)
    if len(own) > 2 and number(own[0]) is not None and own.words[1] == "of":
        return all_of(checks.Text(Phrase(own.text, Wording.PROSE)))
    labelled = labelled_value(thing, None, setting)
    if thing.kind is Kind.ROW and thing.determiner != "" and thing.head[-1].word == "line":
        name = Phrase(name.text, Wording.PROSE) if name.wording is Wording.NAME else name
    if setting.in_list and _A_COUNT.fullmatch(name.text):
        return all_of(checks.Text(name))
    if setting.in_list or thing.kind is Kind.ROW or name.wording is Wording.EARLIER or (thing.owner and not labelled):
        return _listed(thing, name, setting)
    as_labelled = labelled and Reading(labelled, is_deniable=False)
    if thing.category.ends(RELATIONS):
        return all_of(as_labelled or NoClaim(thing.source.source))
    if labelled and is_a_figure(labelled.expected.text):
        return one_of(
            as_labelled, None if thing.owner else guess(checks.Text(Phrase(thing.head.text, Wording.PROSE), scope))
        )
    if thing.is_named or name.wording is not Wording.PROSE:
        # "The Order Total" may be what the page calls otherwise, and "the Drafts folder" is known by its first word.
        is_described = thing.determiner and name.wording is Wording.NAME and not (thing.category or thing.owner)
        is_trailing = thing.category and thing.head[0] is thing.name[0]
        short = (
            checks.Text(Phrase(thing.name.text, Wording.PROSE), scope)
            if is_trailing and name.text != thing.name.text
            else None
        )
        text = checks.Text(Phrase(name.text, Wording.PROSE) if is_described else name, scope)
        as_a_page = guess(page_is(thing)) if is_described and not scope else None
        return one_of(as_labelled and (guess(as_labelled) if is_trailing else as_labelled), text, short, as_a_page)
    # Plain words prove a thing only by standing for it, and not by being part of a sentence about it.
    is_definite = thing.determiner not in ("a", "an") and not thing.is_denied
    return one_of(
        checks.State(Condition.VISIBLE, name, Kind.MARK, scope=scope),
        checks.State(Condition.VISIBLE, name, Kind.PART, scope=scope) if is_definite else None,
        guess(page_is(thing)) if is_definite else None,
    )


def _listed(thing: Thing, name: Phrase, setting: Setting) -> Meaning:
    if not thing.owner or thing.is_named:
        as_text = checks.Text(name, setting.scope) if name.wording is Wording.EARLIER and not setting.in_list else None
        return one_of(checks.Listed(name, setting.scope), as_text)
    if not thing.owner.is_named:
        raise Unreadable(thing.source)
    # "Ada's comment" is among the comments, where the page has such a part.
    among_them = checks.Listed(name, thing.name.text) if thing.name and not setting.scope else None
    anywhere = checks.Listed(name, setting.scope)
    # Her row does not show that "Ada's address" is there.
    is_her_row = thing.kind is Kind.ROW or singular(thing.head.words[-1]) in _ROW_NOUNS
    return one_of(among_them, anywhere) if is_her_row else guess(among_them or NoClaim(thing.source.source))


def _with_facts(thing: Thing, setting: Setting) -> Meaning:
    first, row = thing.facts[0], row_of(thing)
    is_named_by_it = is_named_by_a_fact(thing)
    facts = list(thing.facts[1:] if is_named_by_it and not first.category else thing.facts)
    as_row = facts_of(row, facts, setting) if facts else all_of(checks.Listed(name_of(first), setting.scope))
    # "The details are shown with the price $5" is about the page.
    is_the_page = not (thing.is_named or setting.in_list or thing.is_earlier or thing.owner or thing.kind)
    # With no article it has a name: "Dashboard is shown with…".
    named = page_is(replace(thing, facts=())) if is_the_page and not thing.determiner and not is_plural(thing) else None
    return one_of(as_row, guess(all_of(named, all_exist(list(thing.facts), setting))) if is_the_page else None)
