"""Reads a noun phrase: what the thing is called, what sort it is, and all that the words after it tell of it."""

from dataclasses import dataclass, field, replace

from proofpass.language.claims.phrases import is_spelled_out, number
from proofpass.language.claims.readings import Unreadable
from proofpass.language.claims.words import JUDGING, KINDS, LINKS, MESSAGES, PRONOUNS, RELATIONS, WORDS, Kind
from proofpass.language.lexicon import DETERMINERS, ORDINALS
from proofpass.language.tokens import Phrases, Span, Token, tokenize
from proofpass.record.bindings import Quantity
from proofpass.record.checks import Relation
from proofpass.text.words import singular

_EARLIER = WORDS.phrases("earlier")
_IDLE = WORDS.phrases("idle")
_JUST_MADE = WORDS.phrases("just_made")
_POSSESSIVES = WORDS.words("possessives")
_JOINS = (",", "and", "nor", "or", "but")
_MARKS = Phrases(dict.fromkeys(_JOINS, ""))
OFTEN_CAPITALISED = ("page", "screen", "button", "field", "tab")
_TAKE_A_PARTICLE = ("log", "sign", "logged", "signed", "check", "opt")
_SOME = ("some", "several", "multiple", "many")
STATES = ("empty", "blank", "disabled", "unticked", "unchecked")
_WIDE_PLACES = (Kind.LIST, Kind.PAGE, Kind.PART, Kind.DIALOG)
# "The first name" is a field, and "the top bar" a part of the page.
_NOT_COUNTED = ("name", "bar", "menu", "navigation", "nav", "toolbar", "right", "left", "login", "modified", "updated")


@dataclass(frozen=True)
class Thing:
    source: Span
    head: Span = field(default_factory=Span)
    """Its own words, with its noun and without what stands before and after: "Save button"."""
    name: Span = field(default_factory=Span)
    """What tells it from others of its kind. Where nothing is spelled out, the words that describe it."""
    category: Span = field(default_factory=Span)
    """Plain words beside a name, which may say what it is or label it: the "order" of "order WEB-1"."""
    kind: Kind = Kind.UNSAID
    determiner: str = ""
    quantity: Quantity | None = None
    position: int = 0
    is_denied: bool = False
    is_only: bool = False
    is_every: bool = False
    is_earlier: bool = False
    """It is what a step typed or acted on: "it", "the new group"."""
    is_judged: bool = False
    """ "The correct total" gives no value."""
    state: str = ""
    """The "empty" of "an empty Title field"."""
    owner: "Thing | None" = None
    owned_by: str = ""
    """The word before its owner; empty for a possessive."""
    places: tuple["Thing", ...] = ()
    beside: "Thing | None" = None
    facts: tuple["Thing", ...] = ()
    says: Span = field(default_factory=Span)

    @property
    def is_named(self) -> bool:
        return any(map(is_spelled_out, self.name))

    @property
    def has_content(self) -> bool:
        return bool(self.facts or self.says)


def things(span: Span) -> list[Thing]:
    """One, or several joined by commas and "and". A plural noun, a "no" or a place at either end is said of each."""
    found = list(map(thing, _pieces(span)))
    if not found:
        raise Unreadable(span)
    first, last = found[0], found[-1]
    for shared, noun in ((last, last.head[len(last.name) :]), (first, first.head[: len(first.head) - len(first.name)])):
        if shared.kind and shared.name and noun.text.endswith("s"):
            found = [each if each.kind else replace(each, kind=shared.kind, category=Span()) for each in found]
    is_shared = last.places and last.places[0].kind not in (Kind.COLUMN, Kind.FIELD) and last.places[0].determiner
    if is_shared and not any(each.places for each in found[:-1]):
        found = [replace(each, places=last.places) for each in found]
    if first.is_denied and span.has(("or", "nor")):
        found = [replace(each, is_denied=True) for each in found]
    return found


