"""The pages as Chromium shows them, served as `proofpass serve` serves them."""

import re

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.async_api import expect
from server.furnished import SPEC, furnish
from server.page_faults import faults_of
from server.stored_runs import KINDS, end, push

from proofpass.server.core import lifecycle
from proofpass.server.core.projects import create_project
from proofpass.server.core.scenarios import store_version
from proofpass.server.jobs.schedules import start_due
from proofpass.server.pages import urls

pytestmark = pytest.mark.django_db(transaction=True)

LONG = "A-name-with-no-break-in-it-" * 3
PATIENCE = 30_000


def test_no_page_has_a_serious_axe_finding_or_is_wider_than_a_phone(runner, tab, project, admin):
    admin.is_superuser = True
    admin.save()
    shop = furnish(project, admin, LONG)
    for kind in KINDS:
        push(project, kind)
    create_project("Empty", admin)
    scenario, tabs = f"scenarios/{shop.scenario.pk}/", ("", "scenarios/", "runs/", "issues/")
    in_project = [
        *tabs,
        *(f"runs/{run.public_id}/" for run in (shop.run, shop.queued)),
        *(scenario, f"{scenario}versions/2/", "scenarios/import/", "schedules/", f"issues/{shop.issue.pk}/"),
        *(f"settings/{route.pattern}" for route in urls.SETTINGS if str(route.pattern).count("/") == 1),
    ]
    outside = ["/sign-in/", f"/join/{shop.link}/", "/projects/", "/password/", "/verify/", "/server/"]
    in_light = [*(f"/p/shop/{path}" for path in in_project), *(f"/p/empty/{path}" for path in tabs[:3]), *outside]
    visits = [*((path, "light") for path in in_light), ("/p/shop/", "dark"), ("/p/shop/runs/", "dark")]
    assert [fault for path, scheme in visits for fault in runner.wait_for(faults_of(tab, path, scheme))] == []


def test_a_disputed_pass_is_green_in_an_amber_ring_and_the_keyboard_reaches_its_tooltip(runner, tab, project):
    run = push(project, "disputed")

    async def look():
        await tab.goto(f"{tab.server}/p/shop/")
        await tab.get_by_role("link", name="Saving", exact=True).focus()
        await tab.keyboard.press("Tab")
        link = tab.locator(":focus")
        await expect(link.locator(".dot")).to_have_css("background-color", "rgb(23, 112, 58)")
        await expect(link.locator(".dot")).to_have_css("outline-color", "rgb(237, 163, 21)")
        tooltip = await link.evaluate("(link) => getComputedStyle(link, '::after').content")
        await tab.keyboard.press("Enter")
        await tab.wait_for_url(f"**/runs/{run.public_id}/")
        return tooltip

    assert "step-changed-nothing" in runner.wait_for(look())


def test_the_editor_marks_the_wrong_line_as_one_types(runner, tab, project):
    async def type_in():
        await tab.goto(f"{tab.server}/p/shop/scenarios/new/")
        await tab.get_by_label("Spec", exact=True).fill(SPEC.replace("expect:", "expcet:"))
        await expect(tab.locator(".gutter .wrong")).to_have_text("5", timeout=PATIENCE)
        await tab.get_by_label("Spec", exact=True).fill(SPEC)
        await expect(tab.locator("#notes")).to_contain_text("The spec is readable", timeout=PATIENCE)
        return await tab.locator(".gutter .wrong").count()

    assert runner.wait_for(type_in()) == 0


def test_the_list_follows_a_run_to_its_end_and_keeps_the_focus(runner, tab, project, admin):
    run = furnish(project, admin, "Shop").queued
    link, row = tab.locator(f"#run-{run.public_id}"), tab.locator(f"tr:has(#run-{run.public_id})")
    runner.wait_for(tab.goto(f"{tab.server}/p/shop/runs/"))
    runner.wait_for(link.focus())
    lifecycle.note_progress(run)
    runner.wait_for(expect(row).to_contain_text("Running 0 of 1 step", timeout=PATIENCE))
    lifecycle.end_without_evidence(run, "The worker was lost.")
    runner.wait_for(expect(row).to_contain_text("Incomplete", timeout=PATIENCE))
    assert runner.wait_for(tab.evaluate("document.activeElement.id")) == f"run-{run.public_id}"


