"""Makes the README's animation: a test is recorded on the demo shop, and proven."""

import asyncio
import io
import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import Locator
from studio_pages import Person, counts, in_the_studio, shows

from proofpass.browser.launch import launch
from proofpass.demo import shop
from proofpass.demo.builds import Build

ANIMATION = Path(__file__).resolve().parents[1] / "docs/images/studio.webp"
_WINDOW = {"width": 1200, "height": 590}
_POINTER = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))
_MOVING_FRAMES, _MOVING_MILLISECONDS = 8, 45
_DRAWING_SECONDS = 0.4
_QUALITY = 70


class Film:
    def __init__(self, person: Person) -> None:
        self._person, self._pointer = person, (700.0, 400.0)
        self._screen: Image.Image
        self._frames: list[tuple[Image.Image, int]] = []

    async def hold(self, milliseconds: int) -> None:
        await asyncio.sleep(_DRAWING_SECONDS)
        self._screen = Image.open(io.BytesIO(await self._person.page.screenshot())).convert("RGB")
        self._add(milliseconds)

    async def click(self, part: Locator) -> None:
        box = await part.bounding_box()
        assert box
        await self._click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def click_in_app(self, selector: str) -> None:
        place = await self._person.place_of(self._person.app.locator(selector).first)
        await self.hold(200)
        await self._click_at(*place)

    async def _click_at(self, x: float, y: float) -> None:
        left, top = self._pointer
        for frame in range(1, _MOVING_FRAMES + 1):
            share = 1 - (1 - frame / _MOVING_FRAMES) ** 2
            self._pointer = left + (x - left) * share, top + (y - top) * share
            self._add(_MOVING_MILLISECONDS)
        self._add(200)
        await self._person.page.mouse.click(x, y)

    def _add(self, milliseconds: int) -> None:
        frame, (x, y) = self._screen.copy(), self._pointer
        ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in _POINTER], fill="black", outline="white")
        self._frames.append((frame, milliseconds))

    def save(self, path: Path) -> None:
        (first, *others), durations = zip(*self._frames, strict=True)
        first.save(path, save_all=True, append_images=others, duration=durations, quality=_QUALITY, minimize_size=True)


async def perform(person: Person, film: Film) -> None:
    page, steps = person.page, person.page.locator(".recorded")

    async def recorded(count: int) -> None:
        await counts(steps, count)
        await counts(page.locator("[aria-busy=true]"), 0)
        await film.hold(1100)

    async def expect(words: str) -> None:
        await film.click(steps.last.get_by_role("checkbox", name=words).first)
        await film.hold(600)

    await page.set_viewport_size(_WINDOW)
    await person.turn_to("Record")
    await person.field("Name").fill("Promo code takes ten percent off")
    await person.field("First page").fill("/shop")
    await person.button("Start recording").click()
    await page.locator("#surface").wait_for()
    await recorded(0)
    await film.click_in_app("button:text('Add to cart')")
    await recorded(1)
    await expect("added")
    await film.click_in_app("a[href='/cart']")
    await recorded(2)
    await film.click_in_app("form:has(button:text('Apply')) input:visible")
    await page.keyboard.type("SAVE10")
    await recorded(3)
    await film.click_in_app("button:text('Apply')")
    await recorded(4)
    await expect("Total")
    await film.click(person.button("Save"))
    await person.button("Prove it").click()
    await film.hold(500)
    await film.click(person.button("Run for a certificate"))
    await shows(page.locator(".note.passed"), "Passed")
    await film.hold(2500)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder, shop.serve(Build.GOOD) as base_url:
        os.chdir(folder)
        places = Path("specs"), Path(".proofpass"), base_url
        async with launch() as chromium, launch() as own, in_the_studio(*places, chromium, own) as person:
            film = Film(person)
            await perform(person, film)
    film.save(ANIMATION)


if __name__ == "__main__":
    asyncio.run(main())
