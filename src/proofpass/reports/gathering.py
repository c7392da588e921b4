"""Makes one suite of results files and certificates, wherever they have been copied to."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from proofpass.certificate.errors import Refused
from proofpass.history.runs import is_sabotaged
from proofpass.history.stored import CERTIFICATE, read_run
from proofpass.record.events import Ended
from proofpass.reports.suite import Entry, Suite, UnreadableResults, merged, read_suite, suite_of
from proofpass.reports.summary import PICTURE, REPORT, TRACE, RunSummary, summary_of, with_hindsight


def gather(paths: Sequence[Path]) -> Suite:
    """Raises `UnreadableResults` or `OSError`: a report that left something out could look better than it is."""
    suites, certificates = [], list[Path]()
    for path in paths:
        if path.is_dir():
            certificates += _certificates_in(path)
        elif _is_certificate(path):
            certificates.append(path)
        else:
            suites.append(_results(path))
    runs = {run.run_id: run for run in map(_certified, certificates) if run}
    ordered = sorted(runs.values(), key=lambda run: run.past.time)
    suite = merged([*suites, suite_of(with_hindsight(ordered, lambda _: []))])
    if not suite.entries:
        raise UnreadableResults("There is no run in what was given.")
    return suite


def _certificates_in(folder: Path) -> list[Path]:
    if found := sorted(folder.rglob(CERTIFICATE)):
        return found
    raise UnreadableResults(f"{folder} holds no {CERTIFICATE}.")


def _is_certificate(file: Path) -> bool:
    try:
        return b'"payloadType":' in file.read_bytes()
    except OSError as error:
        raise UnreadableResults(f"{file} cannot be read: {error.strerror or error}.") from None


def _certified(certificate: Path) -> RunSummary | None:
    try:
        record, judgement = read_run(certificate)
    except Refused as error:
        raise UnreadableResults(f"{certificate} cannot be read: {error}.") from None
    if is_sabotaged(record):
        return None
    seconds = sum(event.milliseconds for event in record.events if isinstance(event, Ended)) / 1000
    run = summary_of(record, judgement, seconds, certificate)
    return replace(run, report=run.beside(REPORT))


def _results(file: Path) -> Suite:
    try:
        suite = read_suite(file)
    except UnreadableResults as error:
        raise UnreadableResults(f"{file} cannot be read: {error}.") from None
    # It names its files by where they were on the machine that ran them.
    nearby = {found.parent.name: found.parent.absolute() for found in file.parent.rglob(CERTIFICATE)}
    return structs.replace(suite, entries=tuple(_moved(entry, nearby.get(entry.run_id)) for entry in suite.entries))


def _moved(entry: Entry, folder: Path | None) -> Entry:
    if folder is None:
        return entry
    names = {"certificate": CERTIFICATE, "report": REPORT, "picture": PICTURE, "trace": TRACE}
    return structs.replace(
        entry, **{kind: str(folder / name) if (folder / name).exists() else None for kind, name in names.items()}
    )
