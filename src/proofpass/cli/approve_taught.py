"""The part of `proofpass approve` that is about taught steps and sentences."""

import getpass
import io
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import typer
from PIL import Image, ImageDraw

from proofpass.certificate.errors import Refused
from proofpass.cli.exits import file_errors, wrong_call
from proofpass.files import write_atomically
from proofpass.history.stored import CERTIFICATE, read_run
from proofpass.home import Home
from proofpass.pilot.replay.files import DamagedFile
from proofpass.record.events import Approval
from proofpass.record.remarks import PICTURE_UNITS, Pictured
from proofpass.reports.printable import printable
from proofpass.runner.approvals import Pending, approve
from proofpass.text.folding import quote


def show(waiting: Sequence[Pending], home: Home, *, with_pictures: bool) -> None:
    for each in waiting:
        lines = [f"{each.name}  {each.spec}: the {each.kind} {quote(each.entry.words, 300)}, taught by {each.entry.by}"]
        lines += [f"  {'does' if each.kind == 'step' else 'means':<9}{meaning}" for meaning in each.meaning]
        lines.append(f"  doubt    {each.awaits.reason}")
        if with_pictures:
            lines.append(f"  picture  {_picture(each, home) or 'none in this home; run the spec here to get one'}")
        typer.echo("\n".join(map(printable, lines)))


def accept(chosen: Sequence[Pending], by: str) -> None:
    approval = Approval(by.strip() or account_name(), datetime.now(UTC).isoformat(timespec="seconds"))
    for each in chosen:
        try:
            with file_errors(f"{each.file} cannot be written"):
                approve(each, approval)
        except DamagedFile as error:
            wrong_call(f"{error}.")
    typer.echo(printable(f"Approved {len(chosen)} of what was taught, as {approval.by}. Commit the replay files."))


def account_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        wrong_call("This account has no name. Say who approves with --by.")


def _picture(pending: Pending, home: Home) -> Path | None:
    """The page after the step, with what its checks looked at ringed."""
    folder = home.runs_folder / Path(pending.awaits.run).name
    with suppress(OSError, Refused):
        record, _ = read_run(folder / CERTIFICATE)
        for event in record.events:
            if isinstance(event, Pictured) and event.step == pending.awaits.position and event.picture in record.blobs:
                file = folder / f"approve-{pending.name}.png"
                write_atomically(file, _ringed(record.blobs[event.picture], event))
                return file
    return None


def _ringed(picture: bytes, event: Pictured) -> bytes:
    with Image.open(io.BytesIO(picture)) as source:
        drawn, out = source.convert("RGB"), io.BytesIO()
    for outline in event.outlines:
        edges = [edge * drawn.size[at % 2] / PICTURE_UNITS for at, edge in enumerate(outline.box)]
        ImageDraw.Draw(drawn).rectangle(edges, outline=(220, 0, 120), width=2)
    drawn.save(out, "PNG")
    return out.getvalue()
