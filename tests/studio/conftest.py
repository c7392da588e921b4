from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import pytest
from case_server import serve_case
from studio_pages import in_the_studio

from proofpass.browser.launch import launch


@pytest.fixture(scope="session")
def own_browser(_shared_runner):
    """The person's. The one that runs the tests may not open the studio."""
    closing = AsyncExitStack()
    yield _shared_runner.wait_for(closing.enter_async_context(launch()))
    _shared_runner.wait_for(closing.aclose())


@pytest.fixture
def in_studio(runner, own_browser):
    """`in_studio(work, page, name=steps)` serves the page, writes the specs, and has `work(person)` done."""
    specs = runner.folder / "specs"
    specs.mkdir()

    def visit(work, page, routes=None, environ=None, **texts):
        async def visiting():
            places = (specs, runner.home.path, served.url)
            async with in_the_studio(*places, runner.chromium, own_browser, environ) as person:
                person.specs, person.served = specs, served
                await work(person)

        for name, steps in texts.items():
            (specs / f"{name}.yaml").write_text(f"name: {name}\nurl: /\n{steps}", encoding="utf-8")
        with serve_case({"page": page, "routes": routes or {}}) as served:
            runner.wait_for(visiting())

    return visit


@pytest.fixture
def at_the_desk(in_studio):
    """A small help desk, whose names the specs do not always use."""
    page = (Path(__file__).parent / "desk.html").read_text(encoding="utf-8")
    return partial(in_studio, page=page, routes={"/wipe": {}})
