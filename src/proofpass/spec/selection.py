"""Chooses among tests: by tag, by name, and by shard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofpass.spec.errors import SpecError, nearest
from proofpass.spec.model import Spec
from proofpass.text.folding import fold


@dataclass(frozen=True)
class Shard:
    number: int = 1
    of: int = 1

    @staticmethod
    def read(text: str) -> "Shard":
        match = re.fullmatch(r"\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise SpecError(f"--shard `{text}` is not I/N", "Write it like --shard 1/4, with I from 1 to N.")
        return Shard(int(match[1]), int(match[2]))


@dataclass(frozen=True)
class Selection:
    tags: tuple[str, ...] = ()
    """A test needs any one of these."""
    not_tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """A test's name or key must contain any one of these."""
    shard: Shard = Shard()

    def keys_among(self, specs: Sequence[Spec]) -> set[str]:
        """Never none: a job that ran nothing must not look like one that passed."""
        known = {tag for spec in specs for tag in spec.tags}
        wanted, unwanted = _tags(self.tags), _tags(self.not_tags)
        for tag in sorted(wanted - known):
            raise SpecError(f"no test has the tag `{tag}`", nearest(tag, known) if known else "Add `tags` to a spec.")
        for name in (name for name in self.names if not any(_is_named(spec, name) for spec in specs)):
            advice = nearest(name, (spec.name for spec in specs), otherwise="`proofpass list` shows the names.")
            raise SpecError(f"no test's name contains `{name}`", advice)
        keys = sorted(
            spec.key
            for spec in specs
            if (not wanted or wanted.intersection(spec.tags))
            and not unwanted.intersection(spec.tags)
            and (not self.names or any(_is_named(spec, name) for name in self.names))
        )
        if not keys:
            raise SpecError(f"the filters leave none of the {len(specs)} tests", "Drop one of them.")
        if self.shard.number > len(keys):
            cause = f"shard {self.shard.number}/{self.shard.of} is empty"
            raise SpecError(cause, f"Use at most as many shards as there are tests to run: {len(keys)}.")
        return set(keys[self.shard.number - 1 :: self.shard.of])


def tag_of(written: str) -> str:
    return fold(written).removeprefix("@")


def _tags(given: Sequence[str]) -> set[str]:
    return {tag_of(part) for text in given for part in text.split(",")}


def _is_named(spec: Spec, words: str) -> bool:
    return fold(words) in fold(spec.name) or fold(words) in fold(spec.key)
