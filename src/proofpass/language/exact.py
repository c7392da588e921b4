"""Reads a clause whose control is given by a locator: beside the step, or as CSS in its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, Vocabulary
from proofpass.language.selectors import is_selector
from proofpass.language.steps import Clause, Intent, clauses
from proofpass.language.tokens import Phrases, Span, tokenize

_WORDS = Vocabulary(__package__, "selector_words.toml")
_FILLERS = Phrases({**_WORDS.phrases("fillers"), **DETERMINERS, **CONTROL_NOUNS})
_LEADING_FILLERS = Phrases({phrase: phrase for phrase in _FILLERS if phrase != "on"})
QUALIFIERS = _WORDS.words("qualifiers")
_BEFORE_A_CONTROL = ("in", "into", "from", "for", "on", "to", "as", "inside", "within", "under", "onto")
_BEFORE_A_VALUE = ("with", "to", "=", ":", "as")
_CONTROL_FIRST = (Intent.FILL, Intent.SET)
TAKE_A_VALUE = (*_CONTROL_FIRST, Intent.TYPE, Intent.SEARCH, Intent.UPLOAD, Intent.CHOOSE, Intent.PRESS, Intent.DRAG)
# What these are done to is a control. What is created, posted or filtered by is a value, like "#news".
_ON_A_CONTROL = frozenset(
    {Intent.CLICK, Intent.PRESS, Intent.DOUBLE_CLICK, Intent.RIGHT_CLICK, Intent.HOVER, Intent.FOCUS, Intent.CHOOSE}
    | {Intent.TICK, Intent.UNTICK, Intent.TOGGLE, Intent.CLEAR, Intent.OPEN, Intent.EXPAND, Intent.COLLAPSE}
    | {Intent.SUBMIT, Intent.SCROLL, Intent.WAIT, Intent.LOOK}
)
_AROUND = ("within", "inside")


@dataclass(frozen=True)
class Aim:
    selector: str
    """Empty where the step has a locator beside its words."""
    words: Span
    """What is left to use: a value or a key."""
    inner: Clause | None = None
    """Where the selector is that of a part of the page: what to do there."""


def selectors_in(marked_words: str) -> list[str]:
    """All that the browser may have to try."""
    return [token.text for token in tokenize(marked_words) if not token.is_mark and is_selector(token.text)]


def aims_in(marked_words: str, *, has_locator: bool) -> Iterator[tuple[Clause, Aim | None]]:
    """A locator is that of the first clause."""
    for at, clause in enumerate(clauses(marked_words)):
        yield clause, beside(clause) if has_locator and not at else in_words(clause)


def in_words(clause: Clause) -> Aim | None:
    """For CSS that stands where the clause's control belongs. In `Type "#f00" into Colour` it does not."""
    if scoped := _scoped(clause):
        return scoped
    rest, intent = clause.rest + clause.place, clause.intent
    for at in (at for at, token in enumerate(rest) if not token.text.isalnum() and is_selector(token.text)):
        selector, after = rest[at].text, rest[at + 1 :].without_leading(_FILLERS)
        before = rest[:at].without_trailing(_LEADING_FILLERS)
        link = before.words[-1] if before else ""
        is_first = not before.without_leading(_FILLERS) or (len(before) == 1 and link in _BEFORE_A_CONTROL)
        if is_first and not after:
            return Aim(selector, after) if intent in _ON_A_CONTROL else None
        if is_first and intent is Intent.DRAG and rest.words[at + 1] in _BEFORE_A_CONTROL:
            return Aim(selector, rest[at + 2 :])
        if is_first and intent in _CONTROL_FIRST and after.words[0] in _BEFORE_A_VALUE:
            return Aim(selector, after[1:])
        gives_a_value = intent in _CONTROL_FIRST and link in _BEFORE_A_VALUE
        if link in _BEFORE_A_CONTROL and not (after or gives_a_value) and intent in TAKE_A_VALUE:
            return Aim(selector, before[:-1]) if intent is not Intent.DRAG else None
    return None


def _scoped(clause: Clause) -> Aim | None:
    """For `… within "#inbox"`, and `In "#inbox", …`."""
    words = (clause.place or clause.rest).without_trailing(_FILLERS)
    before = words[:-1].without_trailing(_LEADING_FILLERS)
    if not before or words[-1].is_mark or not is_selector(words[-1].text):
        return None
    link, rest = before.words[-1], clause.rest if clause.place else before[:-1]
    # In `Type "Ada" in "#name"`, it is the field.
    has_own_control = clause.intent not in TAKE_A_VALUE or sum(token.quoted or token.variable for token in rest) > 1
    is_around = link in _AROUND or (link in ("in", "under") and has_own_control)
    if not is_around or not rest or (clause.place and len(before) > 1):
        return None
    return Aim(words[-1].text, Span(), replace(clause, rest=rest, place=Span()))


def beside(clause: Clause) -> Aim:
    """The locator says which control it is, so any words for that are left out."""
    rest = clause.rest
    if clause.intent not in TAKE_A_VALUE:
        return Aim("", Span())
    if clause.intent in (*_CONTROL_FIRST, Intent.DRAG):
        links = _BEFORE_A_CONTROL if clause.intent is Intent.DRAG else _BEFORE_A_VALUE
        at = next((at for at, word in enumerate(rest.words) if word in links), None)
        if at is not None:
            return Aim("", rest[at + 1 :])
    for value, link, control in rest.cuts(_BEFORE_A_CONTROL):
        # "Type Made in Italy" names no field.
        names_a_control = link == "into" or control[0].quoted or control.starts(_FILLERS) or control.ends(_FILLERS)
        if value[-1].quoted or value[-1].variable or names_a_control or clause.intent is Intent.PRESS:
            return Aim("", value)
    return Aim("", rest if rest.without_leading(_FILLERS) else Span())


def value_of(words: Span) -> str | None:
    """None where they only describe one, or may hold more than one."""
    given = [token for token in words if token.quoted or token.variable]
    if len(words) == 1:
        return words.text if given or not words.is_one_of(_FILLERS) else None
    if len(given) == 1 and words[-1] is given[0] and words.starts(DETERMINERS):
        return given[0].text
    is_plain = not any(token.quoted for token in words) and not words.has((*_BEFORE_A_CONTROL, *_BEFORE_A_VALUE))
    return words.text if words and is_plain and not words.starts(DETERMINERS) else None
