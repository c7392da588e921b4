"""`proofpass serve`."""

import ipaddress
import re
import signal
import threading
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, issuer_key
from proofpass.cli.exits import complain, file_errors, wrong_call
from proofpass.home import Home

if TYPE_CHECKING:
    from proofpass.server.configuration import Instance

DatabaseUrl = Annotated[
    str,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="PROOFPASS_DATABASE_URL",
        help="postgresql://USER:PASSWORD@HOST/NAME. Default: SQLite, under --home.",
    ),
]
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f]*:[0-9a-f:]+\])(:[1-9][0-9]{0,4})?")
_EXTRA = ("django", "dbos", "ninja", "dns", "httpx", "psycopg", "waitress", "whitenoise")


def require_server_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        wrong_call("This needs the extra `server`. In proofpass's folder, add it with: pip install '.[server]'")


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8700,
    home: HomePath = DEFAULT_HOME,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The IP address to listen on.")] = "127.0.0.1",
    database: DatabaseUrl = "",
    public_url: Annotated[str, typer.Option(metavar="URL", help="Where people reach it, behind a proxy.")] = "",
    proxy: Annotated[str, typer.Option(metavar="ADDRESS", help="The proxy whose X-Forwarded-For is believed.")] = "",
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave the runs to `proofpass worker`.")] = False,
    admin_link: Annotated[bool, typer.Option("--admin-link", help="Print a link that makes another admin.")] = False,
) -> None:
    """Start the web app for a team, with a worker built in, until Ctrl-C.

    It shows the runs under --home, and at first prints a one-time link that makes the first admin.
    """
    require_server_extra()
    for option, address in (("--host", "" if host == "localhost" else host), ("--proxy", proxy)):
        try:
            if address:
                ipaddress.ip_address(address)
        except ValueError:
            wrong_call(f"{option} must be an IP address, like 127.0.0.1.")
    public_url = _origin(public_url)
    if proxy and not public_url:
        wrong_call("--proxy goes with --public-url, the address at which people reach that proxy.")
    issuer_key(Home(home))

    from proofpass.server import configuration, databases

    instance = configuration.Instance(Home(home), database or databases.default_url(Home(home)), host, public_url)
    try:
        with file_errors("The database cannot be opened"):
            configuration.configure(instance)
            configuration.open_database(migrate=True)
    except databases.CannotStart as error:
        wrong_call(str(error))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _serve(instance, port, proxy, with_worker=not no_worker, admin_link=admin_link)


def _origin(url: str) -> str:
    origin = url.rstrip("/").lower()
    if origin and not _ORIGIN.fullmatch(origin):
        wrong_call("--public-url must be a scheme and a host with no path, like https://proofpass.example.com.")
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin)


def _serve(instance: "Instance", port: int, proxy: str, *, with_worker: bool, admin_link: bool) -> None:
    from django.contrib.auth.models import User
    from django.urls import reverse

    from proofpass.server.core.importing import adopt, importing
    from proofpass.server.core.invitations import invite_instance_admin
    from proofpass.server.jobs.domains import note_how_served
    from proofpass.server.jobs.worker import embedded_worker
    from proofpass.server.serving import listening

    with ExitStack() as running:
        project = adopt(instance.home)
        with file_errors(f"The server cannot listen on {instance.host}:{port}"):
            port = running.enter_context(listening(instance, port, proxy))
        if project:
            running.enter_context(importing(instance.home, project))
        if with_worker:
            running.enter_context(embedded_worker(complain))
        else:
            note_how_served()
        host = "127.0.0.1" if instance.host in ("0.0.0.0", "::") else instance.host
        url = instance.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        if not instance.is_local and not url.startswith("https:"):
            complain("Passwords and tokens will travel unencrypted. Put TLS in front, and give --public-url https://…")
        typer.echo(f"proofpass is at {url}, until Ctrl-C.")
        if admin_link or not User.objects.filter(is_superuser=True).exists():
            link = url + reverse("join", args=[invite_instance_admin()])
            typer.echo(f"This link makes {'an' if admin_link else 'the first'} admin, and works once:\n  {link}")
        threading.Event().wait()
