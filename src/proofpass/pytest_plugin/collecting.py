"""Spec files as pytest items."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from proofpass.api.results import NotPassed, WrongCall
from proofpass.pytest_plugin.runs import Runs
from proofpass.pytest_plugin.settings import as_typed, circumstances_of
from proofpass.reports.printable import printable
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError
from proofpass.spec.sources import PROJECT_NAMES

# As markers these would change what pytest does with the test, so they are keywords only.
_RESERVED = frozenset({"skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings", "timeout", "flaky"})
_MARKER_NAME = re.compile(r"[^\W_][\w.-]*")


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        if self.path.name in PROJECT_NAMES:
            return
        try:
            drafts = circumstances_of(self.config).drafts(as_typed(self.path))
        except SpecError as error:
            raise self.CollectError(str(error)) from None
        for draft in drafts:
            yield self._item(draft)

    def _item(self, draft: Draft) -> pytest.Item:
        def run(_proofpass_runs: Runs) -> None:
            _proofpass_runs.run(draft)

        name = printable(draft.spec.case or draft.spec.name).replace("::", ":")
        item = SpecItem.from_parent(self, name=name, callobj=run)
        item.extra_keyword_matches.update(draft.spec.tags)
        for tag in draft.spec.tags:
            if tag not in _RESERVED and _MARKER_NAME.fullmatch(tag):
                if (line := f"{tag}: a tag of proofpass specs") not in self.config.getini("markers"):
                    self.config.addinivalue_line("markers", line)
                item.add_marker(tag)
        return item


class SpecItem(pytest.Function):
    """A function, so that autouse fixtures apply to it."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if isinstance(excinfo.value, NotPassed | WrongCall):
            return f"{excinfo.typename}: {excinfo.value}"
        return super().repr_failure(excinfo)
