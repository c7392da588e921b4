"""Opens one page, and reads it as a run would."""

from proofpass.browser.classing import is_analytics
from proofpass.browser.input import Order
from proofpass.browser.launch import launch
from proofpass.browser.window import open_window
from proofpass.browser.witness import Witness
from proofpass.page.tree import Page
from proofpass.record.actions import Action, Verb
from proofpass.record.redaction import Redactor
from proofpass.spec.model import DEFAULT_TIMEOUT
from proofpass.text.addresses import origin_of


class PageNotOpened(Exception):
    pass


async def read_page(address: str, browser: str) -> Page:
    origins = frozenset({origin_of(address)})
    async with launch(browser) as chromium, open_window(chromium, origins, Redactor({}), is_analytics) as window:
        witness = Witness(window)
        attempt = await witness.attempt(Order(Action(Verb.GOTO, value=address)), DEFAULT_TIMEOUT)
        if attempt.effect.refused_address:
            raise PageNotOpened(f"it leads to another origin; inspect {attempt.effect.refused_address}")
        if not attempt.delivery.arrived:
            raise PageNotOpened(attempt.detail)
        return witness.page
