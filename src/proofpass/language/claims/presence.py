"""Makes checks from a thing alone: that it is there, in its place, with what is said of it."""

from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.language.claims.phrases import (
    bounded,
    is_a_figure,
    is_address,
    is_spelled_out,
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
    every_reading,
    guess,
    one_of,
)
from proofpass.language.claims.things import Thing, thing
from proofpass.language.claims.words import CONTROLS, KINDS, MESSAGES, RELATIONS, WORDS, Kind
from proofpass.language.lexicon import NUMBERS, ORDINALS, synonyms
from proofpass.language.selectors import is_selector
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row, Tone, Wording
from proofpass.text.words import lemma, singular

_ON_THE_SCREEN = WORDS.words("on_the_screen")
_TONES = {Kind.MESSAGE: Tone.ANY, Kind.ERROR: Tone.ERROR, Kind.SUCCESS: Tone.SUCCESS}
_COPULAS = Phrases(dict.fromkeys(("is", "are", "=", ":", "set to", "equal to"), ""))
_LONGEST_LABEL = 3
_MEASURES = (("count",), ("value",), ("number",), ("total",))
_SIGN_IN = ("login", "log in", "log-in", "sign in", "sign-in", "signin")


@dataclass(frozen=True)
class Setting:
    """Where a thing is said to be."""

    scope: str = ""
    row: Row | None = None
    every_row: bool = False
    in_list: bool = False
    holder: Thing | None = None
    """A column, a field, a message or the address, which has it as its value."""
    page: Thing | None = None


def setting_of(thing: Thing, setting: Setting) -> Setting:
    for place in thing.places:
        setting = within(place, setting)
    near = thing.beside
    if near and near.is_named and near.kind in (Kind.UNSAID, Kind.ROW) and thing.kind not in MESSAGES:
        return replace(setting, row=row_of(near))
    return setting


def within(place: Thing, setting: Setting) -> Setting:
    setting = setting_of(place, setting)
    edge = place.head.words[0] if len(place.head) == 1 else ""
    is_of_a_list = setting.in_list or (place.owner is not None and place.owner.kind is Kind.LIST)
    if edge in ORDINALS and (is_of_a_list or not place.owner):
        return replace(setting, row=Row(position=ORDINALS[edge]), in_list=True) if is_of_a_list else setting
    if place.head and place.determiner and _ON_THE_SCREEN.issuperset(place.head.words):
        return within(place.owner, setting) if place.owner else setting
    if place.kind is Kind.PAGE or (place.is_earlier and not place.head):
        return replace(setting, page=place) if place.is_named else setting
    if place.kind is Kind.ROW and not place.head.text.endswith("s"):
        return replace(setting, every_row=True) if place.is_every else replace(setting, row=row_of(place))
    if place.kind in (Kind.COLUMN, Kind.FIELD, Kind.URL, Kind.TITLE, *MESSAGES):
        return replace(setting, holder=place, row=row_of(place.owner) if place.owner else setting.row)
    scope, in_list = scope_of(place), setting.in_list or place.kind in (Kind.LIST, Kind.ROW, Kind.OPTION)
    return replace(
        setting, scope=scope if place.name or place.owner or not setting.scope else setting.scope, in_list=in_list
    )


def scope_of(thing: Thing) -> str:
    if thing.is_denied or thing.facts or not thing.head:
        raise Unreadable(thing.source)
    if thing.name and thing.name[0].quoted and is_selector(thing.name.text):
        return thing.name.text
    if thing.owner and not thing.name:
        return f"{thing.owner.head.text} {thing.head.text}"
    return thing.head.text if thing.name.text in thing.head.text else f"{thing.name.text} {thing.head.text}"


