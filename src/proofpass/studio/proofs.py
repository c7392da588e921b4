"""What was done to prove one test: an unattended run, or a challenge with the steps that close its blind spots."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from proofpass.challenge.campaign import Challenged, Trial
from proofpass.challenge.outcomes import Fate
from proofpass.challenge.suggesting import RELOAD, Suggestion
from proofpass.runner.results import RunFinished
from proofpass.spec import editing
from proofpass.spec.editing import NewStep
from proofpass.spec.model import Spec
from proofpass.studio.panel import Refusal


@dataclass(frozen=True)
class BlindSpot:
    suggestion: Suggestion | None
    trials: list[Trial]


@dataclass
class Proof:
    spec: Spec
    """As it was proven, with the steps that have been added since."""
    run: RunFinished | None = None
    challenged: Challenged | None = None
    progress: list[str] = field(default_factory=list)
    trouble: str = ""
    added: list[Suggestion] = field(default_factory=list)
    work: asyncio.Task[None] | None = None

    @property
    def at_work(self) -> str:
        """`run` or `challenge`, until it has ended."""
        return self.work.get_name() if self.work and not self.work.done() else ""

    def begin(self, name: str, work: Callable[[], Awaitable[None]], changed: Callable[[], None]) -> None:
        async def working() -> None:
            try:
                await work()
            except Exception as error:
                logging.getLogger(__name__).exception("A %s of %s could not be made.", name, self.spec.path)
                self.trouble = str(error) or repr(error)

        if self.at_work:
            raise Refusal("The test is being proven already. Wait for that, or stop it.")
        self.trouble, self.work = "", asyncio.create_task(working(), name=name)
        self.work.add_done_callback(lambda _: changed())

    async def stop(self) -> None:
        if self.work:
            self.work.cancel()
            await asyncio.wait([self.work])

    @property
    def blind_spots(self) -> list[BlindSpot]:
        """Those that one step closes are one. A reload clears what the others look for, so it comes last."""
        groups: defaultdict[Suggestion | None, list[Trial]] = defaultdict(list)
        for trial in self.challenged.trials if self.challenged else ():
            if trial.result.fate is Fate.SURVIVED:
                groups[trial.remedy.suggestion if trial.remedy else None].append(trial)
        in_order = [*sorted(filter(None, groups), key=_place_of), *[None] * (None in groups)]
        return [BlindSpot(each, groups[each]) for each in in_order]

    def with_step_of(self, suggestion: Suggestion, text: str) -> str:
        position = suggestion.position + sum(_place_of(each) <= _place_of(suggestion) for each in self.added)
        step = NewStep(RELOAD * suggestion.reloads, expect=(dict(suggestion.keys),))
        return editing.add_steps_at(text, self.spec, position, [step])


def _place_of(suggestion: Suggestion) -> tuple[int, ...]:
    return suggestion.position, suggestion.reloads
