"""Parts the words after a step's verb into what must be used, and what may only help to choose."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, ORDINALS, ROW_NOUNS, STEP_WORDS
from proofpass.language.tokens import Aside, Phrases, Span, Token, tokenize
from proofpass.language.verbs import FIRST_WORDS, REACH, base_form

InAName = Callable[[Span, int], bool]
"""Whether the word at this position lies inside one of the page's names, as the "to" of "Add to cart" does."""

DESCRIBING = STEP_WORDS.words("describing")
PREPOSITIONS = STEP_WORDS.words("prepositions")
DIRECTIONS = STEP_WORDS.words("directions")
AREAS = STEP_WORDS.words("areas")
NO_VALUE = STEP_WORDS.words("never_a_value")
_INDEFINITE = STEP_WORDS.words("indefinite")
_NEIGHBOURING = STEP_WORDS.phrases("neighbouring")
_LANDMARKS = STEP_WORDS.words("landmarks")
_PURPOSES = FIRST_WORDS | STEP_WORDS.words("purposes")
_REMARKS = STEP_WORDS.phrases("remarks")
_REASSURANCES = STEP_WORDS.phrases("reassurances")
_WHEN = STEP_WORDS.phrases("when")
_APPEARING = STEP_WORDS.words("appearing")
_MADE, _ABOUT_MAKING = STEP_WORDS.words("made"), STEP_WORDS.words("about_making")
_LYING = Phrases(dict.fromkeys(("located", "situated", "found", "shown", "displayed", "that is", "which is", ","), ""))
_JOINS = frozenset({",", ";", "and"})
_NEGATIONS = frozenset({"not", "no", "never", "except", "without"})
_LABELLING = (":", "=", "username", "password")
_TO_A_FIELD = frozenset({"in", "into", "to", "from", "inside"})


def head_noun(phrase: Span) -> str:
    """ "list" in "the list of books"."""
    end = next((at for at, word in enumerate(phrase.words) if at and word in PREPOSITIONS), len(phrase))
    return base_form(phrase.words[end - 1]) if end else ""


def _pieces(span: Span) -> Iterator[Span]:
    """Each begins with the comma or the "and" before it."""
    starts = [at for at, word in enumerate(span.words) if not at or word in _JOINS]
    return (span[start:end] for start, end in zip(starts, [*starts[1:], len(span)], strict=False))


def _bracketed(words: Span) -> list[Token]:
    return [
        Token("(", "(", " ", is_mark=True),
        replace(words[0], space=""),
        *words[1:],
        Token(")", ")", "", is_mark=True),
    ]


def spaced(words: Span) -> Span:
    return Span([replace(words[0], space=" "), *words[1:]]) if words else words


def with_asides_read(span: Span, in_a_name: InAName, *, enters: bool, points: bool) -> tuple[Span, Span]:
    """The words with each example in the place of its description, and the comments that were taken out."""
    kept: list[Token] = []
    comments: list[Token] = []
    for piece in _pieces(_with_appositions(span) if enters else span):
        own: list[Token] = []
        given: tuple[int, Span] | None = None
        for at, token in enumerate(piece):
            own.append(replace(token, aside=None) if token.aside else token)
            if (aside := token.aside) is None:
                continue
            spelled = Span([*own[-REACH:], *_bracketed(aside.words), *piece[at + 1 : at + REACH]])
            has_value = any(token.quoted for token in piece[: _end_of_first_part(piece)])
            if not aside.is_example and (token.word == "the" or in_a_name(spelled, len(own[-REACH:]))):
                own += _bracketed(aside.words)
            elif given is None and _gives_a_value(aside, token, enters=enters and not has_value):
                given = len(own), aside.words
            elif is_a_comment(aside.words, token):
                comments += spaced(aside.words)
            else:
                is_a_phrase = aside.words.words[0] in PREPOSITIONS or aside.words.has(ROW_NOUNS)
                own += spaced(aside.words) if is_a_phrase else _bracketed(aside.words)
        kept += _with_value(Span(own), *given, enters=enters, points=points) if given else own
    return Span(kept), Span(comments)


def _end_of_first_part(piece: Span) -> int:
    return next((at for at, word in enumerate(piece.words) if at > 1 and word in PREPOSITIONS), len(piece))


def _gives_a_value(aside: Aside, after: Token, *, enters: bool) -> bool:
    words = aside.words
    if aside.is_example or (
        enters and ((len(words) > 1 and words.has(_LABELLING)) or words[0].quoted or words[0].variable)
    ):
        return not words.text.startswith(("/", "http")) or enters
    if after.is_literal or (words.text.startswith(("/", "http")) and not enters):
        return False
    if enters and (len(words) == 1 or words.has(("/",))):
        return words.keys[0] not in NO_VALUE | DESCRIBING | DIRECTIONS
    return words[0].is_literal and not words.has(DIRECTIONS | _NEGATIONS)


