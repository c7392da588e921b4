"""One run's calls to its model: numbered, receipted, within the budget, and asked again after a useless answer."""

from collections.abc import Callable
from decimal import Decimal

from proofpass.certificate.receipts import read_receipt
from proofpass.pilot.model.providers import REFUSED
from proofpass.pilot.model.questions import Source, question
from proofpass.pilot.model.settings import Budget
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.outside import PilotUnavailable
from proofpass.record.events import Cause, StepEvent
from proofpass.record.receipts import A, Place, Purpose, Receipt, read_answer
from proofpass.record.remarks import Receipted

_MOST_ANSWERS = 3
_CHARACTERS_A_TOKEN = 3


class Conversation:
    def __init__(self, model: str, source: Source, budget: Budget, run: str) -> None:
        self._model, self._source, self._budget, self._run = model, source, budget, run
        self._calls = self._tokens = 0
        self._cost: Decimal | None = Decimal(0)
        self.is_over = False
        """Once the model has failed or the budget is spent."""

    async def ask(
        self,
        purpose: Purpose,
        prompt: str,
        shape: type[A],
        step: int,
        note: Callable[[StepEvent], None],
        objection: Callable[[A], str] = lambda answer: "",
        document: str = "",
    ) -> A:
        """Raises `PilotUnavailable`, or `Decline` once the budget is spent."""
        problem = ""
        try:
            for _ in range(_MOST_ANSWERS):
                again = f"\nYour last answer was rejected: {problem}." if problem else ""
                receipt = await self._call(
                    Place(self._run, self._calls + 1, step, purpose, document), prompt + again, note
                )
                if receipt.problem == REFUSED:
                    raise PilotUnavailable(f"{self._model}: {REFUSED}")
                answer = None if receipt.problem else read_answer(receipt.answer, shape)
                problem = receipt.problem or ("it is not the JSON asked for" if answer is None else objection(answer))
                if answer is not None and not problem:
                    return answer
            raise PilotUnavailable(f"{self._model} gave no usable answer in {_MOST_ANSWERS} tries: {problem}")
        except (PilotUnavailable, Decline):
            self.is_over = True
            raise

    async def _call(self, place: Place, prompt: str, note: Callable[[StepEvent], None]) -> Receipt:
        self._require_budget()
        asked = question(self._model, place, prompt)
        signed = await self._source.ask(asked)
        note(Receipted(place.step, signed))
        receipt = read_receipt(signed)
        self._calls += 1
        # A server that counts no tokens must not get an endless budget.
        guessed = (len(asked.system) + len(prompt) + len(receipt.answer)) // _CHARACTERS_A_TOKEN
        self._tokens += receipt.input_tokens + receipt.output_tokens or guessed
        self._cost = self._cost + Decimal(receipt.cost) if receipt.cost and self._cost is not None else None
        return receipt

    def _require_budget(self) -> None:
        budget = self._budget
        if self._tokens >= budget.tokens:
            raise Decline(Cause.BUDGET, f"the run has spent its budget of {budget.tokens:,} tokens")
        if budget.cost is None:
            return
        if self._cost is None:
            message = f"the budget of ${budget.cost} cannot be kept, since the model's price is not known"
            raise Decline(Cause.BUDGET, message, suggestion="give --price")
        if self._cost >= budget.cost:
            raise Decline(Cause.BUDGET, f"the run has spent its budget of ${budget.cost}")
