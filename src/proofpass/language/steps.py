"""Cuts a step into clauses, each with one verb. What a clause refers to is settled against the page."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from proofpass.language.lexicon import DETERMINERS, Vocabulary
from proofpass.language.tokens import Phrases, Span, is_too_long, lowered, tokenize
from proofpass.record.actions import Answer

_WORDS = Vocabulary(__package__, "step_words.toml")
_OPENERS = Phrases({**_WORDS.phrases("openers"), ",": ",", "ok ,": "ok"})
_CLOSERS = Phrases({**_WORDS.phrases("closers"), ",": ","})
_REMARKS = _WORDS.phrases("remarks")
_VERBS = _WORDS.phrases("verbs")
_OTHER_VERBS = _WORDS.words("other_verbs")
_KEYS = _WORDS.phrases("keys")
_MODIFIERS = _WORDS.phrases("modifiers")
_ANSWERS = _WORDS.phrases("answers")
_JOINS = (",", ";", ".", "and", "then", "so")
_PLACES = ("in", "on", "under", "inside", "within", "from", "for", "at")
_DIALOG_WORDS = _WORDS.words("about_a_dialog")
_BEGINS_WITHOUT_COMMA = frozenset(
    {"click", "press", "tick", "untick", "choose", "select", "enter", "type", "pick", "set"}
)
_STATING = frozenset({"is", "are", "was", "were", "has", "have", "still"})
_LONGEST_ANSWER = 200


class Intent(StrEnum):
    """What a clause's verb asks for. OTHER is any verb that only the page can explain."""

    CLICK = auto()
    PRESS = auto()
    DOUBLE_CLICK = auto()
    RIGHT_CLICK = auto()
    HOVER = auto()
    FOCUS = auto()
    TYPE = auto()
    FILL = auto()
    SET = auto()
    CHOOSE = auto()
    TICK = auto()
    UNTICK = auto()
    TOGGLE = auto()
    MARK = auto()
    LEAVE = auto()
    VERIFY = auto()
    CLEAR = auto()
    OPEN = auto()
    EXPAND = auto()
    COLLAPSE = auto()
    SEARCH = auto()
    FILTER = auto()
    SORT = auto()
    PAGE = auto()
    SIGN_IN = auto()
    CREATE = auto()
    RENAME = auto()
    EDIT = auto()
    SUBMIT = auto()
    UPLOAD = auto()
    DRAG = auto()
    SCROLL = auto()
    RELOAD = auto()
    BACK = auto()
    FORWARD = auto()
    WAIT = auto()
    CLOSE = auto()
    ACCEPT = auto()
    REMARK = auto()
    """It asks for nothing, and only says what "it" will mean: "Ada is leaving, so…"."""
    OTHER = auto()


@dataclass(frozen=True)
class Clause:
    intent: Intent
    verb: Span
    rest: Span
    place: Span
    """An opening "In the second row," without its comma."""

    @property
    def whole(self) -> Span:
        return self.verb + self.rest


@dataclass(frozen=True)
class PageWords:
    """What the cutting may ask of the page, so that "Save and continue" stays one name."""

    begins_a_name: Callable[[str], bool] = lambda word: False
    name_crosses: Callable[[Span, int], bool] = lambda span, at: False
    ends_in_a_name: Callable[[Span], bool] = lambda span: False


def _opened(span: Span) -> Span:
    rest = span
    # "Next" and "OK" are openers only where a clause follows them.
    while (found := rest.starts(_OPENERS, any_case=True)) and found[1]:
        ambiguous = found[0] in ("next", "first", "user")
        follows = ambiguous and _verb(found[1].without_leading(_OPENERS))
        if ambiguous and not (found[1].starts(_OPENERS, any_case=True) or (follows and follows[0] != "page")):
            break
        rest = found[1]
    return rest


def _verb(span: Span) -> tuple[str, Span] | None:
    found = span.starts(_VERBS, any_case=True)
    # "On" is a verb only in "I am on the X page"; a capital after the first word belongs to a name.
    if found and (found[0] == "open" and span.keys[0] == "on" and span.has((",",))):
        return None
    if found and not all(span[1 : len(span) - len(found[1])].words):
        return span[:1].starts(_VERBS, any_case=True) and (_VERBS[span.keys[0]], span[1:])
    return found


def _begins_clause(span: Span, page: PageWords, *, new_sentence: bool) -> bool:
    rest = _opened(span)
    if not rest or (rest[0].is_literal and not new_sentence and not (len(rest) == 1 and key_named(rest))):
        return False
    if (
        new_sentence
        or len(rest) < len(span.without_leading(Phrases({"and": "", ",": ""})))
        or key_named(rest) == "Enter"
    ):
        return True
    if rest.words[0] in _PLACES:
        return any(_verb(_opened(after)) for _, _, after in rest.cuts((",",)))
    word = rest.words[0]
    # "price 7.00" and "book Emma" in a list of values are no orders.
    if word in ("price", "book", "record", "page", "new", "call", "place", "post", "type", "order") and len(rest) > 1:
        return rest.words[1] in ("it", "the", "a", "an", "my") or (
            word == "type" and (rest[1].quoted or rest.has(("in", "into", "as", "over")))
        )
    return bool(_verb(rest)) or word in _OTHER_VERBS or (word not in DETERMINERS and page.begins_a_name(word))


