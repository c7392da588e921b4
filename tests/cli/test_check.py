"""`proofpass check`, and what a run says about a step that only a page can show to be wrong."""

from pathlib import Path

import pytest
from live_runs import events, story
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.record.events import Acted, Cause, Declined, Verdict


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(steps, *options):
    Path("spec.yaml").write_text(f"name: A case\nurl: /\nsteps:\n{steps}\n", encoding="utf-8")
    return CliRunner().invoke(application(), ["check", "spec.yaml", *options])


def test_a_sound_spec_needs_no_browser_and_no_base_url_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setenv("PROOFPASS_BROWSER", "no-such-browser")

    result = check('  - do: Click Save\n    expect: The page shows "Saved"')

    assert (result.exit_code, result.stdout) == (0, "1 spec read, no problems\n")
    assert [path.name for path in Path().iterdir()] == ["spec.yaml"]


@pytest.mark.parametrize(
    ("steps", "line", "problem", "advice"),
    [
        ("  - Click Save", 4, "asserts nothing", "`expect`"),
        (
            "  - do: Click Save\n    expect: The layout looks right",
            5,
            "The layout looks right",
            "structured expectation",
        ),
        ("  - {do: Click Place order, expect: {text: Thanks}}", 4, "Place order", "allow_final: true"),
        ("  - {do: Upload cv.pdf to Attachment, expect: {text: Thanks}}", 4, "cv.pdf", "relative to the spec"),
    ],
)
def test_what_would_make_a_run_incomplete_is_told_with_its_line_and_a_remedy(steps, line, problem, advice):
    result = check(steps)

    told, remedy, total = result.stdout.splitlines()
    assert result.exit_code == 3
    assert told.startswith(f"spec.yaml:{line}: ") and problem in told
    assert advice in remedy
    assert total == "1 spec read, 1 problem"


def test_an_allowed_final_control_and_a_file_that_is_there_are_no_problems():
    Path("cv.pdf").write_bytes(b"%PDF")

    result = check(
        "  - Upload cv.pdf to Attachment\n  - {do: Click Place order, allow_final: true, expect: {text: Ok}}"
    )

    assert result.exit_code == 0, result.output


def test_explain_shows_each_sentence_beside_its_checks_with_variables_filled_in():
    result = check('  - expect: The page shows "Hello ${who}"', "--explain", "--var", "who=Ada")

    sentence, checks = result.stdout.splitlines()[0].split(" → ")
    assert result.exit_code == 0
    assert sentence == 'spec.yaml:4: The page shows "Hello ${who}"'
    assert "Hello Ada" in checks


def test_a_sentence_that_is_read_only_in_part_is_a_problem_and_explain_shows_the_rest():
    result = check('  - expect: The page shows "Hello" and everything works', "--explain")

    problem, _, explained, total = result.stdout.splitlines()
    assert result.exit_code == 3
    assert "“everything works”" in problem and total == "1 spec read, 1 problem"
    assert explained.endswith("→ the text “Hello” can be read")


def test_a_misspelt_key_is_an_unreadable_spec():
    result = check("  - do: Click Save\n    expcet: {text: Saved}")

    assert result.exit_code == 2
    assert "spec.yaml:5" in result.stderr and "`expect`" in result.stderr


@pytest.mark.parametrize("path", ["missing.yaml", "."])
def test_no_spec_at_all_is_a_wrong_call(path):
    assert CliRunner().invoke(application(), ["check", path]).exit_code == 2


REPORTS = """
<h1>Reports</h1><button onclick="out.textContent = 'Ready'">Export table</button><button>Print</button><p id="out"></p>
"""
TEAM = """
<h1>Team</h1><p id="out"></p>
<ul><li><span>Ada</span> <button onclick="out.textContent = 'Ready'">Invite</button>
    <li><span>Grace</span> <button>Invite</button></ul>
"""


@pytest.mark.parametrize(
    ("page", "words", "cause", "unplaced", "nearest"),
    [
        (REPORTS, "Click Export spreadsheet", Cause.MISSING, "spreadsheet", ["Export table", "Print"]),
        (TEAM, "Click Invite", Cause.AMBIGUOUS, "", ["Ada", "Grace"]),
    ],
    ids=["missing", "ambiguous"],
)
def test_a_declined_step_says_why_and_offers_a_wording_that_works(runner, page, words, cause, unplaced, nearest):
    def run(step):
        return runner.run_on(page, f"steps:\n  - do: {step}\n    expect: {{text: Ready}}\n    timeout: 0.5")

    finished = run(words)

    (declined,) = events(finished, Declined)
    assert finished.judgement.verdict is Verdict.INCOMPLETE
    assert [act.action.verb for act in events(finished, Acted)] == ["goto"]
    assert (declined.cause, declined.unplaced) == (cause, unplaced)
    assert all(name in control for name, control in zip(nearest, declined.nearest, strict=True))
    reworded = run(declined.suggestion)
    assert reworded.judgement.verdict is Verdict.PASSED, story(reworded)