def _pieces(span: Span) -> list[Span]:
    """What follows a "with" or a "saying" belongs to the thing before it, up to the next thing that has its own."""
    pieces: list[Span] = []
    start, is_open, end = 0, False, 0
    for part in span.split(_JOINS):
        at = span.words.index(part.words[0], end) if part.words[0] else _index_of(part[0], span, end)
        end, links = at + len(part), [link for link, _, _ in _links_in(part)]
        has_own = "facts" in links[:1] or "says" in links[:1]
        begins_with_link = part.starts(LINKS) is not None
        if pieces and (begins_with_link or (is_open and not has_own and _kind_at_end(part) not in MESSAGES)):
            pieces[-1] = span[start:end]
            is_open |= begins_with_link
        else:
            start, is_open = at, "facts" in links or "says" in links
            pieces.append(part)
    return pieces


def _index_of(token: Token, span: Span, start: int) -> int:
    return next(at for at in range(start, len(span)) if span[at] is token)


def _kind_at_end(span: Span) -> Kind:
    return Kind((span.ends(KINDS) or ("",))[0])


def _links_in(span: Span) -> list[tuple[str, int, int]]:
    """Each linking phrase, with where it starts and ends."""
    found, at = [], 1
    while at < len(span) - 1:
        link = span[at : at + LINKS.longest].starts(LINKS)
        size = min(LINKS.longest, len(span) - at) - len(link[1]) if link else 0
        is_between_numbers = number(span[at - 1]) is not None and number(span[at + 1]) is not None
        is_a_bound = span[at : at + RELATIONS.longest].starts(RELATIONS) and span[at + 1].text[-1:].isdigit()
        follows_article = span.words[at - 1] in ("the", "a", "an", "set") or span.keys[at - 1] in _TAKE_A_PARTICLE
        # In "the Add to cart button" the words after the link have no article of their own.
        is_in_a_name = span[at - 1].is_literal and not span[at - 1].quoted and _names_a_control(span[at + size :][:3])
        if link and at + size < len(span) and not (is_between_numbers or is_a_bound or follows_article or is_in_a_name):
            found.append((link[0], at, at + size))
            at += size
        at += 1
    return found


def _names_a_control(words: Span) -> bool:
    nouns = [
        at
        for at, word in enumerate(words.words)
        if word in ("button", "link", "field", "column", "checkbox", "dropdown")
    ]
    return bool(nouns) and all(words.words[: nouns[0]]) and words.words[0] not in DETERMINERS


def thing(span: Span) -> Thing:
    if len(span) > 2 and span.words[1] == "of" and span.keys[0] in ("none", "all", "both", "each", *_SOME):
        span = span[:1] + span[2:]
    links = _links_in(span)
    found = _head(span[: links[0][1]] if links else span, span)
    if found.kind in (Kind.TEXT, Kind.HEADING, *MESSAGES) and found.is_named and links and _runs_on(found):
        # In "the note Moved from Drafts" the text goes on, up to a place that has an article.
        links = [(link, first, start) for link, first, start in links if span.words[start] in DETERMINERS]
        begin = _index_of(found.name[0], span, 0)
        found = replace(found, name=span[begin : links[0][1] if links else len(span)], category=Span())
    at = 0
    while at < len(links):
        link, first, start = links[at]
        at = _end_of(link, span, links, at)
        words = span[start : links[at][1] if at < len(links) else len(span)].without_trailing(_MARKS)
        found = _with(found, link, span[first:start], words)
    return found


def _runs_on(found: Thing) -> bool:
    return found.head[0] is not found.name[0] and not found.name[-1].quoted and found.name.text in found.head.text


def _end_of(link: str, span: Span, links: list[tuple[str, int, int]], at: int) -> int:
    """The number of the first link that is no longer part of this one's words."""
    start = links[at][2]
    for following in range(at + 1, len(links)):
        other, first, after = links[following]
        if link == "says":
            ends = first == start + 1 and span[start].quoted and other in ("place", "beside")
        elif link == "facts":
            words = span[after : links[following + 1][1] if following + 1 < len(links) else len(span)]
            ends = other == "place" and _kind_at_end(words) in _WIDE_PLACES
        else:
            ends = other != "owner" or link == "name"
        if ends:
            return following
    return len(links)


