"""Finds any of very many fixed texts in time that does not grow with their number. A table may have a token a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from proofpass.record.masking import Cover

_RUN = re.compile(r"%(?:25)*[0-9A-Fa-f]{2}|([A-Za-z0-9]+)")
_MOST_SOUGHT_SINGLY = 50


class Literals:
    def __init__(self) -> None:
        self._by_run: defaultdict[str, dict[tuple[str, int], str]] = defaultdict(dict)
        """By its longest run of letters and digits: each form with where that run begins, and what stands for it."""

    def __bool__(self) -> bool:
        return bool(self._by_run)

    def add(self, value: str, instead: str) -> None:
        escaped = quote(value, safe="", errors="replace")
        loosely = (quote(value, safe=safe, errors="replace") for safe in ("/", "=", "/:=+,@"))
        for form in {value, escaped, quote(escaped), *loosely}:
            if runs := [run for run in _RUN.finditer(form) if run[1]]:
                longest = max(runs, key=lambda run: len(run[0]))
                self._by_run[longest[0].lower()].setdefault((form.lower(), longest.start()), instead)

    def may_be_in(self, texts: str) -> bool:
        return len(self._by_run) > _MOST_SOUGHT_SINGLY or any(map(texts.lower().__contains__, self._by_run))

    def covers(self, text: str) -> Iterator[Cover]:
        for run in _RUN.finditer(text) if self else ():
            for (form, offset), instead in self._by_run.get(run[0].lower(), {}).items():
                start = run.start() - offset
                if start >= 0 and text[start : start + len(form)].lower() == form:
                    yield Cover(start, start + len(form), instead)
