"""Cuts a sentence into statements, and gives each pointed check to the statement that it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from proofpass.grounding.admission.alike import FUNCTION, WORDS, shared, stems
from proofpass.grounding.admission.demands import spelling
from proofpass.grounding.admission.offered import IMPLIED
from proofpass.grounding.admission.sentences import Sentence, denials_in
from proofpass.language.lexicon import NUMBERS
from proofpass.language.tokens import Span, Token
from proofpass.record.checks import Condition, Pointed, Sort
from proofpass.text.folding import fold

_JOINS = (",", ";", ".", ":", "and", "but", "while", "nor")
_MEANS = {"0": WORDS.words("none"), "1": WORDS.words("once"), "2": WORDS.words("twice")}
_OPENS_A_STATEMENT = WORDS.words("before_a_noun")
_TAKE_WITH = WORDS.words("before_with")
_MERE_JOINTS = ("the", "a", "an", "with")
_LONGEST = 60


@dataclass
class Statement:
    tokens: Span
    checks: list[Pointed] = field(default_factory=list)
    rest: Span = field(default_factory=Span)
    """Its words beside the values of its checks and the names of their rows."""
    unchecked: list[Span] = field(default_factory=list)
    """The parts of it, between commas or "and", that no check is about."""

    @property
    def is_bare(self) -> bool:
        """As in a list of names, which share one verb."""
        named = stems(" ".join(check.subject.name for check in self.checks))
        return all(token.is_mark or stems(token.text) & named or token.key in _MERE_JOINTS for token in self.rest)


def count_meant_by(word: str) -> str:
    return next((number for number, words in _MEANS.items() if fold(word) in words), word)


def _plain(text: str) -> str:
    return fold(text).strip(" .\"'")


def places_of(text: str, tokens: Span, *, is_a_count: bool = False) -> list[range]:
    """Each run of whole tokens that says just this."""
    wanted, found = _plain(text), []
    for start, token in enumerate(tokens if wanted else ()):
        is_its_word = str(NUMBERS.get(token.key)) == wanted or (is_a_count and token.key in _MEANS.get(wanted, ()))
        if is_its_word or wanted in (_plain(spelling(token)), _plain(token.text).removesuffix("'s")):
            found.append(range(start, start + 1))
        elif not token.is_mark and wanted.startswith(_plain(token.text)):
            ends = range(start + 1, min(start + _LONGEST, len(tokens)) + 1)
            said = (end for end in ends if _plain(tokens[start:end].text).removesuffix("'s") == wanted)
            found += [range(start, end) for end in said][:1]
    return found


def is_one_literal(text: str, sentence: Sentence) -> bool:
    """One quotation, number or name. "Reported is None" and "21 to 40" are more than that."""
    spans = (sentence.tokens[place.start : place.stop] for place in places_of(text, sentence.tokens))
    return any(
        span[-1].is_literal
        and (span[0].is_literal or span[0].text[:1].isupper())
        and all(token.is_literal or token.key in ("of", "the") for token in span[1:])
        for span in spans
    )


def statements_of(sentence: Sentence, offer: Sequence[Pointed]) -> list[Statement]:
    """Words that no check is about go with a statement beside them, and must be borne out there."""
    cut = [Statement(piece) for piece in pieces_of(sentence.tokens, offer)]
    fitting = {check: _best_for(check, cut) for check in offer}
    taken = [best[0] for best in fitting.values() if len(best) == 1]
    for check, best in fitting.items():
        for each in [each for each in best if not any(each is other for other in taken)] or best[:1]:
            each.checks.append(check)
    found, waiting = list[Statement](), list[Span]()
    for each in cut:
        goes_on = found and not waiting and each.tokens.words[0] and each.tokens.words[0] not in _OPENS_A_STATEMENT
        if each.checks:
            found.append(Statement(sum([*waiting, each.tokens], Span()), each.checks, unchecked=waiting))
            waiting = []
        elif goes_on:
            found[-1].tokens, found[-1].unchecked = found[-1].tokens + each.tokens, [*found[-1].unchecked, each.tokens]
        else:
            waiting.append(each.tokens)
    if found:
        found[-1].tokens, found[-1].unchecked = sum(waiting, found[-1].tokens), [*found[-1].unchecked, *waiting]
    for each in found:
        each.rest = _rest(each)
    return found


def _best_for(check: Pointed, cut: list[Statement]) -> list[Statement]:
    fits = [_fit(check, each.tokens) for each in cut]
    return [each for each, fit in zip(cut, fits, strict=True) if fit == max(fits)]


def pieces_of(tokens: Span, offer: Sequence[Pointed]) -> Iterator[Span]:
    """ "With 4 boxes" and "instead of Jam" say something of their own."""
    texts = {text for check in offer for text in (check.expected, check.subject.row, check.subject.name)}
    inside, start = {at for text in texts for place in places_of(text, tokens) for at in place}, 0
    for at, word in enumerate(tokens.words):
        opens_one = word == "instead" or (word == "with" and (not at or tokens.keys[at - 1] not in _TAKE_WITH))
        if at not in inside and (word in _JOINS or opens_one):
            yield from [tokens[start:at]] * (at > start)
            start = at + (not opens_one)
    yield from [tokens[start:]] * (start < len(tokens))


def _fit(check: Pointed, tokens: Span) -> tuple[int, ...]:
    has_value = bool(places_of(check.expected, tokens, is_a_count=check.counts))
    mark = check.subject
    sort_words = ", ".join(WORDS.table("sorts").get(mark.sort, ()))
    test_words = IMPLIED.get(check.condition or "", "only" * check.counts)
    is_of_its_sort = bool(shared(tokens.text, f"{mark.role}, {sort_words}, {test_words}"))
    is_as_denied = bool(denials_in(tokens)) == (check.negated != (check.condition is Condition.EMPTY))
    named = len(shared(tokens.text, f"{mark.name}, {mark.row}"))
    return has_value, is_as_denied and check.condition is Condition.VISIBLE, named, is_of_its_sort, is_as_denied


def _rest(statement: Statement) -> Span:
    tokens, used = statement.tokens, set[int]()
    for check in statement.checks:
        for text, is_a_count in ((check.expected, check.counts), (check.subject.row, False)):
            free = (place for place in places_of(text, tokens, is_a_count=is_a_count) if used.isdisjoint(place))
            used.update(next(free, ()))
    return Span([token for at, token in enumerate(tokens) if at not in used])


def with_shared_words(statements: list[Statement], at: int) -> Span:
    """The rest of a statement. A bare one also has the verb, the place and the negation that follow or precede it."""
    own = statements[at]
    # "A and B, but not C" does not deny B.
    following = takewhile(lambda each: each is own or not denials_in(each.tokens[:1]), statements[at:])
    lender = next((each for each in (*following, *statements[at::-1]) if not each.is_bare), own)
    if lender is own:
        return own.rest
    named = stems(
        " ".join(
            check.subject.name
            for check in lender.checks
            if check.subject.sort not in (Sort.LIST, Sort.PART, Sort.DIALOG)
        )
    )
    if any(check.counts for check in lender.checks):
        # "Only two tickets" is said of the list, and the names that follow are its rows.
        return own.rest
    return own.rest + Span([token for token in lender.rest if not _names(token, named)])


def _names(token: Token, named: frozenset[str]) -> bool:
    return token.key not in FUNCTION and bool(stems(token.text) & named)
