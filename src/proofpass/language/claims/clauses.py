"""Cuts a sentence into clauses, and each clause into its subject, its verb and the rest. It looks at each word once."""

from dataclasses import dataclass, field, replace

from proofpass.language.claims.phrases import is_spelled_out, number
from proofpass.language.claims.words import (
    ADVERBS,
    COMPLEMENTS,
    CONDITIONS,
    KINDS,
    LINKS,
    NEGATIONS,
    PLACINGS,
    PRONOUNS,
    STAYING,
    WORDS,
    Kind,
)
from proofpass.language.lexicon import DETERMINERS, ORDINALS
from proofpass.language.tokens import Phrases, Span, lowered, tokenize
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
_CONTAINERS = frozenset({Kind.PAGE, Kind.FORM, Kind.DIALOG, Kind.TAB, Kind.PART, Kind.LIST})
_DONE = WORDS.words("outcomes") | WORDS.words("removals")
_STILL = Phrases({"still": "", "now": ""})
_OF_EACH = (("each", "with"), ("both", "with"), ("all", "with"), ("both", "by"), ("all", "by"))
_IS_SHOWN = WORDS.phrases("is_shown")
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
        for words in (words for piece in _without_absolutes(part) for words in _cut(piece)):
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


def _without_absolutes(span: Span) -> list[Span]:
    """In "The form opens with Level set to Beginner" the "with" begins a clause. Of a row it tells a fact."""
    for before, word, after in span.cuts(("with", "where")):
        first = next(iter(after.split(_JOINS)), after)
        main, own = _verb_in(before.without_trailing(_JOINING), known=True), _verb_in(first, known=True)
        if not main or not own or (word == "with") == bool(own.verb_words) or before.has(("with",)):
            continue
        is_a_container = main.verb in ("open", "land") or not _CONTAINERS.isdisjoint(map(KINDS.get, before.words))
        if is_a_container and not (main.subject[-1:].has(("list", "table")) and not own.subject[0].is_literal):
            return [before.without_trailing(_JOINING), after]
    return [span]


def _cut(span: Span) -> list[Span]:
    joins = [at for at in range(1, len(span) - 1) if span.words[at] in _JOINS]
    segments = [span[start + 1 : end] for start, end in zip([-1, *joins], [*joins, len(span)], strict=True)]
    segments = [segment.without_trailing(_CLOSERS) or segment for segment in segments]
    verbs = [_verb_in(segment, known=True, may_open=bool(at)) for at, segment in enumerate(segments)]
    last_verb = max((at for at, verb in enumerate(verbs) if verb), default=-1)
    parts, start = [], 0
    verb = verbs[0] or _verb_in(segments[0]) or _as_a_note(segments[0])
    is_speech = _is_speech(segments[0], verb)
    is_closed = verb is not None and _is_closed(verb)
    for at, (join, segment) in enumerate(zip(joins, segments[1:], strict=True), 1):
        # After a row, "2 seats" is told of it.
        is_a_note = span.words[join] == "," and not is_speech and number(segment[0] if segment else span[0]) is None
        own = verbs[at] or (_as_a_note(segment) if is_a_note else None)
        # In "shows A and B ticked" the last word may be said of both.
        is_shared = own and verb and not is_closed and span.words[join] == "and" and _is_a_bare_state(own)
        is_shared = is_shared and verb and (verb.verb != "be" or span[start:join].has(("with",)))
        # "Total 12" after a comma is a claim, where it cannot be told of a row.
        is_labelled = (
            span.words[join] == "," and len(segment) == 2 and segment.words[0] and segment[1].text[:1].isdigit()
        )
        # A comma before "and" ends a clause, unless it ends a list.
        is_marked = span.words[join - 1 : join + 1] == (",", "and") and "," not in span.words[start : join - 1]
        must = ((is_closed or is_marked) and at <= last_verb) or bool(
            is_labelled and verb and not any(t.is_literal and number(t) is None for t in verb.whole)
        )
        if verb and segment and not is_shared and _begins_a_clause(verb, segment, own, is_speech, must):
            parts.append(span[start:join].without_trailing(_JOINING))
            start, is_speech = join + 1, False
            verb = own or (verb if _is_a_state(segment) or _is_gapped(verb, segment) else None)
        verb = verb or own
        is_speech |= _is_speech(segment, own)
        is_closed = (own is not None and _is_closed(own)) or (is_closed and not segment)
    return [trimmed for part in (*parts, span[start:]) if (trimmed := part.without_trailing(_CLOSERS))]


def _as_a_note(segment: Span) -> Clause | None:
    """One that stands by itself with no verb: "still 12 bookings", "no errors", "Total: 6"."""
    is_a_count = len(segment) == 2 and number(segment[0]) is not None and segment.words[1].endswith("s")
    is_one = (
        is_a_count
        or segment.words[:1] in (("still",), ("no",))
        or segment.words[:2] in _OF_EACH
        or (segment.has((":",)) and not _is_speech(segment[-1:], None))
    )
    is_labelled = segment.has((":",)) and not segment[-1].text[-1:].isdigit()
    return Clause(segment, "") if is_one and not is_labelled and len(segment) > 1 else None


def _is_a_bare_state(clause: Clause) -> bool:
    return not clause.verb_words and (clause.rest.is_one_of(CONDITIONS) or clause.rest.is_one_of(COMPLEMENTS))


def _is_gapped(before: Clause, segment: Span) -> bool:
    """ "Flour goes up to 12 and water to 8" leaves out its second verb."""
    becomes = before.verb == "become" or (before.rest.starts(COMPLEMENTS) or ("",))[0] == "become"
    return becomes and any(len(left) < 4 and len(right) < 4 for left, _, right in segment.cuts(("to",)))


