"""The open test: stepping through it, editing its lines, and seeing what their words mean."""

import base64
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Struct

from proofpass.language.tokens import mark_variable
from proofpass.pilot.outcomes import Decline, Undelivered
from proofpass.record.events import Outcome
from proofpass.spec import editing
from proofpass.spec.editing import NewStep
from proofpass.spec.model import Expectation, Spec, Step
from proofpass.spec.sources import YAML_SUFFIXES
from proofpass.spec.variables import expand
from proofpass.studio import meanings
from proofpass.studio.completion import names_on
from proofpass.studio.panel import Panel, Refusal
from proofpass.studio.results import Decided, StepResult, decided
from proofpass.studio.session import Session
from proofpass.studio.studio import Studio


class Position(Struct):
    position: int
    afresh: bool = False


class Words(Struct):
    kind: Literal["do", "expect"]
    words: str
    position: int | None = None
    """Of the step whose line they are."""


class Line(Struct):
    position: int
    at: int | None = None
    """Which of the step's expectations; None for its own words."""


class Edit(Line, kw_only=True):
    was: str
    """So that a page which has fallen behind changes no other line."""
    words: str
    """Empty to remove the line."""


async def go_to(studio: Studio, asked: Position) -> None:
    await studio.opened.go_to(max(asked.position, 0), afresh=asked.afresh)


async def pause(studio: Studio) -> None:
    await studio.opened.stop()


async def look_back(studio: Studio, asked: Position) -> list[object]:
    session = studio.opened
    hide = session.run.hide if session.run else str
    return [
        {"caption": hide(each.caption), "jpeg": base64.b64encode(each.jpeg).decode(), "outlines": each.outlines}
        for each in session.moments.of(asked.position)
    ]


async def explain(studio: Studio, asked: Words) -> Decided | None:
    """Outlines what the words mean on the live page, and says what would come of them. Nothing is done."""
    session, run = studio.opened, studio.opened.run
    if not asked.words.strip() or run is None or (session.is_running and not session.question):
        await studio.screen.outline("meaning", [])
        return None
    page = await session.live_page()
    if asked.kind == "do":
        action = meanings.first_action(expand(asked.words, run.script.values, mark_variable), page, run.memory)
        await studio.screen.outline("meaning", action.outlined, scrolls=action.outcome is Outcome.HELD)
        return Decided(action.outcome, [], run.hide(action.said))
    result, own = (
        session.results.get(run.position),
        [each.sentence for each in run.script.steps[run.position].expectations],
    )
    is_its_own = asked.position == run.position and bool(result and result.carried_out) and not session.is_touched
    if is_its_own and asked.words in own:
        step, at = run.evidence(run.position), own.index(asked.words)
    elif tried := run.with_expectation(Expectation(0, asked.words), None if is_its_own else page):
        step, at = tried, 0
    else:
        raise Refusal("The test's page has not opened.")
    await studio.screen.outline("meaning", meanings.subjects_of(step, at), scrolls=True)
    return decided(meanings.decision(step, at), run.hide)


async def page_names(studio: Studio) -> list[object]:
    session = studio.opened
    hide = session.run.hide if session.run else str
    return [name for name in names_on(await session.live_page()) if hide(name.text) == name.text]


async def try_out(studio: Studio, asked: Words) -> list[str]:
    """Does a step on the page as it is, under the guards, and saves nothing."""
    session = studio.opened
    async with session.paused() as run:
        await session.catch_up()
        session.is_touched = True
        await session.ask_about(None)
        try:
            hands = await run.try_out(asked.words)
        except Decline as decline:
            raise Refusal(run.hide(f"It was not done: {decline.message}.")) from None
        except Undelivered:
            raise Refusal("It did not reach the page: its control is disabled, covered or gone.") from None
        return [run.hide(str(deed.action)) for deed in hands.deeds if not deed.action.incidental]


