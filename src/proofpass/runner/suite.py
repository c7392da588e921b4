"""Runs many specs in one browser, and yields what happens."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from proofpass.browser.launch import launch
from proofpass.certificate.keys import load_or_create_key
from proofpass.runner.options import RunOptions
from proofpass.runner.results import Progress
from proofpass.runner.run import run_spec
from proofpass.spec.model import Spec


async def run_specs(specs: Sequence[Spec], options: RunOptions) -> AsyncIterator[Progress]:
    options.home.prepare()
    key = load_or_create_key(options.home)
    waiting = iter([spec for spec in specs for _ in range(options.repeat)])
    news: asyncio.Queue[Progress | None] = asyncio.Queue()
    async with launch(options.browser, options.proxy) as chromium:

        async def work() -> None:
            for spec in waiting:
                await run_spec(spec, options, chromium, key, news.put_nowait)

        workers = [asyncio.create_task(work()) for _ in range(options.workers)]
        finished = asyncio.gather(*workers)
        finished.add_done_callback(lambda _: news.put_nowait(None))
        try:
            while (progress := await news.get()) is not None:
                yield progress
            await finished
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(finished, *workers, return_exceptions=True)
