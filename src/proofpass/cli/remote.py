"""`proofpass run --server`, and what it shares with `proofpass push`."""

import os
import signal
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import SpecChoice, list_specs, read_variables
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.record.policy import Mode

if TYPE_CHECKING:
    from proofpass.client.connection import Server
    from proofpass.record.events import Verdict
    from proofpass.runner.options import RunOptions
    from proofpass.runner.results import Progress
    from proofpass.spec.model import Spec

ServerUrl = Annotated[
    str, typer.Option("--server", metavar="URL", help="A proofpass server. Its token is read from PROOFPASS_TOKEN.")
]
Report = Callable[["Sequence[Spec]", "AsyncIterator[Progress]"], Exit]


@contextmanager
def connected(url: str) -> Iterator["Server"]:
    try:
        from proofpass.client.connection import Server, ServerProblem
    except ModuleNotFoundError:
        wrong_call("Talking to a server needs httpx. Add it with: pip install httpx")
    try:
        with closing(Server(url, os.environ)) as server:
            yield server
    except ServerProblem as error:
        wrong_call(str(error))


def run_on_server(
    url: str,
    paths: Sequence[Path],
    variables: Sequence[str] | None,
    choice: SpecChoice,
    base_url: str,
    options: "RunOptions",
    report: Report,
) -> Exit:
    with connected(url) as server:
        from proofpass.client.following import Follower
        from proofpass.client.packing import pack
        from proofpass.runner.options import ReplayUse

        tests = list_specs(paths, choice)
        with file_errors("The specs' files cannot be read"):
            parcel = pack(tests, choice.project, None if options.replay is ReplayUse.OFF else options.home)
        with file_errors(f"--home {options.home.path} cannot be written"):
            options.home.prepare()
        request = {
            "specs": parcel.specs,
            "files": parcel.files,
            "build": options.build,
            "base_url": base_url,
            "environment": choice.environment,
            "variables": read_variables(variables),
            "replay": options.replay,
            "repeat": options.repeat,
        }
        runs = server.start(request)
        follower = Follower(server, runs, parcel.tests, options.home, complain)
        # CI systems stop a job with SIGTERM, and its runs should not go on without it.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            code = report(list(follower.specs.values()), follower.events())
        finally:
            signal.signal(signal.SIGTERM, before)
            follower.cancel_the_rest()
    return _gated(code, follower.enforced) if options.mode is Mode.ENFORCE else code


def _gated(code: Exit, enforced: "Sequence[Verdict]") -> Exit:
    """A project in Report only marks a disputed verdict, and a CI job is still held to the evidence."""
    from proofpass.record.events import Verdict

    if code not in (Exit.OK, Exit.FAILED, Exit.INCOMPLETE):
        return code
    is_proven = code is Exit.OK and set(enforced) == {Verdict.PASSED}
    gated = Exit.FAILED if Verdict.FAILED in enforced else Exit.OK if is_proven else Exit.INCOMPLETE
    if gated is not code:
        complain(
            f"The project is in Report only, and this job is gated on the evidence: exit {gated:d}, not {code:d}. "
            "--mode report-only gates on the verdicts above."
        )
    return gated
