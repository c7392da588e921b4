"""What a run gives to Python code: its result, or an exception."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from proofpass.browser.discovery import BrowserNotFound
from proofpass.certificate.errors import UnusableKey
from proofpass.record.events import Verdict
from proofpass.reports.html import write_report
from proofpass.reports.plain import explanation_text
from proofpass.reports.summary import summarise
from proofpass.runner.calibrating import UnusableCalibration
from proofpass.runner.results import RunFinished
from proofpass.spec.errors import SpecError, UnreadableSpecs


@dataclass(frozen=True, kw_only=True)
class Result:
    name: str
    verdict: Verdict
    explanation: str
    """For people: where it stopped, and what was expected beside what was seen."""
    certificate: Path
    report: Path

    def __bool__(self) -> bool:
        """So that `assert result` cannot pass on a run that did not."""
        return self.verdict is Verdict.PASSED

    def raise_unless_passed(self) -> None:
        __tracebackhide__ = True
        if not self:
            raise (Failed if self.verdict is Verdict.FAILED else Incomplete)(self)


class Results(list[Result]):
    def __bool__(self) -> bool:
        """So that `assert session.run(…)` cannot pass merely because something ran."""
        return len(self) > 0 and all(self)


class NotPassed(Exception):
    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        result = self.result
        return f"{result.name}\n{result.explanation}\nreport       {result.report}\ncertificate  {result.certificate}"


class Failed(NotPassed, AssertionError):
    """The record shows the app contradicting the test."""


class Incomplete(NotPassed):
    """Neither a pass nor a failure was established."""


class WrongCall(Exception):
    """A spec, a step or a setting cannot be used, or there is no browser."""


@contextmanager
def wrong_calls() -> Iterator[None]:
    try:
        yield
    except (SpecError, UnreadableSpecs, BrowserNotFound, UnusableKey, UnusableCalibration, OSError) as error:
        raise WrongCall(str(error)) from None


def result_of(finished: RunFinished) -> Result:
    run = summarise(finished, None)
    return Result(
        name=run.name,
        verdict=run.judgement.verdict,
        explanation=explanation_text(run),
        certificate=finished.certificate,
        report=write_report(finished, run),
    )
