"""One agent's runs, one at a time. MCP and the shell both send their commands here."""

import asyncio
import os
import traceback
from contextlib import suppress
from pathlib import Path

from proofpass.agent import outcome
from proofpass.agent.commands import Command, Reply, Start
from proofpass.agent.conversation import IDLE_SECONDS, Conversation
from proofpass.agent.drafting import Draft
from proofpass.agent.pilot import AgentPilot
from proofpass.agent.prompts import prompt
from proofpass.browser.discovery import BrowserNotFound
from proofpass.browser.launch import launch
from proofpass.certificate.errors import UnusableKey
from proofpass.certificate.keys import load_or_create_key
from proofpass.home import Home
from proofpass.reports.html import write_report
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import Progress, RunFinished, StepFinished
from proofpass.runner.run import run_spec
from proofpass.runner.teaching import tidy_replay_files
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import load_specs
from proofpass.spec.model import Spec
from proofpass.spec.project import ProjectChoice


class Session:
    def __init__(self, home: Home, browser: str = "", idle_seconds: float = IDLE_SECONDS) -> None:
        self._home, self._browser, self._idle_seconds = home, browser, idle_seconds
        self._conversation = Conversation()
        self._run: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    @property
    def is_running(self) -> bool:
        return self._run is not None and not self._run.done()

    async def send(self, command: Command) -> Reply:
        async with self._turn:
            if isinstance(command, Start) and not self.is_running:
                self._conversation = Conversation(self._idle_seconds)
                self._run = asyncio.create_task(self._drive(command))
            elif self._conversation.has_unread:
                # The agent gave up waiting for it, so its command may rest on a state that is past.
                missed = await self._conversation.next_reply()
                return Reply(f"That command was not taken. You missed this:\n{missed.text}", True, missed.verdict)
            elif isinstance(command, Start) or not self.is_running:
                return Reply(prompt("already_running" if self.is_running else "no_run"), refused=True)
            else:
                self._conversation.answer(command)
            return await self._conversation.next_reply()

    async def close(self) -> None:
        if self._run:
            self._run.cancel()
            with suppress(asyncio.CancelledError):
                await self._run

    async def _drive(self, start: Start) -> None:
        try:
            last = await self._run_to_the_end(start)
        except (SpecError, UnreadableSpecs, BrowserNotFound, UnusableKey, OSError) as error:
            last = Reply(str(error), refused=True)
        except Exception:
            last = Reply(f"{traceback.format_exc()}This is a fault in proofpass, not in the application.", refused=True)
        self._conversation.tell(last)

    async def _run_to_the_end(self, start: Start) -> Reply:
        spec, draft = _spec_of(start)
        pilot, finished = AgentPilot(self._conversation, spec, draft), []
        replay = ReplayUse.AFRESH if start.afresh or draft else ReplayUse.LEARN
        options = RunOptions(
            self._home,
            start.mode,
            start.build,
            replay=ReplayUse.OFF if draft and not start.save_as else replay,
            outside_pilot=lambda: pilot,
            taken_over=frozenset(start.take),
        )

        def tell(progress: Progress) -> None:
            if isinstance(progress, StepFinished):
                for line in outcome.step_lines(progress.step):
                    self._conversation.mention(pilot.hide(line))
            elif isinstance(progress, RunFinished):
                finished.append(progress)

        self._home.prepare()
        key = load_or_create_key(self._home)
        tidy_replay_files([spec], options)
        async with launch(self._browser) as chromium:
            await run_spec(spec, options, chromium, key, tell, pilot.next_step if draft else None)
        (run,) = finished
        lines = list(outcome.run_lines(run, write_report(run)))
        if start.save_as and run.spec.steps:
            lines.append(_save(run.spec))
        return Reply("\n".join([*lines, "The run is over."]), verdict=run.judgement.verdict)


def _spec_of(start: Start) -> tuple[Spec, Draft | None]:
    if bool(start.spec) == bool(start.url) or (start.spec and (start.task or start.save_as or start.secrets)):
        raise SpecError("a run is of a written spec or of a task", "Name a spec file; or give a url, and the task.")
    if start.url:
        if start.save_as and (Path(start.save_as).exists() or Path(start.save_as).suffix not in (".yaml", ".yml")):
            raise SpecError(f"the task cannot be saved as {start.save_as}", "Name a .yaml file that does not exist.")
        draft = Draft(start, os.environ)
        return draft.empty(), draft
    specs = load_specs(
        [Path(start.spec)],
        base_url=start.base_url,
        overrides=start.variables,
        environ=os.environ,
        project=ProjectChoice(),
    )
    if len(specs) != 1:
        raise SpecError(f"{start.spec} holds {len(specs)} specs", "Name one; `proofpass run` shows which need you.")
    return specs[0], None


def _save(spec: Spec) -> str:
    try:
        spec.path.parent.mkdir(parents=True, exist_ok=True)
        with spec.path.open("x", encoding="utf-8") as file:
            file.write(spec.text)
    except OSError as error:
        return f"The spec could not be saved ({error.strerror}). It is:\n{spec.text}"
    return f"Spec: {spec.path}"
