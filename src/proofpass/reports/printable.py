"""Makes text from a page, a spec or a certificate safe to print."""

import re

# Control characters, which start terminal escapes; the marks that reorder text; halves of surrogate pairs;
# the two code points that XML forbids.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")


def printable(text: str) -> str:
    """One line, with each unsafe character spelt out, like `\\x1b`."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _BREAKS.sub(" ", text))