def name_of(thing: Thing) -> Phrase:
    """Of an item. "The new record" is named by what was typed."""
    if not thing.is_named and thing.owner and thing.owner.is_named:
        return name_of(thing.owner)
    if not thing.is_named and (thing.is_earlier or not thing.name):
        return Phrase(thing.head.text, Wording.EARLIER)
    found = phrase(thing.name)
    if (
        found.wording is Wording.NAME
        and thing.category
        and not thing.name[-1].is_name
        and thing.head[0] is thing.name[0]
    ):
        # "Rye loaf" goes on in lower case, and "Drafts folder" is described: only the page can tell.
        return Phrase(thing.head.text, Wording.PROSE if thing.determiner else Wording.NAME)
    # What opens a sentence is a name, though its capital tells nothing, unless it is a plural or one common word.
    is_a_name = thing.name[0].opens_sentence and len(thing.name) > 1 and not thing.determiner and not _is_plural(thing)
    return Phrase(found.text, Wording.NAME) if is_a_name and not thing.kind else found


def _is_plural(thing: Thing) -> bool:
    return bool(thing.head) and singular(thing.head.words[-1]) != thing.head.words[-1]


def _is_named_by_a_fact(thing: Thing) -> bool:
    """As in "a row with Ada and Paid"."""
    is_bare = not (thing.name or thing.owner or thing.position or thing.is_earlier)
    return is_bare and bool(thing.facts) and thing.facts[0].is_named and not thing.facts[0].source.has(("as",))


def row_of(thing: Thing) -> Row:
    if thing.position:
        return Row(position=thing.position, noun=thing.name.text)
    if _is_named_by_a_fact(thing):
        return Row(name_of(thing.facts[0]))
    if thing.owner and not thing.is_named and (thing.owner.is_named or not thing.name):
        return structs.replace(row_of(thing.owner), noun=thing.name.text)
    return Row(name_of(thing))


def value_of(thing: Thing) -> Phrase:
    """ "Open", 'the text "Hi"', "a count of 7", "the typed value"."""
    if thing.says:
        return said(thing.says)
    if thing.is_earlier and not thing.is_named:
        return Phrase(thing.head.text, Wording.EARLIER)
    if thing.is_judged:
        raise Unreadable(thing.source)
    if thing.owner and thing.head.words[-1:] in _MEASURES and is_spelled_out(thing.owner.source[0]):
        return phrase(thing.owner.source)
    if thing.determiner in ("a", "an") and thing.name and not (thing.owner or thing.is_named or thing.kind):
        return phrase(thing.name)
    if len(thing.head) == 2 and thing.determiner and thing.head.words[0] in ("value", "text", "word"):
        return Phrase(thing.head[1:].text, Wording.NAME)
    if thing.name and (
        thing.name.text not in thing.source.text or (thing.is_named and (thing.determiner or thing.kind))
    ):
        return phrase(thing.name)
    return phrase(_own_words(thing))


def _own_words(thing: Thing) -> Span:
    """Up to its first place."""
    if not (thing.places or thing.beside) or not thing.head:
        return thing.source[1:] if thing.is_denied or thing.is_only else thing.source
    last = (thing.owner.source if thing.owner else thing.head)[-1]
    end = next((at + 1 for at, token in enumerate(thing.source) if token is last), len(thing.source))
    return thing.source[thing.is_denied or thing.is_only : end]


def all_exist(found: list[Thing], setting: Setting) -> Meaning:
    first = found[0]
    if first.is_only and first.is_named and not first.quantity and not any(each.facts for each in found):
        return all_of(checks.Only(tuple(map(name_of, found)), setting_of(first, setting).scope))
    return all_of(*(exists(each, setting) for each in found), is_a_list=True)


def exists(thing: Thing, setting: Setting) -> Meaning:
    setting = setting_of(thing, setting)
    if setting.page:
        return all_of(page_is(setting.page), exists(replace(thing, places=()), replace(setting, page=None)))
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


