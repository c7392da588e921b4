"""Measures the prompt that a model would get before each action, along the paths that the built-in pilot takes.

A weak model never reaches a suite's larger pages, so its own receipts would flatter the figure. llama.cpp only counts
the tokens here, chat template included.
"""

import argparse
import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from evaluation.small_model.serve import llama_server
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.home import Home
from proofpass.page.tree import Node
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Hands
from proofpass.pilot.model.briefs import Turn, step_brief
from proofpass.pilot.model.page_view import view_of
from proofpass.pilot.model.questions import prompt_file
from proofpass.record.actions import Effect, Verb
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.suite import run_specs
from proofpass.spec.loading import load_specs


class Onlooker:
    """Lets the built-in pilot act, and writes down what a model would have been sent."""

    name, takes_every_step = "onlooker", True

    def __init__(self) -> None:
        self.prompts: list[str] = []
        self.listed: list[bool] = []
        """For each action on an element, whether the cut-down table had that element."""

    async def carry_out(self, hands: Hands, declined: object) -> None:
        turns: list[Turn] = []
        do = hands.do

        async def watched(verb: Verb, node: Node | None = None, value: str = "", **more: Any) -> Effect:
            if not more.get("incidental"):
                view = view_of(hands.page, hands.step.plain_words)
                self.prompts.append(step_brief(hands.step.plain_words, view, turns))
                self.listed += [node.identity in {shown.identity for shown in view.elements}] if node else []
            effect = await do(verb, node, value, **more)
            turns.append((hands.done[-1][1], effect))
            return effect

        hands.do = watched
        await builtin.carry_out(hands, 0)

    async def write_checks(self, request: object) -> Sequence[Any]:
        return ()

    async def conclude(self, account: object) -> None:
        return None


async def watch(specs: Path, base_url: str) -> Onlooker:
    onlooker = Onlooker()
    with TemporaryDirectory() as home:
        options = RunOptions(Home(Path(home)), replay=ReplayUse.OFF, outside_pilot=lambda: onlooker)
        async for _ in run_specs(load_specs([specs], base_url=base_url, overrides={}, environ={}), options):
            pass
    return onlooker


def tokens(server: httpx.Client, prompt: str) -> int:
    messages = [{"role": "system", "content": prompt_file("action.txt")}, {"role": "user", "content": prompt}]
    text = server.post("/apply-template", json={"messages": messages}).json()["prompt"]
    return len(server.post("/tokenize", json={"content": text}).json()["tokens"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evaluation.small_model.prompt_sizes", description=__doc__)
    parser.add_argument("program", metavar="LLAMA_SERVER")
    parser.add_argument("model", metavar="FILE", type=Path)
    parser.add_argument("--specs", type=Path, default=SPECS, help="default: the demo shop's")
    parser.add_argument("--base-url", help="default: the demo shop is started")
    arguments = parser.parse_args()
    with nullcontext(arguments.base_url) if arguments.base_url else serve(Build.GOOD) as base_url:
        onlooker = asyncio.run(watch(arguments.specs, base_url))
    with llama_server(arguments.program, arguments.model) as url, httpx.Client(base_url=url) as server:
        sizes = [tokens(server, prompt) for prompt in onlooker.prompts]
    print(f"{len(sizes)} actions: median {median(sizes):.0f} tokens, largest {max(sizes)}")
    print(f"the element acted on was in the table for {sum(onlooker.listed)} of {len(onlooker.listed)}")


if __name__ == "__main__":
    main()
