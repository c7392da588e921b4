"""A person points, and what is saved replays unattended."""

import asyncio
import json

from studio_pages import counts, shows

from proofpass.runner.options import ReplayUse
from proofpass.spec.loading import load_specs

LOOSE = """timeout: 0.5
steps:
  - Set the queue to Billing and the trouble to "Cold tea ${uid}"
  - do: Hand it in
    expect: Filing went well
  - expect: The minder of Lost badge is Omar
"""
WRONG = """timeout: 0.5
steps:
  - do: Keep it at hand
    expect: {text: Pinned}
  - do: Click Star
    expect: '"Closed" is displayed'
"""


async def replayed(runner, person, name):
    (spec,) = load_specs([person.specs / f"{name}.yaml"], base_url=person.served.url, overrides={}, environ={})
    return (await asyncio.to_thread(runner.run_loaded, spec, replay=ReplayUse.FROZEN)).judgement


def saved(runner):
    entries = [json.loads(file.read_text(encoding="utf-8")) for file in runner.home.replay_folder.glob("*.json")]
    return [each for found in entries for each in (*found["steps"], *found["sentences"])]


def test_one_pick_settles_each_line_and_the_result_replays(at_the_desk, runner):
    async def work(person):
        pointing, keys = person.page.locator(".pointing"), person.page.keyboard
        written = (person.specs / "loose.yaml").read_bytes()
        await person.open("loose")
        await shows(pointing, "Which control is meant by")
        assert await person.axe_findings() == []
        await person.pick_in_app("#subject")
        await shows(person.step(2), "Which control is meant by")
        await person.field("Find something else by its words").fill("lodge")
        await counts(pointing.locator("li"), 1)
        await person.sees_outlined("#file", "candidate")
        await keys.press("Enter")
        await keys.press("1")

        await shows(pointing, "What on the page shows whether this is so?")
        await person.pick_in_app("#said")
        await shows(pointing.locator(".reading").first, "shows “was lodged with the Billing team”")
        assert await person.axe_findings() == []
        await keys.press("1")
        await keys.press("Enter")
        await shows(person.step(3), "What on the page shows whether this is so?")
        await person.pick_in_app("#keeper")
        await person.page.locator(".reading").first.click()
        await person.button("Save this meaning").click()
        await shows(person.page.locator(".ending"), "Every step held")

        assert (person.specs / "loose.yaml").read_bytes() == written
        assert not runner.home.runs_folder.exists()
        assert [(each["by"], each["approved"]["by"]) for each in saved(runner)] == [("person", "Ana Reis")] * 4
        assert (await replayed(runner, person, "loose")).verdict == "passed"

    at_the_desk(work, loose=LOOSE)


def test_a_pick_makes_no_false_sentence_true_and_presses_nothing_final(at_the_desk, runner):
    async def work(person):
        await person.open("false")
        await person.pick_in_app("#overdue")
        await person.pick_in_app("#keeper")
        await shows(person.page.locator(".reading").first, "contradicted")
        await person.page.locator(".reading").first.click()
        await person.button("Save this meaning").click()
        await shows(person.page.locator(".ending"), "The app contradicts the test")
        assert (await replayed(runner, person, "false")).verdict == "failed"

        await person.open("final")
        await person.pick_in_app("#wipe")
        await shows(person.step(1), "allow_final")
        assert not any("/wipe" in str(request) for request in person.served.requests)
        assert len(saved(runner)) == 1

    at_the_desk(
        work,
        false="timeout: 0.5\nsteps:\n  - expect: The minder of Lost badge is Ines\n",
        final="timeout: 0.5\nsteps:\n  - do: Tidy up\n    expect: {text: Tickets}\n",
    )


def test_a_wrong_binding_is_corrected_and_forgotten(at_the_desk, runner):
    async def work(person):
        ending = person.page.locator(".ending")
        await person.open("wrong")
        await person.pick_in_app("#star")
        await shows(ending, "The app contradicts the test")
        await person.button("Correct: Words of step 1").click()
        await person.pick_in_app("#pin")
        await shows(person.step(1), "click button “Pin”")
        await person.button("Run on").click()
        await shows(ending, "Every step held")

        await person.button("Correct: Expectation 1 of step 2").click()
        await person.pick_in_app("#stage")
        await shows(person.page.locator(".pointing"), "Choose what the sentence means")
        await person.page.keyboard.press("2")
        await person.page.keyboard.press("Enter")
        await shows(ending, "The app contradicts the test")
        assert (await replayed(runner, person, "wrong")).stopped_at == 2
        await person.button("Forget: Expectation 1 of step 2").click()
        await shows(ending, "Every step held")

        await person.button("Correct: Words of step 2").click()
        await person.pick_in_app("#ask")
        await shows(person.step(2), "That was not done, as it would leave the step")
        assert await person.app.locator("#said").inner_text() == "Pinned"
        assert [each["words"] for each in saved(runner)] == ["Keep it at hand"]

    at_the_desk(work, wrong=WRONG)
