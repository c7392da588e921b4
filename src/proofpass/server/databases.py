"""From a database URL to Django's settings for it."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from proofpass.home import Home

_SQLITE = "sqlite:///"


class CannotStart(Exception):
    """The message names the setting that is wrong, and what to do."""


def default_url(home: Home) -> str:
    return _SQLITE + (home.path / "server" / "server.sqlite3").resolve().as_posix()


def sqlite_file(url: str) -> Path | None:
    return Path(url.removeprefix(_SQLITE)).resolve() if url.startswith(_SQLITE) else None


def secret_file(url: str, home: Home) -> Path:
    file = sqlite_file(url)
    return file.with_suffix(".secret") if file else (home.path / "server" / "postgresql.secret").resolve()


def settings_for(url: str) -> dict[str, Any]:
    if file := sqlite_file(url):
        # A deferred transaction that goes on to write fails at once, where an immediate one waits its turn.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": pragmas}
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file), "OPTIONS": options, "CONN_MAX_AGE": 600}
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        parts = None
    if parts is None or parts.scheme.partition("+")[0] not in ("postgres", "postgresql") or not parts.path.strip("/"):
        # The URL is not repeated, since it may hold a password.
        raise CannotStart("The database URL must be postgresql://USER:PASSWORD@HOST:PORT/NAME or sqlite:///PATH.")
    query = dict(parse_qsl(parts.query))
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": unquote(parts.path.strip("/")),
        "USER": query.pop("user", unquote(parts.username or "")),
        "PASSWORD": query.pop("password", unquote(parts.password or "")),
        "HOST": query.pop("host", unquote(parts.hostname or "")),
        "PORT": query.pop("port", str(port or "")),
        "OPTIONS": {"connect_timeout": 10, **query},
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
