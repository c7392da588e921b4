"""One Given, When or Then, and whether it acts or expects."""

import re
from dataclasses import dataclass
from enum import Enum

from proofpass.language.steps import Intent, clauses, is_other_verb
from proofpass.spec.inner_expectations import action_before_expectation
from proofpass.spec.masking import masked
from proofpass.text.folding import tidy
from proofpass.text.words import load_word_lists

Table = tuple[tuple[str, ...], ...]
_WORDS = load_word_lists(__package__, "feature_words.toml")
PATTERNS = {
    name: re.compile(re.sub(r"\{([a-z_]+)\}", lambda part: _WORDS[part[1]], text), re.IGNORECASE)
    for name, text in _WORDS.items()
}


class Keyword(Enum):
    """By the parser's names. And and But take the keyword before them."""

    GIVEN = "Context"
    WHEN = "Action"
    THEN = "Outcome"
    ANY = "Unknown"


@dataclass(frozen=True)
class Line:
    number: int
    keyword: Keyword
    text: str
    table: Table = ()
    doc_string: str | None = None
    joined_by: str = ""
    """`and` or `but`, for a line that goes on from the one before."""

    @property
    def has_argument(self) -> bool:
        return bool(self.table) or self.doc_string is not None


def match(pattern: str, text: str) -> re.Match[str] | None:
    return PATTERNS[pattern].fullmatch(tidy(text).rstrip(":. "))


def is_expectation(line: Line) -> bool:
    if match("expects", masked(tidy(line.text))):
        # "I click Save, which should show…" acts first. "The customer type should be…" does not.
        action = action_before_expectation(line.text)
        is_order = line.keyword is not Keyword.THEN and begins_with_a_verb(action)
        is_order = is_order or (line.keyword is Keyword.WHEN and bool(match("pronoun", action)))
        return bool(match("expects", masked(action))) or not (is_order or _acts(action) or _only_acts(line.text))
    if line.keyword is Keyword.THEN:
        return not _acts(line.text)
    if line.keyword is Keyword.WHEN or any(match(name, line.text) for name in ("speaks", "address", "signed_in")):
        return False
    # "Given the cart is empty" is a state to check.
    return not begins_with_a_verb(line.text)


def _only_acts(text: str) -> bool:
    """For `I type should into Word`, where nothing is expected after all."""
    return bool(match("pronoun", text)) and _acts(text) and begins_with_a_verb(text)


def _acts(text: str) -> bool:
    """Whether somebody does something, in whatever verb, as against being, having or noticing something."""
    plain = masked(tidy(text))
    found = match("deed", plain)
    if not found or match("stative", found["verb"] + (found["rest"] or "")):
        return False
    if match("pronoun", plain):
        return True
    # After "the user", or with no subject, the word may be a noun: "the user list shows", "search results appear".
    verb, rest = found["verb"], found["rest"] or ""
    if PATTERNS["goes_on_to_state"].fullmatch(rest) and not PATTERNS["an_object"].fullmatch(rest):
        return False
    if match("pointing", verb):
        return True
    is_listed = any(_begins_with_a_listed_verb(f"{verb[:-cut]} it") for cut in (1, 2))
    return bool(
        found["subject"] and verb.lower().endswith("s") and (is_listed or PATTERNS["an_object"].fullmatch(rest))
    )


def begins_with_a_verb(text: str) -> bool:
    read = clauses(text)
    return bool(read) and not read[0].is_passive and read[0].intent not in (Intent.OTHER, Intent.REMARK, Intent.VERIFY)


def _begins_with_a_listed_verb(text: str) -> bool:
    return begins_with_a_verb(text) or any(is_other_verb(clause.verb) for clause in clauses(text)[:1])
