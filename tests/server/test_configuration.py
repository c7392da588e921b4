from pathlib import Path

import pytest
from cryptography.fernet import InvalidToken
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from proofpass.home import Home
from proofpass.server import configuration, databases
from proofpass.server.configuration import Instance
from proofpass.server.core import vault
from proofpass.server.core.models import InstanceValue
from proofpass.server.databases import CannotStart

HOME, SQLITE, POSTGRES = Home(Path("home")), "sqlite:///a", "postgresql://db.test/a"


def test_the_migrations_are_those_of_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_database_from_a_newer_version_is_refused(db):
    MigrationRecorder(connection).record_applied("core", "9999_from_the_future")
    with pytest.raises(CannotStart, match="newer proofpass"):
        configuration.open_database(migrate=True)


def test_a_postgresql_url_is_read_whole():
    read = databases.settings_for("postgres://a%40b:p%2Fw@db.test:6543/runs?sslmode=require")
    assert [read[part] for part in ("USER", "PASSWORD", "HOST", "PORT")] == ["a@b", "p/w", "db.test", "6543"]
    assert (read["NAME"], read["OPTIONS"]["sslmode"]) == ("runs", "require")


@pytest.mark.parametrize("url", ["mysql://a:hunter2@db.test/a", "postgresql://a:hunter2@db.test:x/a", "postgresql://"])
def test_a_wrong_url_is_refused_without_its_password(url):
    with pytest.raises(CannotStart, match="must be postgresql://") as refused:
        databases.settings_for(url)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("instance", "is_single_user"),
    [
        (Instance(HOME, SQLITE), True),
        (Instance(HOME, SQLITE, "::1"), True),
        (Instance(HOME, SQLITE, "0.0.0.0"), False),
        (Instance(HOME, SQLITE, public_url="https://proofpass.test"), False),
        (Instance(HOME, POSTGRES), False),
    ],
)
def test_only_the_embedded_start_on_loopback_is_single_user(instance, is_single_user):
    assert instance.is_single_user is is_single_user


@pytest.mark.parametrize("beside_sqlite", [True, False])
def test_every_process_gets_the_same_secret_and_another_is_refused(db, tmp_path, beside_sqlite):
    InstanceValue.objects.all().delete()
    file = tmp_path / "server.sqlite3" if beside_sqlite else None
    secret = vault.instance_secret({}, file)
    assert vault.instance_secret({}, file) == secret
    assert InstanceValue.objects.filter(value=secret).exists() is not beside_sqlite
    with pytest.raises(CannotStart, match="another secret"):
        vault.instance_secret({vault.VARIABLE: "x" * 40}, file)


def test_a_value_that_was_sealed_for_one_project_does_not_open_for_another():
    with pytest.raises(InvalidToken):
        vault.unseal(vault.seal("hunter2", "1"), "2")
