"""Times the studio inside its own page: from a key to the outline, and from a click to the picture.

The app is the demo shop's first page. Exits 1 where a median is over its limit.
"""

import asyncio
import os
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from studio_pages import Person, in_the_studio

from evaluation.suites import DEMO
from proofpass.browser.launch import launch

_SAMPLES, _REST_SECONDS = 20, 0.3
_SPEC = "name: Timing\nurl: /shop\nsteps:\n  - expect: {text: Speckled Mug}\n"
_TIMER, _CORNER = ((Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("timer.js", "corner.js"))
_TYPED = {"Do": "Add the Speckled Mug to the cart", "Expect": '"Speckled Mug" is shown'}
_LIMITS = {
    "Typing a step, to its outline": 150,
    "Typing a sentence, to its outline": 150,
    "A click, to its picture": 200,
}


async def _typing(person: Person, kind: str) -> list[float]:
    await person.page.get_by_role("radio", name=kind).check()
    times = []
    for sample in range(_SAMPLES):
        await person.field("A new line").fill("")
        await asyncio.sleep(_REST_SECONDS)
        await person.page.evaluate(_TIMER, ["input", "outline"])
        # Words that it has read before would be quicker.
        await person.page.keyboard.insert_text(_TYPED[kind] + " " * sample)
        times.append(await person.page.evaluate("timed"))
    return times


async def _clicking(person: Person) -> list[float]:
    await person.app.evaluate(_CORNER)
    place, times = await person.place_of(person.app.locator("#corner")), []
    for _ in range(_SAMPLES):
        await asyncio.sleep(_REST_SECONDS)
        await person.page.evaluate(_TIMER, ["mousedown", "picture"])
        await person.page.mouse.click(*place)
        times.append(await person.page.evaluate("timed"))
    return times


async def _measure(folder: Path, base_url: str) -> list[list[float]]:
    (folder / "timing.yaml").write_text(_SPEC, encoding="utf-8")
    places = (folder / "timing.yaml", folder / "home", base_url)
    async with launch() as chromium, launch() as own, in_the_studio(*places, chromium, own) as person:
        await person.open("Timing")
        return [await _typing(person, "Do"), await _typing(person, "Expect"), await _clicking(person)]


def main() -> None:
    with DEMO.served() as base_url, TemporaryDirectory() as folder:
        rows = list(zip(_LIMITS.items(), asyncio.run(_measure(Path(folder), base_url)), strict=True))
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print("| From | Median | Slowest | Limit |\n| --- | --- | --- | --- |")
    for (name, limit), times in rows:
        print(f"| {name} | {statistics.median(times):.0f} ms | {max(times):.0f} ms | {limit} ms |")
    sys.exit(any(statistics.median(times) > limit for (_, limit), times in rows))


if __name__ == "__main__":
    main()
