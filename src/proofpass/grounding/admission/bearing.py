"""Which words of a statement a thing bears out: by its name, its sort, where it is, and the words that go with it."""

import re
from dataclasses import dataclass

from proofpass.grounding.admission.alike import WORDS, gives, listed, position_words, shared, stems
from proofpass.grounding.admission.demands import spelling
from proofpass.grounding.admission.offered import IMPLIED
from proofpass.grounding.admission.roles import Role, role_of_word
from proofpass.grounding.admission.sentences import FRAME, Sentence, topic_of
from proofpass.grounding.admission.surroundings import SORTS, lead_in, markup_round, sorts_of, texts_with, titles_over
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.things import Thing
from proofpass.language.lexicon import NUMBERS, ORDINALS
from proofpass.language.tokens import Span, Token
from proofpass.page import regions
from proofpass.page.snapshot import Flag
from proofpass.record.checks import Condition, Pointed, Relation, Sort
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount
from proofpass.text.words import singular, written_words

OF_A_SORT = stems(", ".join(text for name, text in SORTS.items() if name not in ("text", "page"))) - stems("open")
_SHOWING = (FRAME | WORDS.words("showing") | WORDS.words("kinds")) - {"both"}
_MEASURES = WORDS.words("measures") | {"date"}
_SLIGHT = stems(", ".join(WORDS.phrases("slight")))
EXACTING = (WORDS.words("qualifiers") | set(NUMBERS) | set(ORDINALS)) - {"one"}
"""Only a test, or a thing's own name, can bear these out."""
_SIGNED_IN_AS = re.compile(rf"\b(?:{'|'.join(WORDS.words('signed_in'))}) in as\b")
_NEAR, _SAME_BEGINNING = 4, 5


@dataclass(frozen=True)
class Bearing:
    unexplained: tuple[Token, ...]
    named: frozenset[str]
    """The stems that the thing's own name bears out."""
    is_named_whole: bool
    is_singled_out: bool
    """Some word speaks of it: its name, its sort, its markup or the part that it is in."""


def _test_words(check: Pointed, thing: Thing) -> str:
    said = [f"{IMPLIED['count']}, empty" * check.counts, IMPLIED.get(check.relation, "")]
    said += [word for word, at in position_words(thing.sort).items() if at == check.subject.position]
    said += ["or" * check.negated, listed("not_editable") * (check.condition is Condition.EDITABLE)]
    said += [f"{IMPLIED['every']}, both" * (thing.sort is Sort.COLUMN)]
    if check.condition and check.condition is not Condition.VISIBLE:
        said += [
            check.condition.value,
            IMPLIED.get(check.condition, ""),
            "off" * (check.condition is Condition.CHECKED),
        ]
        said += ["active"] * (
            check.condition is (Condition.ENABLED if thing.node.role == "button" else Condition.SELECTED)
        )
        said += ["open"] * (check.condition is Condition.SELECTED and thing.node.role == "tab")
    elif check.expected and thing.sort is Sort.CONTROL and thing.node.has(Flag.FIELD):
        said += [IMPLIED["value"], "only" * (check.relation is Relation.EQUALS)]
    return ", ".join(said)


def is_switched_on(rest: Span) -> bool:
    return [key for key in rest.keys if key not in (".", "now", "again")][-1:] == ["on"]


def says_its_test(check: Pointed, thing: Thing, rest: Span) -> bool:
    """A state or a comparison has to be in the words. A switch that is "disabled" or "off" may only be unticked."""
    if check.condition is Condition.ENABLED and thing.node.has(Flag.CHECKABLE):
        is_plainly_so = thing.node.has(Flag.DISABLED) and "disabled" in rest.keys
        return is_plainly_so or bool(shared(rest.text, listed("cannot_be_used")))
    is_plain = check.relation in (Relation.EQUALS, Relation.CONTAINS) and check.condition in (None, Condition.VISIBLE)
    own = _test_words(check, thing) if check.condition else IMPLIED.get(check.relation, "")
    return is_plain or bool(shared(rest.text, own)) or (check.condition is Condition.CHECKED and is_switched_on(rest))


def _named(said: str, name: str) -> frozenset[str]:
    """ "Publication" is borne out by "Published"."""
    beginnings = {stem[:_SAME_BEGINNING] for stem in stems(name) if len(stem) >= _SAME_BEGINNING and stem.isalpha()}
    return shared(said, name) | {
        stem for stem in stems(said) if stem[:_SAME_BEGINNING] in beginnings and stem.isalpha()
    }


