"""Lets a call end in order when a signal asks it to stop, or when its output has nowhere to go."""

import asyncio
import io
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, Self

from proofpass.cli.exits import Exit

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_EXITS = {"SIGINT": Exit.INTERRUPTED, "SIGTERM": Exit.TERMINATED, "SIGHUP": Exit.HUNG_UP}


class Signals:
    """Inside the `with`, the first signal cancels the work. Only a second Ctrl-C cuts its orderly end short."""

    def __init__(self) -> None:
        self.exit: Exit | None = None
        self._cancel: Callable[[], object] = lambda: None
        self._restoring = ExitStack()

    def __enter__(self) -> Self:
        for number in signal.Signals if threading.current_thread() is threading.main_thread() else ():
            # One that is ignored, as under `nohup`, stays so.
            if number.name in _EXITS and signal.getsignal(number) is not signal.SIG_IGN:
                self._restoring.callback(signal.signal, number, signal.signal(number, self._on_signal))
        return self

    def __exit__(self, *_: object) -> None:
        self._restoring.close()

    def _on_signal(self, number: int, _: object) -> None:
        if self.exit is None:
            self.exit = _EXITS[signal.Signals(number).name]
            self._cancel()
        elif number == signal.SIGINT:
            raise KeyboardInterrupt

    async def run(self, work: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.current_task()
        assert task
        self._cancel = lambda: task.get_loop().call_soon_threadsafe(task.cancel)
        try:
            if self.exit is None:
                await work()
        except asyncio.CancelledError:
            if self.exit is None:
                raise
        finally:
            self._cancel = lambda: None


async def uninterrupted(work: Awaitable[None]) -> None:
    """A cancellation waits for the work to end, and then arrives at the task's next wait."""
    task, future = asyncio.current_task(), asyncio.ensure_future(work)
    assert task
    try:
        await asyncio.shield(future)
    except asyncio.CancelledError:
        await future
        task.uncancel()
        task.cancel()


class _Outlet(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        with suppress(OSError):
            return super().write(data)
        return memoryview(data).nbytes


@contextmanager
def expendable_output() -> Iterator[None]:
    """A closed pipe or a full log would end Python with the code 1, which says that the application failed."""
    with ExitStack() as stack:
        for stream, own, redirect in (
            (sys.stdout, sys.__stdout__, redirect_stdout),
            (sys.stderr, sys.__stderr__, redirect_stderr),
        ):
            # A Windows console is no plain file.
            if own and stream is own and not (sys.platform == "win32" and own.isatty()):
                with suppress(OSError):
                    own.flush()
                outlet = io.BufferedWriter(_Outlet(own.fileno(), "w", closefd=False))
                text = io.TextIOWrapper(outlet, own.encoding, own.errors, line_buffering=True)
                stack.enter_context(redirect(stack.enter_context(text)))
        yield
