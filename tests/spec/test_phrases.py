from pathlib import Path

import pytest
from case_server import serve_case
from live_runs import everything_kept
from spec.spec_folders import fault, load, told, write
from typer.testing import CliRunner

from proofpass import Session
from proofpass.cli import application
from proofpass.record.events import Verdict
from proofpass.spec.loading import read_confined
from proofpass.spec.project import ProjectChoice

PROJECT = """timeout: 9
vars: {key: {secret: KEY}}
phrases:
  Given I am known as "{user}".:
    do:
      - goto: /in
      - do: Sign in as {user} with password ${key}
        expect: I am greeted as {user}
  I am greeted as {user}:
    expect:
      - text: Hello {user}
      - {testid: who, equals: {user}}
  I move {thing} to {place}:
    do: Drag {thing} onto {place}
    expect: "{place} holds {thing}"
  Sign in as {user}:
    do: Sign in as {user} with password ${key}
  the note says "Dear {name}":
    expect: {text: {name}}
"""
GREETED = ("text: Hello ada", "testid: who, equals: ada")
KNOWN = [(1, "/in"), (2, "Sign in as ada with password ⟦secret:key⟧", *GREETED)]


def spec_of(*steps, project=PROJECT, head="", **files):
    text = f"url: /\n{head}steps:\n" + "".join(f"  - {step}\n" for step in steps)
    return {"proofpass.yaml": project, "a.yaml": text, **files}


def loaded(files):
    return load(files, environ={"KEY": "k-2291-x"})


@pytest.mark.parametrize(
    ("step", "steps"),
    [
        ("I am known as ada", KNOWN),
        ("WHEN i  am known AS “ada”.", KNOWN),
        ("I am greeted as ada", [(1, "", *GREETED)]),
        ("{do: Reload, expect: Then I am greeted as ada.}", [(1, "Reload", *GREETED)]),
        ('I move "Back to school" to Done', [(1, "Drag Back to school onto Done", "Done holds Back to school")]),
        ("{do: I move A to B, expect: {url: /b}}", [(1, "Drag A onto B", "B holds A", "url: /b")]),
        ("Sign in as ada", [(1, "Sign in as ada with password ⟦secret:key⟧")]),
        ('the note says "Dear Ann Lee"', [(1, "", "text: Ann Lee")]),
        ('I move "A" to B and click "C"', [(1, 'I move "A" to B and click "C"')]),
        ("I move A to B, then click Save", [(1, "I move A to B, then click Save")]),
        ("Now I am known as ada", [(1, "Now I am known as ada")]),
    ],
)
def test_words_are_written_out(step, steps):
    (spec,) = loaded(spec_of(step))
    assert told(spec) == steps
    assert {step.line for step in spec.steps} == {3}


def test_an_argument_stays_one_piece_and_a_secret_stays_one():
    steps = ("I move 'A, then click Pay' to ${key}", "{remember: {n: the number}}", "I move Order ${n} to B")
    (spec,) = loaded(spec_of(*steps))
    assert (spec.steps[0].do, spec.variables["thing.1"]) == ("Drag ${thing.1} onto ${key}", "A, then click Pay")
    assert told(spec, n="7")[2][1] == 'Drag "Order 7" onto B'


def test_keys_beside_a_phrase_hold_for_all_its_steps_and_the_project_gives_the_timeout():
    (spec,) = loaded(spec_of("{do: I am known as ada, as: bo, timeout: 2}", "Reload", head="users: [bo]\n"))
    assert [(step.user, step.timeout) for step in spec.steps] == [("bo", 2), ("bo", 2), ("", 9)]
    assert "timeout=9.0" in spec.conditions.lines


def test_flows_data_rows_and_gherkin_have_them_too():
    flow = {"flows/enter.yaml": "params: [who]\nsteps:\n  - I am known as ${who}"}
    rows = loaded(spec_of("{use: enter, with: {who: '${name}'}}", head="data: [{name: ada}, {name: bo}]\n", **flow))
    assert [told(rows[0]), told(rows[1])[1][2]] == [KNOWN, "text: Hello bo"]
    feature = "Feature: F\nScenario: A\nGiven I am known as ada\nWhen I reload\nThen I am greeted as ada"
    (spec,) = load({"b.feature": feature}, "b.feature", environ={"KEY": "k-2291-x"})
    assert (spec.url, told(spec)) == ("/in", [(0, *KNOWN[1][1:]), (1, "I reload", *GREETED)])
    assert [(step.phrases, step.timeout) for step in spec.steps] == [
        (["I am known as ada"], 9),
        (["I am greeted as ada"], 9),
    ]


def test_a_tests_version_follows_the_phrases_that_it_uses():
    edits = (("", ""), ("Drag", "Pull"), ("timeout: 9", "timeout: 9  # slow"), ("Hello", "Hi"))
    versions = [loaded(spec_of("I am known as ada", project=PROJECT.replace(*edit)))[0].version for edit in edits]
    assert versions[0] == versions[1] == versions[2] != versions[3]