def _is_general(token: Token, check: Pointed, is_named: bool) -> bool:
    """It says that something is there, or what kind of value a label has."""
    is_a_measure = (is_named or check.counts) and bool(check.expected) and singular(token.key) in _MEASURES
    is_a_measure &= token.key in ("status", "date") or read_amount(check.expected) is not None
    return is_a_measure or (
        not _SHOWING.isdisjoint((token.key, singular(token.key))) and not stems(token.key) & OF_A_SORT
    )


def _is_in_its_text(token: Token, role: Role, texts: list[str]) -> bool:
    """A state has to be a text of its own there, as a badge is: "2 closed" does not say that the row is closed."""
    if role is Role.STATE:
        return any(fold(text) == token.key for text in texts)
    own = stems(token.text)
    return any(stems(word) == own and occurs(text, word) for text in texts for word in written_words(text))


def _is_acted_on(thing: Thing, at: Situation) -> bool:
    last = at.acts[0].element if at.acts and at.step and at.acts[0].step == at.step.position else None
    return last is not None and thing.sort is Sort.CONTROL and at.page.find(last) is thing.node


def _label_of(check: Pointed, thing: Thing, said: str) -> str:
    """Its name, unless that is the value. Else the words before it, if the statement has all of them."""
    is_the_value = not check.subject.name and check.expected and gives(thing.name, check.expected)
    lead = lead_in(thing)
    is_said = stems(lead) and stems(lead) - stems(check.expected) <= _named(lead, said)
    return ", ".join(filter(None, ["" if is_the_value else thing.name, lead if is_said else ""]))


def bearing(
    check: Pointed, thing: Thing, rest: Span, denials: frozenset[str], sentence: Sentence, at: Situation
) -> Bearing:
    # "Not" has the stem of "Note".
    said = " ".join(token.text for token in rest if token.key != "not")
    name, titles, texts = _label_of(check, thing, said), titles_over(thing), texts_with(thing, check)
    if check.expected and regions.in_chrome(thing.node) and _SIGNED_IN_AS.search(fold(sentence.text)):
        name = f"{name}, {listed('signed_in')}" if shared(said, name) else listed("signed_in")
    named, tested = _named(said, name), shared(said, _test_words(check, thing))
    of_its_sort = stems(said) & stems(sorts_of(thing))
    near, far = (shared(said, f"{titles}, {markup_round(thing, levels)}") for levels in (_NEAR, None))
    topic, is_singled_out = shared(said, thing.node.page.derived(topic_of)), bool(named)
    unexplained = []
    for token in rest:
        own, role = stems(token.text), role_of_word(token, sentence.tokens)
        # Its surroundings may say what a thing is or where it is, but not what is so of it.
        is_a_noun = role in (Role.SUBJECT, Role.NOUN)
        opens_it = token is rest[0] and bool(check.expected) and role is not Role.STATE
        placed = own & (far if is_a_noun else near if opens_it else frozenset())
        if token.key in EXACTING:
            is_known, placed = token.key in denials or own <= named | tested | of_its_sort, frozenset()
            is_known = is_known or (token.key == "error" and _is_in_its_text(token, role, texts))
        elif spelling(token):
            is_known = any(gives(text, spelling(token)) for text in (name, titles))
            is_a_word = not token.quoted and bool(own) and not any(map(str.isdigit, token.text))
            is_known = is_known or (is_a_word and (own <= named | placed or (is_a_noun and own <= topic)))
            is_singled_out |= gives(titles, spelling(token))
        else:
            is_known = token.key in denials or _is_general(token, check, bool(named))
            is_known = is_known or own <= named | placed | of_its_sort | tested or (is_a_noun and own <= topic)
            is_known = is_known or (is_a_noun and token.key == "new")
            if not is_known and _is_in_its_text(token, role, texts):
                is_known, placed = True, own
        is_singled_out |= bool(placed) and token.key not in FRAME
        unexplained += [token] * (not is_known)
    is_whole = bool(named) and all(word.isdigit() for word in stems(name) - _named(name, said) - _SLIGHT)
    if not unexplained and thing.node.has(Flag.FIELD):
        # Nobody writes out a long label, and "the box" is the one that the step has just used.
        is_whole |= len(named) > 1 or _is_acted_on(thing, at)
    return Bearing(tuple(unexplained), named, is_whole, is_singled_out or is_whole)
