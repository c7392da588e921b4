"""Matches a sentence against the set forms of `forms.toml`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count

from proofpass.language.tokens import Span
from proofpass.text.words import entries, load_word_lists

FORMS = load_word_lists(__package__, "forms.toml")
_CUES = {family: frozenset(entries(listing)) for family, listing in FORMS["cues"].items()}
_PART = re.compile(r"\{([a-z_]+)\}")
_NEGATION = re.compile(r"\(\?P<no\d?>")


@dataclass(frozen=True)
class Match:
    kind: str
    parts: Mapping[str, Span]
    """The words that each named group took."""
    negated: bool

    def text(self, name: str) -> str:
        return self.parts[name].text if name in self.parts else ""


def _pattern(form: str) -> re.Pattern[str]:
    while _PART.search(form):
        form = _PART.sub(lambda part: FORMS["parts"][part[1]], form)
    numbers = count()
    return re.compile(_NEGATION.sub(lambda _: f"(?P<no{next(numbers)}>", form))


@cache
def _family(name: str) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, _pattern(form)) for kind, forms in FORMS[name].items() for form in forms]


def matches(family: str, span: Span) -> Iterator[Match]:
    if _CUES[family].isdisjoint(span.keys):
        return
    # A token may hold a space once it is folded, and must stay one word.
    said = " ".join(key.replace(" ", "_") or '"' for key in span.keys)
    for kind, pattern in _family(family):
        if found := pattern.fullmatch(said):
            groups = [name for name, text in found.groupdict().items() if text]
            negations = [name for name in groups if re.fullmatch(r"no\d+", name)]
            parts = {
                name.rstrip("_"): span[said.count(" ", 0, found.start(name)) : said.count(" ", 0, found.end(name)) + 1]
                for name in groups
                if name not in negations
            }
            yield Match(kind, parts, len(negations) % 2 == 1)
