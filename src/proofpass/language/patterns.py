"""Regular expressions that are compiled only for a text that holds their fixed words.

Most sentences have none of the set forms, and compiling them all would cost a run more than reading all its sentences.
"""

import re
from collections.abc import Iterator
from functools import cached_property

_PIECE = re.compile(
    r"""(?P<free>\(\?:[^][()\\]*\)[?*]\?? | [.^$] | \\[bBdDsSwW\W] | \[\^?(?:[^]\\]|\\.)+\])
      | (?P<group>\((?:\?:|\?P<\w+>|(?!\?)))
      | (?P<lookaround>\(\?<?[=!])
      | (?P<close>\))
      | (?P<bar>\|)
      | (?P<optional>[?*]\?? | \{[\d,]+\}\??)
      | (?P<repeated>\+\??)
      | (?P<text>[^][(){|?*+.^$\\]+(?![?*{]) | [^][(){|?*+.^$\\])
      | (?P<unknown>.)""",
    re.VERBOSE | re.DOTALL,
)

Cues = tuple[str, ...]
"""Pieces of text, of which every match holds at least one."""
_NO_CUE: Cues = ("",)


class LazyPattern:
    def __init__(self, source: str) -> None:
        self.source = source

    def fullmatch(self, text: str) -> re.Match[str] | None:
        for cues in self._needs:
            if not any(map(text.__contains__, cues)):
                return None
        return self._compiled.fullmatch(text)

    @cached_property
    def _needs(self) -> list[Cues]:
        return sorted(set(_needs_of_group(_PIECE.finditer(self.source))), key=_rarity, reverse=True)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)


def _needs_of_group(pieces: Iterator[re.Match[str]]) -> list[Cues]:
    # For each alternative, the needs of each item, kept apart so that a `?` can take back those of the last.
    alternatives: list[list[list[Cues]]] = [[]]
    for piece in pieces:
        items = alternatives[-1]
        match piece.lastgroup:
            case "text":
                items.append([(piece[0],)])
            case "bar":
                alternatives.append([])
            case "free":
                items.append([])
            case "group":
                items.append(_needs_of_group(pieces))
            case "close":
                break
            case "optional":
                items.pop()
            case "lookaround":
                _needs_of_group(pieces)
                items.append([])
            case "unknown":
                raise ValueError(f"syntax that is not supported, at {piece.start()} in {piece.string}")
    needs = [[cues for item in items for cues in item] for items in alternatives]
    if len(needs) == 1:
        return needs[0]
    return [tuple(cue for each in needs for cue in max(each, key=_rarity, default=_NO_CUE))]


def _rarity(cues: Cues) -> int:
    return min(map(len, cues))
