"""The runs of one pytest item, and what they make of its outcome."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress

import pytest

from proofpass.api.live import LiveTest
from proofpass.api.reading import GrowingSpec, Opening
from proofpass.api.results import Failed, Incomplete, Result, WrongCall, wrong_calls
from proofpass.pytest_plugin.settings import as_typed, circumstances_of, engine_of
from proofpass.record.events import Verdict
from proofpass.spec.drafts import Draft


class Runs:
    def __init__(self, item: pytest.Item, base_url: str) -> None:
        self._item, self._engine = item, engine_of(item.config)
        self._circumstances = circumstances_of(item.config, base_url)
        self._live: list[LiveTest] = []
        self._finished: list[Result] = []
        self._open = ExitStack()
        self._is_over = False

    def run(self, draft: Draft) -> None:
        with wrong_calls():
            spec = self._circumstances.reader().spec(draft)
        self._finished.append(self._engine.run(spec))
        self._finished[-1].raise_unless_passed()

    def open(
        self,
        url: str,
        *,
        login: str = "",
        variables: Mapping[str, str] | None = None,
        secrets: Mapping[str, str] | None = None,
    ) -> LiveTest:
        __tracebackhide__ = True
        if self._is_over:
            raise WrongCall("The test function has ended, so no more of its runs can begin.")
        name = self._item.nodeid.partition("::")[2] + (f" ({len(self._live) + 1})" if self._live else "")
        opening = Opening(as_typed(self._item.path), name, url, login, variables or {}, secrets or {})
        with wrong_calls():
            self._live.append(LiveTest(self._engine, GrowingSpec(opening, self._circumstances)))
        return self._open.enter_context(self._live[-1])

    def conclude(self, error: BaseException | None) -> None:
        """When the item's function has ended. Raises unless it did itself, or every run passed."""
        __tracebackhide__ = True
        # A method of a unittest.TestCase never raises: pytest keeps its errors here.
        error = error or next((kept.value for kept in getattr(self._item, "_excinfo", None) or ()), None)
        self._end(error)
        if error is None:
            # One whose opening page did not hold was never entered, and its exception may have been swallowed.
            for result in (*self._finished, *(test.result for test in self._live)):
                result.raise_unless_passed()
            if not self._finished and not self._live:
                raise WrongCall("The test has the `proofpass` fixture and opens no page, so it proves nothing.")

    def abandon(self) -> None:
        """For an item whose function was never reached."""
        self._end(WrongCall())

    def _end(self, error: BaseException | None) -> None:
        __tracebackhide__ = True
        self._is_over = True
        self._open.__exit__(type(error) if error else None, error, None)

    def _results(self) -> list[Result]:
        results = list(self._finished)
        for test in self._live:
            with suppress(WrongCall):
                results.append(test.result)
        return results

    def amend(self, report: pytest.TestReport, error: BaseException | None) -> None:
        if report.when == "teardown" or (report.when == "setup" and report.passed):
            return
        self.abandon()
        results = self._results()
        for result in results:
            told = {"verdict": result.verdict, "certificate": result.certificate, "report": result.report}
            properties = [(f"proofpass_{name}", str(value)) for name, value in told.items()]
            self._item.user_properties += properties
            report.user_properties += properties
        # A known failure may be expected with `xfail`. Nothing else that did not pass may look harmless.
        is_xfail = hasattr(report, "wasxfail")
        hidden: list[Exception] = [error] if isinstance(error, WrongCall) else []
        hidden += [Incomplete(result) for result in results if result.verdict is Verdict.INCOMPLETE]
        hidden += [Failed(result) for result in results if result.verdict is Verdict.FAILED and not is_xfail]
        if hidden and (not report.failed or is_xfail):
            report.outcome, report.longrepr = "failed", f"{type(hidden[0]).__name__}: {hidden[0]}"
            vars(report).pop("wasxfail", None)
