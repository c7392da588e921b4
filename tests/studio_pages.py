"""A studio on a folder of specs, and a person who uses nothing but its page."""

from contextlib import asynccontextmanager
from importlib.resources import files

from playwright.async_api import expect

from proofpass.home import Home
from proofpass.runner.options import RunOptions
from proofpass.spec.binding import Given
from proofpass.spec.project import ProjectChoice
from proofpass.studio.server import serving
from proofpass.studio.studio import Studio
from proofpass.studio.suite import Suite

AXE = (files("proofpass.browser") / "axe/axe.min.js").read_text(encoding="utf-8")
PATIENCE = 25_000


async def shows(locator, text):
    await expect(locator).to_contain_text(text, timeout=PATIENCE)


async def counts(locator, count):
    await expect(locator).to_have_count(int(count), timeout=PATIENCE)


class Person:
    def __init__(self, page, studio):
        self.page, self.studio = page, studio

    @property
    def app(self):
        """The tab under test. It is for seeing where things are, and what came of the person's input."""
        return self.studio.session.tab.page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def step(self, position):
        return self.page.locator(".step").nth(position - 1)

    async def turn_to(self, panel):
        await self.page.get_by_role("tab", name=panel).click()

    async def open(self, name):
        """Returns once the test has stopped, or asks for a pick."""
        await self.turn_to("Suite")
        await self.button(name).click()
        await shows(self.page.locator("#test-name"), name)
        await self.wait_for_the_run()

    async def wait_for_the_run(self):
        """The page may still show the state before the last command, so it has to agree with the server."""
        session = self.studio.session
        await session.has_stopped()
        await counts(self.button("Run on"), not session.is_running)
        await counts(self.page.locator(".step:not(.unreached)"), session.position)
        await counts(self.page.locator(".pointing"), bool(session.question or session.sentence))

    async def place_of(self, locator):
        """Where the middle of that part of the app is drawn in the live view."""
        await locator.scroll_into_view_if_needed()
        box, view = await locator.bounding_box(), await self.page.locator("#surface").bounding_box()
        scale = view["width"] / self.app.viewport_size["width"]
        return tuple(
            view[edge] + (box[edge] + box[size] / 2) * scale for edge, size in (("x", "width"), ("y", "height"))
        )

    async def click_in_app(self, selector):
        await self.page.mouse.click(*await self.place_of(self.app.locator(selector).first))

    async def pick_in_app(self, selector, *, adds=False):
        await self.page.locator("#surface.picking").wait_for()
        await (self.page.keyboard.down if adds else self.page.keyboard.up)("Shift")
        async with self.page.expect_response("**/pointing/pick"):
            await self.click_in_app(selector)
        await self.page.keyboard.up("Shift")

    async def sees_outlined(self, selector, tone):
        x, y = await self.place_of(self.app.locator(selector).first)
        await self.page.wait_for_function(
            """([x, y, tone]) => [...document.querySelectorAll(`.outline.${tone}`)].some((outline) => {
                const { left, top, right, bottom } = outline.getBoundingClientRect();
                return left < x && x < right && top < y && y < bottom;
            })""",
            arg=[x, y, tone],
        )

    async def axe_findings(self):
        """The serious ones, in light and in dark."""
        found = []
        await self.page.evaluate(f"globalThis.axe || (() => {{ {AXE} }})(); 0")
        for scheme in ("dark", "light"):
            await self.page.emulate_media(color_scheme=scheme)
            results = await self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
            found += [rule for rule in results["violations"] if rule["impact"] in ("serious", "critical")]
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found]


@asynccontextmanager
async def in_the_studio(specs, home, base_url, chromium, own_browser, environ=None):
    """A script error, or a request to another site, fails it."""
    suite, complaints = Suite([specs], Given(base_url, {}, environ or {}), ProjectChoice()), []
    studio = Studio(suite, RunOptions(Home(home)), chromium, "Ana Reis")
    studio.options.home.prepare()
    context = await (await own_browser.ready()).new_context(viewport={"width": 1440, "height": 860})
    async with studio.at_work(), serving(studio) as address, context:
        page, own = await context.new_page(), (address.partition("#")[0], "blob:", "data:")
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and complaints.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(own) or complaints.append(sent.url))
        await page.goto(address)
        person = Person(page, studio)
        person.address = address
        yield person
    assert complaints == []
