"""Whether a page says something in other words.

A clause says it if it has every telling word, and nothing in it gives those words another sense: another order, unit
or tense, a condition, or a subject that has become the object. Anything else is undecided.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofpass.grounding.subjects import wording
from proofpass.language.lexicon import NUMBERS
from proofpass.record.bindings import Subject
from proofpass.text.folding import flatten, fold
from proofpass.text.matching import lead_ins
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.words import ARTICLES, has_run, singular, written_words

Statements = Sequence[tuple[str, Subject]]


@dataclass(frozen=True)
class Said:
    sentence: str
    """As the page has it."""
    subject: Subject
    agrees: bool
    """False where it says the same of another number, or with a "not"."""


# Not after an initial, or a title like "Dr."
_SENTENCE_BREAK = re.compile(r"\n|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.) (?=[^a-z]|\S+\.\w)")
_JOIN = re.compile(r"[,;]? (?:and|but|while|whereas) |[,;] ")
_PARTICIPLE = r"sent|paid|[a-z]{2,}ed"
_VERB = re.compile(rf"\b(?:is|are|was|were|has|have|had|will|must|can|could|{_PARTICIPLE})\b")
_IS_PARTICIPLE = re.compile(_PARTICIPLE)
_SAME_SUBJECT = re.compile(r"(?:(?:it|they|then|now|also|not|\w+ly) )*")
_LONGEST_SUBJECT = 200
# A name may have any word in it: "Will", or "When We Were Young".
_NAMED = re.compile(r'"[^"]*"|“[^”]*”|(?<=\w )[A-Z]\w*')
_PREPOSITIONS = frozenset({"from", "to", "into", "by", "with", "in", "on", "at"})
_DETERMINERS = ARTICLES | {"your", "my", "our", "their", "his", "her", "this", "that"}
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "been", "be", "not", "now", "successfully"})


def _written(text: str) -> tuple[str, ...]:
    spelled = fold(text).replace("can't", "can not").replace("cannot", "can not").replace("won't", "will not")
    return written_words(re.sub(r"n't\b", " not", spelled))


def _telling(word: str) -> str:
    """Empty for a slight word."""
    if word in wording.SLIGHT or word in ARTICLES:
        return ""
    if word[0].isdigit() and word[0] != "0" and (amount := read_amount(word)):
        return f"{amount.value.normalize():f}"
    return str(NUMBERS[word]) if word in NUMBERS else wording.ALIKE.get(word) or singular(word)


def _gist(text: str) -> list[str]:
    return list(filter(None, map(_telling, _written(text))))


def _sentences(statement: str) -> list[str]:
    """Each also under the statement's title, where its first line is one, like "Error" or a field's name."""
    title, _, rest = statement.partition("\n")
    under_it = [] if _VERB.search(title) or not rest else _SENTENCE_BREAK.split(rest)
    return [*_SENTENCE_BREAK.split(statement), *(f"{title}: {sentence}" for sentence in under_it)]


def _clauses(sentence: str) -> Iterator[tuple[str, str]]:
    """Each with what stands before it. It has its own subject and verb, so "it was added and published" is one."""
    start = 0
    for join in _JOIN.finditer(sentence):
        rest = sentence[join.end() : join.end() + _LONGEST_SUBJECT]
        lead, verb = _SAME_SUBJECT.match(rest), _VERB.search(rest)
        if lead and verb and verb.start() > lead.end() and _VERB.search(sentence, start, join.start()):
            yield sentence[:start], sentence[start : join.start()]
            start = join.end()
    yield sentence[:start], sentence[start:]


def _moods(text: str) -> set[str]:
    said = " ".join(_written(_NAMED.sub(" ", text)))
    moods = {mood for mood, signs in wording.MOODS.items() if signs.search(said)}
    # What could not be done was not done.
    return moods - {"possible"} if "not" in said.split() else moods


@dataclass(frozen=True)
class _Claim:
    text: str
    telling: list[str]

    @property
    def plain(self) -> set[str]:
        return {word for word in self.telling if word not in wording.NEGATION and not word.isdigit()}

    @property
    def is_a_topic(self) -> bool:
        """ "The price", or "whether to delete it", asserts nothing that a tense or a condition could change."""
        return not _VERB.search(fold(self.text)) or _written(self.text)[0] in ("whether", "if")

    def is_made_by(self, before: str, clause: str) -> bool:
        """All but its whole numbers."""
        said, denies = _gist(clause), not wording.NEGATION.isdisjoint(self.telling)
        if not self.plain <= set(said) or wording.NEGATION.isdisjoint(said) == denies:
            return False
        # A "not" may reach into the clauses after it.
        if not denies and not wording.NEGATION.isdisjoint(_gist(before)):
            return False
        # "0 contacts were imported" denies it too.
        if "0" in said and "0" not in self.telling and not denies and set(said[said.index("0") + 1 :][:2]) & self.plain:
            return False
        shown = amounts_in(clause)
        if any(wanted not in shown for wanted in amounts_in(self.text) if wanted.unit or wanted.value < 0):
            return False
        if self.is_a_topic:
            return True
        return (
            self._keeps_directions(clause)
            and self._keeps_order(said)
            and self._keeps_mood(before, clause)
            and self._keeps_subject(clause)
        )

    def _keeps_directions(self, clause: str) -> bool:
        """What was moved from Drafts was not moved to Drafts."""
        own, said = _after_directions(self.text), _after_directions(clause)
        return all(said.get(word, direction) == direction for word, direction in own.items())

    def _keeps_order(self, said: list[str]) -> bool:
        """Only the verb may move, as in "Deleted 1 author"."""
        rest = iter(said)
        return all(word in rest for word in self.telling if word in self.plain and not _IS_PARTICIPLE.fullmatch(word))

    def _keeps_mood(self, before: str, clause: str) -> bool:
        """A condition that follows the words, as in "it is deleted when you leave", is not about them."""
        ends = [found.end() for found in re.finditer(r"\S+", clause) if self.plain.intersection(_gist(found[0]))]
        moods = _moods(clause[: max(ends, default=0)]) | _moods(clause) & {"partial"} | _moods(before) & {"supposed"}
        return moods == _moods(self.text) and not clause.rstrip().endswith("?")

    def _keeps_subject(self, clause: str) -> bool:
        """In "the cart was removed", the cart is neither the place of a removal nor the one who removes."""
        own, said = _written(self.text), _written(clause)
        verb_at = next((at for at, word in enumerate(own) if _VERB.fullmatch(word)), 0)
        subject = next(filter(None, map(_telling, own[:verb_at])), None)
        places = [at for at, word in enumerate(said) if _telling(word) == subject]
        is_passive = own[verb_at] in _AUXILIARIES
        return not places or any(not _is_a_place(said, at) and not (is_passive and _acts(said, at)) for at in places)


def _after_directions(text: str) -> dict[str, str]:
    said = [word for word in _written(text) if word not in _DETERMINERS]
    return {word: before for before, word in itertools.pairwise(said) if before in ("from", "to", "by")}


def _is_a_place(said: tuple[str, ...], at: int) -> bool:
    return next((word for word in reversed(said[:at]) if word not in _DETERMINERS), "") in _PREPOSITIONS


def _acts(said: tuple[str, ...], at: int) -> bool:
    """As Alice does in "Alice invited Bob": the verb follows with no "was", and has an object."""
    verb = next((n for n in range(at + 1, len(said)) if _VERB.fullmatch(said[n])), None)
    if verb is None or not _IS_PARTICIPLE.fullmatch(said[verb]) or verb + 1 == len(said):
        return False
    following = said[verb + 1]
    return not (following in wording.NO_OBJECT or following.endswith("ly") or following[0].isdigit())


def _with_all_of(plain: set[str], statements: Statements) -> Iterator[tuple[str, Subject]]:
    for statement, node in statements if plain else ():
        if plain <= set(_gist(statement)):
            yield from ((sentence, node) for sentence in _sentences(statement))


def paraphrase(statements: Statements, wanted: str) -> Said | None:
    claim = _Claim(wanted, _gist(wanted))
    counted = [tuple(claim.telling[at : at + 2]) for at, word in enumerate(claim.telling) if word.isdigit()]
    # A number at the end belongs to the word before it: "Step 2 of 4" does not say "Step 4".
    last = tuple(claim.telling[-2:]) if counted and len(counted[-1]) == 1 and claim.is_a_topic else ()
    answer = None
    for sentence, node in _with_all_of(claim.plain, statements):
        for said in (_gist(clause) for before, clause in _clauses(sentence) if claim.is_made_by(before, clause)):
            if all(has_run(tuple(said), pair) for pair in filter(None, (*counted, last))) and not any(
                is_qualified(sentence, each) for each in (wanted, wanted.removeprefix("the "))
            ):
                return Said(sentence, node, True)
            numbered = {(now,) for was, now in itertools.pairwise(said) if was.isdigit()}
            if counted and all(pair[1:] in numbered and pair[0] not in said for pair in counted):
                answer = Said(sentence, node, False)
    return answer or _denial_of(statements, wanted)


def has_the_words(statements: Statements, wanted: str) -> bool:
    """Whether a clause has them and its numbers, with the same negation, whatever they mean there."""
    telling = set(_gist(wanted))
    needed, affirms = telling - wording.NEGATION, wording.NEGATION.isdisjoint(telling)
    clauses = (_gist(clause) for sentence, _ in _with_all_of(needed, statements) for _, clause in _clauses(sentence))
    return any(needed <= set(said) and wording.NEGATION.isdisjoint(said) == affirms for said in clauses)


def _denial_of(statements: Statements, wanted: str) -> Said | None:
    """The sentence that is `wanted` with a "not" put in, and nothing more: no condition, question or other subject."""
    telling = _gist(wanted)
    for sentence, subject in _with_all_of(set(telling) if len(telling) > 1 else set(), statements):
        said = _gist(sentence)
        is_plain = not sentence.endswith("?") and _moods(sentence) == _moods(wanted)
        if is_plain and said.count("not") == 1 and [word for word in said if word != "not"] == telling:
            return Said(sentence, subject, False)
    return None


def is_qualified(text: str, wanted: str) -> bool:
    """Whether these very words stand there only as in "partly paid", "2 of 5 were sent", "0 orders" or "if …"."""
    said = fold(wanted)
    signs = [r"\b(?:partially|partly|almost|nearly|half|pending|awaiting|formerly|previously) $"]
    signs += [r"\d $"] * (said.endswith("ed") and " " not in said)
    signs += [r"\bback $"] * said.startswith("in ")
    signs += [r"\d (?:\w+ )?(?:out )?of $"] * bool(
        said[:1].isdigit() and (_VERB.search(said) or said.endswith((" done", " left")))
    )
    signs += [r"\b(?:from|was|than) $"] * any(map(str.isdigit, said[:2]))
    signs += [r"(?<![\d.,])0 $"] * (said[-1:] == "s" and not said[:1].isdigit())
    signs += [rf"{wording.MOODS['supposed'].pattern} (?:\w+ )?$"] * bool(_VERB.search(said) and " " in said)
    before = list(lead_ins(text, said))
    return bool(before) and all(re.search("|".join(signs), flatten(each)) for each in before)
