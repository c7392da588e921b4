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
    """A context manager round the item's call."""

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

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        __tracebackhide__ = True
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

    def amend(self, report: pytest.TestReport) -> None:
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
        tolerated = (Verdict.PASSED, Verdict.FAILED) if hasattr(report, "wasxfail") else (Verdict.PASSED,)
        hidden = next((result for result in results if result.verdict not in tolerated), None)
        if hidden is not None and (not report.failed or hasattr(report, "wasxfail")):
            kind = Failed if hidden.verdict is Verdict.FAILED else Incomplete
            report.outcome, report.longrepr = "failed", f"{kind.__name__}: {kind(hidden)}"
            vars(report).pop("wasxfail", None)