def _with(found: Thing, link: str, said: Span, words: Span) -> Thing:
    if link == "says" or (link == "facts" and found.kind in MESSAGES):
        is_reported = said.words[-1] in ("that", "whether", "about") and said.words != ("that", "says")
        return replace(found, says=said[-1:] + words if is_reported else words)
    if link == "facts":
        return replace(found, facts=(*found.facts, *things(words)))
    names_a_control = said.words[0] in ("to", "for") and found.kind in (Kind.LINK, Kind.BUTTON) and not found.name
    if link == "name" or names_a_control:
        named = thing(words) if names_a_control else None
        return replace(found, name=named.name if named and named.is_named else words, category=found.name)
    other = thing(words)
    is_a_control = other.kind in (Kind.FIELD, Kind.BUTTON, Kind.CHECKBOX) and said.words[0] in ("under", "at")
    if link == "beside" or is_a_control:
        return replace(found, beside=other)
    if link == "place" and not (said.words == ("from",) and other.is_named and not other.kind):
        return replace(found, places=(*found.places, other))
    # An example takes the place of the whole description: "the number of rows (e.g., 2 of 10)".
    if example := _example_in(words):
        return replace(found, name=example, category=Span(), is_judged=False, is_earlier=False)
    if found.owner:
        return replace(found, facts=(*found.facts, other))
    return replace(found, owner=other, owned_by=said.text)


def _example_in(span: Span) -> Span | None:
    asides = (token.aside for token in span if token.aside)
    return next((aside.words for aside in asides if aside.is_example), None)


def _head(span: Span, source: Span) -> Thing:
    found, rest = _opening(Thing(source), span.without_trailing(_MARKS))
    if ending := rest.ends(_JUST_MADE):
        found, rest = replace(found, is_earlier=True), ending[1] or rest
    for at in range(len(rest) - 1, 0, -1):
        if owner := _possessor(rest[:at]):
            found, rest = _opening(replace(found, owner=thing(owner)), rest[at:])
            break
    if found.is_earlier and len(rest) > 1 and rest.keys[-1] in ("i", "we"):
        rest = rest[:-1]
    if len(rest) == 1 and rest.words[0] in PRONOUNS:
        return replace(found, is_earlier=True)
    found = _named(replace(found, head=rest), rest)
    given = next((t.aside for t in rest if t.aside and (t.aside.is_example or not is_spelled_out(t))), None)
    if given and not found.quantity and (given.is_example or (not found.is_named and is_spelled_out(given.words[0]))):
        return replace(found, name=given.words, category=Span(), is_judged=False, is_earlier=False)
    return found


def _opening(found: Thing, rest: Span) -> tuple[Thing, Span]:
    """Takes off the words that count it, pick it or point at it."""
    while len(rest) > 1:
        word, size = rest.words[0] or (rest.keys[0] if rest.keys[0][:1].isdigit() else ""), 1
        if counted := _quantity(rest):
            found, size = replace(found, quantity=counted[0]), counted[1]
        elif word in ("no", "none", "not", "neither", "nothing"):
            found = replace(found, is_denied=True)
        elif word in ("only", "just"):
            found = replace(found, is_only=True)
        elif word in ("every", "each", "all"):
            found = replace(found, is_every=True)
        elif word in _SOME:
            found = replace(found, quantity=Quantity(Relation.AT_LEAST, 1 if word == "some" else 2))
        elif word == "both" and singular(rest.words[-1]) != rest.words[-1] and not rest.has(("and",)):
            found = replace(found, quantity=Quantity(Relation.EQUALS, 2), determiner=word)
        elif word in DETERMINERS or word == "both":
            found = replace(found, determiner=word, is_earlier=found.is_earlier or word in _POSSESSIVES)
        elif word in ORDINALS and rest.words[1] not in _NOT_COUNTED and (number(rest[1]) or 1) == 1:
            found = replace(found, position=ORDINALS[word])
        elif word in ("other", "others"):
            raise Unreadable(rest)
        elif (
            word in STATES
            and not found.quantity
            and (len(rest) > 2 or rest[1].is_literal or rest.ends(KINDS) or found.determiner in ("a", "an"))
        ):
            found = replace(found, state=word)
        elif not rest[0].opens_sentence or not rest[1:].ends(KINDS) or _kind_at_end(rest) is Kind.ROW:
            found, size = _adjective(found, rest)
        else:
            break
        if not size:
            break
        rest = rest[size:]
    return found, rest


