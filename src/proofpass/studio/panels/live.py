"""What the live view needs besides pictures: the parts of a browser that are drawn outside the page."""

from msgspec import Struct

from proofpass.browser.hitting import hit_at
from proofpass.record.actions import Answer
from proofpass.studio.panel import Panel
from proofpass.studio.studio import Studio


class Point(Struct):
    x: float
    y: float


class Confirmations(Struct):
    accept: bool


async def options_at(studio: Studio, asked: Point) -> list[str]:
    """Those of the native drop-down at that point, if there is one."""
    session = studio.opened
    hit = await hit_at(session.witness.window.tab, asked.x, asked.y)
    field = hit.node_on(await session.live_page()) if hit.opens_a_list else None
    field = field and field.closest(lambda up: up.raw.options)
    return [option.label for option in field.raw.options if not option.disabled] if field else []


async def answer_confirmations(studio: Studio, asked: Confirmations) -> None:
    """Those that the person's own input brings. A step answers as its words say."""
    studio.opened.confirmation = Answer(asked.accept)


def _state(studio: Studio) -> object:
    session = studio.session
    return session and {"accepts": session.confirmation.accept, "dialog": session.last_dialog}


PANEL = Panel("live", (answer_confirmations,), _state, (options_at,))
