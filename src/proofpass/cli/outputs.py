"""The files that a call writes for CI."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.exits import complain, file_errors, wrong_call
from proofpass.files import is_stream, write_atomically

if TYPE_CHECKING:
    from proofpass.reports.suite import Suite

JsonFile = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Write the results here.")]
JunitFile = Annotated[Path | None, typer.Option("--junit", metavar="FILE", help="Write JUnit XML here.")]
CtrfFile = Annotated[Path | None, typer.Option("--ctrf", metavar="FILE", help="Write a CTRF report here.")]
HtmlFile = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write an index of the runs here.")]


@dataclass(frozen=True)
class Outputs:
    json: Path | None = None
    junit: Path | None = None
    ctrf: Path | None = None
    html: Path | None = None

    def __iter__(self) -> Iterator[tuple[str, Path]]:
        return ((f"--{name}", path) for name, path in vars(self).items() if path)

    def clear(self) -> None:
        """Proves that each file can be written, and leaves no earlier results to be taken for this call's."""
        from proofpass.spec.loading import SUFFIXES

        flags: dict[Path, str] = {}
        for flag, path in self:
            if path.suffix.lower() in (*SUFFIXES, ".csv", ".pem") or path.name == "certificate.json":
                wrong_call(
                    f"{flag} {path} is named like a spec, its data, a key or a certificate, and would be overwritten."
                )
            with file_errors(f"{flag} {path} cannot be written"):
                if (other := flags.setdefault(path.resolve(), flag)) != flag:
                    wrong_call(f"{other} and {flag} both name {path}. Give each a file of its own.")
        for flag, path in self:
            with file_errors(f"{flag} {path} cannot be written"):
                if is_stream(path):
                    path.stat()
                else:
                    write_atomically(path, b"")
                    path.resolve().unlink()

    def reserve(self, planned: "Suite") -> None:
        """Lists every run as unfinished, which is then what CI finds if the call is killed."""
        files = (path if path and not is_stream(path) else None for path in (self.junit, self.ctrf))
        Outputs(None, *files).write(planned)

    def write(self, suite: "Suite", results: bytes = b"") -> bool:
        """Whether all were written. One that fails does not cost the others."""
        from proofpass.reports.ctrf import ctrf
        from proofpass.reports.junit import junit
        from proofpass.reports.overviews import suite_index

        makers: dict[str, Callable[[Path], bytes]] = {
            "--json": lambda _: results,
            "--junit": lambda _: junit(suite),
            "--ctrf": lambda _: ctrf(suite),
            "--html": lambda path: suite_index(suite, path),
        }
        written = True
        for flag, path in self:
            try:
                write_atomically(path, makers[flag](path))
            except OSError as error:
                complain(f"{flag} {path} cannot be written: {error.strerror or error}.")
                written = False
        return written


def add_job_summary(suite: "Suite") -> None:
    """In a GitHub job only. Nobody asked for it by a flag, so it cannot change the exit code."""
    from proofpass.reports.overviews import job_summary

    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("ab") as summary:
                summary.write(job_summary(suite))
        except OSError as error:
            complain(f"The job summary {path} cannot be written: {error.strerror or error}.")
