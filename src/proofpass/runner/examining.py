"""Gathers the evidence for accessibility and visual checks."""

from collections.abc import Sequence

from proofpass.browser.witness import Witness
from proofpass.home import Home
from proofpass.record.checks import Check
from proofpass.record.events import StepEvent
from proofpass.record.log import Record
from proofpass.record.policy import Oracle
from proofpass.spec.model import Spec


class Examiner:
    def __init__(self, spec: Spec, home: Home, witness: Witness) -> None:
        self._spec, self._home, self._witness = spec, home, witness

    def propose(self, oracle: Oracle, position: int) -> tuple[Check, ...]:
        """What the accessibility or the visual oracle checks when it watches this step."""
        return ()

    async def examine(self, checks: Sequence[Check], position: int, record: Record) -> list[StepEvent]:
        """The evidence that any of these checks need, about the page as it is now. Blobs go into `record`."""
        return []
