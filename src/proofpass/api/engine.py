"""One browser on a thread of its own, so that callers need no event loop and may have one running."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack

from proofpass.api.results import Result, WrongCall, result_of, wrong_calls
from proofpass.browser.launch import Chromium, launch
from proofpass.certificate.keys import load_or_create_key
from proofpass.home import Home
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import Progress, RunFinished
from proofpass.runner.run import run_spec
from proofpass.runner.stepping import Author
from proofpass.runner.teaching import tidy_replay_files
from proofpass.spec.model import Spec


class Engine:
    """Starts nothing until its first run."""

    def __init__(self, home: Home, *, build: str, frozen: bool, browser: str, headed: bool) -> None:
        replay = ReplayUse.FROZEN if frozen else ReplayUse.LEARN
        self._options = RunOptions(
            Home(home.path.absolute()), build=build, replay=replay, browser=browser, headed=headed
        )
        self._loop: asyncio.AbstractEventLoop | None = None
        self._chromium: Chromium | None = None
        self._closing, self._launching = AsyncExitStack(), asyncio.Lock()
        self._runs: set[asyncio.Task[object]] = set()
        self._guard, self._is_closed = threading.Lock(), False

    def begin(
        self, spec: Spec, listen: Callable[[Progress], None] = lambda _: None, author: Author | None = None
    ) -> Future[Result]:
        with self._guard:
            if self._is_closed:
                raise WrongCall("The session is closed.")
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=(self._loop,), name="proofpass", daemon=True).start()
            return asyncio.run_coroutine_threadsafe(self._run(spec, listen, author), self._loop)

    def run(self, spec: Spec) -> Result:
        running = self.begin(spec)
        try:
            return running.result()
        finally:
            running.cancel()

    async def _run(self, spec: Spec, listen: Callable[[Progress], None], author: Author | None) -> Result:
        options, finished, task = self._options, [], asyncio.current_task()
        assert task
        self._runs.add(task)
        task.add_done_callback(self._runs.discard)

        def tell(progress: Progress) -> None:
            listen(progress)
            if isinstance(progress, RunFinished):
                finished.append(progress)

        with wrong_calls():
            options.home.prepare()
            key = load_or_create_key(options.home)
            async with self._launching:
                if self._chromium is None:
                    tidy_replay_files([spec], options)
                    self._chromium = await self._closing.enter_async_context(
                        launch(options.browser, "", options.headed)
                    )
            await run_spec(spec, options, self._chromium, key, tell, author)
            return await asyncio.to_thread(result_of, finished[0])

    def close(self) -> None:
        with self._guard:
            loop, self._loop, self._is_closed = self._loop, None, True
        if loop:
            asyncio.run_coroutine_threadsafe(self._stop(), loop).result()
            loop.call_soon_threadsafe(loop.stop)

    async def _stop(self) -> None:
        for task in self._runs:
            task.cancel()
        await asyncio.gather(*self._runs, return_exceptions=True)
        await self._closing.aclose()


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    try:
        loop.run_forever()
    finally:
        loop.close()
