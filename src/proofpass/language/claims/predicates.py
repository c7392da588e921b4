"""Makes checks from a clause, by what its verb says of its subject."""

from dataclasses import replace

from proofpass.language.claims import being
from proofpass.language.claims.clauses import Clause, clauses
from proofpass.language.claims.facts import by_participle, facts_of, in_some_rows
from proofpass.language.claims.identities import as_a_caption, attribute, count_of_all, counted_rows, is_a_caption
from proofpass.language.claims.pages import page_is
from proofpass.language.claims.phrases import bare, bounded, is_a_figure, number, phrase, said
from proofpass.language.claims.presence import all_exist, exists
from proofpass.language.claims.readings import Meaning, NoClaim, Unreadable, all_of, denied, guess, one_of, with_each
from proofpass.language.claims.references import (
    Setting,
    is_on_the_screen,
    name_of,
    row_of,
    scope_of,
    setting_of,
    value_of,
    within,
)
from proofpass.language.claims.sayings import held_by, message, text_said
from proofpass.language.claims.things import Thing, thing, things
from proofpass.language.claims.words import COMPLEMENTS, CONTAINERS, CONTROLS, MESSAGES, STAYING, WORDS, Kind
from proofpass.language.lexicon import DETERMINERS, ORDINALS, synonyms
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row, Wording
from proofpass.text.words import lemma

_SPEAKERS = WORDS.words("speakers")
_OF_A_PERSON = WORDS.phrases("of_a_person")
_ALSO_LABELS = ("headline", "note", "caption", "summary")
_CHANGING = frozenset({"change", "turn", "drop", "rise", "increase", "decrease"})
_DROP_DOWNS = ("dropdown", "drop-down", "combobox", "select", "picker")
_COMMA = Phrases({",": ""})
_IN_ORDER = (("in", "that", "order"), ("in", "this", "order"), ("in", "order"), ("in", "the", "following", "order"))


def meaning_of(clause: Clause) -> Meaning:
    """Raises `Unreadable`."""
    setting = within(thing(clause.place[1:]), Setting()) if clause.place else Setting()
    if not clause.verb:
        return being.without_verb(clause.subject, setting)
    if not clause.subject:
        raise Unreadable(clause.whole)
    subject = bare(clause.subject)
    is_a_person = (
        len(subject) == 1 and subject.words[0] in _SPEAKERS and (subject.words[0], clause.verb) != ("users", "have")
    )
    clause = _with_plain_verb(clause, is_a_person=is_a_person)
    if clause.verb == "changes":
        return _from_one_to_another(clause, setting)
    if subject.keys == ("there",):
        return denied(_objects(clause.rest, setting), clause.rest, when=clause.negated)
    if (is_a_person or clause.verb in ("see", "land")) and (made := _of_a_person(clause, setting)):
        return made
    if clause.verb in ("show", "say", "have", "offer") and clause.rest and not _is_intransitive(clause):
        return denied(_shows(clause, setting), clause.rest, when=clause.negated)
    if clause.verb in ("starts", "ends", "price", "total", "weight", "other"):
        return denied(_by_its_verb(clause, setting), clause.whole, when=clause.negated)
    if clause.verb == "work" and not clause.rest and any(token.is_literal for token in clause.subject):
        # "Build 7 failed" gives a state.
        return being.be(replace(clause, verb="be", rest=clause.verb_words[-1:]), setting)
    # "3 books match" counts them, and "the passwords match" compares them.
    compares = lemma(clause.verb_words.keys[-1] if clause.verb_words else "") == "match"
    if clause.verb in ("idle", "work", "see", "land") or (
        compares and not any(each.quantity or each.is_denied or each.is_only for each in things(clause.subject))
    ):
        return NoClaim(clause.whole.source, gives_no_value=True)
    made = being.be(_as_being(clause), setting)
    if clause.verb == "become" and not clause.negated and not _CHANGING.isdisjoint(map(lemma, clause.verb_words.words)):
        return with_each(made, lambda each: replace(each, is_new=True))
    return made


