"""Recording and proving, as a person meets them."""

from studio_pages import counts, shows

NOTES = """<h1>Notes</h1>
<label>Note <input id="note"></label> <label>Password <input id="key" type="password"></label>
<button id="add" onclick="said.textContent = 'Note added'">Add</button> <p role="status" id="said"></p>
<button id="burn" onclick="if (confirm('This cannot be undone.')) said.textContent = '<b>Burnt</b>'">Burn</button>"""
NEW = """name: "Notes: adding"
url: /
vars:
  password: {secret: APP_PASSWORD}
steps:
  - Type "Tea ${uid}" into Note
  - Type ${password} into Password
  - do: Click Add
    expect:
      - A message says "Note added"
      - The page heading is "Notes"
"""
MORE = """  - do: Click Burn and accept the confirmation
    allow_final: true
"""
COUNTER = """<h1>Counter</h1><p id="said">Stopped</p><button onclick="go()">Go</button>
<script>
  async function go() {
    document.title = 'Going';
    said.textContent = (await (await fetch('/go')).json()).state;
  }
</script>"""


def test_a_new_test_is_recorded_saved_added_to_and_proven(in_studio, runner):
    async def work(person):
        page, keys, steps = person.page, person.page.keyboard, person.page.locator(".recorded")
        await person.turn_to("Record")
        await person.field("Name").fill("Notes: adding")
        await person.button("Start recording").click()
        await shows(page.locator(".panel"), "Use the app")
        await person.click_in_app("#note")
        await keys.type("Tea ")
        await shows(steps, "Tea")
        await person.button("Type a unique word").click()
        await shows(steps, "${uid}")
        await person.click_in_app("#key")
        await keys.type("hunter-22")
        await person.click_in_app("#add")
        await page.get_by_role("checkbox", name="Note added").click()
        await person.button("Expect by clicking").click()
        await person.click_in_app("h1")
        await counts(page.locator(".offer :checked"), 2)
        await page.reload()
        await counts(steps, 3)
        assert await person.axe_findings() == []
        assert "hunter" not in await page.content()
        await person.button("Save").click()
        await shows(page.locator(".panel"), "set APP_PASSWORD")
        spec = person.specs / "notes-adding.yaml"
        assert spec.read_text(encoding="utf-8") == NEW

        await person.button("Prove it").click()
        await person.button("Run for a certificate").click()
        await shows(page.locator(".note.passed"), "certificate.json")
        assert len(list(runner.home.runs_folder.glob("*/certificate.json"))) == 1

        await person.turn_to("Record")
        await person.button("Record from here").click()
        await shows(page.locator(".panel"), "Use the app")
        await person.click_in_app("#burn")
        await person.button("Do it again, and agree").click()
        await shows(steps, "allow_final")
        await shows(steps, "<b>Burnt</b>")
        await person.app.context.close()
        await person.button("Save").click()
        await shows(page.locator(".panel"), "Saved")
        assert spec.read_text(encoding="utf-8") == NEW + MORE

    in_studio(work, NOTES)


def test_a_challenge_offers_the_step_that_closes_a_blind_spot(in_studio):
    steps = "timeout: 0.5\nsteps:\n  - do: Click Go\n    expect: {title: Going}\n  # The end\n"

    async def work(person):
        await person.open("counter")
        await person.turn_to("Prove it")
        await person.button("Challenge it").click()
        await shows(person.page.locator(".panel"), "Blind spot")
        assert await person.axe_findings() == []
        await person.button("Add this step").first.click()
        await shows(person.page.locator("li.passed"), "added")
        closed = steps.replace("  # The", '  - expect: {text: "Running"}\n  # The')
        assert (person.specs / "counter.yaml").read_text(encoding="utf-8").endswith(closed)

    in_studio(work, COUNTER, routes={"/go": {"json": {"state": "Running"}}}, counter=steps)
