"""Cuts a step or a sentence into tokens. Quoted text and a variable's value are never cut."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeVar, overload

from proofpass.text.folding import fold

T = TypeVar("T")
MOST_TOKENS = 400
"""Of one step or sentence. Reading takes more than linear time."""
_ARTICLES = ("the", "a", "an", "its", "her", "his", "their", "my")
_OPEN, _CLOSE = "\U0010fff0", "\U0010fff1"
_VARIABLE = f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}"
# Atomic, or a quote that is never closed would be tried twice over for each variable after it.
_PIECE = f"(?>{_VARIABLE}|.)"
_QUOTES = "|".join(
    rf"[{opening}]{_PIECE}*?[{closing}]" for opening, closing in (('"“„', '"”“'), ("«", "»"), ("`", "`"))
)
_TOKEN = re.compile(
    rf"(?P<quoted>(?:{_QUOTES}|['‘]{_PIECE}+?['’])(?!\w))(?:['’]s\b)?"
    rf"|(?P<mark>[,;:.!?()=](?=\s|$)|[,;(]|\)(?=[,;:.!?]))"
    # The stop of an abbreviation ends no sentence that goes on in lower case.
    r"|(?:Jr|Sr|Inc|Ltd|Co|Corp|Bros)\.(?= [a-z])"
    # Brackets inside a word are part of it, as in "varchar(80)".
    r"|\w{1,40}\([\w,]{1,20}\)(?=[\s,;:.!?]|$)"
    rf"|(?:{_VARIABLE}|(?![,;:.!?)]{{1,20}}(?:\s|$))\S)+|\S",
    re.DOTALL,
)


def mark_variable(value: str) -> str:
    """Wraps a variable's value, so that it is read as one piece whatever it holds."""
    return f"{_OPEN}{value}{_CLOSE}"


def unmarked(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")


@dataclass(frozen=True)
class Aside:
    words: "Span"
    is_example: bool
    """It opened with words like "e.g.", and so gives the value of what it follows."""


@dataclass(frozen=True)
class Token:
    text: str
    """As written, without its quotes."""
    key: str
    """Folded, for looking up in word lists; empty for quoted text and variables."""
    space: str
    """The white space before it."""
    quoted: bool = False
    variable: bool = False
    is_mark: bool = False
    opens_sentence: bool = False
    """Its capital tells nothing."""
    is_name: bool = False
    """The page has these very words as one text, or they are a date."""
    aside: Aside | None = None
    """What followed it in brackets, once `asides.py` has taken that out."""

    @property
    def is_literal(self) -> bool:
        """Whether it looks like a name or a value, and not like a word of the sentence."""
        if self.quoted or self.variable or self.is_name:
            return True
        if self.is_mark or self.opens_sentence or self.text == "I":
            return False
        return any(char.isupper() or char.isdigit() or char == "@" for char in self.text)

    @property
    def may_begin_name(self) -> bool:
        return self.is_literal or (self.opens_sentence and self.key not in _ARTICLES)

    @property
    def word(self) -> str:
        """Its key if it is a plain lower-case word or a mark, else nothing: "Of" in a title is no preposition."""
        return "" if self.is_literal else self.key


class Span(Sequence[Token]):
    """A run of tokens."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self._tokens = tuple(tokens)

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: slice) -> "Span": ...
    def __getitem__(self, index: int | slice) -> "Token | Span":
        if not isinstance(index, slice):
            return self._tokens[index]
        part = Span(self._tokens[index])
        part.keys, part.words = self.keys[index], self.words[index]
        return part

    def __len__(self) -> int:
        return len(self._tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self._tokens)

    def __add__(self, other: "Span") -> "Span":
        return Span(self._tokens + other._tokens)

    def __repr__(self) -> str:
        return f"Span({self.source!r})"

    @cached_property
    def text(self) -> str:
        """Its words without their quotes: what would be typed, or looked for."""
        return "".join(token.space * bool(at) + token.text for at, token in enumerate(self))

    @property
    def source(self) -> str:
        return "".join(t.space * bool(at) + (f'"{t.text}"' if t.quoted else t.text) for at, t in enumerate(self))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(token.key for token in self)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self)

    def starts(self, phrases: "Phrases[T]", *, any_case: bool = False) -> "tuple[T, Span] | None":
        """The meaning of the longest phrase that opens it, and what follows that."""
        keys = self.keys if any_case else self.words
        for size in range(min(phrases.longest, len(self)), 0, -1):
            if keys[:size] in phrases.meanings:
                return phrases.meanings[keys[:size]], self[size:]
        return None

    def ends(self, phrases: "Phrases[T]") -> "tuple[T, Span] | None":
        for size in range(min(phrases.longest, len(self)), 0, -1):
            if self.words[-size:] in phrases.meanings:
                return phrases.meanings[self.words[-size:]], self[:-size]
        return None

    def is_one_of(self, phrases: "Phrases[T]") -> bool:
        return self.keys in phrases.meanings

    def without_leading(self, phrases: "Phrases[T]", *, any_case: bool = False) -> "Span":
        rest = self
        while found := rest.starts(phrases, any_case=any_case):
            rest = found[1]
        return rest

    def without_trailing(self, phrases: "Phrases[T]") -> "Span":
        rest = self
        while found := rest.ends(phrases):
            rest = found[1]
        return rest

    def cuts(self, at: Collection[str]) -> "Iterator[tuple[Span, str, Span]]":
        """Each way to cut it in two at one of these words, with something on both sides."""
        for index in range(1, len(self) - 1):
            if self.words[index] in at:
                yield self[:index], self.words[index], self[index + 1 :]

    def split(self, at: Collection[str]) -> "list[Span]":
        edges = [-1, *(index for index, word in enumerate(self.words) if word in at), len(self)]
        return [self[edges[n] + 1 : edges[n + 1]] for n in range(len(edges) - 1) if edges[n + 1] > edges[n] + 1]

    def has(self, words: Collection[str]) -> bool:
        return any(word in words for word in self.words)


class Phrases(Mapping[str, T]):
    """Phrases of one or more words, each with a meaning."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = {tuple(phrase.split()): meaning for phrase, meaning in meanings.items()}
        self.longest = max(map(len, self.meanings), default=0)

    def __getitem__(self, phrase: str) -> T:
        return self.meanings[tuple(phrase.split())]

    def __iter__(self) -> Iterator[str]:
        return (" ".join(phrase) for phrase in self.meanings)

    def __len__(self) -> int:
        return len(self.meanings)


def is_too_long(text: str) -> bool:
    return len(text) > MOST_TOKENS and any(islice(_TOKEN.finditer(text), MOST_TOKENS, None))


def tokenize(text: str) -> Span:
    tokens: list[Token] = []
    end = 0
    for match in _TOKEN.finditer(text):
        space, end = text[end : match.start()] or " " * (not tokens), match.end()
        if match["quoted"]:
            tokens.append(Token(unmarked(match["quoted"][1:-1]), "", space, quoted=True))
            if match[0] != match["quoted"]:
                tokens.append(Token("'s", "'s", ""))
        elif _OPEN in match[0]:
            tokens.append(Token(unmarked(match[0]), "", space, variable=True))
        else:
            tokens.append(Token(match[0], fold(match[0]), space, is_mark=bool(match["mark"])))
    return Span(tokens)


def lowered(span: Span) -> Span:
    """The span with its first word taken as a plain one, whatever its case."""
    if not span or not span[0].key.replace("-", "").replace("'", "").isalpha():
        return span
    return Span([replace(span[0], opens_sentence=span[0].is_literal or span[0].opens_sentence), *span[1:]])
