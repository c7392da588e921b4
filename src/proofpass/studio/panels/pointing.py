"""Pointing, at a step's control or at a sentence's subject. It has no tab of its own, and shows among the steps."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import Struct

from proofpass.browser.hitting import Hit, hit_at
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.pilot.element_table import control_line
from proofpass.pilot.person import asking
from proofpass.studio.panel import Panel, Refusal
from proofpass.studio.panels.steps import Line, step_at
from proofpass.studio.readings import Reading
from proofpass.studio.results import Checked, Hide
from proofpass.studio.screen import Outlined, numbered
from proofpass.studio.session import Session
from proofpass.studio.studio import Studio
from proofpass.studio.subjects import SentenceQuestion, can_be_pointed_at
from proofpass.text.folding import fold

T = TypeVar("T")


class Place(Struct):
    """A point of the live page, or else a candidate's number. For a sentence, 0 is the whole page."""

    x: float | None = None
    y: float | None = None
    number: int = 0


class Pick(Place):
    has_more: bool = False
    """Of a control: it only leads to the one that is meant. Of a thing: it joins those that were picked before."""
    value: str = ""


class Words(Struct):
    words: str


class Choice(Struct):
    index: int


async def begin(studio: Studio, asked: Line) -> None:
    """Takes the test to that line first, where it has moved on or the page has been used since."""
    session = studio.opened
    step = step_at(session, asked)
    if asked.at is None:
        return await session.go_to(asked.position, afresh=session.is_touched, correcting=True)
    if asked.position != session.position or session.is_touched:
        await session.go_to(asked.position)
        await session.has_stopped()
    if session.position != asked.position or session.question:
        raise Refusal("The test stopped before that line. Settle the earlier one first.")
    async with session.paused() as run:
        if not can_be_pointed_at(step, run.evidence(run.position), asked.at):
            raise Refusal("Only a sentence about what the page shows can be pointed at, once its step was carried out.")
        return await session.ask_about(asked.at)


async def pick(studio: Studio, asked: Pick) -> None:
    session = studio.opened
    if question := session.question:
        is_a_point = asked.x is not None
        hit = (
            await _hit(session, asked) if is_a_point else Hit((_numbered(question.candidates, asked.number).identity,))
        )
        return session.answer(asking.Pick(hit, asked.has_more, asked.value))
    about = _sentence(session)
    if asked.x is not None:
        things = about.under(await _hit(session, asked))
    else:
        things = about.around(_numbered(about.candidates, asked.number)) if asked.number else about.whole_page
    if not things:
        raise Refusal("Nothing was there when the step ended. Click a text, a field, a row or a message.")
    await asyncio.to_thread(about.pick, things, adds=asked.has_more)
    return await studio.screen.outline("candidates", about.outlined)


async def hover(studio: Studio, asked: Place) -> None:
    """Outlines what a pick there would be."""
    session, region = studio.opened, None
    hit = await _hit(session, asked) if asked.x is not None else Hit()
    if session.question:
        nodes = session.question.candidates[asked.number - 1 : asked.number] if asked.number else ()
        node = next(iter(nodes), None) or asking.control_at(hit, session.witness.page)
        region = Region.of(node) if node else None
    elif about := session.sentence:
        things = about.candidates[asked.number - 1 : asked.number] if asked.number else about.under(hit)
        region = things[0].region if things else None
    await studio.screen.outline("hovered", [Outlined(region, "hovered")] if region else [], scrolls=bool(asked.number))


async def find(studio: Studio, asked: Words) -> None:
    """Numbers what has these words, so that anything can be picked by keyboard."""
    session = studio.opened
    if question := session.question:
        shown = (node for node in session.witness.page.controls if not node.has(Flag.CONCEALED | Flag.BLOCKED))
        found = [node for node in shown if fold(asked.words) in fold(control_line(node))][: asking.MOST_CANDIDATES]
        session.question = replace(question, found=found if asked.words.strip() else None)
        return await studio.screen.outline("candidates", numbered(session.question.candidates), scrolls=True)
    about = _sentence(session)
    about.find(asked.words)
    return await studio.screen.outline("candidates", about.outlined, scrolls=True)


async def define(studio: Studio, asked: Words) -> None:
    """By what the picked thing should show, which it may not show now."""
    about = _sentence(studio.opened)
    about.picks = about.picks or [about.whole_page]
    await asyncio.to_thread(about.read, asked.words.strip())


async def accept(studio: Studio, asked: Choice) -> None:
    session = studio.opened
    about = _sentence(session)
    reading = _numbered(about.readings, asked.index + 1)
    async with session.paused() as run:
        run.bind_sentence(about.at, reading.checks, defines=reading.defines)
        await session.judge_again()
    await session.go_on()


async def done(studio: Studio) -> None:
    studio.opened.answer(asking.Done())


async def leave_to_pilot(studio: Studio) -> None:
    studio.opened.answer(asking.LeaveToPilot())


async def cancel(studio: Studio) -> None:
    """Takes back the picks, or else stops asking."""
    session = studio.opened
    if session.sentence and session.sentence.picks:
        return await session.ask_about(session.sentence.at)
    await session.stop()
    return await session.ask_about(None)


async def unbind(studio: Studio, asked: Line) -> None:
    session = studio.opened
    step_at(session, asked)
    async with session.paused() as run:
        run.unbind(asked.position, asked.at)
        if asked.position == run.position and asked.at is not None:
            return await session.judge_again()
    return await session.go_to(asked.position)


def _numbered(things: Sequence[T], number: int) -> T:
    if not 0 < number <= len(things):
        raise Refusal(f"Nothing has the number {number}.")
    return things[number - 1]


async def _hit(session: Session, place: Place) -> Hit:
    return await hit_at(session.witness.window.tab, place.x or 0, place.y or 0)


def _sentence(session: Session) -> SentenceQuestion:
    if session.sentence is None:
        raise Refusal("No line is waiting for a pick.")
    return session.sentence


def _reading(reading: Reading, hide: Hide) -> object:
    checks = [Checked(each.outcome, hide(each.expected), hide(each.seen)) for each in reading.results]
    return {"checks": checks, "defines": reading.defines, "doubt": hide(reading.doubt)}


def _state(studio: Studio) -> object:
    session = studio.session
    if session is None or session.run is None:
        return None
    hide, place = session.run.hide, {"position": session.position, "at": None}
    if question := session.question:
        candidates = [hide(control_line(node)) for node in question.candidates]
        said = {"words": hide(question.words), "why": hide(question.why), "has_acted": question.has_acted}
        return place | said | {"candidates": candidates}
    if about := session.sentence:
        return place | {
            "at": about.at,
            "candidates": [hide(about.described(thing)) for thing in about.candidates],
            "picked": [hide(about.described(things[0])) for things in about.picks],
            "readings": [_reading(each, hide) for each in about.readings],
            "has_a_default": about.has_a_default,
            "refusal": hide(about.refusal),
        }
    return None


PANEL = Panel("pointing", (begin, pick, find, define, accept, done, leave_to_pilot, cancel, unbind), _state, (hover,))
