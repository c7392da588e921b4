"""The process that owns a worker's browser. It has no database, and ends as soon as its worker is gone."""

import asyncio
import os
import pickle
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.browser.discovery import BrowserNotFound
from proofpass.browser.launch import Chromium, launch
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.pilot.model.assembly import model_pilots
from proofpass.pilot.model.choice import ModelChoice
from proofpass.pilot.model.settings import WrongSetting
from proofpass.reports.server_advice import reworded
from proofpass.reports.summary import RunSummary, summarise
from proofpass.runner.approvals import spent_picks
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import Progress, RunFinished, StepFinished
from proofpass.runner.run import run_spec
from proofpass.server.jobs.messages import News, Order, Ready, Signed, Stepped, Unable
from proofpass.server.network.proxy import Proxy, open_proxy
from proofpass.spec.model import Spec
from proofpass.teach.course import Course, Listeners
from proofpass.teach.teachers import ModelTeacher

_CLOSING_SECONDS = 5
Say = Callable[[News], None]


async def serve(say: Say) -> None:
    orders: asyncio.Queue[Order] = asyncio.Queue()
    loop, serving = asyncio.get_running_loop(), asyncio.current_task()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError), os.fdopen(os.dup(0), "rb") as pipe:
            while True:
                loop.call_soon_threadsafe(orders.put_nowait, pickle.load(pipe))
        loop.call_soon_threadsafe(stop)
        time.sleep(_CLOSING_SECONDS)
        os._exit(1)

    def stop() -> None:
        # First the way out: a run that nobody waits for must not reach the app again, even in its teardown.
        proxy.shut()
        if serving:
            serving.cancel()

    async with open_proxy() as proxy:
        threading.Thread(target=listen, daemon=True).start()
        # So that the HTTP clients of this process, such as the model's, are guarded like the browser.
        os.environ.update(http_proxy=proxy.url, https_proxy=proxy.url)
        async with launch(proxy=proxy.url) as chromium:
            say(Ready())
            while True:
                say(await _carry_out(await orders.get(), chromium, proxy, say))


async def _carry_out(order: Order, chromium: Chromium, proxy: Proxy, say: Say) -> News:
    key = Ed25519PrivateKey.from_private_bytes(order.signing_key)
    finished: list[RunFinished] = []

    def tell(progress: Progress) -> None:
        if isinstance(progress, StepFinished) and progress.step.plan.number:
            say(Stepped(progress.step.plan.number))
        elif isinstance(progress, RunFinished):
            finished.append(progress)

    async def run_once(spec: Spec, options: RunOptions, _: object = None) -> RunFinished:
        await run_spec(spec, options, chromium, key, tell)
        return finished[-1]

    try:
        pilots = model_pilots(ModelChoice(order.model), order.model_settings, key)
    except WrongSetting as error:
        return Unable(f"The project's model cannot be used. {reworded(str(error))}")
    with tempfile.TemporaryDirectory(prefix="proofpass-run-") as scratch:
        home = Home(_filled(Path(scratch, "home"), order.home))
        root = _filled(Path(scratch, "files"), order.files)
        options = RunOptions(
            home,
            order.mode,
            order.build,
            order.call,
            replay=ReplayUse(order.replay),
            picks=order.picks,
            proxy=proxy.url,
            refusal=order.guard.refusal,
        )
        chromium.may_open = order.guard.may_open
        with chdir(root), proxy.guarding(order.guard):
            if order.teaches and pilots:
                teacher, listeners = ModelTeacher(order.model, pilots), Listeners(_summary)
                await Course([order.spec], options, teacher, listeners, again=True).conduct(order.spec, run_once)
            else:
                await run_once(order.spec, replace(options, outside_pilot=pilots))
        first, *later = ((run.certificate.read_bytes(), run.seconds) for run in finished)
        return Signed(*first, _learnt(home, order.home), spent_picks(order.picks, finished[0]), later)


async def _summary(run: RunFinished) -> RunSummary:
    return summarise(run, None)


def _filled(folder: Path, files: Mapping[str, bytes]) -> Path:
    folder.mkdir()
    for name, content in files.items():
        write_atomically(folder / name, content)
    return folder


def _learnt(home: Home, before: Mapping[str, bytes]) -> dict[str, bytes]:
    now = {file.relative_to(home.path).as_posix(): file.read_bytes() for file in home.replay_folder.glob("*.json")}
    return {name: content for name, content in now.items() if before.get(name) != content}


def main() -> None:
    # Whatever else prints must not get in among the messages.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def say(news: News) -> None:
        with suppress(BrokenPipeError):
            pipe.write(msgspec.json.encode(news) + b"\n")
            pipe.flush()

    try:
        asyncio.run(serve(say))
    except BrowserNotFound as error:
        say(Unable(str(error)))
    except asyncio.CancelledError:
        sys.exit()


if __name__ == "__main__":
    main()
