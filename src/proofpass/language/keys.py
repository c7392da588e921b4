"""Reads the words for a key, and for the answer to a confirmation."""

import re

from proofpass.language.lexicon import DETERMINERS, STEP_WORDS
from proofpass.language.tokens import Span, tokenize
from proofpass.record.actions import Answer

_KEYS = STEP_WORDS.phrases("keys")
_MODIFIERS = STEP_WORDS.phrases("modifiers")
_ANSWERS = STEP_WORDS.phrases("answers")
_DIALOG_WORDS = STEP_WORDS.words("about_a_dialog")
_LONGEST_ANSWER = 200


def key_named(span: Span) -> str:
    """The key that these words name, as the browser calls it; else nothing."""
    span = span.without_leading(DETERMINERS)
    on_keyboard = span.keys[-1:] == ("keyboard",) and "on" in span.words
    span = span[: span.words.index("on")] if on_keyboard else span
    noun = span.keys[-1:] == ("key",) or (on_keyboard and span.keys[-1:] == ("button",))
    *modifiers, name = re.split(
        r"(?:(?<!\s)\s+)?\+\s*(?=.)", (span[:-1] if noun else span).text.lower().strip("[]<>")
    ) or [""]
    if not all(modifier in _MODIFIERS for modifier in modifiers):
        return ""
    said_key = noun or on_keyboard or bool(modifiers)
    single = re.fullmatch(r"f\d{1,2}", name) or (len(name) == 1 and said_key)
    key = _KEYS.get(name) or ("Delete" if name == "delete" and said_key else "")
    key = key or ((name.upper() if len(name) > 1 else name) if single else "")
    return "+".join([*(_MODIFIERS[modifier] for modifier in modifiers), key]) if key else ""


def answer_to_a_dialog(words: Span) -> Answer | None:
    """For "accept the confirmation" or 'answer the prompt with "Ada"'."""
    quoted = [token.text for token in words if token.quoted]
    if "prompt" in words.words and len(quoted) == 1:
        return Answer(True, quoted[0])
    if len(words.text) > _LONGEST_ANSWER:
        return None
    found = tokenize(words.text.lower()).starts(_ANSWERS)
    if found and _DIALOG_WORDS.issuperset(found[1].keys):
        return Answer(found[0] == "accept")
    return None