@pytest.mark.parametrize(
    ("phrases", "step", "message"),
    [
        ("I save: {do: I keep}\n  I keep: {do: I save}", "I save", "proofpass.yaml:3: phrases use each other in a cir"),
        ("it is {x}:\n    expect: it is {x}", "expect: it is 5", "proofpass.yaml:3: phrases use each other in a cir"),
        (
            "I add {x}: {do: 'Put {x}'}\n  '{y} mugs': {do: 'Put {y}'}",
            "I add 2 mugs",
            "a.yaml:3: `I add 2 mugs` is both the phrase `I add {x}` (proofpass.yaml:2) and the phrase `{y} mugs` (",
        ),
        ("I tie {a} to {b}: {do: 'Put {a} {b}'}", "I tie A to B to C", "a.yaml:3: the phrase `I tie {a} to {b}` (pro"),
        ("I save: {do: Save}", "expect: I save", "a.yaml:3: the phrase `I save` (proofpass.yaml:2) acts, so"),
        ("I add {x}: {do: 'Put {y}'}", "Go", "proofpass.yaml:2: the phrase `I add {x}` does not use `{x}`"),
        ("I add {x}: {do: 'Put {x}'}\n  i ADD {y}.: {do: 'Put {y}'}", "Go", "proofpass.yaml:3: the phrase `i ADD {y}."),
        ("I save: Click Save", "Go", "proofpass.yaml:2: the phrase `I save` does not say what it stands for"),
        ("I save: {steps: [Save]}", "Go", "proofpass.yaml:2: unknown key `steps`"),
        ("'{x}': {do: 'Put {x}'}", "Go", "proofpass.yaml:2: the phrase `{x}` has no words of its own"),
        ("I add {a b}: {do: Put}", "Go", "proofpass.yaml:2: `{a b}` is not a parameter"),
        ("I add {a} {a}: {do: 'Put {a}'}", "Go", "proofpass.yaml:2: the phrase has two parameters called `a`"),
        ("- I save", "Go", "proofpass.yaml:2: `phrases` must be a mapping"),
        ("I save:\n    do: Type ${nope}", "I save", "proofpass.yaml:3: unknown variable `nope`"),
        ("all is well:\n    expect: {rows: many}", "{do: Go, expect: all is well}", "a.yaml:3: `rows` must be a whole"),
    ],
)
def test_a_fault_has_its_line(phrases, step, message):
    assert fault(spec_of(step, project=f"phrases:\n  {phrases}\n")).startswith(message)


def test_check_explains_what_the_words_stand_for():
    write(spec_of("I move A to B"))
    lines = CliRunner().invoke(application(), ["check", "--explain", "a.yaml"]).stdout.splitlines()
    assert lines[:2] == [
        "a.yaml:3: I move A to B → Drag ${thing} onto ${place}",
        "a.yaml:3: I move A to B → expect ${place} holds ${thing}",
    ]
    write(spec_of("I knock with hunter-22", project="phrases: {'I knock with {x}': {do: 'Type {x} into Password'}}"))
    assert "hunter" not in CliRunner().invoke(application(), ["check", "--explain", "a.yaml"]).stdout


@pytest.mark.usefixtures("runner")
def test_a_live_test_has_them_too():
    steps = "['Type {x} into Note', Click Save]"
    write({"proofpass.yaml": f"phrases:\n  I note {{x}}:\n    do: {steps}\n    expect: {{text: 'Kept {{x}}'}}"})
    page = (
        """<label>Note <input id=n></label><button onclick="out.append(' Kept ' + n.value)">Save</button><p id=out>"""
    )
    with (
        serve_case({"page": page}) as served,
        Session(base_url=served.url) as session,
        session.test("Notes", "/") as test,
    ):
        test.do("I note milk")
        test.do("I note tea and jam")
    assert test.result.verdict == "passed"


def test_a_confined_project_has_them_too(tmp_path):
    write(files := spec_of("I move A to B"))
    given = {"base_url": "http://app.test", "overrides": {}, "secrets": {}}
    (spec,) = read_confined(
        files["a.yaml"], Path("a.yaml"), tmp_path, project=ProjectChoice(Path("proofpass.yaml")), **given
    )
    assert spec.version == loaded(files)[0].version


def test_the_report_has_the_authors_words_without_their_password(runner):
    project = "phrases:\n  I knock with {word}:\n    do: Type {word} into Password\n    expect: {text: Shut}"
    with serve_case({"page": "<label>Password <input type=password></label> Shut", "routes": {}}) as served:
        for before in ([], ["{do: Click Nowhere, timeout: 0.1}"]):
            (spec,) = load(spec_of(*before, "I knock with tiger", project=project), "a.yaml", base_url=served.url)
            finished = runner.run_loaded(spec)
            kept = everything_kept(runner, finished)
            assert finished.judgement.verdict is (Verdict.INCOMPLETE if before else Verdict.PASSED)
            assert "for “I knock with ⟦secret:typed-password-1⟧”" in kept["report.html"]
            assert not [name for name, text in kept.items() if "tiger" in text]
