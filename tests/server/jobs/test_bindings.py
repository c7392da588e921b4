"""From an Incomplete run to a verdict, by the pages alone, with real runs in the child process."""

import re

import pytest
from case_server import serve_case
from model_server import KEY, PASSED, checks, stand_in
from playwright.async_api import expect
from server.furnished import member_of
from server.page_faults import DESKTOP, faults_of
from server.page_forms import client_of, form_in
from server_runs import allowed, queued, runs_of, scenario

from proofpass.server.core import vault
from proofpass.server.core.models import Project
from proofpass.server.jobs import domains

STORE = """
<h1>Store</h1><p role=status id=said></p>
<h2>Cellar</h2><button onclick="said.textContent = 'Kept below'">Stow</button>
<h2>Attic</h2><button onclick="said.textContent = 'Kept above'">Stow</button>
<button onclick="fetch('/order', {method: 'POST'})">Place order</button>
<button onclick="more.hidden = false">More</button>
<button id=more hidden onclick="said.textContent = 'Shelved'">Shelve</button>
"""
WITH_A_PASSWORD = "vars: {password: s3cret-w0rd}\n"


@pytest.fixture
def project(transactional_db, admin):
    """With the same id in every test, so that they share a browser."""
    project = Project.objects.create(pk=1_000_000, slug="shop", name="Shop", mode="enforce")
    project.memberships.create(user=admin, role="member")
    return project


@pytest.fixture
def site(project):
    with serve_case({"page": STORE}) as site:
        project.base_url = allowed(site)
        project.save()
        yield site


def spec(*steps):
    lines = (f"  - {{do: {do}, expect: {expected}, timeout: 0.3}}\n" for do, expected in steps)
    return "name: Storing\nurl: /\nsteps:\n" + "".join(lines)


def at(run):
    return f"/p/shop/runs/{run.public_id}/"


def log_of(project):
    return list(project.changes.order_by("id").values_list("who", "what"))


def pick(client, run, control, **more):
    page = client.get(at(run))
    number = re.search(rf'name="number" value="(\d)" required>\s*<span>[^<]*{control}', page.text)[1]
    form = form_in(page, "Keep it and run again")
    form.fields.pop("is_on_the_way")
    return form.send(number=number, **more)


def test_a_member_picks_on_the_picture_and_the_scenario_keeps_it(runner, tab, signed_in, project, site, execute):
    stuck = execute(queued(project, WITH_A_PASSWORD + spec(("Click Stow", "{text: Kept above}")), site.url))
    stale = form_in(client_of(member_of(project, "max")).get(at(stuck)), "Keep it and run again")

    async def resolve():
        assert await faults_of(tab, at(stuck), "dark") == []
        await tab.set_viewport_size(DESKTOP)
        await tab.get_by_role("button", name="The page at this step").press("Enter")
        attic = tab.get_by_role("radio", name="“Stow” under “Attic”")
        await tab.locator(f"dialog [data-number='{await attic.get_attribute('value')}'] rect").click()
        await expect(attic).to_be_checked()
        await tab.get_by_role("button", name="Keep it and run again").click()
        await tab.get_by_role("link", name="Edit").click()
        await expect(tab.get_by_label("Spec", exact=True)).to_have_value(re.compile("Click Stow"))

    runner.wait_for(resolve())
    assert "bindings have changed meanwhile" in stale.send(number=1).text
    assert log_of(project) == [("ada", "Picked button “Stow” for “Click Stow”, in a.yaml")]
    picked = execute(project.runs.latest("id"))
    assert (stuck.status, picked.status, stuck.case.picks.count()) == ("incomplete", "passed", 0)
    assert "Keep it and run again" not in signed_in.get(at(stuck)).text

    edited = scenario(project, spec(("Click Stow", "{text: Kept below}")))
    failed = execute(runs_of(edited)[0])
    page = signed_in.get(at(failed))
    assert (failed.status, "chosen by person, approved by ada" in page.text) == ("failed", True)
    assert ("which is a person&#39;s pick" in page.text, "s choice" in page.text) == (True, False)
    assert "What this test has been taught" not in form_in(page, "Drop Click Stow").send().text


def test_a_step_takes_several_picks_and_a_guard_binds_them(signed_in, project, site, execute):
    def after_picking(control, **more):
        pick(signed_in, project.runs.latest("id"), control, **more)
        return execute(project.runs.latest("id"))

    first = execute(queued(project, spec(("Put it away", "{text: Shelved}")), site.url))
    assert "Pick one of the controls" in form_in(signed_in.get(at(first)), "Keep it").send(number=0).text
    guarded = after_picking("Place order")
    assert (guarded.status, site.count("/order")) == ("incomplete", 0)
    form_in(signed_in.get(at(guarded)), "Drop Put it away").send()
    execute(runs_of(first.version.scenario)[0])
    assert after_picking("More", is_on_the_way="on").status == "incomplete"
    assert after_picking("Shelve").status == "passed"


def test_a_pick_that_leaves_a_value_out_is_refused_and_dropped(signed_in, project, site, execute):
    run = execute(queued(project, spec(('Type "jam" into the label box', "{text: Kept below}")), site.url))
    for number in (1, 0):
        signed_in.post(f"{at(run)}pick/", {"number": number})
        run = execute(project.runs.latest("id"))
    assert (run.status, "step-not-carried-out" in run.gates) == ("incomplete", False)
    assert (run.case.picks.count(), project.stored_files.count()) == (0, 0)


def defining(prompt):
    message = re.search(r"^(\d+)\. message", prompt, re.MULTILINE)[1]
    return checks({"at": message, "test": "shows", "words": "Kept below", "define": "true"})


def test_teaching_all_is_confirmed_without_the_model_and_a_definition_is_approved(signed_in, project, site, execute):
    scenario(project, spec(("Click Stow under Cellar", "It works")))
    assert "Teaching needs a model" in signed_in.post("/p/shop/scenarios/teach/", follow=True).text
    with stand_in(defining, PASSED) as model:
        domains.allow(f"127.0.0.1:{model.server_port}", by="ada")
        key = vault.seal(KEY, str(project.pk))
        Project.objects.update(model="openai:any", model_url=model.environ["OPENAI_BASE_URL"], sealed_model_key=key)
        assert "Teach all" in signed_in.get("/p/shop/scenarios/").text
        signed_in.post("/p/shop/scenarios/teach/")
        execute(project.runs.get())
        taught, confirming = project.runs.order_by("id")
        assert (taught.gates, confirming.gates, len(model.requests)) == (["awaiting-approval"],) * 2 + (2,)

        page = signed_in.get(at(confirming))
        assert "press Approve under Resolve it here" in page.text
        approval, again = (form_in(each, "Approve It works") for each in (page, signed_in.get(at(confirming))))
        form_in(approval.send(), "Run again").send()
        assert "since you saw it" in again.send().text
        assert execute(project.runs.latest("id")).status == "passed"
    assert [what.partition(" as:")[0] for _, what in log_of(project)] == ["Approved the definition “It works”"]
