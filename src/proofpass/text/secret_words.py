"""The word lists of `secret_words.toml`, ready for use."""

import re

from proofpass.text.words import entries, identifier_words, load_word_lists

_LISTS = load_word_lists(__package__, "secret_words.toml")


def _alternatives(name: str) -> str:
    return "|".join(map(re.escape, sorted(entries(_LISTS[name]), key=len, reverse=True)))


PASSWORD, MAYBE_PASSWORD = _alternatives("password"), _alternatives("maybe_password")
SIGNING_IN, TYPING, SECRET_FIELD = _alternatives("signing_in"), _alternatives("typing"), _alternatives("secret_field")
NO_VALUE = frozenset(entries(_LISTS["no_value"]))
SECRET_PARAMETERS, GUARDS, IDS = (identifier_words(_LISTS["address"][name]) for name in ("secret", "guards", "ids"))