def is_a_comment(words: Span, after: Token) -> bool:
    """Never one that names, counts or denies something. "Height (m)" and "Emma (copy)" are names."""
    if len(words) == 1 and words.text.startswith(("/", "http")):
        return True
    counts = any(word in ORDINALS and word not in DIRECTIONS for word in words.words)
    if counts or words.has(_NEGATIONS) or any(token.is_literal for token in words):
        return False
    is_about_looks = words.keys[0] in DIRECTIONS | AREAS | DESCRIBING | NO_VALUE or words.is_one_of(CONTROL_NOUNS)
    return len(words) > 1 or is_about_looks or after.quoted or not after.is_literal


def _as_one(value: Span) -> Span:
    """Of several examples, the first."""
    several = len(value) > 2 and (value.has(("or",)) or all(t.quoted or t.is_mark or t.key == "etc" for t in value))
    value = value.split(("or", ","))[0] if several else value
    if len(value) > 1 and (value.has((*_LABELLING, "/")) or any(token.quoted for token in value)):
        return spaced(value)
    return Span([Token(value.text, "", " ", quoted=True)])


def _with_value(piece: Span, end: int, value: Span, *, enters: bool, points: bool) -> list[Token]:
    """ "a valid city in the Town field (e.g. Oslo)" as 'a city "Oslo" in the Town field'."""
    first = int(piece.words[0] in _JOINS)
    start = next((at + 1 for at in range(end - 2, first - 1, -1) if piece.words[at] in PREPOSITIONS), first)
    indefinite = next((at for at in range(first, end) if piece.words[at] in _INDEFINITE), None)
    follows_its_field = enters and start > first + 1 and piece.words[start - 1] in _TO_A_FIELD - {"to"}
    if indefinite is not None or follows_its_field:
        start = first if indefinite is None else indefinite
        stop = next((at for at in range(start + 2, end) if piece.words[at] in PREPOSITIONS), end)
        # What else describes the value goes with its description: "an address without the at sign".
        end = next((at for at in range(stop, end) if piece.words[at] in _TO_A_FIELD), end)
    else:
        stop = end
    nouns = [
        token for token in piece[start:stop] if token.word not in {*DETERMINERS, *_INDEFINITE, *DESCRIBING, "more"}
    ]
    # Whose e-mail address it is does not name its field.
    nouns = nouns[next((at + 1 for at, token in enumerate(nouns) if token.word.endswith("'s")), 0) :]
    given = _as_one(value)
    if given.has(_LABELLING) and enters:
        return [*piece[:start], *given, *piece[end:]]
    if points:
        kind = Span(nouns).ends(CONTROL_NOUNS)
        return [*piece[:start], *given, *(nouns[len(kind[1]) :] if kind else ()), *piece[end:]]
    article = "a" if indefinite is not None else "the"
    return [*piece[:start], *(tokenize(article) if nouns else ()), *nouns, *given, *piece[end:]]


def with_any_as_first(span: Span) -> Span:
    """ "Any post in the list" may as well be the first."""
    if span.words[:2] == ("the", "very") and span[2:3].has(ORDINALS):
        return span[:1] + span[2:]
    is_one_noun = all(span.words) and (len(span) == 2 or (len(span) > 2 and span.words[2] in ("in", "from")))
    # "Open a terminal" asks for a new one.
    is_one_of_many = span.words[0] == "any" or (span.words[0] in ("a", "an") and len(span) > 2)
    is_any = is_one_of_many and is_one_noun and span.words[1] not in CONTROL_NOUNS
    return tokenize("the first") + span[1:] if is_any else span


def _with_appositions(span: Span) -> Span:
    """ "The right password, tulip-9," has its value in commas."""
    if len(span) > 3 and span.words[0] in DETERMINERS and span.words[-2] == "," and span[-1].is_literal:
        said = span[:-2]
        if all(said.words) and not said.has(PREPOSITIONS | _JOINS):
            return said + span[-1:]
    return span


def tells_when(span: Span) -> bool:
    """ "once the page has loaded"."""
    found = span.starts(_WHEN, any_case=True)
    said = found[1].without_trailing(Phrases({"up": "", "fully": ""})) if found else Span()
    return bool(said) and all(said.words) and base_form(said.words[-1]) in _APPEARING and not said.has(_NEGATIONS)


def without_remark(span: Span) -> Span:
    for at in range(1, len(span)):
        ahead = span[at : at + REACH]
        leaves_out = ahead.words[0] == "without" and ahead.words[1:2] and ahead.words[1].endswith("ing")
        if leaves_out or ahead.starts(_REMARKS) or (at + REACH >= len(span) and ahead.words[0] and tells_when(ahead)):
            return span[:at]
    return span


