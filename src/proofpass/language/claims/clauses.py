"""Cuts a sentence into clauses, and each clause into its subject, its verb and the rest. It looks at each word once."""

from dataclasses import dataclass, field, replace

from proofpass.language.claims.phrases import is_spelled_out, number
from proofpass.language.claims.words import ADVERBS, COMPLEMENTS, CONDITIONS, KINDS, LINKS, NEGATIONS, PRONOUNS, WORDS
from proofpass.language.lexicon import DETERMINERS, ORDINALS
from proofpass.language.tokens import Phrases, Span, lowered
from proofpass.text.words import lemma

_VERBS = WORDS.phrases("verbs")
_MODALS = WORDS.words("modals")
_OPENERS = WORDS.phrases("openers")
_CLOSERS = WORDS.phrases("closers")
_BE = frozenset({"is", "are", "am", "was", "were", "be", "been", "being"})
_HAVE = frozenset({"has", "have", "had"})
_PLURAL_PRONOUNS = frozenset({"i", "we", "you", "they", "there", "both", "none"})
_STOPS = (".", ";", "!")
_JOINS = (",", "and", "but", "while", "whereas", "so", "then")
_ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "dr", "st", "no", "inc", "ltd", "avg", "approx", "vs", "e.g", "i.e"})
_RELATIVES = frozenset({"that", "which", "who", "whose", "where"})
_TEMPORAL = ("after", "once", "upon", "afterwards", "back")
_SHOWING = ("say", "show", "have", "offer")
_JOINING = Phrases(dict.fromkeys(_JOINS, ""))


@dataclass(frozen=True)
class Clause:
    subject: Span
    verb: str
    """Its meaning in the lexicon; "other" for one that is not there, and empty where there is none."""
    rest: Span = field(default_factory=Span)
    negated: bool = False
    verb_words: Span = field(default_factory=Span)
    place: Span = field(default_factory=Span)
    """An opening "In the second row", which is said of all that follows."""

    @property
    def whole(self) -> Span:
        return self.subject + self.verb_words + self.rest


def clauses(sentence: Span) -> list[Clause]:
    found: list[Clause] = []
    for part in _sentences(sentence):
        place, part = _opening_place(part)
        for words in _cut(part):
            found.append(replace(_clause(words, found[-1] if found else None), place=place))
    return found


def _trimmed(span: Span) -> Span:
    opened = span.without_leading(_OPENERS, any_case=True)
    opened = opened[1:] if opened.words[:1] == (",",) else opened
    return opened.without_trailing(_CLOSERS)


def _sentences(span: Span) -> list[Span]:
    stops = [at for at, word in enumerate(span.words) if word in _STOPS and span.keys[at - 1] not in _ABBREVIATIONS]
    parts = (span[start + 1 : end] for start, end in zip([-1, *stops], [*stops, len(span)], strict=True))
    return [
        with_plain_start(trimmed, first=len(trimmed) >= len(part.without_trailing(_CLOSERS)))
        for part in parts
        if (trimmed := _trimmed(part))
    ]


def with_plain_start(span: Span, *, first: bool = True) -> Span:
    """Lowers a sentence's first capital, unless what follows shows that it begins a name."""
    if not span or not span[0].text.istitle() or span[0].is_name:
        return span
    key, is_titled = span[0].key, len(span) > 1 and span[1].text[:1].isupper() and not span[1].quoted
    is_function_word = key in DETERMINERS or key in ORDINALS or key in LINKS or number(span[0]) is not None
    is_function_word |= key in ("only", "both", "no", "all", "user", "there", "every", "neither") or key in KINDS
    return lowered(span) if is_function_word or (first and not is_titled) else span


def _opening_place(span: Span) -> tuple[Span, Span]:
    comma = span.words.index(",") if "," in span.words else 0
    opens = span.words[0] in _TEMPORAL or (span.starts(LINKS) or ("",))[0] == "place"
    if not comma or not opens or comma + 1 == len(span) or _verb_in(span[:comma], known=True):
        return Span(), span
    place = span[1:comma] if span.words[0] == "back" else span[:comma]
    return (Span() if span.words[0] in _TEMPORAL[:-1] else place), span[comma + 1 :]


