"""`proofpass push`."""

from pathlib import Path
from typing import Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, certificate_of, issuer_key
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.cli.remote import ServerUrl, connected
from proofpass.home import Home
from proofpass.reports.printable import printable


def push(
    server: ServerUrl,
    runs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[RUN]...", help="Certificates, run folders or run ids. Default: all of this home's."),
    ] = None,
    home: HomePath = DEFAULT_HOME,
) -> None:
    """Upload local runs to a server, which verifies them against the project's registered keys.

    Exits 0 when it has them all, 1 when it refused any, 2 for a wrong call or a server that cannot be used.
    """
    stored, new, refused = Home(home), 0, 0
    with file_errors("The runs cannot be read"):
        certificates = [certificate_of(run, stored) for run in runs] if runs else _own_certificates(stored)
    with connected(server) as connection:
        from proofpass.client.connection import Rejected

        for path in certificates:
            with file_errors(f"{path} cannot be read"):
                data = path.read_bytes()
            try:
                run, is_new = connection.push(data)
            except Rejected as error:
                complain(f"{path}: {error}")
                refused += 1
                continue
            if is_new:
                new += 1
                typer.echo(printable(f"{run.key}  {connection.url}{run.page}"))
    typer.echo(f"{new} pushed, {len(certificates) - new - refused} there already, {refused} refused.")
    raise typer.Exit(Exit.FAILED if refused else Exit.OK)


def _own_certificates(home: Home) -> list[Path]:
    """A home also holds the certificates that `run --server` fetched, which are the server's own."""
    from proofpass.certificate.keys import key_id

    mark = key_id(issuer_key(home).public_key()).encode() if home.key_file.exists() else None
    found = [path for path in sorted(home.runs_folder.glob("*/certificate.json")) if mark and mark in path.read_bytes()]
    return found or wrong_call(f"{home.runs_folder} holds no run that this home's key signed. Name the certificates.")