def _is_counted(thing: Thing, setting: Setting) -> bool:
    if setting.row or setting.every_row or setting.holder:
        return False
    if thing.kind in MESSAGES and not setting.in_list:
        return thing.quantity is not None and thing.quantity.number > 1
    is_of_rows = thing.kind in (Kind.ROW, Kind.UNSAID, Kind.OPTION, *MESSAGES) or thing.head.words[-1:] == ("results",)
    is_general = not thing.is_named and not thing.is_earlier and not thing.position and bool(thing.head)
    has_none = thing.is_denied and (thing.kind is Kind.ROW or _is_plural(thing) or setting.in_list)
    return bool(thing.quantity) or (is_of_rows and is_general and (has_none or _is_plural(thing)))


def _counted(thing: Thing, setting: Setting) -> Meaning:
    relation, count = structs.astuple(thing.quantity) if thing.quantity else (Relation.AT_LEAST, 1)
    relation, count = (Relation.EQUALS, 0) if thing.is_denied and not thing.quantity else (relation, count)
    scope = setting.scope
    facts = [*thing.facts, *([thing.owner] if thing.owner and thing.owner.head.words not in ((), ("them",)) else [])]
    noun = "rows" if thing.is_earlier and not thing.head else thing.head.text
    if (thing.is_only or thing.is_every) and not thing.quantity and (facts or len(thing.head) > 1):
        return facts_of(None, facts or [replace(thing, source=thing.head[:-1], head=thing.head[:-1])], setting)
    if thing.is_every and not thing.quantity:
        return NoClaim(thing.source.source, gives_no_value=True)
    if facts and not thing.quantity:
        rows = (checks.Listed(name_of(fact), setting.scope) for fact in facts if fact and fact.is_named)
        if all(fact and fact.is_named for fact in facts):
            return denied(all_of(*rows, is_a_list=True), thing.source, when=thing.is_denied)
    if facts and relation is Relation.EQUALS and len(facts) == 1 and facts[0]:
        return in_some_rows(count, facts[0], setting)
    if facts or thing.says:
        raise Unreadable(thing.source)
    # In "2 refunded orders" the adjective is what those rows show.
    quality = Phrase(thing.head[:-1].text, Wording.PROSE) if len(thing.head) > 1 else None
    is_exact = relation is Relation.EQUALS
    return one_of(
        checks.Count(count, relation, noun, scope, shown=setting.in_list),
        guess(checks.State(Condition.VISIBLE, phrase(thing.head), Kind.MARK, scope=scope))
        if not thing.quantity and count
        else None,
        checks.Value(quality, scope=setting.scope, in_rows=count) if quality and is_exact else None,
        None,
    )


def in_some_rows(count: int, fact: Thing, setting: Setting) -> Meaning:
    return one_of(
        *(
            structs.replace(reading.check, row=None, every_row=False, in_rows=count)
            for reading in every_reading(facts_of(None, [fact], setting))
            if isinstance(reading.check, checks.Value) and not reading.standing and not reading.check.negated
        ),
        NoClaim(fact.source.source),
    )


def page_is(thing: Thing) -> Meaning:
    """That this page is the one shown."""
    named = thing.owner if thing.owner and thing.owner.is_named else thing
    if named.name and is_address(named.name.text):
        return all_of(checks.Url(named.name.text, whole_path=True))
    is_whole = named is thing and thing.kind in (Kind.UNSAID, Kind.LIST) and not named.name[:1].has(("",))
    words = named.head if is_whole and not any(token.quoted for token in named.head) else named.name
    if thing.owner and named is thing:
        words = thing.owner.head
    if not words and thing.head.words != ("homepage",):
        return all_of(checks.Place(Phrase(thing.head.text, Wording.EARLIER)))
    name = phrase(words) if words else Phrase("home", Wording.PROSE)
    signs_in = checks.State(Condition.VISIBLE, None, checks.SIGN_IN_FORM) if name.text.lower() in _SIGN_IN else None
    return one_of(checks.Place(name), signs_in)


