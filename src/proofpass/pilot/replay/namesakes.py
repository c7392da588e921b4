"""Tells apart the steps, or the sentences, of a spec that have the same words, so that each is known after an edit."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

from proofpass.record.chain import text_bytes
from proofpass.spec.model import Spec
from proofpass.text.passwords import given_in

Use = tuple[int, int]
"""Marks one use of some words: by its step, and by that step with all before it."""
Uses = dict[str, tuple[Use, ...]]
_LONGEST_NUMBER = 3


def uses_in(spec: Spec) -> tuple[Uses, Uses]:
    """Of the steps' words, and of the sentences, each in order."""
    steps: Uses = defaultdict(tuple)
    sentences: Uses = defaultdict(tuple)
    story = 0
    for step in spec.steps:
        own = _mark(*map(marked_part, (step.do, step.goto, step.user, *map(str, step.expectations))))
        story = _mark(story, own)
        steps[step.do] += ((own, story),)
        for at, expectation in enumerate(step.expectations):
            sentences[expectation.sentence] += ((own, _mark(story, at)),)
    return dict(steps), dict(sentences)


def moves(before: Sequence[Use], now: Sequence[Use]) -> dict[int, int]:
    """From each old occurrence to its new one. One that is gone, or cannot be told from the others, is left out."""
    old_steps, new_steps, found = [own for own, _ in before], [own for own, _ in now], {}
    for occurrence, use in enumerate(before, 1):
        if use in now:
            found[occurrence] = now.index(use) + 1
        elif old_steps.count(use[0]) == new_steps.count(use[0]) == 1:
            found[occurrence] = new_steps.index(use[0]) + 1
    are_edited_in_place = len(before) == len(now) and all(old == new for old, new in found.items())
    return {each: each for each in range(1, len(now) + 1)} if are_edited_in_place else found


def _mark(*parts: object) -> int:
    return zlib.crc32(text_bytes("\n".join(map(str, parts))))


def marked_part(text: str) -> str:
    """Less what may be a password, a PIN or a token, since a mark would confirm a guess at it."""
    for start, end in sorted(given_in(text), reverse=True):
        text = text[:start] + text[end:]
    bare = (word.strip("\"'“”‘’.,;:") for word in text.split())
    return " ".join(word for word in bare if word.isalpha() or len(word) <= _LONGEST_NUMBER)
