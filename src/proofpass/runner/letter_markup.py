"""Reads the HTML of an e-mail into the lines that a person sees, and its links."""

import re
from html.parser import HTMLParser

from proofpass.text.addresses import origin_of

_INLINE = frozenset({"a", "abbr", "b", "big", "code", "em", "font", "i", "img", "kbd", "mark", "s", "samp", "small"})
_INLINE |= {"span", "strong", "sub", "sup", "tt", "u", "wbr"}
_VOID = frozenset({"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"})
_UNSEEN = frozenset({"script", "style", "title"})
_DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)
_BOXED_CHARACTERS = re.compile(r"(?<![^\n\t])[^\W_]([\n\t])[^\W_](?:\1[^\W_]){2,}$", re.MULTILINE)
_ZERO_WIDTH = re.compile(r"[\u00ad\u200b-\u200d\u2060\ufeff]")
# Where one element ends with a code and the next begins with a quantity, as in "10 tries".
_CODE_THEN_QUANTITY = re.compile(r"(?<=\d{4})[ \0]*\0[ \0]*(?=\d{1,3} [^\W\d])")


class Markup(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.anchors: list[tuple[str, str]] = []
        """The text and the address of each."""
        self._pieces: list[str] = []
        self._open: list[tuple[str, str]] = []
        """Each open element, with how it is displayed."""
        self._hidden = 0
        self._address, self._label = "", ""
        self.feed(html)
        self.close()

    @property
    def text(self) -> str:
        """A line for each block and each table row, with a tab between a row's cells."""
        joined = _CODE_THEN_QUANTITY.sub("\t", "\0".join(self._pieces)).replace("\0", "")
        text = re.sub(r"\s+", _widest_gap, joined).strip()
        # A code may have a box for each of its characters.
        return _BOXED_CHARACTERS.sub(lambda boxes: "".join(boxes[0].split()), text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        styled = _DISPLAY.search(given.get("style") or "")
        usual = "inline" if tag in _INLINE else "table-cell" if tag in ("td", "th") else "block"
        display = "none" if tag in _UNSEEN or "hidden" in given else styled[1].lower() if styled else usual
        self._part(display)
        if tag not in _VOID:
            self._open.append((tag, display))
            self._hidden += display == "none"
        if tag == "a":
            self._address, self._label = (given.get("href") or "").strip(), ""
        elif tag == "img":
            self._label += given.get("alt") or ""

    def handle_data(self, data: str) -> None:
        data = _ZERO_WIDTH.sub("", data)
        self._label += data
        if not self._hidden:
            is_preformatted = any(tag == "pre" for tag, _ in self._open)
            self._pieces.append(data if is_preformatted else re.sub(r"\s+", " ", data))

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and origin_of(self._address):
            self.anchors.append((self._label, self._address))
        at = next((at for at in reversed(range(len(self._open))) if self._open[at][0] == tag), len(self._open))
        for _, display in self._open[at:]:
            self._hidden -= display == "none"
            self._part(display)
        del self._open[at:]

    def _part(self, display: str) -> None:
        if display not in ("inline", "none"):
            self._pieces.append("\t" if display in ("table-cell", "inline-block") else "\n")


def _widest_gap(gap: re.Match[str]) -> str:
    return next((mark for mark in "\n\t" if mark in gap[0]), " ")
