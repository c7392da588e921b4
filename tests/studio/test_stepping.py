"""The suite, stepping, the live view and editing, as a person meets them."""

import shutil

from studio_pages import counts, shows

FILING = """# Keep this comment.
timeout: 0.5
steps:
  - Type "Cold tea" into Subject
  - do: Click Lodge
    expect: The Stage of Printer jam is Closed
  - do: Click Star
    expect: {text: Starred}
"""
MARKUP = "<img src=x onerror=alert(1)>"


def test_the_suite_shows_verdicts_and_runs_what_is_saved(at_the_desk, runner):
    async def work(person):
        row = person.page.locator(".tests li", has_text="plain")
        await shows(person.page.locator("pre"), "broken.yaml")
        await person.button("Run all").click()
        await shows(row, "failed")
        await shows(row, MARKUP)
        assert await person.axe_findings() == []
        spec = person.specs / "plain.yaml"
        spec.write_text(spec.read_text(encoding="utf-8").replace(MARKUP, "Tickets"), encoding="utf-8")
        await shows(row, "passed")
        assert len(list(runner.home.runs_folder.glob("*/certificate.json"))) == 2

        shutil.rmtree(max(runner.home.runs_folder.iterdir()))
        await person.page.evaluate("dispatchEvent(new Event('focus'))")
        await shows(row, "failed")

    at_the_desk(work, plain=f"timeout: 0.5\nsteps:\n  - expect: {{text: '{MARKUP}'}}\n", broken="steps: [")


def test_a_stuck_test_is_mended_where_it_stands(at_the_desk, runner):
    async def work(person):
        keys, spec = person.page.keyboard, person.specs / "filing.yaml"
        await person.open("filing")
        await shows(person.step(2), "Saw: “Open”")
        requests = len(person.served.requests)
        await person.button("Look back at step 1").click()
        await person.button("Earlier").click()
        await shows(person.page.locator(".is-past"), "Before: fill textbox “Subject”")
        assert await person.axe_findings() == []
        await keys.press("Escape")

        line = person.field("Expectation 1 of step 2")
        await line.fill("The Keeper of Lost badge is Omar")
        await person.sees_outlined("#keeper", "held")
        await person.page.reload()
        assert await line.input_value() == "The Keeper of Lost badge is Omar"
        await line.press("Enter")
        await counts(person.page.locator(".step.passed"), 2)
        await keys.press("F9")
        await shows(person.page.locator(".ending"), "Every step held")

        new = person.field("A new line")
        await new.press_sequentially("Click Pi")
        await shows(person.page.get_by_role("listbox"), "Pin")
        assert await person.axe_findings() == []
        await keys.press("ArrowDown")
        await keys.press("Enter")
        await person.sees_outlined("#pin", "held")
        await keys.press("Enter")
        await shows(person.step(4), "click button “Pin”")
        mended = FILING.replace("Stage of Printer jam is Closed", "Keeper of Lost badge is Omar") + '  - Click "Pin"\n'
        assert spec.read_text(encoding="utf-8").endswith(mended)
        assert len(person.served.requests) == requests

        spec.write_text("name: filing\nurl: /\nsteps:\n  - expect: {text: Overdue}\n", encoding="utf-8")
        await counts(person.page.locator(".step"), 1)
        await shows(person.page.locator(".ending"), "Every step held")
        assert not runner.home.runs_folder.exists()

    at_the_desk(work, filing=FILING)


def test_the_live_page_takes_input_and_a_lost_browser_takes_no_words_with_it(at_the_desk):
    async def work(person):
        keys, new = person.page.keyboard, person.field("A new line")
        await person.open("looking")
        await person.click_in_app("#subject")
        await keys.type("Tee")
        await keys.press("Backspace")
        await keys.insert_text("á")
        await person.click_in_app("#queue")
        await person.page.get_by_role("option", name="Billing").click()
        await person.click_in_app("#file")
        await shows(person.app.locator("#said"), "Billing")
        await shows(person.app.locator("#rows"), "Teá")
        await person.page.get_by_label("Accept confirmations").check()
        await person.click_in_app("#ask")
        await shows(person.app.locator("#said"), "Agreed")

        await new.fill("Click Note")
        await person.button("Try it").click()
        await shows(person.app.frame_locator("iframe").locator("#inner"), "Noted")
        await new.fill("Click Delete account")
        await person.button("Try it").click()
        await shows(person.page.get_by_role("alert"), "It was not done")
        assert not any("/wipe" in str(request) for request in person.served.requests)

        await person.app.context.close()
        await shows(person.page.locator(".panel"), "Start over to go on")
        await person.button("Start over").click()
        await counts(person.page.locator(".step.unreached"), 1)
        await person.button("Run on").click()
        await shows(person.page.locator(".ending"), "Every step held")
        assert await new.input_value() == "Click Delete account"

    at_the_desk(work, looking="steps:\n  - expect: {text: Tickets}\n")
