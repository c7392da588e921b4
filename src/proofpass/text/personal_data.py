"""Takes what may be a token, or a person's data, out of the texts in which a program tells of an error."""

import re

from proofpass.text.randomness import looks_random

_WORD = re.compile(r"[^\s⟦⟧]+")
_IDENTIFYING = re.compile(r"@|://|=|[\w+/-]{24}")
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){4,}")
_LIST_OF_VALUES = re.compile(r"\([^(),]*,[^()]*\)?")
_JSON_VALUE = re.compile(r'"([^"]*)"\s*:\s*(?:"(?:[^"\\]|\\.)*"?|\d{4,})')
_REASON_KEY = re.compile(r"(?i)errors?|message|msg|reason|code|type|status")
_TOKEN = re.compile(r"(?<![\w/.-])[\w.-]{16,}(?![\w/:(])|[\w.+-]{1,64}@[\w-]+\.[a-z]{2,}")


def without_personal_data(reason: str) -> str:
    """For a server's reason, which needs no address, number or value to be understood."""
    reason = _LONG_NUMBER.sub("…", _LIST_OF_VALUES.sub("(…)", reason))
    return _WORD.sub(lambda word: "…" if _may_identify(word[0]) else word[0], reason)


def _may_identify(word: str) -> bool:
    is_an_exception = word.isalpha() and word.endswith(("Error", "Exception"))
    return not is_an_exception and bool(_IDENTIFYING.search(word) or looks_random(word))


def without_emails(address: str) -> str:
    return re.sub(r"(?<==)[^&#=]{1,64}(?:@|%40)[^&#]+", "…", address)


def without_logged_data(message: str) -> str:
    """For a line of the console, whose addresses and names of functions stay, since `allowed_errors` may name them."""

    def member(found: re.Match[str]) -> str:
        return without_personal_data(found[0]) if _REASON_KEY.fullmatch(found[1]) else f'"{found[1]}":"…"'

    def token(found: re.Match[str]) -> str:
        return "…" if "@" in found[0] or (looks_random(found[0]) and re.search(r"\d", found[0])) else found[0]

    return _TOKEN.sub(token, _JSON_VALUE.sub(member, message))
