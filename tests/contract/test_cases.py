"""Small pages, healthy or misleading, each with the verdict that the contract gives it."""

from pathlib import Path

import pytest
from case_server import load_cases, serve_case
from live_runs import story

CASES = load_cases(Path(__file__).with_name("cases"))


@pytest.mark.parametrize("name", CASES)
def test_case_gets_its_verdict(name, runner, tmp_path):
    case = CASES[name]
    for file, text in case.get("files", {}).items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    with serve_case(case) as served:
        finished = runner.run(case["spec"], served.url, environ=case.get("env"))
        assert served.violations() == []
    allowed = [case["verdict"]] if isinstance(case["verdict"], str) else case["verdict"]
    assert finished.judgement.verdict in allowed, story(finished)
    if finished.judgement.verdict == "failed":
        assert finished.judgement.stopped_at == case["step"], story(finished)
