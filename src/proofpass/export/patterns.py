"""Copied into every exported test. Playwright hands a pattern to the browser, so it must suit JavaScript too."""

import re
from typing import Any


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


def like(*parts: Any) -> re.Pattern[str]:
    """Matches these words. `int` stands for a number, a time or an id with a digit, and `...` for any one word."""
    word = r"(?!(?:undefined|null|NaN|None)\b|0(?![\w.,:-]))[A-Za-z\d]+(?:[-_.,:\/][A-Za-z\d]+)*(?![A-Za-z\d])"
    changing = {...: word, int: rf"(?=[A-Za-z_-]*\d){word}"}
    return re.compile(r"\s*".join(changing.get(part) or phrase(part).pattern for part in parts), re.IGNORECASE)


def whole_path(path: str) -> re.Pattern[str]:
    """Matches an address with just this path, or this route after its #, and any query."""
    before = r"\w+://[^/]+(?:/[^#]*#!?(?=/))?" if path.startswith("/") else ""
    return re.compile(rf"^{before}{re.escape(path.rstrip('/'))}/?(?:[?&]|#(?!!?/.)|$)", re.IGNORECASE)


def signs_of_waiting(frame: Any) -> dict[str, Any]:
    """What a page shows while it loads, when it failed to, or when it wants a sign-in."""
    waits = re.compile(r"^\W*(loading|fetching|please wait|(one|just a) moment)\b.{0,60}$", re.IGNORECASE)
    fails = re.compile(r"(fail\w*|unable|error|not|n['’]t)( to| be)? (load|fetch)|went wrong|server error", re.I)
    trails_off = re.compile(r"^\s*[^\s\d.…]+( [^\s\d.…]+){0,2} ?(…|\.\.\.)\s*$")
    signs = {
        "loading words": frame.get_by_text(waits),
        "an ellipsis": frame.get_by_text(trails_off).and_(frame.locator(":not(a, a *, button, button *, option)")),
        "a busy part": frame.locator("[aria-busy=true]"),
        "a progress bar": frame.locator("progress:not([value]), [role=progressbar]:not([aria-valuenow])"),
        "a spinner": frame.locator("[class*=spinner i], [class*=skeleton i], [class~=loading], [class~=loader]"),
        "a failure": frame.get_by_text(fails),
        "a password field": frame.locator("input[type=password]"),
    }
    return {name: sign.filter(visible=True) for name, sign in signs.items()}
