"""What a thing refers to: the part of the page that it is in, its row, its name and its value."""

from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.language.claims.phrases import (
    is_spelled_out,
    phrase,
    said,
)
from proofpass.language.claims.readings import (
    Unreadable,
)
from proofpass.language.claims.things import Thing
from proofpass.language.claims.words import MESSAGES, WORDS, Kind
from proofpass.language.lexicon import ORDINALS
from proofpass.language.selectors import is_selector
from proofpass.language.tokens import Span
from proofpass.record.checks import Phrase, Row, Wording
from proofpass.text.words import singular

_ON_THE_SCREEN = WORDS.words("on_the_screen")
_MEASURES = (("count",), ("value",), ("number",), ("total",))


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
    if (place.quantity and place.kind is not Kind.PAGE) or (place.is_every and place.kind is not Kind.ROW):
        raise Unreadable(place.source)
    setting = setting_of(place, setting)
    edge = place.head.words[0] if len(place.head) == 1 else ""
    is_of_a_list = setting.in_list or (place.owner is not None and place.owner.kind is Kind.LIST)
    if edge in ORDINALS and (is_of_a_list or not place.owner):
        return replace(setting, row=Row(position=ORDINALS[edge]), in_list=True) if is_of_a_list else setting
    if (
        is_on_the_screen(place)
        and place.head.words in (("left",), ("right",))
        and setting.in_list
        and not setting.scope
    ):
        return replace(setting, scope="side")
    if is_on_the_screen(place):
        return within(place.owner, setting) if place.owner else setting
    if place.source.words == ("them",):
        return replace(setting, scope="results", in_list=True)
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


def is_on_the_screen(place: Thing) -> bool:
    """ "The top right corner" is a hint, and no part of the page."""
    return bool(place.head and place.determiner) and _ON_THE_SCREEN.issuperset(place.head.words)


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
    is_a_name = thing.name[0].opens_sentence and len(thing.name) > 1 and not thing.determiner and not is_plural(thing)
    return Phrase(found.text, Wording.NAME) if is_a_name and not thing.kind else found


def is_plural(thing: Thing) -> bool:
    return bool(thing.head) and singular(thing.head.words[-1]) != thing.head.words[-1]


def is_named_by_a_fact(thing: Thing) -> bool:
    """As in "a row with Ada and Paid"."""
    is_bare = not (thing.name or thing.owner or thing.position or thing.is_earlier)
    return is_bare and bool(thing.facts) and thing.facts[0].is_named and not thing.facts[0].source.has(("as",))


def row_of(thing: Thing) -> Row:
    if thing.position:
        return Row(position=thing.position, noun=thing.name.text)
    if is_named_by_a_fact(thing):
        return Row(name_of(thing.facts[0]))
    if thing.owner and not thing.is_named and (thing.owner.is_named or not thing.name or not thing.owned_by):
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
    return phrase(own_words(thing))


def own_words(thing: Thing) -> Span:
    """Up to its first place."""
    if not (thing.places or thing.beside) or not thing.head:
        return thing.source[1:] if thing.is_denied or thing.is_only else thing.source
    last = (thing.owner.source if thing.owner else thing.head)[-1]
    end = next((at + 1 for at, token in enumerate(thing.source) if token is last), len(thing.source))
    return thing.source[thing.is_denied or thing.is_only : end]