def test_a_schedule_is_set_in_words_and_the_lists_that_are_open_show_its_run(runner, tab, project):
    store_version(project, "save.yaml", "Saving", SPEC, "ada")

    async def schedule():
        await tab.context.clock.install()
        await tab.goto(f"{tab.server}/p/shop/schedules/")
        await tab.get_by_label("Repeat").select_option(label="Every Monday")
        await tab.get_by_label("At", exact=True).fill("07:30")
        await tab.get_by_role("button", name="Add schedule").click()
        await expect(tab.get_by_role("table")).to_contain_text("Every Monday at 07:30")
        lists = [tab, await tab.context.new_page(), await tab.context.new_page()]
        for page, path in zip(lists, ("scenarios/", "runs/", ""), strict=True):
            await page.goto(f"{tab.server}/p/shop/{path}")
        return lists

    async def watch(lists):
        await tab.context.clock.fast_forward(5000)
        for page, words in zip(lists, ("Test failed", "Failed", "Test failed"), strict=True):
            await expect(page.locator("#live")).to_contain_text(words, timeout=PATIENCE)
        await tab.get_by_label("Build (optional)").fill("42")
        await tab.get_by_role("button", name="Run Saving").click()
        await expect(tab.locator("#live")).to_contain_text("Build42")

    lists = runner.wait_for(schedule())
    project.schedules.update(next_at=timezone.now())
    start_due()
    end(project.runs.get(), "failed")
    runner.wait_for(watch(lists))


def test_a_double_click_or_a_reload_makes_nothing_twice(runner, tab, project, admin):
    async def hurry():
        await tab.goto(f"{tab.server}/p/shop/settings/tokens/")
        await tab.get_by_label("Token name").fill("CI")
        await tab.get_by_role("button", name="Create token").dblclick(delay=30)
        await expect(tab.get_by_label("Your new token")).to_have_value(re.compile("^ppt_"), timeout=PATIENCE)
        await tab.reload()
        await expect(tab.get_by_label("Your new token")).to_have_count(0)

    runner.wait_for(hurry())
    assert project.tokens.count() == 1


def test_the_editor_keeps_its_text_on_leaving_and_through_a_sign_in(runner, tab, project):
    spec, asked = tab.get_by_label("Spec", exact=True), []

    async def stay(dialog):
        asked.append(dialog.type)
        await dialog.dismiss()

    async def write():
        tab.on("dialog", stay)
        await tab.goto(f"{tab.server}/p/shop/scenarios/new/")
        await spec.click()
        await spec.fill(SPEC)
        async with tab.expect_event("dialog", timeout=PATIENCE):
            await tab.get_by_role("link", name="Runs").click(no_wait_after=True)
        await expect(tab.locator("#notes")).to_contain_text("The spec is readable", timeout=PATIENCE)

        await tab.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
        await tab.get_by_role("button", name="Save", exact=True).click()
        await tab.get_by_label("Username").fill("Ada")
        await tab.get_by_label("Password").fill("a long pass phrase")
        await tab.get_by_role("button", name="Sign in").click()
        await tab.get_by_role("button", name="Bring it back").click()
        await tab.get_by_role("button", name="Save", exact=True).click()
        await expect(tab.get_by_role("status")).to_have_text("Saved.", timeout=PATIENCE)
        await tab.goto(f"{tab.server}/p/shop/scenarios/new/")
        await expect(tab.get_by_role("button", name="Bring it back")).to_be_hidden()

    runner.wait_for(write())
    assert (asked, project.scenarios.get().current.text) == (["beforeunload"], SPEC)