async def edit(studio: Studio, asked: Edit) -> None:
    session, words = studio.opened, asked.words.strip()
    step, text = step_at(session, asked), _text_of(studio)
    line = _line_of(step, asked.at, session.spec)
    if line.words != asked.was or not line.is_editable:
        raise Refusal("That line has changed, or is written in another file. Your words are kept.")
    if asked.at is None:
        text = editing.set_key(text, step.line, line.kind, words) if words else editing.remove_step(text, step.line)
    else:
        place = step.expectations[asked.at].line
        nth = sum(each.line == place for each in step.expectations[: asked.at])
        text = (
            editing.replace_expectation(text, place, words, nth)
            if words
            else editing.remove_expectation(text, place, nth)
        )
    await studio.save_open_test(text)


async def add(studio: Studio, asked: Words) -> None:
    """Where the run is: a step after the last one taken, which is then run, or an expectation of that one."""
    session, text, words = studio.opened, _text_of(studio), asked.words.strip()
    await session.stop()
    position, steps = max(session.position, 0), session.spec.steps
    last = steps[position - 1] if position else None
    if last and asked.kind == "expect" and not (session.is_touched or last.flow):
        return await studio.save_open_test(editing.add_expectation(text, last.line, words))
    new = NewStep(words) if asked.kind == "do" else NewStep(expect=(words,))
    if last and last.flow and any(step.line == last.line for step in steps[position:]):
        raise Refusal("The test has stopped inside a flow. Run to the flow's end first.")
    place = {"after": last.line} if last else {"before": steps[0].line}
    await studio.save_open_test(editing.add_step(text, replace(new, user=last.user if last else ""), **place))
    return await session.go_to(position + 1)


def step_at(session: Session, line: Line) -> Step:
    steps = session.spec.steps
    if not 0 < line.position <= len(steps) or not (
        line.at is None or 0 <= line.at < len(steps[line.position - 1].expectations)
    ):
        raise Refusal("The test no longer has that line.")
    return steps[line.position - 1]


def _text_of(studio: Studio) -> str:
    return studio.file_of_open_test().text


@dataclass(frozen=True)
class _Shown:
    kind: str
    """`do`, `goto`, `expect`, or `check` for a structured expectation."""
    words: str
    is_editable: bool


def _line_of(step: Step, at: int | None, spec: Spec) -> _Shown:
    is_its_own = spec.path.suffix.lower() in YAML_SUFFIXES and not (step.flow or step.phrase)
    if at is not None:
        expectation = step.expectations[at]
        is_plain = bool(expectation.sentence) and not expectation.negated
        return _Shown(
            "expect" if is_plain else "check", str(expectation), is_its_own and is_plain and not expectation.phrase
        )
    if step.goto:
        return _Shown("goto", step.goto, is_its_own)
    mail = f"Wait for an e-mail to {step.mail.to}" if step.mail else ""
    return _Shown("do", step.in_words or mail, is_its_own and bool(step.do) and not step.control)


@dataclass(frozen=True)
class _Step:
    position: int
    label: str
    flow: str
    line: _Shown
    expectations: list[_Shown]
    result: StepResult | None


def _step(step: Step, position: int, session: Session) -> _Step:
    label = str(step.number) if step.number else "Teardown" if step.teardown else "Setup"
    expectations = [_line_of(step, at, session.spec) for at in range(len(step.expectations))]
    return _Step(
        position, label, step.flow, _line_of(step, None, session.spec), expectations, session.results.get(position)
    )


def _state(studio: Studio) -> object:
    if (session := studio.session) is None:
        return None
    spec, entry = session.spec, studio.suite.entries.get(session.spec.path)
    is_lost = session.position >= 0 and session.tab is None and not session.is_running
    return {
        "key": spec.key,
        "name": spec.name,
        "path": spec.path.as_posix(),
        "url": spec.url,
        "problem": entry.problem if entry else "",
        "opening": session.results.get(0),
        "steps": [_step(step, position, session) for position, step in enumerate(spec.steps, 1)],
        "position": session.position,
        "end": session.end,
        "is_running": session.is_running,
        "is_touched": session.is_touched,
        "is_editable": spec.path.suffix.lower() in YAML_SUFFIXES,
        "trouble": session.trouble or "the browser was lost" * is_lost,
    }


PANEL = Panel("steps", (go_to, pause, try_out, edit, add), _state, (look_back, explain, page_names))
