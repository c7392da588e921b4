"""Sets Django up. There is no settings module: a home and a database URL are all that a process needs."""

import ipaddress
import os
import secrets
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.server import databases, limits
from proofpass.server.databases import CannotStart
from proofpass.server.network import resolving

_LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
_VALIDATORS = ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")


@dataclass(frozen=True)
class Instance:
    home: Home
    database_url: str
    host: str = "127.0.0.1"
    """The address that the server listens on."""
    public_url: str = ""
    """The address that people use, where a proxy stands in front."""

    @property
    def is_local(self) -> bool:
        """Whether only this machine can reach it."""
        return is_loopback(self.host) and is_loopback(urlsplit(self.public_url).hostname or self.host)

    @property
    def is_single_user(self) -> bool:
        """The embedded start, whose runs may reach loopback."""
        return self.is_local and databases.sqlite_file(self.database_url) is not None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def instance() -> Instance:
    configured: Instance = settings.PROOFPASS  # type: ignore[misc,unused-ignore]
    return configured


def configure(chosen: Instance) -> None:
    """Once in a process, before any model is imported. It touches no file and no database. Raises `CannotStart`."""
    try:
        resolving.read_resolver(os.environ.get(resolving.VARIABLE, ""))
    except ValueError as error:
        raise CannotStart(str(error)) from None
    settings.configure(**_settings(chosen))
    django.setup()


def open_database(*, migrate: bool) -> None:
    """The server migrates; a worker only checks that it has. Raises `CannotStart`."""
    from proofpass.server.core import instance_secret

    secret_file = databases.secret_file(instance().database_url, instance().home)
    if databases.sqlite_file(instance().database_url) or (migrate and not os.environ.get(instance_secret.VARIABLE)):
        _make_private(secret_file.parent)
    try:
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        if set(executor.loader.applied_migrations) - set(graph.nodes):
            raise CannotStart("The database was made by a newer proofpass. Upgrade this one.")
        if executor.migration_plan(graph.leaf_nodes()):
            if not migrate:
                raise CannotStart("The database is not up to date. Start `proofpass serve` on it first.")
            call_command("migrate", verbosity=0)
        settings.SECRET_KEY = instance_secret.find(os.environ, secret_file, is_server=migrate)
    except DatabaseError as error:
        raise CannotStart(f"The database cannot be used: {str(error).strip()}") from None
    except OSError as error:
        raise CannotStart(f"The secret in {secret_file} cannot be used: {error.strerror}.") from None


def _make_private(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The home's own .gitignore may be the user's, and say nothing of the database or its secret.
        write_atomically(folder / ".gitignore", b"*\n")


def _settings(chosen: Instance) -> dict[str, Any]:
    public = urlsplit(chosen.public_url)
    behind_tls = public.scheme == "https"
    names = [f"[{name}]" if ":" in name else name for name in (chosen.host, public.hostname) if name]
    if not chosen.is_local and not chosen.public_url:
        names.append(socket.gethostname())
    return {
        "PROOFPASS": chosen,
        "DEBUG": False,
        # Replaced by the instance's own once the database is open.
        "SECRET_KEY": secrets.token_urlsafe(50),
        "DATABASES": {"default": databases.settings_for(chosen.database_url)},
        "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField",
        "INSTALLED_APPS": [
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
            "django.contrib.messages",
            "proofpass.server.core",
            "proofpass.server.jobs",
        ],
        "MIDDLEWARE": [
            "django.middleware.security.SecurityMiddleware",
            "proofpass.server.pages.guard.guard",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "proofpass.server.pages.submissions.Once",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
        "ROOT_URLCONF": "proofpass.server.urls",
        "AUTH_PASSWORD_VALIDATORS": [
            {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in _VALIDATORS
        ],
        "CSRF_FAILURE_VIEW": "proofpass.server.pages.guard.stale_form",
        "FORM_RENDERER": "django.forms.renderers.Jinja2",
        "USE_I18N": False,
        "TIME_ZONE": "UTC",
        "ALLOWED_HOSTS": [*_LOOPBACK_NAMES, *names],
        "CSRF_TRUSTED_ORIGINS": [f"{public.scheme}://{public.netloc}"] if chosen.public_url else [],
        # Cookies ignore the port, and the app under test may well be another Django on the same host.
        "SESSION_COOKIE_NAME": "proofpass_session",
        "CSRF_COOKIE_NAME": "proofpass_csrf",
        "CSRF_COOKIE_HTTPONLY": True,
        "SESSION_COOKIE_SECURE": behind_tls,
        "CSRF_COOKIE_SECURE": behind_tls,
        "MESSAGE_STORAGE": "django.contrib.messages.storage.session.SessionStorage",
        "SECURE_HSTS_SECONDS": 365 * 24 * 3600 if behind_tls else 0,
        "DATA_UPLOAD_MAX_MEMORY_SIZE": limits.REQUEST_BYTES,
        "DATA_UPLOAD_MAX_NUMBER_FILES": 5,
        "LOGGING": {
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"stderr": {"class": "logging.StreamHandler"}},
            "loggers": {
                "django": {"handlers": ["stderr"], "level": "ERROR"},
                "django.security.DisallowedHost": {"level": "CRITICAL"},
                "waitress.queue": {"level": "ERROR"},
            },
        },
    }
