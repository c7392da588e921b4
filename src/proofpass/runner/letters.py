"""Finds the link or the one-time code in an e-mail."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from proofpass.text.addresses import origin_of
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs

ANY_LINK = "*"
_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?)\]']")
# Digits, perhaps in groups, or a word with a digit in it. Never part of a date, an amount or an address.
_CODE = re.compile(
    r"(?<![\w#$€£©@/-])(?<!\d[.,: ])(?!\d{4}-\d\d-\d\d)"
    r"(?:\d{2,4}(?: \d{2,4}){1,3}|(?=[A-Za-z-]*\d)[A-Za-z\d]+(?:-[A-Za-z\d]+){0,3})"
    r"(?![\w@/-]|[.,:]\d)"
)
_CODE_WORD = re.compile(r"(?<!zip )(?<!postal )\b(?:code|passcode|pin|otp|token|password)\b", re.IGNORECASE)
_SHORTEST_CODE, _LONGEST_CODE = 4, 16


class NotInLetter(Exception):
    pass


@dataclass(frozen=True)
class Letter:
    subject: str
    sender: str
    text: str
    """Mailpit makes it from the HTML where the message has no plain part."""
    html: str

    def link(self, words: str) -> str:
        links = _anchors(self.html) or [
            (line, address) for line in _with_lead_ins(self.text) for address in _ADDRESS.findall(line)
        ]
        fitting = [address for text, address in links if words == ANY_LINK or occurs(text, words)]
        fitting = fitting or [address for _, address in links if fold(words) in fold(address)]
        return _only(fitting, "link" if words == ANY_LINK else f"link with {quote(words)}")

    def code(self) -> str:
        """Only one that stands alone on its line, or in a sentence about a code: a footer has numbers too."""
        codes: list[str] = []
        for line in _ADDRESS.sub(" ", f"{self.subject}\n{self.text}").splitlines():
            for sentence in re.split(r"(?<=[.!?])\s", line.strip(" \t*")):
                found = _CODE.findall(sentence)
                if _CODE_WORD.search(sentence) or found == [line.strip(" \t*")]:
                    codes += [code.replace(" ", "") for code in found if _SHORTEST_CODE <= len(code) <= _LONGEST_CODE]
        return _only(codes, "code")


def _only(found: list[str], what: str) -> str:
    distinct = list(dict.fromkeys(found))
    if len(distinct) != 1:
        raise NotInLetter(f"it has more than one {what}" if distinct else f"it has no {what}")
    return distinct[0]


def _with_lead_ins(text: str) -> list[str]:
    """In plain text, the words for an address that stands alone are on the line before it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    pairs = zip(["", *lines], lines, strict=False)
    return [f"{_ADDRESS.sub('', before)} {line}" if _ADDRESS.fullmatch(line) else line for before, line in pairs]


class _Anchors(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, str]] = []
        self._address = self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self._address, self._text = (dict(attrs).get("href") or "").strip(), ""
        elif tag == "img":
            self._text += dict(attrs).get("alt") or ""

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and origin_of(self._address):
            self.found.append((self._text, self._address))


def _anchors(html: str) -> list[tuple[str, str]]:
    parser = _Anchors()
    parser.feed(html)
    return parser.found
