"""Healthy, broken and misleading pages, as a real browser reads them."""

from pathlib import Path

import pytest
from case_server import serve_case
from hand_records import Step, act, record_of
from ruamel.yaml import YAML

from proofpass.browser.input import Order
from proofpass.browser.window import open_window
from proofpass.browser.witness import Witness
from proofpass.grounding.claims.expectations import decided
from proofpass.judge.checks.surveys import oracle_of
from proofpass.judge.evidence import steps_of
from proofpass.oracles.proposing import propose
from proofpass.record.actions import Action, Verb
from proofpass.record.checks import Holds, Topic
from proofpass.record.events import Outcome, Proposed
from proofpass.record.redaction import Redactor

CASES = YAML(typ="safe").load(Path(__file__).with_name("pages.yaml"))
BROKEN = [(name, *change) for name, case in CASES.items() for change in case.get("broken", ())]


def as_html(page):
    def row(line):
        tag, parting = ("th", " || ") if " || " in line else ("td", "|")
        return "<tr>" + "".join(f"<{tag}>{cell}" for cell in line.split(parting)) if parting in line else line

    return "\n".join(map(row, page.splitlines()))


@pytest.fixture(scope="module")
def pages(_shared_runner):
    sources = [case["page"] for case in CASES.values()]
    sources += [CASES[name]["page"].replace(old, new, 1) for name, old, new, _ in BROKEN]

    async def read(url):
        async with open_window(_shared_runner.chromium, frozenset([url]), Redactor({}), lambda *_: False) as window:
            await Witness(window).attempt(Order(Action(Verb.GOTO, value=url)), 10)
            found = {}
            for source in sources:
                await window.tab.page.evaluate("html => { document.body.innerHTML = html; }", as_html(source))
                found[source] = window.as_page((await window.read()).snapshot)
            return found

    with serve_case({"page": "<p>Ready", "routes": {}}) as served:
        return _shared_runner.wait_for(read(served.url.rstrip("/")))


def survey(page, topic):
    record = record_of(Step("", page.url, (act(Verb.GOTO, new_document=True),), (), page))
    step, oracle = steps_of(record)[1], oracle_of(Topic(topic))
    step.events.append(Proposed(1, oracle, propose(oracle, step)))
    return decided(Holds(Topic(topic)), step)


@pytest.mark.parametrize("name", CASES)
def test_a_healthy_page_raises_no_finding(pages, name):
    page = pages[CASES[name]["page"]]
    for topic, outcome in CASES[name]["outcomes"].items():
        assert survey(page, topic).outcome == outcome, survey(page, topic).seen
    for topic in (Topic.DATA, Topic.CLAIMS):
        assert survey(page, topic).outcome is not Outcome.CONTRADICTED, survey(page, topic).seen


@pytest.mark.parametrize(("name", "old", "new", "topic"), BROKEN)
def test_a_broken_page_is_found(pages, name, old, new, topic):
    result = survey(pages[CASES[name]["page"].replace(old, new, 1)], topic)
    assert result.outcome is Outcome.CONTRADICTED, result.seen


def test_a_finding_shows_the_figures_that_were_read(pages):
    page = pages[CASES["a plain list and its total"]["page"].replace("1,145.40", "1,110.40")]
    assert survey(page, "totals").seen == "“Total” is $1,110.40, but ($900.00 + $210.40 + $35.00) = 1145.40"
