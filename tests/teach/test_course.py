"""Whom `teach` asks, and what it makes of the answers."""

import asyncio
import shlex
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from case_server import serve_case
from model_runs import MODEL, pilots
from model_server import DONE, PASSED, checks, move, stand_in
from scripted_agent import LOOSE, NOTES, steps

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.verification import verify
from proofpass.pilot.model.choice import PilotChoice
from proofpass.record.events import Approval
from proofpass.reports.summary import summarise
from proofpass.runner.approvals import approve, awaiting_approval
from proofpass.runner.options import RunOptions
from proofpass.runner.run import run_spec
from proofpass.spec.loading import load_specs
from proofpass.spec.project import ProjectChoice
from proofpass.teach import clients
from proofpass.teach.course import Course, Listeners
from proofpass.teach.headless import AgentTeacher
from proofpass.teach.teachers import ModelTeacher, Spent

FOND = f"url: /\n{steps(LOOSE, '[Tea fetches 4.00, {no_text: Jam}]')}"
LESSON = (move("click", "Favourites"), DONE, checks({"row": "Tea", "column": "Price", "equals": "4.00"}), PASSED)
BLOCKED = (move("blocked", value="Nothing does that"), {"report": "Stuck.", "verdict": "incomplete"})


@pytest.fixture
def teach(runner):
    """Teaches the specs at once. Every certificate is verified on the way."""
    runner.home.prepare()
    key = load_or_create_key(runner.home)

    async def run_once(spec, options, on_step):
        news = []
        await run_spec(spec, options, runner.chromium, key, news.append)
        return news[-1]

    async def take_in(finished):
        verify(finished.certificate.read_bytes(), key.public_key())
        return summarise(finished, None)

    def teach(teacher, texts, *, at_once=True, **options):
        for name, text in texts.items():
            (runner.folder / f"{name}.yaml").write_text(text)
        specs = load_specs(
            [runner.folder / f"{n}.yaml" for n in texts],
            base_url=teach.url,
            overrides={},
            environ={},
            project=ProjectChoice(),
        )
        course = Course(specs, RunOptions(runner.home), teacher, Listeners(take_in, id, id), **options)

        async def conduct():
            for together in [specs] if at_once else [[spec] for spec in specs]:
                await asyncio.gather(*(course.conduct(spec, run_once) for spec in together))

        runner.wait_for(conduct())
        return list(course.results.values())

    with serve_case({"page": NOTES, "routes": {"/stock": {"html": NOTES}}}) as served:
        teach.url, teach.served = served.url, served
        yield teach


def model(runner, server):
    return ModelTeacher(MODEL, pilots(runner, server.environ, PilotChoice.AUTO, price="1,10"))


def test_the_same_words_on_the_same_page_are_paid_for_once_and_on_another_page_asked_once(runner, teach):
    with stand_in(*LESSON, *BLOCKED, *BLOCKED) as server:
        twins = teach(model(runner, server), {"a": FOND, "b": FOND})
        assert [(each.verdict, each.is_confirmed, each.learnt) for each in twins] == [("passed", True, 2)] * 2
        assert {(each.spent, each.reused) for each in twins} == {
            (Spent(4, 1600, 80, Decimal("0.0024")), 0),
            (Spent(), 2),
        }

        elsewhere = {"c": FOND.replace("url: /", "url: /stock")}
        (first,), (second,) = (teach(model(runner, server), elsewhere) for _ in range(2))
        assert (first.state, first.reused, first.spent.calls) == ("stuck", 0, 2)
        assert first.why == "step 1: the model says that it is blocked: “Nothing does that”"
        assert (second.state, second.spent.calls) == ("stuck", 0)
        assert second.why == f"{first.why} (from an earlier call; --again asks once more)"
        assert teach(model(runner, server), elsewhere, again=True)[0].spent.calls == 2


def test_a_login_is_taught_on_the_way_and_replayed_too(runner, teach):
    (runner.folder / "proofpass.yaml").write_text("logins:\n  ada: {spec: ada.yaml}\n")
    (runner.folder / "ada.yaml").write_text(f"url: /stock\n{steps(LOOSE, '{no_text: Jam}')}")
    with stand_in(*LESSON[:2], PASSED, *LESSON) as server:
        (result,) = teach(model(runner, server), {"a": f"login: ada\n{FOND}"})
    assert (result.verdict, result.is_confirmed, result.spent.calls) == ("passed", True, 7)
    assert teach.served.count("/stock") == 2


