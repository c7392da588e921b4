"""The marks that tell two names with the same words apart: "Volume +" and "Volume −", "$10" and "10%"."""

import re

from proofpass.text.words import words

# In each family, the ways to write each member.
_FAMILIES = (
    ("+＋", "-–−"),
    ("↑▲▴⬆", "↓▼▾⬇"),
    ("<‹«←≤", ">›»→≥"),
    ("$", "€", "£", "¥", "₹", "%"),
    ("👍", "👎"),
)
_UNITS = next(at for at, members in enumerate(_FAMILIES) if "$" in members)
_PLACES = {sign: (family, member) for family, members in enumerate(_FAMILIES) for member in members for sign in member}
# A dash between words, and the mark between the parts of a menu path, are no signs.
_NO_SIGN = re.compile(r"(?<=\w)[-–]|[-–](?! ?[$€£¥₹]?\d|\W*$)|(?<=\w )[-–](?= )|(?<=\w )[>›»→](?= [^\W\d])")


def _signs(text: str) -> set[tuple[int, str]]:
    return {_PLACES[char] for char in _NO_SIGN.sub(" ", text) if char in _PLACES}


def signs_conflict(one: str, other: str) -> bool:
    """Whether both have a sign of one family, and not the same."""
    own, others = _signs(one), _signs(other)
    return any(family in dict(others) and family not in dict(own & others) for family, _ in own)


def says_the_same(label: str, value: str) -> bool:
    """ "10" may be "$10", but "18" is not "18+" or "> 18"."""
    unshared = {family for family, _ in _signs(label) ^ _signs(value)} - {_UNITS}
    is_another_number = bool(unshared) and any(map(str.isdigit, value))
    return words(label) == words(value) and not signs_conflict(label, value) and not is_another_number


def lacks_a_sign(name: str, phrase: str) -> bool:
    return not _signs(phrase) <= _signs(name)