def _cut(span: Span) -> list[Span]:
    joins = [at for at in range(1, len(span) - 1) if span.words[at] in _JOINS]
    segments = [span[start + 1 : end] for start, end in zip([-1, *joins], [*joins, len(span)], strict=True)]
    verbs = [_verb_in(segment, known=True, may_open=bool(at)) for at, segment in enumerate(segments)]
    last_verb = max((at for at, verb in enumerate(verbs) if verb), default=-1)
    parts, start = [], 0
    verb = verbs[0] or _verb_in(segments[0])
    is_speech = _is_speech(segments[0], verb)
    is_closed = verb is not None and _is_closed(verb)
    for at, (join, segment) in enumerate(zip(joins, segments[1:], strict=True), 1):
        own = verbs[at]
        if verb and segment and _begins_a_clause(verb, segment, own, is_speech, is_closed and at <= last_verb):
            parts.append(span[start:join].without_trailing(_JOINING))
            start, verb, is_speech = join + 1, own or (verb if _is_a_state(segment) else None), False
        verb = verb or own
        is_speech |= _is_speech(segment, own)
        is_closed = (own is not None and _is_closed(own)) or (is_closed and not segment)
    return [trimmed for part in (*parts, span[start:]) if (trimmed := part.without_trailing(_CLOSERS))]


def _begins_a_clause(before: Clause, segment: Span, own: Clause | None, is_speech: bool, must: bool) -> bool:
    if is_speech:
        has_subject = own is not None and bool(own.subject.starts(DETERMINERS) or own.subject.words[:1] == ("user",))
        return has_subject or (own is not None and not own.subject and own.verb in _SHOWING)
    if own or segment.starts(LINKS):
        return own is not None and not (own.subject and own.subject.words[0] in ("whose", "which", "with", "where"))
    return must or (before.verb == "be" and _is_a_state(segment))


def _is_a_state(segment: Span) -> bool:
    plain = Span([token for token in segment if token.word not in ADVERBS]).without_leading(NEGATIONS)
    return plain.is_one_of(CONDITIONS) or (plain.starts(COMPLEMENTS) is not None and plain.words[0] != "back")


def _is_closed(clause: Clause) -> bool:
    """Nothing that follows an "and" could be more of its object."""
    return not clause.rest or clause.rest.is_one_of(COMPLEMENTS) or clause.rest.is_one_of(CONDITIONS)


def _is_speech(segment: Span, clause: Clause | None) -> bool:
    """Whether it ends in a message's unquoted words, which may have an "and" and a verb of their own."""
    if not segment or segment[-1].quoted or segment[-1].is_name:
        return False
    reports = any((segment[at:][: LINKS.longest].starts(LINKS) or ("",))[0] == "says" for at in range(1, len(segment)))
    return reports or (clause is not None and clause.verb == "say" and not any(t.quoted for t in clause.rest[:1]))


def _clause(span: Span, previous: Clause | None) -> Clause:
    follows = previous is not None and bool(previous.verb)
    found = _verb_in(span, may_open=follows)
    if previous and follows and (not found or not found.subject) and _is_a_state(span) and previous.verb == "be":
        negated, at = _skip_adverbs(span, 0, negated=False)
        return Clause(previous.subject, "be", span[at:], negated)
    if found is None:
        return Clause(span, "")
    if previous and (not found.subject or (len(found.subject) == 1 and found.subject.words[0] in ("it", "they"))):
        found = replace(found, subject=previous.subject)
    # "…but Bob is not" takes the rest from the clause before it.
    if previous and found.verb == "be" and not found.rest and previous.verb:
        return replace(previous, subject=found.subject, negated=found.negated)
    return found


def _verb_in(span: Span, *, known: bool = False, may_open: bool = False) -> Clause | None:
    """By its first finite verb. Failing that, by a participle that stands alone, or by a verb that is not listed."""
    participle = other = None
    is_relative = False
    for at in range(0 if may_open else 1, len(span)):
        word = span.words[at]
        link = span[at : at + LINKS.longest].starts(LINKS) if at else None
        if link and link[0] == "says" and word not in _RELATIVES and not _is_quoted(link[1][:1]):
            break
        if word in _RELATIVES and at:
            is_relative = True
        elif word and _may_be_verb(span, at):
            found = _verb_at(span, at)
            if found and not is_relative:
                return found
            is_relative &= not found
            if at and not found and not is_relative:
                participle = participle or _participle_at(span, at)
                other = other or _other_verb_at(span, at)
    return participle or (None if known else other)


def _is_quoted(span: Span) -> bool:
    return any(token.quoted for token in span)


def _may_be_verb(span: Span, at: int) -> bool:
    before = span.words[at - 1] if at else ""
    is_a_noun = (before in DETERMINERS and (before not in PRONOUNS or at > 1)) or before in ("to", "no", "of", "'s")
    return not (is_a_noun or before.endswith("'s")) or span.words[at] in _BE


