"""What a step needs from outside the browser: an e-mail, or a code from an authenticator."""

import asyncio
import time
from collections.abc import Callable

import pyotp

from proofpass.record.events import Mailed, StepEvent
from proofpass.record.redaction import Redactor, token
from proofpass.runner.letters import NotInLetter
from proofpass.runner.mailbox import Mailbox, MailboxUnavailable
from proofpass.runner.script import Script
from proofpass.spec.model import Mail
from proofpass.spec.variables import expand

# A code with less time left might be refused by the time it is sent.
_LEAST_SECONDS_LEFT = 5


class MailAndCodes:
    def __init__(self, script: Script, redactor: Redactor, proxy: str, note: Callable[[StepEvent], None]) -> None:
        self._script, self._redactor, self._note = script, redactor, note
        self._mailbox = Mailbox(self._plain(script.spec.settings.mailpit), proxy)

    def _plain(self, text: str) -> str:
        return self._redactor.reveal(expand(text, self._script.values))

    async def prepare(self) -> None:
        if not any(step.mail for step in self._script.steps):
            return
        if not self._script.spec.settings.mailpit:
            raise MailboxUnavailable("a step waits for an e-mail, and the project file names no `mailpit`")
        await self._mailbox.open()

    async def fetch_mail(self, mail: Mail, position: int, seconds: float) -> Mailed:
        letter = await self._mailbox.wait_for(self._plain(mail.to), self._plain(mail.subject), seconds)
        if letter is None:
            mailed = Mailed(position, problem=f"none came within {seconds:g} s")
        else:
            try:
                link = letter.link(self._plain(mail.open_link)) if mail.open_link else ""
                mailed = Mailed(position, letter.subject, letter.sender, link, letter.code() if mail.code else "")
            except NotInLetter as error:
                mailed = Mailed(position, letter.subject, letter.sender, problem=str(error))
        self._note(mailed)
        if mailed.code:
            self._script.values[mail.code] = mailed.code
        return mailed

    async def refresh_codes(self, position: int) -> None:
        """Makes each TOTP variable that the step uses stand for the current code."""
        spec, plan = self._script.spec, self._script.plan[position]
        for name in (name for name in sorted(spec.totp) if token(name) in plan.do + plan.goto):
            generator = pyotp.TOTP(spec.secrets[name])
            if (left := generator.interval - time.time() % generator.interval) < _LEAST_SECONDS_LEFT:
                await asyncio.sleep(left + 0.05)
            self._redactor.stand_for(name, generator.now())
