"""Waits for the files that a page hands over, and keeps their names and, where a check needs it, their text."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from playwright.async_api import Download as PlaywrightDownload
from playwright.async_api import Error as PlaywrightError
from webencodings import IncrementalDecoder

from proofpass.record.actions import Download

MOST_CHARACTERS = 200_000
_MOST_BYTES = 4 * MOST_CHARACTERS + 4096
_MOST_FILES = 20
# Text has none of these. They are what is left of another encoding whose bytes happen to be valid UTF-8.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]|\x1b[$(]")


def text_of(data: bytes) -> str | None:
    """None unless it is text in UTF-8, or in what its byte-order mark says. The data may end inside a character."""
    try:
        text: str = IncrementalDecoder("utf-8", errors="strict").decode(data, final=len(data) < _MOST_BYTES)
    except UnicodeError:
        return None
    return None if _CONTROL.search(text) or text.startswith("%PDF") else text


class Downloads:
    def __init__(self, wake: Callable[[], None], redact: Callable[[str], str]) -> None:
        self._wake, self._redact = wake, redact
        self._arriving: dict[asyncio.Task[None], str] = {}
        self._arrived: list[Download] = []
        self.keeps_text = False

    def take(self, download: PlaywrightDownload) -> None:
        task = asyncio.create_task(self._receive(download))
        self._arriving[task] = self._redact(download.suggested_filename)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[None]) -> None:
        del self._arriving[task]
        self._wake()

    def pending(self) -> list[str]:
        return [f"the download of {name}" for name in self._arriving.values()]

    def has_news(self) -> bool:
        return bool(self._arrived)

    def drain(self) -> tuple[Download, ...]:
        arrived, self._arrived = self._arrived, []
        return tuple(arrived)

    async def _receive(self, download: PlaywrightDownload) -> None:
        name = download.suggested_filename
        try:
            failure = await download.failure()
            file = Download(name, failure=failure) if failure else self._read(name, await download.path())
        except (PlaywrightError, OSError) as error:
            file = Download(name, failure=str(error).splitlines()[0])
        self._arrived.append(file)

    def _read(self, name: str, path: Path) -> Download:
        size = path.stat().st_size
        if not self.keeps_text or len(self._arrived) >= _MOST_FILES:
            return Download(name, size)
        with path.open("rb") as file:
            text = text_of(file.read(_MOST_BYTES))
        if text is None:
            return Download(name, size)
        # Secrets go before the cut, which could leave half of one.
        text = self._redact(text)
        if size <= _MOST_BYTES and len(text) <= MOST_CHARACTERS:
            return Download(name, size, text)
        return Download(name, size, text[: max(text.rfind("\n", 0, MOST_CHARACTERS), 0)], cut=True)
