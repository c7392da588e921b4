"""Finds the link or the one-time code in an e-mail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.runner.letter_markup import Markup
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs

ANY_LINK = "*"
_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?)\]']")
# Digits, perhaps in groups, or a word with a digit in it. Never part of a date, an amount, a time span or an address.
_CODE = re.compile(
    r"(?<![\w#$€£©@/-])(?<!\d[.,: ])(?!\d{4}-\d\d-\d\d)"
    r"(?:\d{2,4}(?: \d{2,4}){1,3}|(?=[A-Za-z-]*\d)[A-Za-z\d]+(?:-[A-Za-z\d]+){0,3})"
    r"(?![\w@/-]|[.,:]\d)(?!(?<=[ ]\d\d) (?i:min|sec|hour|hr|day))"
)
_CODE_WORD = re.compile(
    r"(?<!zip )(?<!postal )\b(?:(?!post|zip|bar)\w*code|pin|otp|token|password|código|codice|kod|код)\b", re.IGNORECASE
)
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
        markup = Markup(self.html)
        known = {address for _, address in markup.anchors}
        # An anchor may show one address and lead to another, which counts its clicks.
        known.update(address for text, _ in markup.anchors for address in _ADDRESS.findall(text))
        lines = (*_with_lead_ins(markup.text), *_with_lead_ins(self.text))
        written = ((line, address.replace("&amp;", "&")) for line in lines for address in _ADDRESS.findall(line))
        bare = [(line, address) for line, address in written if address not in known]
        addresses = [address for _, address in (*markup.anchors, *bare)]
        if words == ANY_LINK:
            return _only(addresses, "link")
        by_text = ([address for text, address in links if occurs(text, words)] for links in (markup.anchors, bare))
        by_address = [address for address in addresses if fold(words) in fold(address)]
        return _only(next(filter(None, by_text), by_address), f"link with {quote(words)}")

    def code(self) -> str:
        """From the HTML first: plain text that was made from it has lost the edges of its cells."""
        shown = Markup(self.html).text
        run_together = "".join(shown.split())
        codes = list(_codes(shown)) or [code for code in _codes(self.text) if code not in run_together]
        return _only([*_codes(self.subject), *codes], "code")


def _codes(text: str) -> Iterator[str]:
    """Only those that stand alone, or in a sentence about a code: a footer has numbers too."""
    for line in _ADDRESS.sub(" ", text).splitlines():
        cells = [cell.strip(" *") for cell in line.strip().split("\t")]
        for before, cell in zip(["", *cells], cells, strict=False):
            label = "" if any(map(str.isdigit, before)) else before
            for sentence in re.split(r"(?<=[.!?])\s", cell):
                found = _CODE.findall(sentence)
                is_alone = found == [cell] and not any(map(str.isalpha, label))
                if is_alone or _CODE_WORD.search(f"{label} {sentence}"):
                    for code in (code for code in found if _SHORTEST_CODE <= len(code) <= _LONGEST_CODE):
                        yield code.replace(" ", "")
                        # "4821 10" may be one code, or a code and then a number.
                        if uneven := re.fullmatch(r"(\d{4}(?: \d{4})*) \d\d", code):
                            yield uneven[1]


def _only(found: list[str], what: str) -> str:
    distinct = list(dict.fromkeys(found))
    if len(distinct) != 1:
        raise NotInLetter(f"it has more than one {what}" if distinct else f"it has no {what}")
    return distinct[0]


def _with_lead_ins(text: str) -> list[str]:
    """In plain text, the words for an address that stands alone are on the line before it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    pairs = zip(["", *lines], lines, strict=False)
    return [
        f"{_ADDRESS.sub('', before)} {line}" if _ADDRESS.fullmatch(line.partition("\t")[0]) else line
        for before, line in pairs
    ]