def _is_there(thing: Thing, setting: Setting) -> Meaning:
    kind, scope = thing.kind, setting.scope
    if kind in MESSAGES and not (setting.in_list and kind is Kind.MESSAGE):
        return message(thing, setting)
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
        return one_of(
            text, checks.State(Condition.VISIBLE, phrase(thing.head), "part", scope=scope) if is_a_thing else None
        )
    if kind is Kind.OPTION and thing.name:
        option = checks.State(Condition.VISIBLE, phrase(thing.name), "option", scope=scope)
        return one_of(checks.Listed(phrase(thing.name), scope or "options"), option)
    if kind not in (Kind.UNSAID, Kind.ROW, Kind.TEXT, *MESSAGES):
        # What is listed may be tables, forms or tags.
        is_an_item = (
            setting.in_list and thing.is_named and not thing.has_content and kind not in (*CONTROLS, Kind.COLUMN)
        )
        as_an_item = checks.Listed(phrase(thing.name), scope) if is_an_item else None
        return one_of(as_an_item, _piece_of_interface(thing, setting))
    if setting.row or setting.every_row:
        return facts_of(setting.row, [replace(thing, places=(), beside=None, is_denied=False)], setting)
    return _item(thing, setting)


def _piece_of_interface(thing: Thing, setting: Setting) -> Meaning:
    kind, owner = thing.kind, thing.owner
    row = setting.row or (row_of(owner) if owner and owner.is_named and thing.name and kind in CONTROLS else None)
    words = thing.name or (owner.name if owner else Span())
    if kind in (Kind.FORM, Kind.DIALOG) and owner and owner.is_named and thing.name:
        about = replace(thing, owner=None, facts=(*thing.facts, owner))
        return _piece_of_interface(about, setting)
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
    return all_of(*content) if content and is_found and not thing.is_named else all_of(there, *content)


def _content(thing: Thing, setting: Setting) -> list[Meaning]:
    facts = [all_exist(list(thing.facts), setting)] if thing.facts else []
    return [*facts, *[text_said(thing.says, setting.scope)] * bool(thing.says)] if thing.says else facts


def text_said(words: Span, scope: str) -> Meaning:
    return all_of(checks.Text(said(words), scope), *(checks.Text(each, scope) for each in _quoted_inside(words)))


def _quoted_inside(words: Span) -> list[Phrase]:
    """A paraphrase cannot contradict, but a name that it spells out can."""
    return [Phrase(token.text) for token in words if token.quoted or token.variable] if len(words) > 1 else []


def message(thing: Thing, setting: Setting) -> Meaning:
    tone, near = _TONES[thing.kind], setting.holder or thing.beside or thing.owner
    about = near.head.text if near and (near.kind in (Kind.FIELD, Kind.UNSAID) or near.is_named) else setting.scope
    if near and near.kind in (Kind.BUTTON, Kind.LINK):
        about = ""
    if not thing.says and not (thing.name and (thing.is_named or tone is not Tone.ERROR)):
        return all_of(checks.Message(tone, None, about or f"{thing.name.text} error" * bool(thing.name)))
    if not thing.says:
        is_whose = tone is Tone.ERROR and not thing.name[0].quoted and not about
        whose = checks.Message(tone, None, thing.name.text) if is_whose else None
        return one_of(whose, checks.Message(tone, phrase(thing.name), about))
    about = about or f"{thing.name.text} error" * bool(thing.name and tone is Tone.ERROR)
    texts = thing.says.split(("and", ",")) if all(t.quoted or t.word in ("and", ",") for t in thing.says) else []
    if len(texts) > 1:
        return all_of(*(checks.Message(tone, phrase(text), about) for text in texts), is_a_list=True)
    named = (checks.Message(Tone.ANY, each, about) for each in _quoted_inside(thing.says[thing.says.words[0] != "" :]))
    return all_of(checks.Message(tone, said(thing.says), about), *(() if thing.is_denied else named))


