"""One run's dealings with its outside pilot: what it is asked, and what is accepted from it."""

from collections.abc import Callable
from dataclasses import replace

from proofpass.grounding.admission.sentences import Sentence
from proofpass.page import names
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.outside import OutsidePilot, PilotUnavailable, RunAccount, SentenceRequest
from proofpass.record.events import Approval, Claimed, Compiled, StepEvent, Trouble, Troubled, Verdict
from proofpass.record.undeclared import Undeclared
from proofpass.runner.offers import Examined, examined
from proofpass.spec.model import Step
from proofpass.text.passwords import given_in

MOST_OFFERS = 6


class PilotExchange:
    def __init__(
        self, pilot: OutsidePilot, note: Callable[[StepEvent], None], taken_over: frozenset[int], secrets: Undeclared
    ) -> None:
        self._secrets = secrets
        self.pilot, self._note, self._taken_over = pilot, note, taken_over
        self._took_part = False
        self.is_lost = False
        self.approval: Approval | None = None
        """Where the pilot is a person."""

    def takes(self, step: Step) -> bool:
        """Whether the step is the outside pilot's from its first action."""
        return self.pilot.takes_every_step or step.number in self._taken_over

    def _lose(self, position: int, error: PilotUnavailable) -> None:
        self.is_lost = True
        self._note(Troubled(position, Trouble.PILOT, str(error), error.advice))

    async def carry_out(self, hands: Hands, declined: Decline | None) -> None:
        self._took_part = True
        hands.pilot, hands.clause = self.pilot.name, max(hands.clause, 1)
        words, labels = hands.step.plain_words, [names.label(f) for f in hands.page.fields if f.raw.type == "password"]
        for start, end in given_in(words, tuple(labels)):
            self._secrets.foresee(words[start:end], *labels)
        hands.hand_over(self.pilot.name, declined.message if declined else "", self.approval)
        hands.is_asked_now = True
        try:
            await self.pilot.carry_out(hands, declined)
        except PilotUnavailable as error:
            self._lose(hands.step.position, error)
            raise

    async def checks_for(self, sentence: Sentence, at: int, request: SentenceRequest) -> Compiled | None:
        """Every offer goes into the record. None is decided before it is accepted, and none follows that."""
        self._took_part = True
        for _ in range(MOST_OFFERS):
            try:
                offer = await self.pilot.write_checks(request)
            except PilotUnavailable as error:
                self._lose(request.position, error)
                break
            revealed = [{key: self._revealed(value) for key, value in keys.items()} for keys in offer]
            found = examined(revealed, sentence, request.things) if offer else Examined()
            checks, refusal = found.checks, found.refusal
            problem = (
                f"{self.pilot.name} offered no checks"
                if not offer
                else refusal and f"its checks were refused: {refusal}"
            )
            made = Compiled(
                request.position, at, checks, self.pilot.name, problem, True, found.defines, pointed_at=found.pointed_at
            )
            self._note(made)
            if not refusal:
                return made if checks else None
            request = replace(request, refused=refusal, last_offer=offer)
        return None

    def _revealed(self, value: str | tuple[str, ...]) -> str | tuple[str, ...]:
        return self._secrets.reveal(value) if isinstance(value, str) else tuple(map(self._secrets.reveal, value))

    async def claim(self, account: RunAccount) -> Claimed | None:
        if self.is_lost:
            return Claimed(Verdict.INCOMPLETE, self.pilot.name)
        try:
            claim = await self.pilot.conclude(replace(account, took_part=self._took_part))
        except (PilotUnavailable, Decline) as error:
            self._lose(account.position, PilotUnavailable(error.message) if isinstance(error, Decline) else error)
            return Claimed(Verdict.INCOMPLETE, self.pilot.name)
        return Claimed(claim.verdict, self.pilot.name, claim.report) if claim else None
