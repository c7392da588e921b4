"""Makes checks from what is told of a row: "with a price of 5", "assigned to Ada"."""

from dataclasses import replace
from itertools import pairwise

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
    Unreadable,
    all_of,
    denied,
    every_reading,
    guess,
    one_of,
)
from proofpass.language.claims.references import Setting, name_of, own_words, row_of, scope_of, value_of
from proofpass.language.claims.things import Thing, thing
from proofpass.language.claims.words import CONTROLS, MESSAGES, RELATIONS, Kind
from proofpass.language.lexicon import DETERMINERS, NUMBERS, ORDINALS, synonyms
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row
from proofpass.text.words import lemma

_COPULAS = Phrases(dict.fromkeys(("is", "are", "=", ":", "set to", "equal to", "still", "now"), ""))
_PLAIN_LINKS = ("as", "in", "for", "at", "on", "with", "to")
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
        # "Whose size is Large" and "a weight below 5 kg" have more than the label before the value.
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

    if fact.is_judged or fact.source.has(("same",)):
        return NoClaim(fact.source.source, gives_no_value=True)
    if fact.is_only and not fact.quantity:
        return NoClaim(fact.source.source)
    if fact.kind in CONTROLS and fact.name:
        return all_of(checks.State(Condition.VISIBLE, phrase(fact.name), fact.kind, row, setting.every_row, scope))
    for value, _, label in fact.source.cuts(("as",)):
        return all_of(shown(phrase(value), labels(label)))
    column = setting.holder or next((place for place in fact.places if place.kind in (Kind.COLUMN, Kind.UNSAID)), None)
    if column and column.head.text[:1].isdigit():
        raise Unreadable(fact.source)
    if column and column.head:
        in_words = guess(shown(phrase(fact.source))) if not column.determiner else None
        return one_of(shown(value_of(fact), labels(column.head)), in_words)
    if fact.kind in (Kind.MARK, *MESSAGES, Kind.TEXT, Kind.ROW) and fact.is_named:
        noun = (
            fact.head[: len(fact.head) - len(fact.name)]
            if fact.head[0] is not fact.name[0]
            else fact.head[len(fact.name) :]
        )
        return one_of(shown(phrase(fact.name), labels(noun)) if noun else None, shown(phrase(fact.name)))
    if fact.is_named and len(fact.head) > 1 and fact.head.words[-1] in ("enabled", "ticked", "on"):
        return guess(checks.State(Condition.CHECKED, phrase(fact.head[:-1]), "", row, setting.every_row, scope))
    labelled, whole = labelled_value(fact, row, setting), own_words(fact)
    if fact.quantity and not fact.head.text[0].isalpha():
        # "4 / 4" is one text.
        return all_of(shown(phrase(whole)))
    if fact.quantity and labelled:
        unit = labels(fact.owner.head) if fact.owner else ()
        counted = (
            checks.Count(fact.quantity.number, fact.quantity.relation, fact.head.text, row.name.text)
            if row and row.name
            else None
        )
        in_full = (f"{fact.head.text} of {fact.owner.head.text}",) if fact.owner else ()
        labelled = structs.replace(labelled, names=(*in_full, *labelled.names, *unit))
        return one_of(labelled, guess(shown(phrase(whole))) if fact.kind else shown(phrase(whole)), counted)
    if labelled:
        return one_of(labelled, guess(shown(phrase(whole))) if not fact.determiner else None)
    plain = fact.head.without_trailing(_COPULAS)
    if len(plain) > 1 and not fact.is_named and not fact.owner and not fact.is_earlier:
        # In "the status testing" nothing but the page tells the label from the value.
        value = plain[1:].without_leading(_COPULAS) or plain[1:]
        return one_of(shown(phrase(value), labels(plain[:1])), shown(phrase(plain)))
    # In "UPC HL102" only the page can tell that the first word is a label.
    splits = range(1, min(len(plain), _LONGEST_LABEL)) if not any(token.quoted for token in plain) else ()
    labelled_ones = (guess(shown(phrase(plain[at:]), (plain[:at].text,))) for at in splits if plain[at].is_literal)
    return one_of(*labelled_ones, shown(value_of(fact)))


def by_participle(subject: Thing, verb: Span, value: Span, setting: Setting) -> Meaning:
    """In "Ticket 7 is assigned to Ada" the verb names the column."""
    word = verb.words[0]
    names = tuple(dict.fromkeys((verb.text, word, *synonyms(word), *synonyms(verb.text), lemma(word))))
    what, row = thing(value), row_of(subject)
    labelled = checks.Value(value_of(what), names=names, row=row, scope=setting.scope)
    return one_of(labelled, facts_of(row, [what], setting, Relation.EQUALS) if what.category else None)


def pieces_of(words: Span) -> list[Span]:
    """Cuts what is told of a row before each preposition, participle, comma and "and"."""
    pieces: list[Span] = []
    for part in words.split((",", "and")):
        starts = [
            at
            for at, word in enumerate(part.words)
            if at
            and (word in _PLAIN_LINKS or _is_a_participle(word))
            and not (_is_a_participle(part.words[at - 1]) or part.words[at - 1] in (*DETERMINERS, *_PLAIN_LINKS, "due"))
        ]
        pieces += (part[start:end] for start, end in pairwise((0, *starts, len(part))))
    return pieces


def _is_a_participle(word: str) -> bool:
    return word.endswith(("ed", "ing")) and lemma(word) != word


def told_of(subject: Thing, words: Span, setting: Setting) -> Meaning:
    """Each piece is a value of its row, or says where the row is."""
    name, row, made = name_of(subject), row_of(subject), list[Meaning | checks.Check]()
    for piece in pieces_of(words):
        rest = piece[1:] if piece.words[0] in _PLAIN_LINKS and len(piece) > 1 else piece
        found = thing(rest)
        edge = ORDINALS.get(found.head.words[0], 0) if len(found.head) == 1 else 0
        if edge or (found.position and found.kind is Kind.ROW):
            made.append(checks.Value(name, row=Row(position=edge or found.position)))
        elif found.kind is Kind.LIST and not found.has_content:
            made.append(checks.Listed(name, scope_of(found)))
        elif _is_a_participle(rest.words[0]) and len(rest) > 1:
            size = 1 + (len(rest) > 2 and rest.words[1] in (*_PLAIN_LINKS, "by", "from"))
            made.append(by_participle(subject, rest[:size], rest[size:], setting))
        elif found.is_denied or (found.kind and found.kind not in (*CONTROLS, Kind.MARK)) or piece.words[0] == "to":
            raise Unreadable(piece)
        else:
            made.append(facts_of(row, [found], setting, Relation.EQUALS))
    return all_of(*made)
