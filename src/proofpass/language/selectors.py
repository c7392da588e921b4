"""Tells a CSS selector from words. What may be either, like "table" or "report.csv", is words."""

import re

from proofpass.language.lexicon import Vocabulary

_WORDS = Vocabulary(__package__, "selector_words.toml")
_ONLY_TAGS = _WORDS.words("only_tags")
_TAGS = _ONLY_TAGS | _WORDS.words("tags")
_ENDINGS = _WORDS.words("endings")
_NAME = r"-?(?:[^\W\d]|\\.)(?:[\w-]|\\.)*+"
_QUOTED = r""""[^"]*+"|'[^']*+'"""
_ATTRIBUTE = rf"\[\s*+(?:[\w:-]++\s*+[~|^$*]?=(?:{_QUOTED}|[^]\"'])*+|(?:data|aria)-[\w-]++\s*+)\]"
_PSEUDO_CLASS = r"::?[a-z-]++(?:\((?:[^()]|\([^()]*+\))*+\))?"
_COMPOUND = re.compile(
    rf"(?P<tag>[a-z][a-z0-9-]*+|\*)?(?P<parts>(?:[#.]{_NAME}|{_ATTRIBUTE}|(?<=[\w\])*])(?:{_PSEUDO_CLASS}|\[[\w-]++\]))*+)"
    r"(?:\s*+(?P<join>[>+~,])\s*+(?!\Z)|\s++|\Z)"
)


def is_selector(text: str) -> bool:
    text, at, is_plain = text.strip(), 0, False
    while at < len(text):
        found = _COMPOUND.match(text, at)
        if not found or not (found["tag"] or found["parts"]):
            return False
        tag, parts = found["tag"] or "", found["parts"]
        is_custom = "-" in tag and (at > 0 or parts.startswith(("#", "[")))
        if tag and not (tag in _TAGS or tag == "*" or is_custom):
            return False
        is_a_file = bool(tag) and not at and found.end() == len(text) and parts.rpartition(".")[2] in _ENDINGS
        is_plain |= (bool(parts) and not is_a_file) or tag in _ONLY_TAGS or found["join"] == ">"
        at = found.end()
    return is_plain
