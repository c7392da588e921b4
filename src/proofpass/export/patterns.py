"""Copied into every exported test. Playwright hands a pattern to the browser, so it must suit JavaScript too."""

import re


def phrase(text: str) -> re.Pattern[str]:
    """Matches these words in any letter case: whole words and whole numbers, and not straight after "not"."""
    letter = "[0-9A-Za-zÀ-ÖØ-öø-ӿ]"
    alike = {" ": r"\s+", "/": r"\/", "-": "[-−]", **dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}
    text = " ".join(text.split())
    pattern = "".join(alike.get(char) or re.escape(char) for char in text)
    if re.match(letter, text):
        pattern = rf"(?<!{letter})(?<!\bnot\s)(?<!n['’]t\s)(?<!\bnever\s)(?<!\bno\s(?!\d)){pattern}"
    if re.match(r"[$€£]?\d", text):
        pattern = rf"(?<!\d[.,:])(?<!(?<!{letter})[-−])(?<![-−][$€£]){pattern}"
    if re.match(letter, text[-1]):
        pattern += f"(?!{letter})" + r"(?![.,:]\d)" * text[-1].isdigit()
    return re.compile(pattern, re.IGNORECASE)


def whole_path(path: str) -> re.Pattern[str]:
    """Matches an address with just this path, or this route after its #, and any query."""
    before = r"\w+://[^/]+(?:/[^#]*#!?(?=/))?" if path.startswith("/") else ""
    return re.compile(rf"^{before}{re.escape(path.rstrip('/'))}/?(?:[?&]|#(?!!?/.)|$)", re.IGNORECASE)
