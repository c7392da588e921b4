"""A recording in the studio. Its steps outlive the browser, until they are saved or discarded."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from proofpass.browser.errors import BrowserLost, DocumentGone, PageStuck, PageTooLarge
from proofpass.browser.gestures import Button, Gesture, Move, Text, Wheel
from proofpass.recording.recorder import Recorder
from proofpass.runner.attended import AttendedRun
from proofpass.studio.session import Session

_OF_THE_BROWSER = (BrowserLost, PageStuck, PageTooLarge, DocumentGone)
_PAUSE_IN_TYPING_SECONDS, _PAUSE_SECONDS = 0.5, 0.1


class Recording:
    def __init__(
        self, session: Session, run: AttendedRun, environ: Mapping[str, str], changed: Callable[[], None]
    ) -> None:
        self.session, self._run, self._changed = session, run, changed
        self.position = run.position
        """Its steps go after that many of the test's."""
        self.recorder = Recorder(session.witness, run.script.values, environ)
        self._pause: asyncio.TimerHandle | None = None
        self._writing: set[asyncio.Task[None]] = set()
        session.on_gesture = self._take

    @property
    def is_listening(self) -> bool:
        """Until the test moves on, or its page is lost."""
        session = self.session
        return session.run is self._run and session.position == self.position and session.tab is not None

    @property
    def is_writing(self) -> bool:
        return self._pause is not None or bool(self._writing)

    async def finish(self) -> None:
        """Writes down the last thing that the person did, if the page is still there."""
        self._cancel_the_pause()
        await asyncio.gather(*self._writing)
        with suppress(*_OF_THE_BROWSER):
            if self.is_listening:
                await self.recorder.finish()

    async def close(self) -> None:
        self.session.on_gesture = None
        await self.finish()

    async def _take(self, gesture: Gesture, send: Callable[[], Awaitable[None]]) -> None:
        if not self.is_listening:
            return await send()
        await self.recorder.take(gesture, send)
        if not isinstance(gesture, Move | Wheel) and not (isinstance(gesture, Button) and gesture.down):
            self._cancel_the_pause()
            seconds = _PAUSE_IN_TYPING_SECONDS if isinstance(gesture, Text) else _PAUSE_SECONDS
            self._pause = asyncio.get_running_loop().call_later(seconds, self._on_pause)
            self._changed()
        return None

    def _cancel_the_pause(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = None

    def _on_pause(self) -> None:
        self._pause, task = None, asyncio.create_task(self._catch_up())
        self._writing.add(task)
        task.add_done_callback(self._writing.discard)
        task.add_done_callback(lambda _: self._changed())

    async def _catch_up(self) -> None:
        try:
            await self.recorder.catch_up()
        except _OF_THE_BROWSER as error:
            self.recorder.notice = f"That was not recorded: {error}."
        except Exception as error:
            logging.getLogger(__name__).exception("A step could not be recorded.")
            self.recorder.notice = f"That was not recorded: proofpass failed with {error!r}."
