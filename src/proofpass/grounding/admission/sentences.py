"""A sentence, as the words that offered checks must answer for."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from proofpass.grounding.admission.alike import FUNCTION, WORDS, gives
from proofpass.grounding.admission.demands import spelling
from proofpass.judge.evidence import StepEvidence
from proofpass.language.asides import with_asides_attached
from proofpass.language.step_parts import DIRECTIONS
from proofpass.language.tokens import Span, Token, lowered, mark_variable, tokenize
from proofpass.page import regions
from proofpass.page.tree import Page
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold
from proofpass.text.words import written_words

FRAME, _NEGATIONS = WORDS.words("frame"), WORDS.phrases("negations")
_SIDES, _GOING = WORDS.words("sides"), WORDS.words("going")
_BEFORE_A_PLAIN_OFF, _BESIDE = WORDS.words("before_a_plain_off"), WORDS.phrases("beside")
_ONE_PART = {(word,) for word in WORDS.words("collections") | WORDS.words("views")}
_IN_A_PLACE = _SIDES | DIRECTIONS | {"the", "of"}
_JOINS = (",", ";", "and", "but", "while")


def plain(span: Span) -> str:
    """Folded, with its quotations and variables hidden."""
    return " ".join(key or "…" for key in span.keys)


def negations(span: Span) -> list[str]:
    found = (
        key if key.endswith("n't") else (span[at : at + 2].starts(_NEGATIONS, any_case=True) or [""])[0]
        for at, key in enumerate(span.keys)
        if not (key == "off" and at and span.keys[at - 1] in _BEFORE_A_PLAIN_OFF)
    )
    return [word for word in found if isinstance(word, str) and word]


def denials_in(span: Span) -> list[str]:
    """Its negations, and the verbs that say that something went."""
    return [*negations(span), *(key for key in span.words if key in _GOING)]


def topic_of(page: Page) -> str:
    main = [node.text for node in page.with_role("heading") if regions.heading_level(node) == 1]
    return " ".join([page.title, path_of(page.url).replace("/", " "), *main])


@dataclass(frozen=True)
class Sentence:
    text: str
    variables: tuple[str, ...] = ()
    words_so_far: str = ""
    pages: tuple[Page, ...] = ()
    """The page that it is about, then the earlier ones. With none, rules that need one wait for the step's end."""
    step: StepEvidence | None = None
    part: Span | None = None

    def only(self, part: Span) -> "Sentence":
        """These of its tokens, where something else answers for the rest."""
        return replace(self, text=part.source, part=part)

    @cached_property
    def tokens(self) -> Span:
        """Without what only helps a reader: an example, an aside that has no value, and a place on the screen."""
        if self.part is not None:
            return self.part
        values = "|".join(map(re.escape, sorted(filter(str.strip, self.variables), key=len, reverse=True)))
        marked = re.sub(rf"(?<![\w-])(?:{values or '(?!)'})(?![\w-])", lambda found: mark_variable(found[0]), self.text)
        kept: list[Token] = []
        for token in with_asides_attached(lowered(tokenize(marked))):
            aside = token.aside.words if token.aside and not token.aside.is_example else Span()
            kept += [
                token,
                *(aside if token.key in FUNCTION or negations(aside) or any(map(_is_a_value, aside)) else ()),
            ]
        return _without_places(Span(kept))

    @cached_property
    def claims(self) -> list[Span]:
        return self.tokens.split(_JOINS)

    def spells_out(self, text: str) -> bool:
        """Whether the text is nothing but quotations, names and numbers of the sentence, and so no paraphrase."""
        own = list(filter(None, map(spelling, self.tokens)))
        opening = set() if negations(self.tokens[:1]) else set(written_words(self.text)[:1]) - FRAME - FUNCTION
        named, said = set(written_words(" ".join(own))) | opening, written_words(text)
        is_name = bool(said) and named >= {said[0], said[-1]} and named >= set(said) - FUNCTION
        # "Tea and Jam" may be two names, and is then on no page.
        is_one = "," not in text and {"and", "or", "nor"}.isdisjoint(said)
        return fold(text) in map(fold, own) or (is_name and is_one and gives(self.text, text))


def _is_a_value(token: Token) -> bool:
    return token.is_literal or token.key in WORDS.words("qualifiers")


def _without_places(span: Span) -> Span:
    """ "In the top right corner" and "below it" are places. "At the top of the list" is a claim."""
    kept, at = list[Token](), 0
    while at < len(span):
        end = last = at + 1
        opens_one = span.words[at] in ("in", "on", "at") and span.keys[at - 1 : at] not in (("log",), ("sign",))
        last += span.words[at : at + 2] == ("any", "more")
        while opens_one and end < len(span) and span.words[end] in _IN_A_PLACE:
            end += 1
            last = end if span.words[end - 1] in _SIDES else last
        if beside := span[at : at + 4].starts(_BESIDE):
            what = beside[1].words
            size = 1 if what[:1] in (("it",), ("them",)) else 2 * (what[:1] == ("the",) and what[1:2] in _ONE_PART)
            last = min(at + 4, len(span)) - len(what) + size if size else last
        kept += [span[at]] * (last == at + 1)
        at = last
    return Span(kept)