def _skip_adverbs(span: Span, at: int, *, negated: bool) -> tuple[bool, int]:
    while at < len(span):
        window = span[at : at + 3]
        if (negation := window.starts(NEGATIONS)) and window.words != ("no", "more", "than"):
            negated, at = not negated, at + len(window) - len(negation[1])
        elif span.words[at] in ADVERBS and (at + 1 < len(span) or span.words[at] != "all"):
            at += 1
        else:
            break
    return negated, at


def _verb_at(span: Span, start: int) -> Clause | None:
    negated, at = _skip_adverbs(span, start, negated=False)
    is_finite = False
    only = span[at : at + 1] if span.words[at : at + 1] == ("only",) else Span()
    at += len(only)
    while at < len(span) and (size := _auxiliary(span, at)):
        is_finite = True
        negated, at = _skip_adverbs(span, at + size, negated=negated)
    if at == len(span):
        return Clause(span[:start], "be", Span(), negated, span[start:]) if is_finite else None
    word = span.words[at]
    meaning, end = _meaning_at(span, at)
    if not meaning and is_finite:
        meaning, end = ("be", at) if span.words[at - 1] in _HAVE or word == "gone" else ("other", at + 1)
    elif not meaning or not (is_finite or word in _BE or _agrees(span, start, at, end)):
        return None
    if meaning == "see" and span.words[end : end + 1] and span.words[end].endswith("ed") and lemma(word) == "get":
        meaning = "be"
    if meaning == "be":
        negated, end = _skip_adverbs(span, end, negated=negated)
    return Clause(span[:start], meaning, only + span[end:], negated, span[start:end])


def _auxiliary(span: Span, at: int) -> int:
    """How many words it has."""
    word, after = span.words[at], span.words[_skip_adverbs(span, at + 1, negated=False)[1] :][:2]
    following = after[0] if after else ""
    if word in _BE and after == ("able", "to"):
        return span.words.index("to", at) + 1 - at
    if word in _BE:
        return int(following.endswith("ing") and following not in COMPLEMENTS and lemma(following) in _VERBS)
    if word in _HAVE:
        is_participle = following in ("been", "gone", "become") or (
            following.endswith("ed") and lemma(following) in _VERBS
        )
        return int(is_participle)
    return int(word in _MODALS)


def _meaning_at(span: Span, at: int) -> tuple[str, int]:
    words = ("be" if span.words[at] in _BE else lemma(span.words[at]), *span.words[at + 1 : at + _VERBS.longest])
    size = next((size for size in range(len(words), 0, -1) if words[:size] in _VERBS.meanings), 0)
    return (_VERBS.meanings[words[:size]], at + size) if size else ("", at)


def _agrees(span: Span, start: int, at: int, end: int) -> bool:
    """Whether it is a verb here: the "list" of "the Orders list has" is none."""
    word, before = span.words[at], span[start - 1] if start else None
    following = span.words[end] if end < len(span) else ""
    if word in _HAVE:
        return True
    is_a_noun = word in KINDS or (span.words[at + 1 : at + 2] in (("of",), ("for",)) and word not in ("asks", "opens"))
    if is_a_noun and (end == len(span) or following in LINKS or following in COMPLEMENTS) and word not in ("match",):
        return False
    if following in _BE | _HAVE | _MODALS or (following in KINDS and word in KINDS and word == lemma(word)):
        return word.endswith("s") and following not in _BE | _HAVE | _MODALS
    if following.endswith("s") and following not in KINDS and lemma(following) in _VERBS and following != "this":
        return False
    if word.endswith("ing") or word in COMPLEMENTS or (word in CONDITIONS and word != "open"):
        return False
    if before is None or word != lemma(word):
        return before is None or word.endswith("s") or number(before) is None
    is_plural = before.key in _PLURAL_PRONOUNS or before.text.endswith("s") or is_spelled_out(before)
    return is_plural or span[:start].has(("and", "none", "of"))


def _participle_at(span: Span, at: int) -> Clause | None:
    """A terse result leaves out its "is": "5 books listed", "Table sorted by name"."""
    found = span[at:].starts(COMPLEMENTS)
    is_one = found and span.words[at].endswith(("ed", "shown", "visible")) and found[0] != "become"
    return Clause(span[:at], "be", span[at:]) if is_one else None


def _other_verb_at(span: Span, at: int) -> Clause | None:
    word, before = span.words[at], span[at - 1]
    is_inflected = word.endswith(("s", "ed")) and lemma(word) != word and word not in KINDS
    is_after_noun = number(before) is None or at > 1
    has_object = at + 1 < len(span) and span.words[at + 1] not in ("of", "and", ",")
    if not (is_inflected and is_after_noun and has_object) or before.word in LINKS or before.word in ("only", "all"):
        return None
    return Clause(span[:at], "other", span[at + 1 :], False, span[at : at + 1])
