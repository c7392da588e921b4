"""The outside pilot that puts each question to a coding agent."""

import time
from collections.abc import Callable, Sequence

from msgspec import structs

from proofpass.agent.acting import WrongCommand, perform
from proofpass.agent.commands import Act, Blocked, Checks, Command, Done, Finish, Look, Reply, Step
from proofpass.agent.conversation import Conversation
from proofpass.agent.drafting import Draft
from proofpass.agent.prompts import prompt
from proofpass.agent.view import View, things
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import refusals
from proofpass.grounding.admission.omissions import unserved_words
from proofpass.page.tree import Page
from proofpass.pilot.element_table import likeliest
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.outside import Claim, OfferedCheck, RunAccount, SentenceRequest
from proofpass.record.events import Cause
from proofpass.record.receipts import DEFINE
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec
from proofpass.text.folding import shorten

_LOOK_SECONDS = 1.0


def _too_early(hands: Hands) -> str:
    """What a gate would hold against the step if it ended now."""
    words = hands.step.plain_words
    if not hands.deeds:
        return prompt("nothing_done", words=words)
    # These deeds lack the browser's own dialogs, whose answers may serve the words.
    is_answered = any(deed.action.answer for deed in hands.deeds)
    left = [] if is_answered else refusals(unserved_words(Demand(hands.step.words), hands.page, hands.deeds))
    return prompt("value_left", left=left[0], words=words) if left else ""


class AgentPilot:
    name = "agent"
    takes_every_step = False

    def __init__(self, conversation: Conversation, spec: Spec, draft: Draft | None = None) -> None:
        self._conversation, self._spec, self._draft = conversation, spec, draft
        self._view = View()
        self.hide: Callable[[str], str] = str
        self._claim: Claim | None = None
        self._has_just_closed = False

    def _show(self, page: Page, about: str, look: Look) -> str:
        if look.find:
            return self._view.found(page, look.find)
        return self._view.whole(page, about, everything=look.everything)

    async def _ask(self, reply: Reply, again: Callable[[Look], str], question: str, *wanted: type) -> Command:
        """Answers `look` and commands that are out of turn, until one of those wanted comes. `finish` always may."""
        while True:
            command = await self._conversation.ask(structs.replace(reply, text=self.hide(reply.text)))
            is_repeated, self._has_just_closed = self._has_just_closed and isinstance(command, Done), False
            if is_repeated and Done in wanted:
                # Its client may have dropped the reply that asked for this step.
                reply = Reply(f"{prompt('done_again')}\n{reply.text}", refused=True)
                continue
            if isinstance(command, Finish):
                self._claim = Claim(command.verdict, command.report)
            if isinstance(command, (Finish, *wanted)):
                return command
            if isinstance(command, Look):
                reply = Reply(f"{again(command)}\n{question}".strip())
            else:
                reply = Reply(f"{prompt('not_now', verb=type(command).__name__.lower())}\n{question}", refused=True)

    def _question_on(self, hands: Hands, declined: Decline | None) -> str:
        why = f"The built-in pilot stopped: {declined.message}.\n" if declined else ""
        why += "".join(f"Done already: {action}\n" for _, action in hands.done)
        number = self._spec.steps[hands.step.position - 1].number
        why += f"{prompt('begun_wrongly', number=number)}\n" if hands.done else "None of it is done yet.\n"
        return prompt("step", number=number or "of the setup", words=hands.step.plain_words, why=why)

    async def carry_out(self, hands: Hands, declined: Decline | None) -> None:
        words, question = hands.step.plain_words, self._question_on(hands, declined)
        reminder = prompt("step_reminder", words=words)
        shown = self._view.whole(hands.page, words, likeliest=likeliest(declined, hands.page, words))
        reply, is_warned = Reply(f"{shown}\n{question}"), False
        while True:
            command = await self._ask(reply, lambda _: "", reminder, Act, Look, Done, Blocked)
            if isinstance(command, Done) and not is_warned and (warning := _too_early(hands)):
                reply, is_warned = Reply(warning, refused=True), True
                continue
            if isinstance(command, Done):
                self._has_just_closed = True
                return
            if not isinstance(command, Act | Look):
                reason = command.reason if isinstance(command, Blocked) else "it ended the run"
                raise Decline(Cause.MISSING, f"the agent is blocked: {shorten(reason, 300).rstrip('.')}")
            # The page has had the agent's thinking time in which to change.
            await hands.wait(time.monotonic() + _LOOK_SECONDS)
            before = hands.page
            if isinstance(command, Look):
                shown = f"{self._show(before, words, command)}\n{reminder if command.find else question}"
                reply = Reply(
                    shown, picture=await hands.picture(self._view.regions(before)) if command.picture else b""
                )
                continue
            try:
                effect = await perform(command, hands, self._view)
            except WrongCommand as wrong:
                reply = Reply(f"{wrong}\n{reminder}", refused=True)
            else:
                changes = self._view.changes(before, hands.page, effect, words)
                reply = Reply(f"Did: {hands.done[-1][1]}\n{changes}\n{reminder}")

    async def write_checks(self, request: SentenceRequest) -> Sequence[OfferedCheck]:
        after = f"AFTER THE STEP: {request.step_words}\n" * bool(request.step_words)
        question = prompt("sentence", after=after, sentence=request.sentence, why=request.unread)
        reply = Reply(f"{things(request.page, request.things, Look())[0]}\n{question}")
        if request.refused:
            reply = Reply(prompt("refused", reason=request.refused, sentence=request.sentence), refused=True)
        while isinstance(command := await self._ask(reply, lambda _: "", question, Checks, Blocked, Look), Look):
            shown, numbers = things(request.page, request.things, command)
            picture = await request.picture(request.things.regions(numbers)) if command.picture else b""
            reply = Reply(
                f"{shown}\n{prompt('sentence_reminder', sentence=request.sentence) if command.find else question}",
                picture=picture,
            )
        if not isinstance(command, Checks) or not command.checks:
            return ()
        return [*command.checks, *[{DEFINE: "true"}] * command.defines]

    async def next_step(self, page: Page) -> Spec | None:
        """For a task: the spec with the step that the agent adds."""
        if self._draft is None or self._claim:
            return None
        task = self._draft.task
        question = prompt("task", task=task)
        reply = Reply(f"{self._view.whole(page, task)}\n{question}")
        while isinstance(
            command := await self._ask(reply, lambda look: self._show(page, task, look), question, Step), Step
        ):
            try:
                self._spec = self._draft.add(command)
            except SpecError as error:
                reply = Reply(f"That step cannot be read: {error.cause}. {error.suggestion}\n{question}", refused=True)
            else:
                return self._spec
        return None

    async def conclude(self, account: RunAccount) -> Claim | None:
        if self._claim is None and (account.took_part or self._draft):
            question = prompt("conclude", suggested=account.at_face_value)
            await self._ask(Reply(question), lambda _: "", question)
        return self._claim
