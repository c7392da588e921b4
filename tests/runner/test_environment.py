"""Problems of the test environment are listed as such, and are never the application's defects."""

import signal
from contextlib import asynccontextmanager

import pytest
from case_server import serve_case
from faults.calls import signal_descendant
from live_runs import events, story
from ports import reserved_port

from proofpass.browser.launch import launch
from proofpass.browser.tab import Tab
from proofpass.record.events import Acted, Trouble, Verdict
from proofpass.reports.html import render_report
from proofpass.runner import suite
from proofpass.runner.options import RunOptions
from proofpass.runner.results import RunFinished, StepFinished
from proofpass.spec.loading import load_specs

HEADING = "Test environment (not the application)"


def troubles(finished):
    return [problem.trouble for problem in finished.judgement.environment]


async def process_id(chromium):
    session = await (await chromium.ready()).new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return next(process["id"] for process in processes if process["type"] == "browser")


def test_a_lost_browser_makes_its_run_incomplete_and_the_next_spec_still_runs(runner, tmp_path, monkeypatch):
    own_browsers = []

    @asynccontextmanager
    async def launch_and_tell(*settings):
        async with launch(*settings) as chromium:
            own_browsers.append(await process_id(chromium))
            yield chromium

    async def run_and_kill(specs):
        runs = []
        async for progress in suite.run_specs(specs, RunOptions(runner.home)):
            if isinstance(progress, StepFinished) and progress.step.plan.number == 1 and own_browsers:
                signal_descendant(own_browsers.pop(), signal.SIGKILL)
            elif isinstance(progress, RunFinished):
                runs.append(progress)
        return runs

    monkeypatch.setattr(suite, "launch", launch_and_tell)
    welcome = "name: A case\nurl: /\nsteps:\n  - expect: {text: Welcome}\n"
    (tmp_path / "a.yaml").write_text(welcome + "  - {expect: {text: Never shown}, timeout: 20}\n")
    (tmp_path / "b.yaml").write_text(welcome)
    with serve_case({"page": "<h1>Welcome</h1>"}) as served:
        specs = load_specs([tmp_path / "a.yaml", tmp_path / "b.yaml"], base_url=served.url, overrides={}, environ={})
        lost, following = runner.wait_for(run_and_kill(specs))

    assert lost.judgement.verdict is Verdict.INCOMPLETE, story(lost)
    assert troubles(lost) == ["browser lost"]
    assert lost.certificate.is_file()
    assert following.judgement.verdict is Verdict.PASSED, story(following)
    assert troubles(following) == []


@pytest.fixture
def drop_clicks(monkeypatch):
    """Loses this many clicks on their way to the page."""

    def install(count):
        send, left = Tab.send, {"mousePressed": count, "mouseReleased": count}

        async def lossy(tab, method, parameters=None, *rest):
            if method == "Input.dispatchMouseEvent" and left.get(parameters["type"]):
                left[parameters["type"]] -= 1
                return {}
            return await send(tab, method, parameters, *rest)

        monkeypatch.setattr(Tab, "send", lossy)

    return install


def press(runner, label, timeout=5):
    """The run, and how many writes reached the server."""
    posts = "fetch('/writes', {method: 'POST'}).then(() => out.textContent = 'Received')"
    page = f'<h1>Basket</h1><button onclick="{posts}">{label}</button><p id="out"></p>'
    steps = f"steps:\n  - {{do: Click {label}, allow_final: true, expect: {{text: Received}}, timeout: {timeout}}}"
    with serve_case({"page": page, "routes": {"/writes": {}}}) as served:
        return runner.run(steps, served.url), served.count("/writes")


def test_a_dropped_click_is_tried_again_and_listed_under_the_environment(runner, drop_clicks):
    drop_clicks(1)

    finished, writes = press(runner, "Save")

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert (events(finished, Acted)[-1].attempts, writes) == (2, 1)
    assert troubles(finished) == [Trouble.DROPPED_INPUT]
    assert HEADING in render_report(finished)


@pytest.mark.parametrize(
    ("label", "dropped"),
    [pytest.param("Save", 100, id="on every try"), pytest.param("Place order", 1, id="final, so not tried again")],
)
def test_a_click_that_never_arrives_is_incomplete_and_not_failed(runner, drop_clicks, label, dropped):
    drop_clicks(dropped)

    finished, writes = press(runner, label, timeout=0.5)

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
    assert writes == 0
    assert troubles(finished) == [Trouble.DROPPED_INPUT]


def test_a_refused_connection_is_incomplete_even_where_an_absence_is_expected(runner):
    finished = runner.run("steps:\n  - expect: {no_text: Sold out}", f"http://127.0.0.1:{reserved_port()}/")

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
    assert troubles(finished) == [Trouble.LOAD_FAILED]
    assert HEADING in render_report(finished)
