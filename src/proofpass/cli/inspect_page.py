"""`proofpass inspect`."""

from typing import Annotated

import typer

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.arguments import BrowserPath
from proofpass.cli.exits import Exit, complain, wrong_call
from proofpass.reports.printable import printable
from proofpass.text.addresses import origin_of


def inspect(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page to open.")],
    most: Annotated[int, typer.Option(metavar="N", min=1, help="Show this many lines of each part.")] = 200,
    browser: BrowserPath = "",
) -> None:
    """Show a page as the pilot sees it: its controls, its lists and its readable text.

    Exits 0, or 3 when the page did not load, or 2 for a wrong call.
    """
    import asyncio

    from proofpass.browser.errors import BrowserLost, PageStuck
    from proofpass.page.condition import page_kind
    from proofpass.page.difference import lines
    from proofpass.page.tree import Page
    from proofpass.pilot.element_table import control_line, list_lines
    from proofpass.record.undeclared import Undeclared
    from proofpass.runner.inspecting import PageNotOpened, read_page

    if not origin_of(url):
        wrong_call(f"`{url}` is not a web address. Begin it with http:// or https://.")
    try:
        page = asyncio.run(read_page(url, browser))
    except BrowserNotFound as error:
        wrong_call(str(error))
    except (PageNotOpened, BrowserLost, PageStuck) as error:
        complain(f"{url} did not load: {error}")
        raise typer.Exit(Exit.INCOMPLETE) from None
    secrets = Undeclared()
    secrets.notice_page(page)
    page = Page(secrets.snapshot(page.snapshot))
    typer.echo(printable(f"{page.title or 'No title'}: {page.url} ({page_kind(page)})"))
    text, lists = lines(page), list(list_lines(page))
    for title, shown, total in (
        ("Controls", list(map(control_line, page.controls[:most])), len(page.controls)),
        ("Lists", lists[:most], len(lists)),
        ("Readable text", text[:most], len(text)),
    ):
        typer.echo(f"\n{title}")
        for line in shown + [f"and {total - most} more"] * (total > most) or ["none"]:
            typer.echo(printable(f"  {line}"))
