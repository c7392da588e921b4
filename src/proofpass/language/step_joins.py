"""Finds where a step's clause ends. It looks a bounded way ahead of each joining word."""

from collections.abc import Callable
from dataclasses import dataclass

from proofpass.language.keys import answer_to_a_dialog, key_named
from proofpass.language.lexicon import DETERMINERS, STEP_WORDS
from proofpass.language.step_parts import InAName
from proofpass.language.tokens import Phrases, Span
from proofpass.language.verbs import ALSO_NOUNS, BY_HAND, OTHER_VERBS, REACH, as_an_order, from_passive, verb_of

MARKS = (",", ";", ".")
PLACES = STEP_WORDS.words("opens_a_place")
_JOINS = (*MARKS, "and", "then", "so", "-", "–", "—", "→")
_AFTER_SAVING = STEP_WORDS.words("after_saving")
_CLOSERS = Phrases({**STEP_WORDS.phrases("closers"), ",": ","})
_WITHOUT_VALUES = ("click", "press", "double_click", "focus", "hover", "look", "open", "expand", "clear")


@dataclass(frozen=True)
class PageWords:
    """What the cutting may ask of the page, so that "Save and continue" stays one name."""

    begins_a_name: Callable[[str], bool] = lambda word: False
    in_a_name: InAName = lambda span, at: False
    last_made: str = ""
    """The name of what the test last created."""
    names_a_list: Callable[[str], bool] = lambda text: False
    """Whether these words are the label of a field that is chosen from, and takes no typing."""


def without_closers(span: Span, page: PageWords) -> Span:
    """The "again" of a Run again button is part of its name."""
    end = len(span)
    while end > 1 and (found := span[max(end - REACH, 1) : end].ends(_CLOSERS)):
        start = max(end - REACH, 1) + len(found[1])
        if span[end - 1].aside or (not span[start].is_mark and page.in_a_name(span[:end], start)):
            break
        if found[0] == "first" and span.words[start - 1] != "it" and not span[start - 1].quoted:
            break
        end = start
    return span[:end]


def is_boundary(span: Span, at: int, page: PageWords, *, agrees: bool) -> bool:
    word = span.words[at]
    if word not in _JOINS or page.in_a_name(span, at):
        return False
    if word == "." and span.keys[at - 1] in ("mr", "mrs", "ms", "dr", "st", "no", "inc", "ltd"):
        return False
    after = span[at + (word != "then") : at + REACH]
    explains = ("so", "that") in (span.words[at : at + 2], span.words[at + 1 : at + 3])
    if not after or explains or span.keys[at - 1 : at + 2] == ("drag", "and", "drop"):
        return False
    rest, has_subject = as_an_order(after, inflected=agrees)
    if word not in (*MARKS, "and", "then", "so"):
        return rest.words[0] in BY_HAND and len(rest) > 1
    if len(rest) > 1 and answer_to_a_dialog(rest.without_trailing(_CLOSERS)):
        return True
    if word == "," and len(rest) == 1 and (verb_of(rest) or ("",))[0] == "submit":
        return True
    # "Save, but stay on the form" qualifies the saving, so it must not be done without the rest.
    if after.words[0] == "but" and not verb_of(rest):
        return False
    # "Save and add another" is one button, also on a page that lacks it.
    follows_saving = (word == "and" or after.words[0] in ("but", "and")) and "save" in span.keys[max(at - 5, 0) : at]
    goes_on = follows_saving and not _AFTER_SAVING.isdisjoint(after.words[:4])
    if goes_on and not any(token.is_literal for token in after[:5]):
        return False
    opening = [each for each in after.words[: len(after) - len(rest)] if each not in ("and", ",")]
    # "Add two more, A and then B" goes on with a name, not with a verb.
    intent = (verb_of(span[:REACH]) or ("",))[0]
    adds_items = intent == "create"
    if "then" in opening and (not adds_items or (len(rest) == 1 and verb_of(rest))):
        return True
    if word in (".", ";") or has_subject or from_passive(rest, any_verb=False):
        return True
    if intent == "choose" and not opening and _is_a_parallel_choice(span[:at], rest, page):
        return False
    if rest[0].is_literal:
        return (len(rest) == 1 and bool(key_named(rest))) or _is_a_capitalised_order(rest)
    return bool(opening) or _begins_with_a_verb(rest, page, gives_values=intent not in _WITHOUT_VALUES)


def _is_a_parallel_choice(before: Span, after: Span, page: PageWords) -> bool:
    """In 'pick size "A4" and type "Matt"' the word "type" is a label, where the page has both lists."""
    if len(after) < 2 or not after[1].is_literal or after.words[2:3] not in ((), *((join,) for join in _JOINS)):
        return False
    earlier = (verb_of(before) or ("", Span()))[1].split((",", "and"))
    pair = earlier[-1].without_leading(DETERMINERS) if earlier else Span()
    is_a_pair = len(pair) > 1 and pair[-1].is_literal
    return is_a_pair and page.names_a_list(pair[:-1].text) and page.names_a_list(after[0].text)


def _is_a_capitalised_order(span: Span) -> bool:
    """ ", Click Save" is one; "and Type task" may be a label and its value."""
    return len(span) > 1 and span.keys[0] in ("click", "press", "tap", "hit") and span[0].text.istitle()


def _begins_with_a_verb(span: Span, page: PageWords, *, gives_values: bool) -> bool:
    word = span.words[0]
    if word in PLACES:
        return any(verb_of(as_an_order(after)[0]) for _, _, after in span.cuts((",",)))
    # "price 7.00" and "book Emma" in a list of values are no orders.
    if (word in ALSO_NOUNS or word == "name") and len(span) > 1 and (gives_values or word != "type"):
        is_typing = word == "type" and (span[1].quoted or span[1].variable or span.has(("in", "into", "as", "over")))
        return is_typing or span.words[1] in ("it", "the", "a", "an", "my")
    is_known = verb_of(span) or span.starts(OTHER_VERBS) or key_named(span) == "Enter"
    return bool(is_known) or (word not in DETERMINERS and page.begins_a_name(word))
