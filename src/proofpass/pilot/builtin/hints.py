"""Says why a phrase found no control, or too many. `candidates.py` adds what it may have meant."""

from proofpass.language.tokens import Span
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.outcomes import Decline
from proofpass.record.events import Cause
from proofpass.text.folding import quote
from proofpass.text.words import ARTICLES, words

_MOST_NAMES, _MOST_TEXT = 600, 200_000


def _known_words(page: Page) -> frozenset[str]:
    said = " ".join([page.title, page.text[:_MOST_TEXT], *map(targets.name_of, page.controls[:_MOST_NAMES])])
    return vocabulary.FUNCTION.union(vocabulary.THINGS, words(said))


def missing(page: Page, phrase: Span, what: str) -> Decline:
    unplaced = [
        token.text
        for token in phrase
        if not (token.quoted and len(phrase) > 2 and what == "field")
        and not page.derived(_known_words).issuperset(words(token.text))
        and token.key not in ARTICLES
    ]
    return Decline(Cause.MISSING, f"no {what} fits {quote(phrase.source)}", " ".join(unplaced) or phrase.source)


def ambiguous(phrase: Span, nodes: list[Node]) -> Decline:
    message = f"{len(nodes)} controls fit {quote(phrase.source)}, and the step does not say which"
    return Decline(Cause.AMBIGUOUS, message, rivals=tuple(nodes))


def unreadable(span: Span, example: str) -> Decline:
    return Decline(
        Cause.UNREADABLE, f"the words {quote(span.source)} could not be read", span.source, suggestion=example
    )
