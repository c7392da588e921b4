"""Pictures to look back at: the page before each action with its control, and after each step with its subjects.

They are kept in memory only, and go with the run.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from proofpass.browser.errors import DocumentGone
from proofpass.browser.input import Order
from proofpass.browser.screencast import still
from proofpass.browser.witness import Witness
from proofpass.page.regions import Region
from proofpass.runner.attended import AttendedRun
from proofpass.studio.meanings import subjects_of
from proofpass.studio.screen import Outline, Outlined, measured


@dataclass(frozen=True)
class Moment:
    caption: str
    jpeg: bytes
    outlines: list[Outline]


class Moments:
    def __init__(self) -> None:
        self._before: defaultdict[int, dict[str, Moment]] = defaultdict(dict)
        self._after: dict[int, Moment] = {}

    def of(self, position: int) -> list[Moment]:
        return [*self._before[position].values(), *filter(None, [self._after.get(position)])]

    def forget(self, position: int) -> None:
        self._before.pop(position, None)
        self._after.pop(position, None)

    def watch(self, witness: Witness) -> None:
        async def before_action(order: Order) -> None:
            window, caption = witness.window, f"Before: {order.action}"
            with suppress(DocumentGone):
                if order.node and not order.action.incidental:
                    outlines = await measured(window.tab, [Outlined(Region.of(order.node), "picked")])
                    self._before[window.step][caption] = Moment(caption, await still(window.tab), outlines)

        witness.before_action = before_action

    async def after_step(self, run: AttendedRun, *, is_same_page: bool = True) -> None:
        """Again when the step's sentences are bound anew, unless the person has changed the page since."""
        assert run.witness
        tab, step = run.witness.window.tab, run.evidence(run.position)
        if is_same_page:
            with suppress(DocumentGone):
                outlines = await measured(tab, [part for at in sorted(step.bound) for part in subjects_of(step, at)])
                self._after[run.position] = Moment("After the step", await still(tab), outlines)
        elif earlier := self._after.get(run.position):
            self._after[run.position] = replace(earlier, outlines=[])