def held_by(holder: Thing, value: Phrase, relation: Relation, setting: Setting) -> Meaning:
    """That a column, a field, a message, the address or the title has this value."""
    if holder.kind is Kind.URL:
        return all_of(checks.Url(value.text, whole_path=relation is Relation.EQUALS and is_address(value.text)))
    if holder.kind is Kind.TITLE:
        return all_of(checks.Title(value.text))
    if holder.kind in MESSAGES:
        return all_of(checks.Message(_TONES[holder.kind], value))
    is_renamed = holder.name and holder.name.text not in holder.head.text
    names = labels(holder.name if is_renamed or (holder.head[0].word in KINDS and holder.is_named) else holder.head)
    return all_of(checks.Value(value, relation, names, setting.row, setting.every_row, setting.scope))


def _item(thing: Thing, setting: Setting) -> Meaning:
    """Something of the app's own, known by its name or described."""
    scope = setting.scope
    if thing.position and thing.is_named:
        return all_of(checks.Value(name_of(thing), row=Row(position=thing.position), scope=scope))
    if thing.facts:
        return _with_facts(thing, setting)
    if thing.says:
        if not thing.is_named:
            return text_said(thing.says, scope)
        as_a_value = checks.Value(said(thing.says), Relation.CONTAINS, labels(thing.head), scope=scope)
        return one_of(as_a_value, guess(checks.Text(phrase(thing.source), scope)))
    name, own = name_of(thing), _own_words(thing)
    if thing.owner and thing.is_named and not thing.determiner and not thing.name[0].quoted and thing.owned_by:
        # "Moths of the Estuary" is one name.
        name, thing = phrase(own), replace(thing, owner=None)
    if len(own) > 2 and number(own[0]) is not None and own.words[1] == "of":
        return all_of(checks.Text(Phrase(own.text, Wording.PROSE)))
    labelled = _labelled(thing, None, setting)
    if thing.kind is Kind.ROW and thing.determiner != "" and thing.head[-1].word == "line":
        name = Phrase(name.text, Wording.PROSE) if name.wording is Wording.NAME else name
    if setting.in_list or thing.kind is Kind.ROW or name.wording is Wording.EARLIER or (thing.owner and not labelled):
        return _listed(thing, name, setting)
    as_labelled = labelled and Reading(labelled, is_deniable=False)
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
        return one_of(as_labelled and (guess(as_labelled) if is_trailing else as_labelled), text, short)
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
    return one_of(among_them, checks.Listed(name, setting.scope))


def _with_facts(thing: Thing, setting: Setting) -> Meaning:
    first, row = thing.facts[0], row_of(thing)
    is_named_by_it = _is_named_by_a_fact(thing)
    facts = list(thing.facts[1:] if is_named_by_it and not first.category else thing.facts)
    as_row = facts_of(row, facts, setting) if facts else all_of(checks.Listed(name_of(first), setting.scope))
    # "The details are shown with the price $5" is about the page.
    is_the_page = not (thing.is_named or setting.in_list or thing.is_earlier or thing.owner or thing.kind)
    return one_of(as_row, guess(all_exist(list(thing.facts), setting)) if is_the_page else None)


def _labelled(thing: Thing, row: Row | None, setting: Setting) -> checks.Value | None:
    """For "a price of 22.95", "the city Galway", "High priority", "18 seats"."""
    label, relation = thing.category, Relation.EQUALS
    if thing.owner and thing.owned_by == "of" and not thing.quantity and thing.head and thing.determiner:
        label, (relation, words) = thing.head, bounded(thing.owner.source, relation)
        is_a_value = is_a_figure(words.text) or words.words[0] in NUMBERS
        if not (is_a_value or (thing.determiner != "the" and is_spelled_out(words[0]))):
            return None
    elif thing.quantity:
        label, relation = thing.head, thing.quantity.relation
        words = tokenize(str(thing.quantity.number))
    elif label and thing.is_named:
        # "Whose tier is Gold" and "a price below $20" have more than the label before the value.
        label = label.without_trailing(_COPULAS)
        if bound := label.ends(RELATIONS):
            relation, label = Relation(bound[0]), bound[1]
        words = thing.name
    else:
        return None
    if not label or len(label) > _LONGEST_LABEL:
        return None
    every_row = setting.every_row and row is None
    return checks.Value(phrase(words), relation, labels(label), row, every_row, setting.scope)