def without_reassurance(span: Span, in_a_name: InAName) -> Span:
    """Without a closing "to be safe" or "just in case", which names nothing."""
    found = span.ends(_REASSURANCES)
    if not found or not found[1] or not all(span.words[len(found[1]) :]):
        return span
    end = len(found[1]) - (found[1].words[-1] in ("just", "only"))
    return span[:end] if end and not in_a_name(span, end) else span


def without_purpose(span: Span, in_a_name: InAName, *, enters: bool, points: bool) -> tuple[Span, Span]:
    """The words before and after the "to" of "click Save to keep the changes"."""
    has_quotation = False
    for at in range(1, len(span) - 1):
        has_quotation |= span[at - 1].quoted or span[at - 1].variable
        if span.words[at] != "to":
            continue
        if span.words[max(at - 2, 0) : at] == ("in", "order"):
            return span[: at - 2], span[at + 1 :]
        has_object = at + 2 < len(span) and (span.words[at + 2] in (*DETERMINERS, "it", "them"))
        may_be = points or (has_object and (has_quotation or not enters))
        if may_be and span.words[at + 1] in _PURPOSES and not in_a_name(span, at) and span.words[at - 1] != "next":
            return span[:at], span[at + 1 :]
    return span, Span()


def without_places(span: Span, in_a_name: InAName, *, enters: bool) -> tuple[Span, Span]:
    """The words less those like "in the top right corner" and "below the fields", and those."""
    kept: list[Token] = []
    places: list[Token] = []
    at, may_be_a_value = 0, enters
    while at < len(span):
        # "Meet at the top" may be what is to be typed.
        size = 0 if may_be_a_value or (kept and in_a_name(span, at)) else _size_of_place(span[at : at + REACH])
        if size and kept:
            places += span[at : at + size]
            at += size
            continue
        token = span[at]
        if enters:
            may_be_a_value = not (token.quoted or token.variable) and (
                token.word in ("with", "to", ":", "=") or (may_be_a_value and token.word not in ("in", "into"))
            )
        kept.append(token)
        at += 1
    return Span(kept), Span(places)


def _size_of_place(ahead: Span) -> int:
    rest = ahead.without_leading(_LYING)
    beside = rest.starts(_NEIGHBOURING)
    if not beside and rest.words[:1] not in (("in",), ("on",), ("at",), ("to",), ("from",)):
        return 0
    said = beside[1] if beside else rest[1:]
    allowed = {*DIRECTIONS, *AREAS, "the", "of", *(_LANDMARKS if beside else ())}
    size = 0
    while size < len(said) and (
        said.words[size] in allowed or ("of" in said.words[:size] and said.words[size] in _LANDMARKS)
    ):
        size += 1
    if size < len(said) and said.words[size] not in PREPOSITIONS | _JOINS:
        return 0
    words = said[:size]
    if not beside and rest.words[0] in ("to", "from") and not words.has(DIRECTIONS):
        return 0
    is_whole = not words or words.words[-1] not in ("of", "the")
    # "In the window" may be a dialog, and "in the editor" a field.
    tells = (beside and rest.words[0] != "under") or words.has(DIRECTIONS | _LANDMARKS) or words.has(("page", "screen"))
    return len(ahead) - len(said) + size if tells and is_whole and (words or size == len(said)) else 0


def is_a_place(span: Span) -> bool:
    return 0 < len(span) == _size_of_place(span)


def with_reference_read(span: Span, name: str, in_a_name: InAName) -> Span | None:
    """ "the record that was just created" or "the new group" as the name that the test gave it. None for no such."""
    for start in (at for at, word in enumerate(span.words) if word in ("the", "my", "that")):
        ahead = span.words[start + 1 : start + REACH]
        size = next(
            (at for at, word in enumerate(ahead) if not word or word in (PREPOSITIONS | _JOINS) - _ABOUT_MAKING),
            len(ahead),
        )
        said = ahead[:size]
        making = [word for word in said if word == "new" or (base_form(word) in _MADE and base_form(word) != word)]
        nouns = Span(
            [token for token in span[start + 1 : start + 1 + size] if token.word not in {*making, *_ABOUT_MAKING}]
        )
        is_named = size < len(ahead) and not ahead[size]
        if not making or not 0 < len(nouns) <= 2 or is_named or in_a_name(span, start + 2):
            continue
        if making == ["new"] and (nouns.ends(CONTROL_NOUNS) or nouns.has(("window", "form", "dialog"))):
            continue
        kind = nouns[-1:] if nouns.words[-1] == "row" or nouns.ends(CONTROL_NOUNS) else Span()
        return span[:start] + Span([Token(name, "", " ", quoted=True)]) + kind + span[start + 1 + size :]
    return None
