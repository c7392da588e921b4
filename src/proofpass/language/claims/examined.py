"""Reads sentences about accessibility and about approved pictures."""

import re
from functools import cache

from proofpass.language.tokens import Span
from proofpass.record.checks import Accessible, Check, Impact, Looks, Phrase, Place, Wcag, Wording
from proofpass.text.words import entries, load_word_lists

_WORDS = load_word_lists(__package__, "examined_words.toml")
_CUES, _PAGE, _ARTICLES, _AUDITED_PARTS, _NO_NAME = (
    frozenset(entries(_WORDS[name])) for name in ("cues", "page", "articles", "audited_parts", "not_in_a_name")
)
_QUOTED = '"'


@cache
def _patterns() -> dict[str, list[re.Pattern[str]]]:
    return {
        kind: [re.compile(f"{_WORDS['opening']}(?:{pattern.format(**_WORDS['parts'])})") for pattern in patterns]
        for kind, patterns in _WORDS["predicates"].items()
    }


def read(span: Span) -> list[Check]:
    """Nothing if the clause is of another kind."""
    if _CUES.isdisjoint(span.keys):
        return []
    for at in range(len(span)):
        subject, rest = span[:at], span[at:]
        if not _NO_NAME.isdisjoint(subject.words):
            break
        said = " ".join(key or _QUOTED for key in rest.keys)
        for kind, patterns in _patterns().items():
            match = next(filter(None, (pattern.fullmatch(said) for pattern in patterns)), None)
            if match and (made := _checks(kind, subject, rest, match)):
                return made
    return []


def _checks(kind: str, subject: Span, rest: Span, match: re.Match[str]) -> list[Check]:
    # Only "No violations…" and its like stand without a subject.
    if bool(subject) == kind.startswith("bare"):
        return []
    while subject and subject.keys[0] in _ARTICLES:
        subject = subject[1:]
    is_page = not subject or subject.keys[-1] in _PAGE
    part, page_name = ("", subject[:-1].text) if is_page else (subject.text, "")
    if kind.endswith("picture"):
        return [Looks(part, next((token.text for token in rest if not token.key), ""))]
    # "The admin page is accessible" and "The Save button is accessible" say that they can be reached.
    if kind == "accessible" and (page_name or not (is_page or subject.keys[-1] in _AUDITED_PARTS)):
        return []
    said = {name: value for name, value in match.groupdict().items() if value}
    impact = next((impact for impact in Impact if impact in said.get("impact", "")), Impact.MINOR)
    audit = Accessible(part, Wcag(said["level"].upper()) if "level" in said else None, impact)
    return [Place(Phrase(page_name, Wording.PROSE)), audit] if page_name else [audit]