def test_a_pass_that_its_replay_does_not_repeat_is_stuck_and_blames_nobody(runner, teach):
    once = (
        "<script>fetch('/price').then(r => r.text()).then(t => jam.previousSibling.cells[1].textContent = t)</script>"
    )
    case = {"page": NOTES + once, "routes": {"/price": {"sequence": [{"text": "4.00"}, {"text": "4.50"}]}}}
    with serve_case(case) as served, stand_in(*LESSON) as server:
        teach.url = served.url
        (result,) = teach(model(runner, server), {"a": FOND})
    assert (result.state, result.verdict, result.is_confirmed) == ("stuck", "incomplete", False)
    assert result.why.startswith("it passed as it was taught, but its replay failed")


def test_a_failure_by_a_loose_binding_awaits_approval_and_is_then_decided_for_nothing(runner, teach):
    offer = checks({"row": "Tea", "column": "Price", "equals": "5.00"})
    dear = {"a": f"url: /\n{steps(LOOSE, 'Tea fetches 5.00')}"}
    with stand_in(*LESSON[:2], offer, {"report": "It is cheaper.", "verdict": "failed"}) as server:
        (waiting,) = teach(model(runner, server), dear)
        (pending,) = awaiting_approval(runner.home)
        approve(pending, Approval("ada", "2026-01-14T08:00:00+00:00"))
        (decided,) = teach(model(runner, server), dear)
    assert [(each.state, each.verdict, each.spent.calls) for each in (waiting, decided)] == [
        ("awaiting approval", "incomplete", 4),
        ("decided", "failed", 0),
    ]


def test_a_step_that_was_guessed_wrongly_goes_to_the_teacher(runner, teach):
    page = """<a href="#a" onclick="shown.innerText = 'Closed'">Harbour routes</a><p id=shown></p>
        <button onclick="shown.innerText = 'North pier'">Itineraries</button>"""
    with serve_case({"page": page}) as served, stand_in(move("click", "Itineraries"), DONE, PASSED) as server:
        teach.url = served.url
        (result,) = teach(model(runner, server), {"a": f"url: /\n{steps('Go to the routes', '{text: North pier}')}"})
    assert (result.state != "stuck", result.learnt) == (True, 1), result.why


def test_a_reused_step_meets_the_gates_and_the_teacher_is_asked_if_it_is_disputed(runner, teach):
    text = f"url: /\n{steps(LOOSE, '{text: Tea}')}"
    with stand_in(*LESSON[:2], PASSED, *BLOCKED) as server:
        teach(model(runner, server), {"a": text})
        with serve_case({"page": NOTES.replace("jam.hidden = true", "")}) as served:
            teach.url = served.url
            (result,) = teach(model(runner, server), {"b": text})
    assert "step-changed-nothing" in result.runs[0].judgement.gates
    assert (result.state, result.learnt, result.spent.calls) == ("stuck", 0, 2)


def test_an_agent_gets_the_whole_of_a_step_that_it_asks_for(runner, teach, monkeypatch):
    monkeypatch.setenv("STAND_IN_NOTES", str(runner.folder / "notes"))
    program = [sys.executable, str(Path(__file__).with_name("stand_in_client.py")), "--mcp-config", "{mcp_config}"]
    teacher = AgentTeacher(clients.from_command(shlex.join(program)), runner.home, 600, ())
    (result,) = teach(teacher, {"a": f"url: /\n{steps('Hover over Archive, then winnow', '{no_text: Jam}')}"})
    assert [bool(run.declined) for run in result.runs[:2]] == [True, False]
    assert result.runs[1].judgement.steps[1].checks[0].outcome == "held"
    assert result.spent.cost == Decimal("0.5")


def test_a_client_that_hangs_is_ended_at_its_limit(runner, teach):
    client = clients.from_command(shlex.join([sys.executable, "-c", "import signal; signal.pause()"]))
    (result,) = teach(AgentTeacher(client, runner.home, 0.2, ()), {"a": FOND})
    assert result.state == "stuck"
    assert result.why.endswith("reached its limit of 0.2 s. Raise --time-limit.")


def test_a_client_that_keeps_failing_is_quoted_and_then_left_alone(runner, teach, monkeypatch):
    monkeypatch.setattr("proofpass.teach.course._MOST_LOSSES", 1)
    teacher = AgentTeacher(clients.preset("codex"), runner.home, 600, ())
    first, second = teach(teacher, {"a": FOND, "b": FOND}, at_once=False)
    assert first.why.startswith("codex ended with code 7 and called no tool, saying “This is no coding agent.”")
    assert "not asked, since codex failed" in second.why
    assert not list(runner.home.teaching_folder.glob("stuck/*"))
