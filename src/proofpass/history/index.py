"""The runs under a home, in SQLite. The certificates are the truth, and the index can always be made again."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from proofpass.certificate.errors import Refused
from proofpass.history.runs import PastRun, is_sabotaged, past_run
from proofpass.history.stored import CERTIFICATE, read_run
from proofpass.home import Home
from proofpass.record.chain import text_bytes
from proofpass.record.events import Verdict

FORMAT = 1
DEPTH = 200
"""How many of a test's latest runs are looked at, besides its last pass."""
WAIT_SECONDS = 10.0
# A folder that holds no run of the history has a row with no test, so that it is read only once.
_SCHEMA = (
    "CREATE TABLE runs (folder BLOB PRIMARY KEY, test BLOB, time TEXT, passed INTEGER, run TEXT)",
    "CREATE INDEX by_test ON runs (test, time)",
    f"PRAGMA user_version = {FORMAT}",
)
_LATEST = "SELECT time, rowid, run FROM runs WHERE test = ? AND passed >= ? ORDER BY time DESC, rowid DESC LIMIT ?"


class UnusableIndex(Exception):
    """The message names the file, the cause and the cure."""


class _Damaged(UnusableIndex):
    pass


class Index:
    """Each method is a short connection of its own, so that calls on one home never hold each other up for long."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.path = home.path / "history.sqlite"

    def refresh(self) -> None:
        """Takes in the certificates that it lacks, and forgets those that are gone. A damaged file is made again."""
        try:
            self._catch_up()
        except _Damaged:
            self.rebuild()

    def rebuild(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
            self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
        except OSError as error:
            raise UnusableIndex(f"{self.path} cannot be replaced: {error.strerror or error}.") from None
        self._catch_up()

    def add(self, folder: Path, run: PastRun | None) -> None:
        row = (None, None, None, None) if run is None else _row(run)
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?)", (text_bytes(folder.name), *row))

    def tests(self) -> list[str]:
        """Their keys, in order."""
        with self._open() as database:
            rows = database.execute("SELECT run FROM runs WHERE test IS NOT NULL GROUP BY test ORDER BY test")
            return [_run(stored).key for (stored,) in rows]

    def runs_of(self, key: str) -> list[PastRun]:
        """Oldest first."""
        with self._open() as database:
            rows = {
                row
                for passed, most in ((False, DEPTH), (True, 1))
                for row in database.execute(_LATEST, (text_bytes(key), passed, most))
            }
            return [_run(stored) for *_, stored in sorted(rows)]

    def every_run(self) -> Iterator[tuple[str, PastRun]]:
        """Each with the name of its folder, oldest first."""
        with self._open() as database:
            rows = database.execute("SELECT folder, run FROM runs WHERE test IS NOT NULL ORDER BY time, rowid")
            for folder, stored in rows:
                yield folder.decode(), _run(stored)

    def _catch_up(self) -> None:
        # Read before the folders are listed, or another call's newest run would be taken for one that is gone.
        with self._open() as database:
            known = {folder for (folder,) in database.execute("SELECT folder FROM runs")}
        there = {text_bytes(path.parent.name): path for path in self._home.runs_folder.glob(f"*/{CERTIFICATE}")}
        if gone := known - there.keys():
            with self._open() as database:
                database.executemany("DELETE FROM runs WHERE folder = ?", [(folder,) for folder in gone])
        for certificate in sorted((there[folder] for folder in there.keys() - known), key=_written):
            try:
                record, judgement = read_run(certificate)
            except OSError:
                continue
            except Refused:
                self.add(certificate.parent, None)
            else:
                self.add(certificate.parent, None if is_sabotaged(record) else past_run(record, judgement))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as database, database:
                # What a power cut loses is read from the certificates again.
                database.execute("PRAGMA synchronous = OFF")
                self._require_format(database)
                yield database
        except (sqlite3.Error, ValueError, msgspec.ValidationError) as error:
            # Any error but one of access means that the file is not what this code wrote.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
            if code & 0xFF in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _Damaged(f"{self.path} is damaged ({error}). Run `proofpass history --rebuild`.") from None
            raise UnusableIndex(f"{self.path} cannot be used: {error}.") from None

    def _require_format(self, database: sqlite3.Connection) -> None:
        if _format(database) == 0:
            database.execute("BEGIN IMMEDIATE")
            for statement in _SCHEMA if _format(database) == 0 else ():
                database.execute(statement)
            database.commit()
        if (found := _format(database)) > FORMAT:
            raise UnusableIndex(
                f"{self.path} is of format {found}, and this proofpass reads {FORMAT}. "
                "Upgrade, or run `proofpass history --rebuild`."
            )


def _format(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _written(certificate: Path) -> float:
    """A record's time is in whole seconds, so this orders the runs within one."""
    try:
        return certificate.stat().st_mtime
    except OSError:
        return 0.0


def _row(run: PastRun) -> tuple[bytes, str, bool, str]:
    # The standard encoder, since a page's text may hold half a surrogate pair.
    return text_bytes(run.key), run.time, run.verdict is Verdict.PASSED, json.dumps(msgspec.to_builtins(run))


def _run(stored: str) -> PastRun:
    return msgspec.convert(json.loads(stored), PastRun)
