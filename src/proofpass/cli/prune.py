"""`proofpass prune`."""

import re
import shutil
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath
from proofpass.cli.exits import file_errors, wrong_call
from proofpass.home import Home
from proofpass.reports.printable import printable

_SECONDS = {"h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}
_BYTES = {"kb": 10**3, "mb": 10**6, "gb": 10**9}


def prune(
    keep: Annotated[int | None, typer.Option(metavar="N", min=0, help="Keep each test's latest N runs.")] = None,
    older_than: Annotated[str, typer.Option(metavar="AGE", help="Delete runs older than this: 12h, 30d, 8w.")] = "",
    max_size: Annotated[str, typer.Option(metavar="SIZE", help="Delete the oldest runs down to this: 500MB.")] = "",
    last_passes: Annotated[bool, typer.Option("--last-passes", help="Do not spare each test's last pass.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the runs, and delete none.")] = False,
    home: HomePath = DEFAULT_HOME,
) -> None:
    """Delete old runs, with their certificates and reports. Keys, replay files, baselines and calibration stay."""
    from proofpass.history.index import Index, UnusableIndex
    from proofpass.history.pruning import Limits, beyond, run_folders
    from proofpass.reports.wording import counted

    if keep is None and not older_than and not max_size:
        wrong_call("Give a limit: --keep N, --older-than AGE or --max-size SIZE.")
    age = timedelta(seconds=_amount("--older-than", older_than, _SECONDS, "12h, 30d or 8w")) if older_than else None
    size = _amount("--max-size", max_size, _BYTES, "800KB, 500MB or 2GB") if max_size else None
    limits, now = Limits(keep, age, size, not last_passes), datetime.now(UTC)
    if not Home(home).runs_folder.is_dir():
        typer.echo(printable(f"Nothing has run under {home}, so there is nothing to delete."))
        return
    try:
        with file_errors(f"--home {home} cannot be pruned"):
            folders = run_folders(Home(home), now)
            doomed = beyond(limits, folders, now)
            for folder in doomed:
                if dry_run:
                    typer.echo(printable(f"{folder.path}  {folder.test}".strip()))
                else:
                    shutil.rmtree(folder.path)
            Index(Home(home)).refresh()
    except UnusableIndex as error:
        wrong_call(str(error))
    freed = sum(folder.size for folder in doomed)
    folders = [folder for folder in folders if folder.is_ours]
    left = sum(folder.size for folder in folders) - freed
    typer.echo(
        f"{'Would delete' if dry_run else 'Deleted'} {counted(len(doomed), 'run')} ({freed / 1e6:.1f} MB), "
        f"leaving {len(folders) - len(doomed)} ({left / 1e6:.1f} MB)."
    )
    if size is not None and left > size:
        typer.echo(
            "That is over --max-size, since each test's last pass and each build's failures are spared. "
            "--last-passes and --older-than lift that."
        )


def _amount(flag: str, text: str, units: Mapping[str, int], examples: str) -> int:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([a-z]+)", text.strip().lower())
    if not match or match[2] not in units:
        wrong_call(f"{flag} {text} is not a number with a unit. Write it like {examples}.")
    return round(float(match[1]) * units[match[2]])
