"""Settles a suite's undecided specs through the studio's page, counts the picks, and replays the result frozen.

`picks.toml` says what a person would click for each line, in order. A default reading is saved unread.
"""

import argparse
import asyncio
import os
import statistics
import tomllib
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from studio_pages import Person, in_the_studio

from evaluation.suites import Suite, suite_in
from proofpass.browser.launch import launch
from proofpass.runner.options import ReplayUse
from proofpass.runner.results import RunFinished
from proofpass.runner.suite import run_specs

_PICKS = tomllib.loads((Path(__file__).parent / "picks.toml").read_text(encoding="utf-8"))


async def _settle_line(person: Person, picks: list[str], choice: str) -> bool:
    pointing = person.page.locator(".pointing")
    for selector in picks:
        await person.pick_in_app(selector.removeprefix("+"), adds=selector.startswith("+"))
        await person.wait_for_the_run()
    session = person.studio.session
    assert session
    if session.sentence and session.sentence.picks:
        await pointing.get_by_text("Picked:").wait_for()
        print("   ", " | ".join(filter(None, (await pointing.inner_text()).splitlines())))
        if await person.button("Save this meaning").count() and await person.button("Save this meaning").is_disabled():
            await pointing.locator(".reading", has_text=choice or "no choice was foreseen").first.click()
        last = "Save this meaning" * bool(session.sentence.readings)
    elif session.question and session.question.has_acted:
        last = "That was all"
    else:
        return True
    if last:
        async with person.page.expect_response("**/api/pointing/{accept,done}"):
            await person.button(last).click()
        await person.wait_for_the_run()
    return bool(last)


async def _settle(suite: Suite, base_url: str, only: str) -> None:
    wanted = {name: lines for name, lines in _PICKS[suite.name].items() if name.startswith(only)}
    specs, counts = [suite.spec(f"{name}.yaml", base_url) for name in wanted], []
    with TemporaryDirectory() as home:
        places = (Path(os.path.relpath(suite.specs)), Path(home), base_url)
        async with launch() as chromium, launch() as own, in_the_studio(*places, chromium, own, os.environ) as person:
            for spec in specs:
                print(spec.path.name)
                await person.open(spec.name)
                for line in wanted[spec.path.stem]:
                    picks, choice = [each for each in line if each[0] != "="], line[-1].removeprefix("=")
                    is_asking = await person.page.locator(".pointing").count()
                    if not (is_asking and await _settle_line(person, picks, choice)):
                        break
                    counts.append(len(picks))
                for stuck in await person.page.locator(".step.incomplete, .step.asking").all_inner_texts():
                    print("    stuck:", " | ".join(stuck.splitlines()))
            options = replace(person.studio.options, replay=ReplayUse.FROZEN)
        runs = [each async for each in run_specs(specs, options) if isinstance(each, RunFinished)]
    wrong = [run for run in runs if run.judgement.verdict not in suite.right_verdicts[run.spec.path.name]]
    for run in wrong:
        print(f"Wrong: {run.spec.path.name} is {run.judgement.verdict}, {', '.join(run.judgement.gates)}")
    print(f"{suite.name}: {len(runs) - len(wrong)} of {len(runs)} right when frozen.", end=" ")
    print(f"{len(counts)} lines, {sum(counts)} picks, median {statistics.median(counts or [0]):g}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="+", type=suite_in, help="Folders with `serve`, `specs` and `expected.json`.")
    parser.add_argument("--only", default="", help="The beginning of a spec's file name.")
    given = parser.parse_args()
    for suite in given.suites:
        with suite.served() as base_url:
            asyncio.run(_settle(suite, base_url, given.only))


if __name__ == "__main__":
    main()