def _with_plain_verb(clause: Clause, *, is_a_person: bool) -> Clause:
    """Where another verb says the same more plainly."""
    verb, rest = clause.verb, clause.rest
    if verb == "be" and (found := rest.starts(COMPLEMENTS)) and found[0] in ("changes", "narrow") and found[1]:
        verb, rest = found
    is_led = verb == "be" and rest.words[:1] in (("redirected",), ("taken",)) and not is_a_person
    if is_led and (found := rest.starts(_OF_A_PERSON)):
        verb, rest = found
    if verb == "narrow":
        is_a_list = thing(clause.subject).kind in (Kind.LIST, Kind.ROW)
        verb, rest = (
            ("have", tokenize("only")[: rest[0].is_literal and not rest[0].text[:1].isdigit()] + rest)
            if is_a_list and rest
            else ("become", rest)
        )
    if verb == "land" and clause.verb_words.has(STAYING) and not is_a_person:
        is_a_page = thing(clause.subject).kind is Kind.PAGE
        verb, rest = (verb, rest) if is_a_page else ("be", clause.verb_words[-1:] + rest)
    if verb == "replace" and rest:
        return Clause(rest, "be", tokenize("replaced by") + clause.subject, clause.negated)
    return replace(clause, verb=verb, rest=rest)


def _from_one_to_another(clause: Clause, setting: Setting) -> Meaning:
    """ "The cost changes from 20 to 35" needs both."""
    if clause.negated or not (cuts := list(clause.rest.cuts(("to",)))):
        raise Unreadable(clause.whole)
    old, _, new = cuts[0]
    was, now = (being.be(Clause(clause.subject, "be", tokenize("set to") + each), setting) for each in (old, new))
    is_described = old.starts(DETERMINERS) and not any(token.is_literal for token in old)
    before = None if is_described else with_each(was, lambda each: replace(each, is_before=True))
    # The page may tell of the change itself, as a history does.
    told = Phrase(f"from {old.text} to {new.text}")
    return all_of(now, before and one_of(before, guess(checks.Text(told))))


def _is_intransitive(clause: Clause) -> bool:
    """As in "The name shows in the list"."""
    return clause.verb == "show" and clause.rest.words[0] in ("in", "on", "at", "under", "next", "with")


def _as_being(clause: Clause) -> Clause:
    """Most verbs only say in one word what "be" says in two."""
    words = {"appear": "shown", "show": "shown", "open": "loaded", "vanish": "gone", "tops": "first in"}
    words |= {"precede": "before", "follow": "after", "become": "set to", "move": "set to", "be": ""}
    words |= {"switch_on": "on", "switch_off": "off", "expand": "expanded", "collapse": "collapsed", "empty": "empty"}
    if clause.verb == "follow" and clause.rest.words[:1] == ("by",):
        return replace(clause, verb="be", rest=tokenize("followed") + clause.rest)
    if clause.verb not in words:
        raise Unreadable(clause.whole)
    opening = "closed" if clause.verb_words.words[-1:] in (("closes",), ("close",)) else words[clause.verb]
    return replace(clause, verb="be", rest=tokenize(opening) + clause.rest)


def _of_a_person(clause: Clause, setting: Setting) -> Meaning | None:
    verb, rest = clause.verb, clause.rest
    if verb == "be" and (found := rest.starts(_OF_A_PERSON)) and found[1]:
        verb, rest = found
        setting = replace(setting, scope="options", in_list=True) if clause.rest.words[0] == "offered" else setting
    if verb == "other" and clause.verb_words.words[-1] in ("click", "press") and rest:
        return being.be(Clause(rest, "be", tokenize("enabled"), clause.negated), setting)
    made: Meaning
    if not rest:
        return None
    if verb in ("land", "move"):
        where = thing(rest)
        if rest.has((",",)) and not where.has_content:
            raise Unreadable(rest)
        is_a_page = where.kind not in (Kind.DIALOG, Kind.TAB)
        tab = being.be(Clause(rest, "be", tokenize("selected")), setting) if where.kind is Kind.TAB else None
        as_page = replace(where, kind=Kind.PAGE) if where.has_content else None
        made = tab or (exists(as_page or where, setting) if as_page or not is_a_page else page_is(where))
    elif verb == "told":
        made = message(Thing(rest, kind=Kind.MESSAGE, says=rest), setting)
    elif verb == "asked_for":
        fields = (checks.State(Condition.VISIBLE, phrase(each.name or each.head), "field") for each in things(rest))
        made = all_of(*fields, is_a_list=True)
    elif verb in ("see", "have", "show", "offer"):
        made = _that(rest, setting) if rest.words[0] == "that" else _objects(rest, setting)
    elif verb == "say":
        made = one_of(text_said(rest, setting.scope), message(Thing(rest, kind=Kind.MESSAGE, says=rest), setting))
    else:
        return None
    return denied(made, rest, when=clause.negated)


