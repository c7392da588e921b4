"""The review queue, by keyboard."""

from studio_pages import counts, shows

from proofpass.pilot.replay import files, places
from proofpass.pilot.replay.files import Awaits, Lessons, SavedAction, SavedStep
from proofpass.record.actions import Action, Target, Verb

PAGE = """<h1>Letters</h1><button id="send" onclick="this.after('Sent')">Send to all subscribers</button>"""
AWAITS = Awaits("its words are not the control's", "gone", 1)


def pressing(words, name, **taught):
    return SavedStep(
        words, "agent", (SavedAction(1, Action(Verb.CLICK, Target("button", name, ids="send"))),), **taught
    )


def test_bindings_pictures_and_repairs_wait_in_one_queue(in_studio, runner):
    def save(person, name, *steps):
        (spec,) = person.studio.suite.entries[person.specs / f"{name}.yaml"].tests
        file = places.file_for(spec, runner.home.replay_folder)
        lessons = Lessons({(step.words, 1): step for step in steps})
        files.save(file, name, places.path_of(spec, runner.home.replay_folder), lessons)
        return file

    async def work(person):
        keys, queue, current = (
            person.page.keyboard,
            person.page.locator(".queue li"),
            person.page.locator(".queue [aria-current]"),
        )
        doubtful = [pressing(words, "Send", taught_from=0, awaits=AWAITS) for words in ("Post it", "Mail it")]
        taught = save(person, "a", *doubtful)
        save(person, "c", pressing("Click Preview", "Preview"))
        await person.button("Run b").click()
        await person.button("Run c").click()
        await person.turn_to("Review")
        await counts(queue, 4)

        await shows(person.page.locator(".stage"), "not in this home")
        await keys.press("a")
        await counts(queue, 3)
        await counts(current.locator("button:disabled"), 0)
        await keys.press("r")
        await counts(queue, 2)
        (kept,) = files.read(taught).steps
        assert (kept.words, kept.approved.by, kept.awaits) == ("Post it", "Ana Reis", None)

        await shows(person.page.locator("figure"), "Seen in the last run")
        assert await person.axe_findings() == []
        await keys.press("ArrowDown")
        await shows(current, "Send to all subscribers")
        await shows(person.page.locator("figure"), "The page after the step")
        await keys.press("a")
        await keys.press("ArrowUp")
        await shows(person.page.locator("figure"), "Seen in the last run")
        await keys.press("a")
        await counts(queue, 1)
        assert len(list(runner.home.baselines_folder.glob("*/letters.*.png"))) == 1

        await keys.press("o")
        await counts(person.page.locator(".outline.candidate"), 1)

    in_studio(
        work,
        PAGE,
        a="steps: [Post it, Mail it]\n",
        b="timeout: 0.5\nsteps:\n  - expect: {picture: letters}\n",
        c="timeout: 0.5\nsteps:\n  - do: Click Preview\n    expect: {text: Sent}\n",
    )
