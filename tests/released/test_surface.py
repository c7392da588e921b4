import re

import pytest
import released_surface
from spec.doc_examples import DOCS


@pytest.fixture(scope="module")
def today():
    return released_surface.today()


def test_nothing_that_was_released_is_gone(today):
    assert sorted(released_surface.promised() - today) == []


def test_the_manual_names_all_that_python_code_can_use(today):
    offered = (line for line in today if line.startswith(("proofpass.", "pytest ")))
    names = {name for line in offered for name in re.findall(r"[A-Za-z][\w-]*", line.partition("=")[0])}
    assert names - set(re.findall(r"[A-Za-z][\w-]*", (DOCS / "python.md").read_text(encoding="utf-8"))) == set()
