"""Keeps a name from picking a row or a control of whose name it is only a part."""

from collections.abc import Iterator
from itertools import groupby

from proofpass.language import terms
from proofpass.language.tokens import Span
from proofpass.page.picking import Name, sighting_at
from proofpass.page.tree import Node
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin.phrases import Word
from proofpass.text.whole_names import known_from
from proofpass.text.words import words


def names_in(phrase: Span, said: tuple[Word, ...], *, has_verb: bool) -> list[Name]:
    known = known_from(phrase.text)
    found = [Name(term.text, known, term.describes) for term in terms.names_in(phrase)]
    return found or [Name(text, known, describes) for text, describes in _plain_names(phrase, said[has_verb:])]


def _plain_names(phrase: Span, said: tuple[Word, ...]) -> Iterator[tuple[str, bool]]:
    """ "delete ann lee" has a name too. With an article, or of one word, it may only describe."""
    unnamed = vocabulary.FUNCTION | vocabulary.THINGS | vocabulary.PRONOUNS
    for is_part, run in groupby(said, lambda word: word.text not in unnamed):
        if is_part and (parts := list(run)):
            yield phrase[parts[0].token : parts[-1].token + 1].text, len(parts) == 1 or parts[0].after_article
            # The last word of "the api server" may only say what sort of thing it is.
            if len(parts) > 1 and parts[0].after_article:
                yield phrase[parts[0].token : parts[-2].token + 1].text, True


def recalled_name(subject: tuple[Word, ...]) -> Name:
    """What "it" stands for may be the words of a search."""
    return Name(" ".join(word.written or word.text for word in subject), describes=len(subject) == 1)


def picks_as_a_whole(names: list[Name], node: Node, in_its_name: set[str]) -> bool:
    found = (sighting_at(node, name, by_its_name=in_its_name.issuperset(words(name.text))) for name in names)
    return all(sighting is None or sighting.is_whole for sighting in found)