def _adjective(found: Thing, rest: Span) -> tuple[Thing, int]:
    # In "the new post page" and "the saved message" it is part of the name.
    if _kind_at_end(rest) in (Kind.UNSAID, Kind.ROW, Kind.TEXT) or len(rest) == 2:
        earlier = rest.starts(_EARLIER)
        if (
            earlier
            and earlier[1]
            and not (found.quantity or found.is_denied or found.is_every)
            and (_kind_at_end(rest) not in MESSAGES or earlier[0] == "new")
        ):
            return replace(found, is_earlier=True), len(rest) - len(earlier[1])
    for words, is_judged in ((_IDLE, False), (JUDGING, True)):
        if (adjective := rest.starts(words)) and adjective[1]:
            return replace(found, is_judged=found.is_judged or is_judged), len(rest) - len(adjective[1])
    return found, 0


def _quantity(span: Span) -> tuple[Quantity, int] | None:
    """A number counts only a plain noun: "18 May" and "3 of 10" are texts."""
    relation, rest = span.starts(RELATIONS) or (Relation.EQUALS, span)
    count, size = (1, 2) if rest.words[:2] == ("a", "single") else (number(rest[0]) if rest else None, 1)
    noun = rest[size:]
    # "A 404 error" has a code.
    if count is not None and count > 1 and noun.words == ("error",):
        return None
    if count is None or not noun or noun.has(("of",)) or not (noun[0].word or noun.text.endswith("s")):
        return None
    return Quantity(Relation(relation), count), len(span) - len(noun)


def _possessor(span: Span) -> Span | None:
    """ "Ada" of "Ada's"."""
    last = span[-1]
    if last.key == "'s":
        return span[:-1]
    if not last.quoted and last.text.endswith(("'s", "’s")) and not last.is_name:
        return span[:-1] + Span([replace(last, text=last.text[:-2], key=last.key[:-2], opens_sentence=False)])
    return None


def _named(found: Thing, words: Span) -> Thing:
    name, kind = words, ""
    if ending := words.ends(KINDS):
        kind, name = ending
    elif len(words) > 1 and words.keys[-1] in OFTEN_CAPITALISED:
        kind, name = KINDS[words.keys[-1]], words[:-1]
    if words.words[-1:] in (("messages",), ("notifications",)) and len(words) == 1:
        kind, name = "", words
    spelled = [at for at, token in enumerate(name) if is_spelled_out(token)]
    if not spelled:
        return replace(found, kind=Kind(kind), name=name)
    # A quotation is the whole name; otherwise the name runs from its first capital to its last.
    quoted = [at for at in spelled if name[at].quoted or name[at].is_name]
    first, last = (quoted[0], quoted[0]) if len(quoted) == len(spelled) == 1 else (spelled[0], spelled[-1])
    # "Change book page" and "Lawn aerator row" go on in lower case.
    if kind and not name[last].quoted:
        last = len(name) - 1
    if name[0].opens_sentence and not name[first].quoted and kind and not name[:first].ends(KINDS):
        first = 0
    before, after = name[:first], name[last + 1 :]
    if not kind and (opening := before.ends(KINDS)):
        kind, before = opening
    if kind == Kind.ROW and len(words) == 2 and words.words[0] == "row" and (row := number(name[1])):
        return replace(found, kind=Kind.ROW, position=row)
    found = replace(found, kind=Kind(kind), name=name[first : last + 1], category=before + after)
    # The "failed" of "Build 7 failed", like the "refunded" of "the refunded order 7", says something of it.
    for rest, quality in ((before + after[:-1], after[-1:]), (before[1:] + after, before[:1])):
        if (
            quality
            and quality.words[0].endswith("ed")
            and not found.is_earlier
            and len(quality.text) > 3
            and (rest or after)
        ):
            return replace(found, category=rest, facts=(Thing(quality, quality, quality),))
    return found


def said_of_each(subject: Span, after: Span) -> list[Thing]:
    """What follows the verb is said of each subject."""
    if not after:
        return things(subject)
    more = thing(tokenize("it") + after)
    return [
        replace(
            each,
            places=each.places + more.places,
            beside=each.beside or more.beside,
            facts=each.facts + more.facts,
            says=more.says or each.says,
            owner=each.owner or more.owner,
            name=more.name or each.name,
        )
        if each.kind not in MESSAGES or not more.facts
        else thing(each.source + after)
        for each in things(subject)
    ]
