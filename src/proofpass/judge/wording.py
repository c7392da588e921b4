"""The word lists of `wording.toml`, ready for use."""

from proofpass.text.words import any_of, entries, load_word_lists

_LISTS = load_word_lists(__package__, "wording.toml")


def _set(name: str) -> frozenset[str]:
    return frozenset(entries(_LISTS[name]))


YES = _set("yes")
NO = _set("no")
NOT_YET = any_of(_LISTS["not_yet"])
PLAIN_SUCCESS = any_of(_LISTS["plain_success"])
SUCCESS_OR_REASON = any_of(_LISTS["success_or_reason"])
