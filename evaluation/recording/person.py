"""A scripted person. Playwright's selectors tell them where things are, and the recorder sees only points and keys."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from proofpass.browser.gestures import Button, Choice, Gesture, Key, Move, Text, Travel, send
from proofpass.browser.input import Order
from proofpass.browser.launch import Chromium
from proofpass.browser.window import Window
from proofpass.home import Home
from proofpass.record.actions import Action, Verb
from proofpass.recording.recorder import Recorder
from proofpass.runner.options import RunOptions
from proofpass.runner.visit import Visit
from proofpass.spec.editing import NewStep, add_step
from proofpass.spec.loading import read_spec
from proofpass.spec.model import Spec

_FINDING_MILLISECONDS = 10_000


class Person:
    def __init__(self, spec: Spec, recorder: Recorder, window: Window) -> None:
        self.spec, self.recorder, self._window = spec, recorder, window

    async def follow(self, lines: Iterable[str]) -> None:
        """Each line is the name of a method, and its argument."""
        for line in lines:
            name, _, argument = line.partition(" ")
            act: Callable[[str], Awaitable[None]] = getattr(self, name)
            await act(self.recorder.variables.plain(argument))
            await self.recorder.catch_up()
        await self.recorder.finish()

    async def click(self, selector: str, clicks: int = 1) -> None:
        x, y = await self._point(selector)
        presses = (Button(x, y, down, clicks=count + 1) for count in range(clicks) for down in (True, False))
        await self._send(Move(x, y), *presses)

    async def double_click(self, selector: str) -> None:
        await self.click(selector, 2)

    async def drag(self, selectors: str) -> None:
        start, end = [await self._point(each) for each in selectors.split(" => ")]
        await self._send(Button(*start, True), Move(start[0] + 9, start[1]), Move(*end), Button(*end, False))

    async def hover(self, selector: str) -> None:
        await self._send(Move(*await self._point(selector)))

    async def choose(self, argument: str) -> None:
        selector, _, label = argument.partition(" => ")
        await self._send(Choice(*await self._point(selector), label))

    async def type(self, text: str) -> None:
        await self._send(*map(Text, text))

    async def press(self, key: str) -> None:
        await self._send(Key(key))

    async def reload(self, _: str) -> None:
        await self._send(Travel("reload"))

    async def agree(self, text: str) -> None:
        await self.recorder.agree(text)

    async def expect(self, selector: str) -> None:
        await self.recorder.expect_at(*await self._point(selector))

    async def _send(self, *gestures: Gesture) -> None:
        for gesture in gestures:
            await self.recorder.take(gesture, partial(send, self._window, gesture))

    async def _point(self, selector: str) -> tuple[float, float]:
        found = self._window.tab.page.locator(f"{selector} >> visible=true").first
        await found.scroll_into_view_if_needed(timeout=_FINDING_MILLISECONDS)
        box = await found.bounding_box()
        assert box
        return box["x"] + min(box["width"] / 2, 30), box["y"] + box["height"] / 2


@asynccontextmanager
async def person_at(
    text: str, base_url: str, chromium: Chromium, home: Home, environ: Mapping[str, str]
) -> AsyncIterator[Person]:
    """On the opening page of a spec that has no step yet."""
    text = add_step(text, NewStep("Reload"))
    spec = read_spec(text, Path("flow.yaml"), base_url=base_url, overrides={}, environ=environ)
    async with Visit(spec, RunOptions(home), chromium) as visit:
        witness = (await visit.contexts.open_for("")).witness
        await witness.attempt(Order(Action(Verb.GOTO, value=visit.script.plan[0].goto)), spec.settings.timeout)
        yield Person(replace(spec, steps=()), Recorder(witness, visit.script.values, environ), witness.window)
