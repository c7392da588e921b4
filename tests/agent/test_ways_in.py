import asyncio
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from case_server import serve_case
from mcp import Client, StdioServerParameters
from scripted_agent import LOOSE, NOTES, number_of, steps
from typer.testing import CliRunner

import proofpass
from proofpass.agent.commands import Reply
from proofpass.agent.listening import Listener
from proofpass.agent.remote import LOOPBACK, address_file
from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.verification import verify
from proofpass.cli import application
from proofpass.home import Home

COMMAND = [sys.executable, "-m", "proofpass.cli"]


@pytest.fixture
def url(runner):
    with serve_case({"page": NOTES, "routes": {}}) as served:
        yield served.url


def test_the_official_client_drives_a_whole_run(url, tmp_path):
    spec, home = tmp_path / "fond.yaml", Home(tmp_path / "home")
    spec.write_text(f"url: /\n{steps(LOOSE, '[Tea fetches 4.00, {no_text: Jam}]')}")
    server = StdioServerParameters(
        command=COMMAND[0],
        args=[*COMMAND[1:], "mcp", "--home", str(home.path)],
        env={**os.environ, "PYTHONPATH": str(Path(proofpass.__file__).parents[1])},
    )

    async def drive():
        async with Client(server) as client:

            async def call(tool, *, is_error=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == is_error, result.content
                return result.content[0].text

            assert "No run" in await call("look", is_error=True)
            shown = await call("start", spec=str(spec), base_url=url)
            assert "Jam" in await call("act", action="click", element=number_of("Favourites", shown))
            assert "Tea fetches 4.00" in await call("done")
            assert "REFUSED" in await call("checks", checks=[{"listed": "Tea"}], is_error=True)
            await call("checks", checks=[{"row": "Tea", "column": "Price", "equals": "4.00"}])
            return await call("finish", verdict="passed", report="Tea is there at 4.00.")

    last = asyncio.run(drive())
    assert "VERDICT: passed (claimed passed, shadow passed)\nGates: none" in last
    verify(Path(re.search("Certificate: (.+)", last)[1]).read_bytes(), load_or_create_key(home).public_key())


def test_a_task_from_a_shell_is_saved_as_a_spec_that_runs_alone(url, tmp_path):
    home, saved = Home(tmp_path / "home"), tmp_path / "fond.yaml"

    def call(*arguments, exits=0):
        done = subprocess.run([*COMMAND, *arguments, "--home", str(home.path)], capture_output=True, text=True)
        assert done.returncode == exits, done.stdout + done.stderr
        return done.stdout

    try:
        call("agent", "start", "--url", url, "--task", "Favourites hide the rest", "--save-as", str(saved))
        address = json.loads(address_file(home).read_text())
        with socket.create_connection((LOOPBACK, address["port"])) as stranger:
            stranger.sendall(b'{"token": "wrong", "command": {"verb": "look"}}\n')
            assert stranger.recv(1) == b""
        shown = call("agent", "step", LOOSE, "--expect", '{"no_text": "Jam"}', "--expect", "Tea is listed")
        call("agent", "act", "click", str(number_of("Favourites", shown)))
        call("agent", "done")
    finally:
        last = call("agent", "finish", "passed")
    assert "VERDICT: passed" in last
    assert not address_file(home).exists()
    assert "1 passed" in call("run", str(saved))


def test_each_of_a_homes_runs_gets_its_own_commands(tmp_path):
    def look(*run):
        return CliRunner().invoke(application(["agent"]), ["agent", "look", "--home", str(tmp_path), *run]).output

    async def drive():
        async with AsyncExitStack() as stack:
            for run in ("", "cart"):
                file = address_file(Home(tmp_path), run)
                file.parent.mkdir(exist_ok=True)
                listener = Listener(file, lambda _, run=run: asyncio.sleep(0, Reply(f"This is [{run}]")))
                await stack.enter_async_context(listener.listening())
            return [await asyncio.to_thread(look, *run) for run in ([], *(["--run", n] for n in ("cart", "x", "../x")))]

    plain, named, unknown, wrong = asyncio.run(drive())
    assert (plain, named) == ("This is []\n", "This is [cart]\n")
    assert "No run is going on" in unknown
    assert "--run takes a name" in wrong
