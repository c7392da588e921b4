import asyncio
import subprocess
import sys

import pytest
from case_server import serve_case

import proofpass
from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.verification import verify
from proofpass.history.stored import read_run
from proofpass.home import Home

PAGE = """<h1>Notes</h1><label>Word <input id=word></label><p id=said></p>
<button onclick="said.textContent = 'Saved ' + word.value">Save</button><button>Nothing</button>
<button onclick="new Image().src = '/pixel.gif'; said.textContent = 'Counted'">Count</button>
<button onclick="said.textContent = 'Order placed'">Place order</button>"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def session(_shared_runner, home):
    project = home / "proofpass.yaml"
    with serve_case({"page": PAGE, "routes": {}}) as served, pytest.MonkeyPatch.context() as patch:
        patch.setenv("NOTES_WORD", "hunter-two")
        secrets = "{word: {secret: NOTES_WORD}, unset: {secret: NOTES_UNSET}}"
        project.write_text(f"base_url: {served.url}\nvars: {secrets}\n")
        with proofpass.Session(home=home, project=project) as opened:
            yield opened


def certified(test, home):
    verify(test.result.certificate.read_bytes(), load_or_create_key(Home(home)).public_key())
    judgement = read_run(test.result.certificate)[1]
    assert judgement.verdict is judgement.shadow is test.result.verdict
    return judgement.verdict


def test_passes_inside_a_running_event_loop_and_keeps_a_late_secret_out_of_the_record(session, home):
    async def steps():
        with session.test("Saving", "/") as test:
            test.expect("The Save button is enabled")
            test.do("Enter ${word} as the word and click Save", expect={"text": "Saved ${word}"})
            test.do("Click Place order", allow_final=True, expect=[{"css": "#said", "count": 1}])
        return test

    test = asyncio.run(steps())
    assert certified(test, home) == "passed"
    assert "hunter-two" not in repr(read_run(test.result.certificate)[0].events)
    assert "${word}" in next((home / "replay").glob("python.*.json")).read_text()


def test_a_false_expectation_raises_at_its_line_and_again_when_swallowed(session, home):
    with pytest.raises(proofpass.Failed), session.test("Wrong", "/") as test:
        with pytest.raises(proofpass.Failed, match=r"(?s)expected .*Diary.*seen .*Notes"):
            test.expect({"role": "heading", "equals": "Diary"}, timeout=0.2)
        with pytest.raises(proofpass.Failed):
            test.expect({"text": "Notes"})
    assert certified(test, home) == "failed"


@pytest.mark.parametrize(
    ("step", "cause"), [("Click Save", "asserts nothing"), ("Click Place order", "pays"), ("Click Nothing", "chang")]
)
def test_what_proves_nothing_is_incomplete(session, home, step, cause):
    with pytest.raises(proofpass.Incomplete, match=cause), session.test("Unproven", "/") as test:
        test.do(step)
    assert certified(test, home) == "incomplete"


def test_the_callers_own_error_is_raised_and_its_certificate_is_no_pass(session, home):
    with pytest.raises(KeyError), session.test("Interrupted", "/") as test:
        test.expect({"text": "Notes"})
        raise KeyError("private")
    assert certified(test, home) == "incomplete"
    assert "KeyError" in test.result.explanation and "private" not in test.result.explanation
    assert not test.result


def test_a_refused_step_cannot_be_swallowed_into_a_pass(session, home):
    with pytest.raises(proofpass.Incomplete), session.test("Misspelt", "/") as test:
        test.expect({"text": "Notes"})
        misspelt, unset, nothing = {"txet": "Diary"}, "${unset} is shown", {"no_text": None}
        for wrong, cause in ((misspelt, "Did you mean `text`"), (unset, "NOTES_UNSET"), (nothing, "NoneType")):
            with pytest.raises(proofpass.WrongCall, match=cause):
                test.expect(wrong)
    assert certified(test, home) == "incomplete"


def test_what_is_no_text_is_refused_and_never_looked_for_by_its_repr(session):
    for given in ("variables", "secrets"):
        with pytest.raises(proofpass.WrongCall, match="`name` is given NoneType"):
            session.test("Unset", "/", **{given: {"name": None}})
    with pytest.raises(proofpass.WrongCall, match="`name` is given NoneType"):
        proofpass.Session(variables={"name": None})
    with pytest.raises(proofpass.Incomplete), session.test("Bytes", "/", secrets={"pin": 48151}) as test:
        with pytest.raises(proofpass.WrongCall, match="`no_text` is given bytes"):
            test.expect({"no_text": b"Notes"})
        with pytest.raises(proofpass.WrongCall, match="`do` is given NoneType"):
            test.do(None, expect={"text": "Notes"})


def test_the_results_of_a_run_are_true_only_if_all_passed(session, tmp_path):
    for text in ("Notes", "Diary"):
        (tmp_path / f"{text}.yaml").write_text(f"url: /\nsteps: [{{expect: {{text: {text}}}, timeout: 0.2}}]")
    results = session.run(tmp_path)
    assert sorted(result.verdict for result in results) == ["failed", "passed"] and not results
    assert session.run(tmp_path / "Notes.yaml")


def test_wrong_calls_name_their_cause(session, tmp_path):
    with pytest.raises(proofpass.WrongCall, match="no spec in"):
        session.run(tmp_path)
    with pytest.raises(proofpass.WrongCall, match="no login `admin`"):
        session.test("As admin", "/", login="admin")
    with pytest.raises(proofpass.WrongCall, match="not running"):
        session.test("Never entered", "/").expect("The page shows Notes")
    closed = proofpass.Session(home=tmp_path)
    closed.close()
    with pytest.raises(proofpass.WrongCall, match="closed"), closed.test("Late", "http://127.0.0.1/"):
        pass


def test_the_package_and_the_plugin_load_nothing_else():
    code = "import sys, proofpass.pytest_plugin; print(*(m for m in sys.modules if 'proofpass' in m or 'playw' in m))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()) == {"proofpass", "proofpass.pytest_plugin"}


def test_a_request_is_recorded_for_an_expectation_that_is_not_written_yet(session):
    with pytest.raises(proofpass.Failed, match="pixel"), session.test("Tracking", "/") as test:
        test.do("Click Count")
        test.expect("No request is made to /pixel.gif", timeout=0.2)
