"""Turns pieces of HTML into pages, as the real browser reads them, without the cost of a run for each."""

from proofpass.browser.window import open_window
from proofpass.record.redaction import Redactor


def read_pages(runner, bodies, selectors=()):
    async def read():
        pages = []
        async with open_window(runner.chromium, frozenset(), Redactor({}), lambda url, page: False) as window:
            window.selectors = selectors
            for body in bodies:
                await window.tab.page.evaluate("html => { document.body.innerHTML = html }", body)
                pages.append(window.as_page((await window.read()).snapshot))
        return pages

    return runner.wait_for(read())
