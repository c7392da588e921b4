"""Whatever stops a person says why, and where on the server it is put right."""

import ast
import re
from pathlib import Path

import pytest
from server.furnished import SPEC
from server.page_forms import form_in
from server_runs import scenario

import proofpass
from proofpass.reports.server_advice import reworded
from proofpass.server.jobs import files

AT = "/p/shop/scenarios/"
NEEDS_A_SECRET = f"vars:\n  password: {{secret: PASSWORD}}\n{SPEC}"
OF_THE_COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|proofpass (?:approve|teach|run)|environment variable|_API_KEY")
# What a worker's run, the editor and Calibration can come to say.
ADVISERS = (
    *("judge/**/*.py", "grounding/**/*.py", "oracles/*.py", "calibration/summary.py", "runner/checking.py"),
    *("pilot/builtin/**/*.py", "pilot/replay/*.py", "pilot/model/transport.py"),
    *(f"spec/{name}.py" for name in ("addresses", "binding", "project", "steps", "structured", "yaml_specs")),
)


def texts_in(file):
    """Its strings but for docstrings, with X for what is filled in."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    documenting = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    parts = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in set(ast.walk(tree)) - documenting - parts:
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            yield node.value


def test_no_advice_names_a_command_a_flag_or_a_variable():
    source = Path(proofpass.__file__).parent
    texts = {text for pattern in ADVISERS for file in source.glob(pattern) for text in texts_in(file)}
    advice = list(filter(OF_THE_COMMAND_LINE.search, texts))
    assert len(advice) > 10
    assert [text for text in advice if OF_THE_COMMAND_LINE.search(reworded(text))] == []


def test_calibration_points_to_its_own_field(signed_in, project):
    page = signed_in.post("/p/shop/settings/calibration/", follow=True).text
    assert "Give a false-pass target below" in page and "--target" not in page


def test_run_all_starts_what_it_can_and_names_the_rest(signed_in, project):
    scenario(project, NEEDS_A_SECRET, "locked.yaml")
    assert "Nothing was started" in signed_in.post(f"{AT}run/", follow=True).text
    scenario(project, SPEC, "open.yaml")
    page = signed_in.post(f"{AT}run/", {"build": "7"}, follow=True).text
    assert "Queued 1 run." in page and "Left out" in page and "locked.yaml:2" in page and "Settings › Secrets" in page
    assert list(project.runs.values_list("case__path", "build")) == [("open.yaml", "7")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SPEC.replace("Click Save", "Click Pay now"), "Add `allow_final: true`"),
        (SPEC.partition("    expect")[0], "asserts nothing"),
        (SPEC.replace("Click Save", "Upload other.png as Photo"), "there is no file"),
        (SPEC.replace("Click Save", "Upload mug.png as Photo"), "The spec is readable"),
        (SPEC.replace("- do: Click", "- Click"), "Write `- do: Click Save`"),
        (NEEDS_A_SECRET, 'href="/p/shop/settings/secrets/"'),
        (SPEC.replace("http://app.test", ""), 'href="/p/shop/settings/general/"'),
    ],
)
def test_the_editor_tells_what_check_would(signed_in, project, text, said):
    files.put(project, "mug.png", b"a picture")
    notes = signed_in.post(f"{AT}check/", {"text": text}).text
    assert said in notes and ("readable" in notes) is ("readable" in said)


def test_the_editor_keeps_its_text_when_the_scenario_was_removed_meanwhile(signed_in, project):
    address = f"{AT}{scenario(project, SPEC).pk}/"
    editor = form_in(signed_in.get(address), "Save and run")
    signed_in.post(f"{address}remove/")
    refused = editor.send(text=f"{SPEC}# mine\n")
    assert "was removed meanwhile" in refused.text and project.scenarios.get().archived
    form_in(refused, "Save and run").send()
    assert project.scenarios.get(archived=False).current.text == f"{SPEC}# mine\n"