def _that(rest: Span, setting: Setting) -> Meaning:
    """What somebody "sees that" is a claim of its own, or what the page says."""
    said_so = text_said(rest, setting.scope)
    try:
        return one_of(all_of(*map(meaning_of, clauses(rest[1:]))), said_so) if len(rest) > 1 else said_so
    except Unreadable:
        return said_so


def _objects(rest: Span, setting: Setting) -> Meaning:
    """What follows "I see" or "the list has", which may close with "listed" or "in that order"."""
    for ending in _IN_ORDER:
        if rest.words[-len(ending) :] == ending:
            return all_of(
                checks.Order(tuple(map(name_of, things(rest[: -len(ending)].without_trailing(_COMMA)))), setting.scope)
            )
    if rest.has(("then",)):
        return all_of(
            checks.Order(tuple(name_of(thing(each)) for each in rest.split((",", "and", "then"))), setting.scope)
        )
    if setting.in_list and len(rest) == 1 and not rest[0].quoted and (count := number(rest[0])) is not None:
        return guess(checks.Count(count, scope=setting.scope))
    for at in range(1, len(rest)):
        found = rest[at:].starts(COMPLEMENTS)
        if found and found[0] in ("listed", "shown") and rest.words[at] not in ("back", "there", "showing"):
            return being.be(Clause(rest[:at], "be", rest[at:]), setting)
    if len(rest) > 1 and rest.words[-1] == "only":
        rest = rest[-1:] + rest[:-1]
    if len(rest) > 1 and rest.words[-1] in ORDINALS and rest.words[-2] not in ("the", "on", "at"):
        return being.be(Clause(rest[:-1], "be", rest[-1:]), setting)
    found_things = things(rest)
    # "Terms and Conditions" may be one text.
    is_one_text = len(found_things) > 1 and not any(token.quoted for token in rest) and not setting.in_list
    as_one = guess(checks.Text(Phrase(rest.text, Wording.PROSE), setting.scope)) if is_one_text else None
    return one_of(all_exist(found_things, setting), as_one)


def _shows(clause: Clause, setting: Setting) -> Meaning:
    subjects = things(clause.subject)
    values = clause.rest.split(("and", ","))
    if len(subjects) == len(values) > 1 and all(each.kind is Kind.FIELD for each in subjects):
        # "Name and Cost contain A and B" gives one to each.
        paired = (
            _one_shows(one, replace(clause, rest=own), setting) for one, own in zip(subjects, values, strict=True)
        )
        return all_of(*paired)
    each = (denied(_one_shows(one, clause, setting), clause.subject, when=_denies(one)) for one in subjects)
    return all_of(*each, is_a_list=True)


def _denies(subject: Thing) -> bool:
    """ "No row shows X" is a count."""
    return subject.is_denied and subject.kind not in (Kind.ROW, Kind.UNSAID)


