"""The stored state of a named login, which specs, workers and calls share."""

import hashlib
import json
import re
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.spec.model import Spec

FORMAT = 1
# Long, and with both letters and digits: a session id or a signed token, not a preference.
_CREDENTIAL = re.compile(r"(?<![\w.+/=%-])(?=[\w.+/=%-]*\d)(?=[\w.+/=%-]*[A-Za-z])[\w.+=%-][\w.+/=%-]{19,}", re.ASCII)
# Enough of a long token to make the rest useless. The whole would be slow to search for.
_HIDDEN_END = 64
_MOST_HIDDEN = 40


class LoginFailed(Exception):
    pass


class Session(Struct, frozen=True):
    login: str
    state: dict[str, Any]
    since: float = 0.0
    """When it signed in; 0 for a state that was imported."""
    landing: str = ""
    """The address at which the login ended, where its last expectations can be tried again."""
    shown: tuple[str, ...] = ()
    """What looks like a token in that address's path and page."""
    format: int = FORMAT

    def credentials(self) -> list[str]:
        """What the app showed to the user, like a workspace's id, is none."""
        origins = self.state.get("origins", ())
        stored = (entry for origin in origins for entry in origin.get("localStorage", ()))
        values = [str(entry.get("value", "")) for entry in (*self.state.get("cookies", ()), *stored)]
        tables = (table for origin in origins for base in origin.get("indexedDB", ()) for table in base["stores"])
        values += [json.dumps(table["records"]) for table in tables]
        found = (each for value in values for each in _CREDENTIAL.findall(value) if each not in self.shown)
        return list(dict.fromkeys(each[-_HIDDEN_END:] for each in found))[:_MOST_HIDDEN]

    def has_lapsed_cookie(self) -> bool:
        """Of those that scripts cannot read, as a session's is. Others, like a tracker's, lapse all the time."""
        cookies = self.state["cookies"]
        return any(cookie.get("httpOnly") and 0 < cookie.get("expires", 0) < time.time() for cookie in cookies)


def shown_in(address: str, text: str) -> tuple[str, ...]:
    return tuple(_CREDENTIAL.findall(f"{urlsplit(address).path.replace('/', ' ')} {text}"))


@dataclass
class KnownSessions:
    """What one call has found out about its logins, by their files."""

    alive: dict[Path, Session] = field(default_factory=dict, repr=False)
    failures: dict[Path, str] = field(default_factory=dict)
    """So that a wrong password is tried once, and does not lock the account."""


class _Origin(Struct):
    origin: str
    stored: list[dict[str, str]] = msgspec.field(name="localStorage", default_factory=list)


class _StorageState(Struct):
    cookies: list[dict[str, Any]]
    origins: list[_Origin] = msgspec.field(default_factory=list)


def file_for(home: Home, name: str, signing_in: Spec) -> Path:
    """Another app, user or password is another session."""
    given = [signing_in.version, signing_in.base_url, dict(signing_in.variables), dict(signing_in.secrets)]
    mark = hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:12]
    stem = re.sub(r"[^\w-]+", "-", name)[:60]
    return home.logins_folder / f"{stem}.{mark}.json"


def load(file: Path) -> Session | None:
    """A file that is missing, damaged or of another format only costs a new login."""
    try:
        session = msgspec.json.decode(file.read_bytes(), type=Session)
        msgspec.convert(session.state, _StorageState)
    except (OSError, ValueError):
        return None
    return session if session.format == FORMAT else None


def save(file: Path, session: Session) -> None:
    write_atomically(file, msgspec.json.encode(session))


def imported(name: str, file: Path) -> Session:
    try:
        state = json.loads(file.read_bytes())
        msgspec.convert(state, _StorageState)
    except OSError as error:
        raise LoginFailed(f"the login “{name}” needs {file}, which cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise LoginFailed(f"{file} is not a storage state of Playwright's: {error}") from None
    return Session(name, state)
