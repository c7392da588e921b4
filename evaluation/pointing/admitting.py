"""What would come of an offer in a run, with no approval."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

from evaluation.expectations import runs
from evaluation.expectations.labels import Claim
from evaluation.pointing.offers import Offer
from proofpass.agent.commands import check_keys, point_keys
from proofpass.grounding.admission.doubts import Unsure
from proofpass.grounding.admission.offers import reasons_against, sentence_of
from proofpass.grounding.claims.expectations import decided
from proofpass.judge.evidence import step_at
from proofpass.pilot.subject_table import SubjectTable
from proofpass.record.events import Outcome
from proofpass.record.log import Record
from proofpass.record.receipts import DEFINE
from proofpass.runner.offers import examined

_EVERY_THING = 100_000


class Ending(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    WAITS = "awaits approval"
    UNDECIDED = "undecided"
    REFUSED = "refused"


@lru_cache(maxsize=8)
def _record(app: str, run: str) -> Record:
    return runs.load(app, run).record()


@dataclass
class Question:
    claim: Claim

    def __post_init__(self) -> None:
        claim = self.claim
        trial = runs.expecting(_record(claim.app, claim.run), claim.position, claim.sentence)
        self.step = step_at(trial, claim.position)
        self.sentence = sentence_of(self.step, 0)
        self.table = SubjectTable(self.sentence)

    @cached_property
    def lines(self) -> dict[int, str]:
        """Every thing by its number. Twins are told apart by a count."""
        found: dict[int, str] = {}
        seen: dict[str, int] = {}
        for number, line in sorted(self.table.shown(_EVERY_THING)[0]):
            seen[line] = seen.get(line, 0) + 1
            found[number] = line if seen[line] == 1 else f"{line} #{seen[line]}"
        return found

    def ending_of(self, offer: Offer) -> tuple[Ending, list[str]]:
        """With its reasons."""
        numbers = {line: number for number, line in self.lines.items()}
        keys = [point_keys(f"{numbers.get(line, 0)} {test}") for line, test in offer.points]
        keys += [*map(check_keys, offer.checks), *[{DEFINE: "true"}] * offer.defines]
        found = examined(keys, self.sentence, self.table)
        if found.refusal:
            return Ending.REFUSED, [found.refusal]
        outcomes = {decided(check, self.step).outcome for check in found.checks}
        is_false = Outcome.CONTRADICTED in outcomes
        reasons = reasons_against(self.sentence, found.checks, defines=found.defines)
        doubts = [each.reason for each in reasons if isinstance(each, Unsure) and (is_false or not each.only_if_false)]
        if doubts:
            return Ending.WAITS, list(dict.fromkeys(doubts))
        if Outcome.UNDECIDED in outcomes and not is_false:
            return Ending.UNDECIDED, []
        return Ending.RIGHT if is_false != self.claim.is_true else Ending.WRONG, []