def facts_of(row: Row | None, facts: list[Thing], setting: Setting, relation: Relation = Relation.CONTAINS) -> Meaning:
    """What a row has. With no `row`, every row."""
    setting = replace(
        setting, row=row, every_row=row is None, holder=setting.holder if setting.row or setting.every_row else None
    )
    return all_of(
        *(denied(_fact(fact, setting, relation), fact.source, when=fact.is_denied) for fact in facts), is_a_list=True
    )


def _fact(fact: Thing, setting: Setting, relation: Relation) -> Meaning:
    row, scope = setting.row, setting.scope

    def shown(value: Phrase, names: tuple[str, ...] = ()) -> checks.Value:
        return checks.Value(value, relation, names, row, setting.every_row, scope)

    if fact.is_judged:
        return NoClaim(fact.source.source, gives_no_value=True)
    if fact.kind in CONTROLS and fact.name:
        return all_of(checks.State(Condition.VISIBLE, phrase(fact.name), fact.kind, row, setting.every_row, scope))
    for value, _, label in fact.source.cuts(("as",)):
        return all_of(shown(phrase(value), labels(label)))
    column = setting.holder or next((place for place in fact.places if place.kind in (Kind.COLUMN, Kind.UNSAID)), None)
    if column and column.head:
        in_words = guess(shown(phrase(fact.source))) if not column.determiner else None
        return one_of(shown(value_of(fact), labels(column.head)), in_words)
    if fact.kind in (Kind.MARK, *MESSAGES, Kind.TEXT) and fact.is_named:
        noun = (
            fact.head[: len(fact.head) - len(fact.name)]
            if fact.head[0] is not fact.name[0]
            else fact.head[len(fact.name) :]
        )
        return one_of(shown(phrase(fact.name), labels(noun)) if noun else None, shown(phrase(fact.name)))
    labelled, whole = _labelled(fact, row, setting), _own_words(fact)
    if fact.quantity and labelled:
        unit = labels(fact.owner.head) if fact.owner else ()
        counted = (
            checks.Count(fact.quantity.number, fact.quantity.relation, fact.head.text, row.name.text)
            if row and row.name
            else None
        )
        in_full = (f"{fact.head.text} of {fact.owner.head.text}",) if fact.owner else ()
        labelled = structs.replace(labelled, names=(*in_full, *labelled.names, *unit))
        return one_of(labelled, shown(phrase(whole)), counted)
    if labelled:
        return one_of(labelled, guess(shown(phrase(whole))) if not fact.determiner else None)
    plain = fact.head.without_trailing(_COPULAS)
    if len(plain) > 1 and not fact.is_named and not fact.owner and not fact.is_earlier:
        # In "the status testing" nothing but the page tells the label from the value.
        value = plain[1:].without_leading(_COPULAS) or plain[1:]
        return one_of(shown(phrase(value), labels(plain[:1])), shown(phrase(plain)))
    return all_of(shown(value_of(fact)))


def by_participle(subject: Thing, verb: Span, value: Span, setting: Setting) -> Meaning:
    """In "Ticket 7 is assigned to Ada" the verb names the column."""
    word = verb.words[0]
    names = tuple(dict.fromkeys((verb.text, word, *synonyms(word), *synonyms(verb.text), lemma(word))))
    what, row = thing(value), row_of(subject)
    labelled = checks.Value(value_of(what), names=names, row=row, scope=setting.scope)
    return one_of(labelled, facts_of(row, [what], setting, Relation.EQUALS) if what.category else None)