def _one_shows(subject: Thing, clause: Clause, setting: Setting) -> Meaning:
    kind, rest, setting = subject.kind, clause.rest, setting_of(subject, setting)
    is_speech = clause.verb == "say" or rest.words[0] in ("that", "whether", "if", ":")
    if rest.words[-1] == "focus" and len(bare(rest)) == 1:
        return being.be(Clause(subject.source, "be", tokenize("focused")), setting)
    if is_speech and rest.words[0] == "to" and rest[1:2] and rest[1].is_literal:
        # "Tom reports to Ada".
        return by_participle(subject, clause.verb_words[-1:] + rest[:1], rest[1:], setting)
    if kind in MESSAGES and not subject.position:
        return message(replace(subject, says=rest), setting)
    if kind in (Kind.URL, Kind.TITLE):
        return held_by(subject, value_of(thing(rest)), Relation.CONTAINS, setting)
    is_several = bool(subject.quantity or subject.is_every) and kind in CONTROLS and not thing(rest).is_earlier
    if subject.is_only or is_several or (subject.is_denied and subject.is_every):
        raise Unreadable(subject.source)
    if is_on_the_screen(subject):
        return _says(rest, setting) if is_speech else _objects(rest, setting)
    if (kind is Kind.PAGE and not subject.is_every) or (subject.is_earlier and not subject.head and is_speech):
        named = page_is(subject) if subject.is_named or subject.owner else None
        return all_of(named, _says(rest, setting) if is_speech else _objects(rest, setting))
    if kind is Kind.HEADING or (
        kind is Kind.TEXT and not subject.name and not is_a_figure(rest.text) and (is_speech or clause.verb == "show")
    ):
        inside = replace(setting, scope=setting.scope or "heading" * (kind is Kind.HEADING))
        # A form may have a field Headline or Note.
        is_a_label = not subject.name and subject.head.words[-1] in _ALSO_LABELS
        in_its_field = held_by(subject, phrase(rest), Relation.CONTAINS, setting) if is_a_label else None
        return one_of(
            guess(in_its_field) if in_its_field else None,
            _says(rest if is_speech else _without_description(rest), inside),
        )
    if (
        kind in CONTAINERS or (kind is Kind.TEXT and not subject.name and not is_a_figure(rest.text))
    ) and not subject.position:
        inside = replace(
            setting, scope=scope_of(replace(subject, is_denied=False)), in_list=kind is Kind.LIST and not is_speech
        )
        made = _says(rest, inside) if is_speech else _objects(rest, inside)
        is_a_value = kind is Kind.PART and subject.name and is_a_figure(rest.text)
        return one_of(held_by(subject, phrase(rest), Relation.CONTAINS, setting) if is_a_value else None, made)
    objects = [Thing(rest, says=rest)] if is_speech and not rest.has(("and", ",")) else things(rest)
    if kind is Kind.TEXT and is_a_caption(subject, rest, reads=True):
        return one_of(_control_shows(subject, objects, clause, setting), guess(_says(rest, setting)))
    if kind in (Kind.BUTTON, Kind.LINK) and is_a_caption(subject, rest, reads=True):
        captioned = checks.State(Condition.VISIBLE, phrase(rest), kind, scope=setting.scope)
        return one_of(_control_shows(subject, objects, clause, setting), guess(captioned) if subject.name else None)
    if kind is Kind.MARK and subject.is_every:
        return _item_shows(subject, objects, clause, setting)
    if kind in (*CONTROLS, Kind.COLUMN, Kind.MARK, Kind.TEXT, Kind.OPTION):
        return _control_shows(subject, objects, clause, setting)
    return _item_shows(subject, objects, clause, setting)


def _without_description(rest: Span) -> Span:
    found = thing(rest)
    return found.name if found.is_named and (found.determiner or found.kind is Kind.TEXT) else rest


def _says(rest: Span, setting: Setting) -> Meaning:
    quotations = rest.split(("and", ","))
    if len(quotations) > 1 and all(len(each) == 1 and each[0].is_literal for each in quotations):
        as_one = guess(checks.Text(phrase(rest), setting.scope)) if not rest[0].quoted else None
        return one_of(all_of(*(text_said(each, setting.scope) for each in quotations), is_a_list=True), as_one)
    if rest.words[0] == "that" and not setting.scope:
        return one_of(text_said(rest, ""), guess(_that(rest, setting)))
    if rest.words[:2] == ("nothing", "about"):
        return denied(text_said(rest[2:], setting.scope), rest)
    return text_said(rest, setting.scope)


def _control_shows(subject: Thing, objects: list[Thing], clause: Clause, setting: Setting) -> Meaning:
    first = objects[0]
    setting = replace(setting, row=row_of(subject.owner)) if subject.owner else setting
    has_options = clause.verb == "have" and subject.head.has(_DROP_DOWNS) and first.head.words[:1] != ("value",)
    if first.kind in MESSAGES or first.kind is Kind.OPTION or clause.verb == "offer" or has_options:
        holder = subject if first.kind in MESSAGES else None
        return all_exist(objects, replace(setting, holder=holder, scope=scope_of(subject), in_list=not holder))
    if first.kind in CONTROLS:
        # "The field has a Save button" is about what stands by it.
        return guess(all_exist([replace(each, beside=None) for each in objects], setting))
    if subject.kind is Kind.COLUMN and first.owner and first.owned_by == "for":
        return held_by(subject, phrase(first.head), Relation.EQUALS, replace(setting, row=row_of(first.owner)))
    if subject.kind is Kind.OPTION and subject.is_named:
        return facts_of(Row(phrase(subject.name)), objects, replace(setting, scope="options"))
    if subject.kind is Kind.COLUMN and first.is_only:
        return held_by(subject, value_of(first), Relation.EQUALS, replace(setting, every_row=True))
    is_whole = subject.kind is Kind.FIELD and (clause.verb != "have" or first.head.words[:1] == ("value",))
    relation = Relation.EQUALS if is_whole else Relation.CONTAINS
    each = [
        denied(held_by(subject, value_of(one), relation, setting), one.source, when=one.is_denied) for one in objects
    ]
    as_one = held_by(subject, phrase(clause.rest), relation, setting) if len(objects) > 1 else None
    # A "box" may be a part of the page, and a "tab" its content.
    is_a_part = subject.kind is Kind.TAB or subject.head.words[-1] in ("box", "editor")
    inside = replace(setting, scope=subject.head.text if subject.name else "")
    as_part = (_says if clause.verb == "say" else _objects)(clause.rest, inside) if is_a_part else None
    on_it = one_of(as_one, all_of(*each, is_a_list=True))
    is_of_its_panel = subject.kind is Kind.TAB and not any(
        one.quantity or is_a_figure(value_of(one).text) for one in objects
    )
    return one_of(guess(on_it) if is_of_its_panel else on_it, guess(as_part) if as_part else None)


