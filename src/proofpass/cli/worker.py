"""`proofpass worker`."""

import signal
import threading
from contextlib import suppress
from typing import Annotated

import typer

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.arguments import DEFAULT_HOME, HomePath
from proofpass.cli.exits import wrong_call
from proofpass.cli.serve import DatabaseUrl, require_server_extra
from proofpass.home import Home

_PATIENCE_SECONDS = 120


def worker(
    database: DatabaseUrl = "",
    home: HomePath = DEFAULT_HOME,
    lease: Annotated[
        float, typer.Option(metavar="SECONDS", min=3, help="How long it may be silent before its run counts as lost.")
    ] = 30,
) -> None:
    """Carry out a server's runs, one at a time. Start any number, on any machines that reach its database.

    Ctrl-C or SIGTERM lets the run in hand end first; a second one does not.
    """
    require_server_extra()

    from proofpass.server import configuration, databases

    url = database or databases.default_url(Home(home))
    if (file := databases.sqlite_file(url)) and not file.exists():
        wrong_call(f"There is no server database at {file}. Start `proofpass serve` first, or pass --database.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        configuration.configure(configuration.Instance(Home(home), url))
        configuration.open_database(migrate=False)

        from proofpass.server.jobs.worker import working

        with suppress(KeyboardInterrupt), working(lease_seconds=lease, patience=_PATIENCE_SECONDS) as name:
            typer.echo(f"Worker {name} is waiting for runs.")
            threading.Event().wait()
    except (databases.CannotStart, BrowserNotFound) as error:
        wrong_call(str(error))
