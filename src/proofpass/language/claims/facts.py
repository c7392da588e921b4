"""Makes checks from what is told of a row: "with a price of 5", "assigned to Ada"."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims.phrases import (
    bounded,
    is_a_figure,
    is_spelled_out,
    labels,
    phrase,
)
from proofpass.language.claims.readings import (
    Meaning,
    NoClaim,
    all_of,
    denied,
    every_reading,
    guess,
    one_of,
)
from proofpass.language.claims.references import Setting, own_words, row_of, value_of
from proofpass.language.claims.things import Thing, thing
from proofpass.language.claims.words import CONTROLS, MESSAGES, RELATIONS, Kind
from proofpass.language.lexicon import NUMBERS, synonyms
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row
from proofpass.text.words import lemma

_COPULAS = Phrases(dict.fromkeys(("is", "are", "=", ":", "set to", "equal to"), ""))
_LONGEST_LABEL = 3


def in_some_rows(count: int, fact: Thing, setting: Setting) -> Meaning:
    return one_of(
        *(
            structs.replace(reading.check, row=None, every_row=False, in_rows=count)
            for reading in every_reading(facts_of(None, [fact], setting))
            if isinstance(reading.check, checks.Value) and not reading.standing and not reading.check.negated
        ),
        NoClaim(fact.source.source),
    )


def labelled_value(thing: Thing, row: Row | None, setting: Setting) -> checks.Value | None:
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
    labelled, whole = labelled_value(fact, row, setting), own_words(fact)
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