def _begins_a_clause(before: Clause, segment: Span, own: Clause | None, is_speech: bool, must: bool) -> bool:
    if is_speech:
        if own is None or not own.subject:
            return own is not None and own.verb in _SHOWING
        opens_anew = own.subject.starts(DETERMINERS) or own.subject.words[0] == "user" or own.subject.ends(KINDS)
        # What is said has no "should", "still" or "now" of the tester's.
        return bool(opens_anew) or segment.has(("should", "still")) or not (own.verb_words or _is_a_bare_state(own))
    if own or segment.starts(LINKS):
        return own is not None and not (own.subject and own.subject.words[0] in ("whose", "which", "with", "where"))
    return must or (before.verb == "be" and _is_a_state(segment)) or _is_gapped(before, segment)


def _is_a_state(segment: Span) -> bool:
    plain = Span([token for token in segment if token.word not in ADVERBS]).without_leading(NEGATIONS)
    return plain.is_one_of(CONDITIONS) or (plain.starts(COMPLEMENTS) is not None and plain.words[0] != "back")


def _is_closed(clause: Clause) -> bool:
    """Nothing that follows an "and" could be more of its object."""
    return not clause.rest or clause.rest.is_one_of(COMPLEMENTS) or clause.rest.is_one_of(CONDITIONS)


def _is_speech(segment: Span, clause: Clause | None) -> bool:
    """Whether it ends in a message's unquoted words, which may have an "and" and a verb of their own."""
    if not segment or segment[-1].quoted or segment[-1].is_name or segment.ends(_IS_SHOWN):
        return False
    reports = any((segment[at:][: LINKS.longest].starts(LINKS) or ("",))[0] == "says" for at in range(1, len(segment)))
    return reports or (clause is not None and clause.verb == "say" and not any(t.quoted for t in clause.rest[:1]))


def _clause(span: Span, previous: Clause | None) -> Clause:
    follows = previous is not None and bool(previous.verb)
    if follows and span.words[:2] in _OF_EACH and len(span) > 2:
        return Clause(tokenize("every row"), "have", span[2:])
    found = _verb_in(span, may_open=follows)
    if previous and follows and (not found or not found.subject) and _is_a_state(span) and previous.verb == "be":
        negated, at = _skip_adverbs(span, 0, negated=False)
        return Clause(previous.subject, "be", span[at:], negated)
    if found is None and previous and _is_gapped(previous, span):
        subject, _, value = next(span.cuts(("to",)))
        return Clause(subject, "become", value)
    if found is None:
        return Clause(span.without_leading(_STILL) or span, "")
    if found.verb == "be" and not found.rest and found.verb_words.has(STAYING):
        found = replace(found, rest=tokenize("left" if any(map(number, found.subject)) else "shown"))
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
            # "An error saying that it failed is shown" has its own verb last.
            if ending := span.ends(_IS_SHOWN):
                return _verb_at(span, len(ending[1]))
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
    """A terse result leaves out its "is": "5 books listed", "Notes empty", "Ada first", "depot still Leeds"."""
    negated, start = _skip_adverbs(span, at, negated=False)
    subject, rest = span[:at].without_leading(_STILL), span[start:]
    if (
        not rest.split((",",))
        or not subject
        or subject.words[-1] in (*LINKS, "only", "all", "both")
        or ":" in subject.text
    ):
        return None
    found, word, state = rest.starts(COMPLEMENTS), rest.words[0], rest.starts(CONDITIONS)
    is_one = (
        (found and (word.endswith(("ed", "shown", "visible")) or found[0] in ("gone", "become")) and word != "back")
        or (state and state[1].words[:1] in ((), ("as",)) and word not in ("current", "open", "complete"))
        or (
            rest.split((",",))[0].is_one_of(PLACINGS)
            and (any(map(is_spelled_out, subject)) or subject.words[-1] == "one")
        )
        or (span.words[at] in _STILL and (rest[0].is_literal or word == "at"))
        or (word == "at" and len(rest) == 2 and not subject[-1].is_literal and number(rest[1]) is not None)
        or (len(rest) == 1 and word in _DONE and not any(token.is_literal for token in subject))
    )
    # "Ada labelled X" has only a name for her.
    return Clause(subject, "be", rest, negated) if is_one and word not in ("labelled", "labeled") else None


def _other_verb_at(span: Span, at: int) -> Clause | None:
    word, before = span.words[at], span[at - 1]
    is_inflected = word.endswith(("s", "ed")) and lemma(word) != word and word not in KINDS
    is_after_noun = number(before) is None or at > 1
    has_object = at + 1 < len(span) and span.words[at + 1] not in ("of", "and", ",")
    if not (is_inflected and is_after_noun and has_object) or before.word in LINKS or before.word in ("only", "all"):
        return None
    return Clause(span[:at], "other", span[at + 1 :], False, span[at : at + 1])


def with_pronouns_resolved(found: list[Clause], earlier: list[Clause]) -> list[Clause]:
    """ "It" and "its" are the last subject that has a name, in this sentence or the one before."""
    resolved, topic = [], Span()
    for at, clause in enumerate((*earlier, *found)):
        subject = clause.subject
        if topic and subject.words in (("it",), ("she",), ("he",)):
            clause = replace(clause, subject=topic)
        elif topic and subject.words[:1] in (("its",), ("her",), ("his",)):
            clause = replace(clause, subject=topic + tokenize("'s") + subject[1:])
        else:
            # In "Status is Open" the subject is a label.
            is_an_item = len(subject) == 1 and is_spelled_out(subject[0]) and clause.rest.starts(COMPLEMENTS)
            topic = subject if is_an_item else Span()
        resolved += [clause] * (at >= len(earlier))
    return resolved
