from pathlib import Path

import pytest
from cryptography.fernet import InvalidToken
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from proofpass.home import Home
from proofpass.server import configuration, databases
from proofpass.server.configuration import Instance
from proofpass.server.core import instance_secret, vault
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


def test_the_secret_is_kept_out_of_the_database_and_another_is_refused(db, tmp_path):
    InstanceValue.objects.all().delete()
    file, elsewhere = tmp_path / "postgresql.secret", tmp_path / "other.secret"
    secret = instance_secret.find({}, file, is_server=True)
    assert secret not in str(list(InstanceValue.objects.values())) and file.stat().st_mode & 0o077 == 0
    assert instance_secret.find({}, file, is_server=False) == secret
    assert instance_secret.find({instance_secret.VARIABLE: secret}, elsewhere, is_server=False) == secret
    with pytest.raises(CannotStart, match="another secret"):
        instance_secret.find({instance_secret.VARIABLE: "x" * 40}, file, is_server=True)
    for is_server in (True, False):
        with pytest.raises(CannotStart, match="neither in PROOFPASS_SECRET_KEY nor in"):
            instance_secret.find({}, elsewhere, is_server=is_server)
    assert not elsewhere.exists()


@pytest.mark.parametrize("by_variable", [True, False])
def test_a_secret_leaves_the_database_only_once_a_start_has_found_it_elsewhere(db, tmp_path, caplog, by_variable):
    InstanceValue.objects.all().delete()
    secret, file, kept = "s" * 40, tmp_path / "postgresql.secret", InstanceValue.objects.filter(name="secret")
    instance_secret.find({instance_secret.VARIABLE: secret}, file, is_server=True)
    InstanceValue.objects.create(name="secret", value=secret)
    for _ in ("in a container", "in a new one"):
        file.unlink(missing_ok=True)
        assert instance_secret.find({}, file, is_server=True) == file.read_text() == kept.get().value
    assert str(file) in caplog.text and secret not in caplog.text
    with pytest.raises(CannotStart):
        instance_secret.find({instance_secret.VARIABLE: "x" * 40}, file, is_server=True)
    given = {instance_secret.VARIABLE: secret} if by_variable else {}
    assert (instance_secret.find(given, file, is_server=False), kept.exists()) == (secret, True)
    assert (instance_secret.find(given, file, is_server=True), kept.exists()) == (secret, False)


def test_a_value_that_was_sealed_for_one_project_does_not_open_for_another():
    with pytest.raises(InvalidToken):
        vault.unseal(vault.seal("hunter2", "1"), "2")