def next_clause(span: Span, page: PageWords) -> tuple[Clause | None, Span]:
    """The first clause, and the words after it. None for words that ask for nothing, like a remark."""
    span, place = _opened(span), Span()
    if span.keys[:1] == ("without",) and (cut := next(span.cuts((",",)), None)):
        return None, cut[2]
    if span and span.keys[0] in _PLACES:
        pointing = next((at for at, word in enumerate(span.words) if word in _BEGINS_WITHOUT_COMMA), len(span))
        if (comma := span.words.index(",") if "," in span.words else len(span)) < len(span) or pointing < len(span):
            span, place = (
                _opened(span[min(comma, pointing) :]),
                lowered(span[: min(comma, pointing)]).without_trailing(_OPENERS),
            )
    if span.keys[:1] == ("use",):
        # "Use the search box to find X" asks for what follows; the skill knows its own tool.
        span = next((deed for tool, _, deed in span.cuts(("to",)) if all(tool.words[1:]) and _verb(deed)), span)
    end = next((at for at in range(1, len(span)) if _is_boundary(span, at, page)), len(span))
    head, tail = _without_closers(_without_remark(span[:end]), page), span[end:]
    tail = tail.without_leading(Phrases(dict.fromkeys((",", ";", "."), "")))
    if not head:
        return None, tail
    if tail.words[:1] == ("so",) and not _verb(head) and head.has(_STATING):
        subject = head[: next(at for at, word in enumerate(head.words) if word in _STATING)]
        return Clause(Intent.REMARK, Span(), subject, place), tail
    if len(head) == 1 and key_named(head) in ("Enter", "Escape"):
        return Clause(Intent.PRESS, Span(), head, place), tail
    intent, rest = _verb(head) or (Intent.OTHER, head[1:] if head[0].key else head)
    verb = head[: len(head) - len(rest)]
    return Clause(Intent(intent), lowered(verb), rest.without_leading(Phrases({":": ""})), place), tail


def _without_closers(span: Span, page: PageWords) -> Span:
    """The "again" of a Run again button is part of its name."""
    bare = span.without_trailing(_CLOSERS)
    longer = (span[:end] for end in range(len(span), len(bare), -1) if not span[end - 1].is_mark)
    return next(filter(page.ends_in_a_name, longer), bare)


def _is_boundary(span: Span, at: int, page: PageWords) -> bool:
    word = span.words[at]
    if word not in _JOINS or page.name_crosses(span, at):
        return False
    if word == "." and span.keys[at - 1] in ("mr", "mrs", "ms", "dr", "st", "no", "inc", "ltd"):
        return False
    if ("so", "that") in (span.words[at : at + 2], span.words[at + 1 : at + 3]):
        return False
    after = span[at:] if word == "then" else span[at + 1 :]
    rest = _opened(after)
    if len(rest) > 1 and _answer(rest.without_trailing(_CLOSERS)):
        return True
    if word == "," and len(rest) == 1 and (_verb(rest) or ("",))[0] == "submit":
        return True
    # "Save, but stay on the form" qualifies the saving, so it must not be done without the rest.
    if after.words[:1] == ("but",) and not _verb(rest):
        return False
    adds_items = (_verb(span) or ("",))[0] == "create"
    if (
        "then" in after[: len(after) - len(rest)].words
        and rest
        and (not adds_items or (len(rest) == 1 and _verb(rest)))
    ):
        return True
    # "Add two more, A and then B" goes on with a name, not with a verb.
    return _begins_clause(after, page, new_sentence=word in (".", ";"))


def _without_remark(span: Span) -> Span:
    for at in range(1, len(span)):
        leaves_out = span.words[at] == "without" and span.words[at + 1 : at + 2] and span.words[at + 1].endswith("ing")
        if leaves_out or span[at:].starts(_REMARKS):
            return span[:at]
    return span


def clauses(step: str) -> list[Clause]:
    """A step's clauses as they read with no page. One that is too long has none."""
    found, rest = [], Span() if is_too_long(step) else tokenize(step)
    while rest:
        clause, rest = next_clause(rest, PageWords())
        found += [clause] if clause and clause.intent is not Intent.REMARK else []
    return found


def is_other_verb(span: Span) -> bool:
    return len(span) == 1 and span.keys[0] in _OTHER_VERBS


def states_purpose(after_to: Span) -> bool:
    """For the "sort descending" of "click Price to sort descending"."""
    return (
        len(after_to) <= 4
        and all(after_to.words)
        and bool(after_to.starts(_VERBS) or after_to.words[0] in _OTHER_VERBS)
    )


def key_named(span: Span) -> str:
    """The key that these words name, as the browser calls it; else nothing."""
    span = span.without_leading(DETERMINERS)
    said_key = span.words[-1:] == ("key",)
    *modifiers, name = re.split(r"\s*\+\s*(?=.)", (span[:-1] if said_key else span).text.lower()) or [""]
    if not all(modifier in _MODIFIERS for modifier in modifiers):
        return ""
    single = re.fullmatch(r"f\d{1,2}", name) or (len(name) == 1 and (modifiers or said_key))
    key = _KEYS.get(name) or ("Delete" if name == "delete" and said_key else "")
    key = key or ((name.upper() if len(name) > 1 else name) if single else "")
    return "+".join([*(_MODIFIERS[modifier] for modifier in modifiers), key]) if key else ""


def answer_in(clause: Clause | None) -> Answer | None:
    """For a clause like "accept the confirmation" or 'answer the prompt with "Ada"'."""
    return _answer(clause.whole) if clause else None


def _answer(words: Span) -> Answer | None:
    quoted = [token.text for token in words if token.quoted]
    if "prompt" in words.words and len(quoted) == 1:
        return Answer(True, quoted[0])
    if len(words.text) > _LONGEST_ANSWER:
        return None
    words = tokenize(words.text.lower())
    found = words.starts(_ANSWERS)
    if found and _DIALOG_WORDS.issuperset(found[1].keys):
        return Answer(found[0] == "accept")
    return None