def _item_shows(subject: Thing, objects: list[Thing], clause: Clause, setting: Setting) -> Meaning:
    """The subject is a row, a part of the page or a labelled value, and only the page can tell which."""
    if counted := counted_rows(subject):
        return in_some_rows(counted[0], objects[0], setting) if len(objects) == 1 else NoClaim(clause.rest.source)
    if subject.is_every:
        return all_of(count_of_all(subject, setting), facts_of(None, objects, setting))
    if objects[0].kind is Kind.ERROR and subject.name:
        return all_exist(objects, replace(setting, holder=replace(subject, kind=Kind.FIELD)))
    as_row = facts_of(row_of(subject), objects, setting)
    if subject.kind is Kind.ROW or subject.position or not subject.head:
        return as_row
    first, as_value = objects[0], None
    is_plain = not (
        first.kind
        or first.places
        or first.facts
        or first.is_denied
        or first.is_only
        or (first.category and first.determiner)
    )
    if (
        len(objects) == 1
        and is_plain
        and (not first.owner or value_of(first).text == first.owner.source.text or not first.determiner)
    ):
        value = said(first.says) if first.says else value_of(first)
        as_value = attribute(subject, value, Relation.CONTAINS, setting)
    if subject.owner:
        return one_of(as_value, as_row)
    is_listing = clause.verb == "offer" or lemma(clause.verb_words.keys[-1] if clause.verb_words else "") == "list"
    as_value = guess(as_value) if as_value and is_listing else as_value
    inside = replace(setting, scope=subject.head.text, in_list=is_listing)
    as_part = _says(clause.rest, inside) if clause.verb == "say" else _objects(clause.rest, inside)
    if is_a_caption(subject, clause.rest, reads=clause.verb == "say"):
        as_part = one_of(as_part, as_a_caption(subject, phrase(clause.rest), setting.scope))
    # "The cart has 3 items" counts, and "Ada has 3 points" labels.
    if first.quantity and not subject.is_named:
        return one_of(as_part, as_row, as_value)
    if is_listing:
        return one_of(as_part, as_row if subject.is_named else guess(as_row), as_value)
    return one_of(as_row, as_value, as_part) if first.quantity or first.category else one_of(as_value, as_row, as_part)


def _by_its_verb(clause: Clause, setting: Setting) -> Meaning:
    subject, rest = thing(clause.subject), clause.rest
    setting = setting_of(subject, setting)
    if not rest or subject.is_denied:
        raise Unreadable(clause.whole)
    if clause.verb in ("starts", "ends"):
        relation = Relation.STARTS_WITH if clause.verb == "starts" else Relation.ENDS_WITH
        if subject.kind is Kind.LIST:
            edge = Row(position=1 if clause.verb == "starts" else -1)
            return all_of(checks.Value(name_of(thing(rest)), row=edge, scope=setting.scope))
        if subject.kind in (Kind.URL, Kind.TITLE):
            is_an_end = subject.kind is Kind.URL and clause.verb == "ends"
            return all_of(checks.Url(rest.text, whole_path=True)) if is_an_end else NoClaim(clause.whole.source)
        edged = attribute(subject, value_of(thing(rest)), relation, setting)
        return one_of(edged, guess(by_participle(subject, clause.verb_words[-2:], rest, setting)))
    if clause.verb == "other":
        verb = clause.verb_words[-1:] + (rest[:1] if rest.words[0] in ("to", "by", "on", "at", "for") else Span())
        value = rest[len(verb) - 1 :]
        if not value or not thing(value).is_named:
            return NoClaim(clause.whole.source)
        return by_participle(subject, verb, value, setting)
    relation, amount = bounded(rest, Relation.EQUALS)
    names = (clause.verb, *synonyms(clause.verb))
    return all_of(checks.Value(phrase(amount), relation, names, row_of(subject), scope=setting.scope))
