"""Whether a page says something in other words.

Word order is free, so the words must stand in one clause: "Tea was added and Jam was removed" removes no Tea.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from proofpass.judge import wording
from proofpass.judge.checks.answers import Answer, no, unknown, yes
from proofpass.page.tree import Node
from proofpass.text.folding import fold, quote
from proofpass.text.patterns import deferred
from proofpass.text.words import has_run, singular, written_words

Statements = Sequence[tuple[str, Node | None]]

# Not after an initial, or a title like "Dr."
_SENTENCE_BREAK = deferred(r"\n|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.) (?=[^a-z])")
_JOIN = deferred(r"[,;]? (?:and|but|while|whereas) |[,;] ")
_VERB = deferred(r"\b(?:is|are|was|were|has|have|had|will|must|can|could|sent|paid|[a-z]{2,}ed)\b")
_LONGEST_SUBJECT = 200
_SAME_SUBJECT = deferred(r"(?:(?:it|they|then|now|also|not|\w+ly) )*")


def _gist(text: str) -> list[str]:
    spelled = re.sub(r"n't\b", " not", fold(text).replace("can't", "can not").replace("cannot", "can not"))
    found = (word for word in written_words(spelled) if word not in wording.SLIGHT and word not in ("the", "a", "an"))
    return [wording.ALIKE.get(word) or singular(word) for word in found]


def _sentences(statement: str) -> list[str]:
    """Each also under the statement's title, where its first line is one, like "Error" or a field's name."""
    title, _, rest = statement.partition("\n")
    under_it = [] if _VERB.search(title) or not rest else _SENTENCE_BREAK.split(rest)
    return [*_SENTENCE_BREAK.split(statement), *(f"{title} {sentence}" for sentence in under_it)]


def _clauses(sentence: str) -> Iterator[str]:
    """Each has a subject and a verb of its own, so "it was added and published" is one."""
    start = 0
    for join in _JOIN.finditer(sentence):
        rest = sentence[join.end() : join.end() + _LONGEST_SUBJECT]
        lead, verb = _SAME_SUBJECT.match(rest), _VERB.search(rest)
        if lead and verb and verb.start() > lead.end() and _VERB.search(sentence, start, join.start()):
            yield sentence[start : join.start()]
            start = join.end()
    yield sentence[start:]


def _with_all_of(plain: set[str], statements: Statements) -> Iterator[tuple[str, Node | None]]:
    for statement, node in statements if plain else ():
        if plain <= set(_gist(statement)):
            yield from ((sentence, node) for sentence in _sentences(statement))


def paraphrase(statements: Statements, wanted: str) -> Answer:
    """Whether one clause has every telling word of `wanted`, with the same numbers and the same negation."""
    telling = _gist(wanted)
    plain = {word for word in telling if word not in wording.NEGATION and not word.isdigit()}
    counted = [tuple(telling[at : at + 2]) for at, word in enumerate(telling) if word.isdigit()]
    denies = not wording.NEGATION.isdisjoint(telling)
    answer = unknown("nothing says that")
    for sentence, node in _with_all_of(plain, statements):
        # A "not" may reach beyond its clause.
        if wording.NEGATION.isdisjoint(_gist(sentence)) == denies:
            continue
        for said in map(_gist, _clauses(sentence)):
            if not plain <= set(said) or wording.NEGATION.isdisjoint(said) == denies:
                continue
            if all(has_run(tuple(said), pair) for pair in counted):
                return yes(quote(sentence), node)
            numbered = {(now,) for was, now in itertools.pairwise(said) if was.isdigit()}
            if all(pair[1:] in numbered for pair in counted):
                answer = no(quote(sentence), node)
    return answer


def denial_of(statements: Statements, wanted: str) -> str:
    """The sentence that is `wanted` with a "not" put in, and nothing more: no condition, question or other subject."""
    telling = _gist(wanted)
    for sentence, _ in _with_all_of(set(telling) if len(telling) > 1 else set(), statements):
        said = _gist(sentence)
        is_plain = not sentence.endswith("?") and {"if", "whether"}.isdisjoint(written_words(sentence))
        if is_plain and said.count("not") == 1 and [word for word in said if word != "not"] == telling:
            return sentence
    return ""
