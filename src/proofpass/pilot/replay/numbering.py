"""Keeps what was taught with its own step when an edit adds, removes or moves steps that have the same words."""

from typing import TypeVar

from msgspec import structs

from proofpass.pilot.replay.files import SavedSentence, SavedStep
from proofpass.pilot.replay.namesakes import Uses, moves

S = TypeVar("S", SavedStep, SavedSentence)


def renumbered(entries: dict[tuple[str, int], S], now: Uses) -> dict[tuple[str, int], S]:
    """Without those whose step cannot be told from its namesakes, so that they are asked about again."""
    movable = {key: each for key, each in entries.items() if each.among and each.words in now}
    kept = {key: each for key, each in entries.items() if key not in movable}
    for each in movable.values():
        if occurrence := moves(each.among, now[each.words]).get(each.occurrence):
            kept[each.words, occurrence] = structs.replace(each, occurrence=occurrence)
    return kept


def marked(entries: dict[tuple[str, int], S], now: Uses) -> dict[tuple[str, int], S]:
    return {
        key: structs.replace(each, among=now[each.words] if _is_for_one_step(each) else ())
        for key, each in entries.items()
    }


def unmarked(entries: dict[tuple[str, int], S]) -> dict[tuple[str, int], S]:
    return {key: structs.replace(each, among=()) for key, each in entries.items()}


def _is_for_one_step(entry: SavedStep | SavedSentence) -> bool:
    return entry.taught_from is not None if isinstance(entry, SavedStep) else entry.taught and not entry.fits_any_page
