"""Keeps one run's undeclared secrets out of all that leaves it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from proofpass.grounding.admission.steps import reworded
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.judge.verdict import judge
from proofpass.record import sealing
from proofpass.record.events import Verdict
from proofpass.record.log import Record
from proofpass.runner.contexts import UserContexts
from proofpass.runner.script import Script
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec
from proofpass.spec.passwords import foresee, passwords_of
from proofpass.spec.variables import resolve
from proofpass.text.likely_passwords import likely_in, speaks_of_passwords


class Secrecy:
    def __init__(self, script: Script, contexts: UserContexts) -> None:
        self._script, self._contexts, self._secrets = script, contexts, contexts.undeclared
        self._foreseen: Spec | None = None
        self._known_at: dict[int, int] = {}
        self._foresee()
        # A page may repeat the password of the login that it was opened with.
        for login in (script.spec.login, *script.spec.users.values()):
            with suppress(SpecError):
                spec = login and login.spec
                for password, name in passwords_of(spec, resolve(spec.variables, "")) if spec else ():
                    self._secrets.foresee(password, name)

    def _foresee(self) -> None:
        """Again whenever the spec has grown."""
        if self._foreseen is not self._script.spec:
            spec = self._foreseen = self._script.spec
            # Before any page's, so that the spec's text has the same tokens in every run.
            self._secrets.notice([spec.text, *spec.included])
            foresee(spec, self._script.values, self._secrets)

    def hide(self, text: str) -> str:
        """For a text that leaves the run outside its record."""
        self._foresee()
        for context in self._contexts.by_user.values():
            self._secrets.notice_page(context.witness.page)
        return self._secrets.shown(self._contexts.redactor.text(text))

    def following(self, on_step: Callable[[StepJudgement], None]) -> Callable[[StepJudgement], None]:
        """A step is told of just after it was pictured."""

        def told(step: StepJudgement) -> None:
            self._known_at[step.position] = len(self._secrets.secrets)
            on_step(step)

        return told

    def _suspect(self, record: Record) -> None:
        """In the steps that were not carried out, those of the file's other tests among them."""
        spec, labels = self._script.spec, self._secrets.labels
        text = "\n".join([spec.text, *spec.included])
        if not (spec.login or speaks_of_passwords(text, labels)):
            return
        steps = judge(record).steps
        done = [step.plan.do for step in steps if step.verdict in (Verdict.PASSED, Verdict.FAILED) and not step.skipped]
        known = "\n".join([spec.name, *done, *(each for step in steps for each in step.plan.expectations)])
        own = dict.fromkeys(each for step in steps for each in likely_in(step.plan.do, labels))
        for password in (each for each in (*own, *spec.likely_passwords) if each not in known):
            self._secrets.suspect(password, as_written=password not in own)

    def sealed(self, record: Record) -> Iterator[Record]:
        self._foresee()
        self._suspect(record)
        sealing.notice_all(record, self._secrets)
        if not self._secrets:
            return iter([record])
        return map(reworded, sealing.ways_to_seal(record, self._secrets, self._known_at))


def outcomes(judgement: Judgement) -> object:
    """All that hiding a secret must leave as it was."""
    steps = [(step.verdict, [result.outcome for result in step.checks]) for step in judgement.steps]
    return judgement.verdict, judgement.shadow, judgement.stopped_at, judgement.gates, steps
