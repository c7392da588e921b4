"""The server's tests run on SQLite, or on PostgreSQL where PROOFPASS_TEST_DATABASE is `postgresql`."""

import os
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from proofpass.home import Home
from proofpass.server import configuration, databases
from proofpass.server.configuration import Instance

# Models cannot be imported before this. The database and the home are chosen when a test first needs them.
configuration.configure(Instance(Home(Path("unused")), "sqlite:///unused"))
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@receiver(connection_created)
def _reverse_unordered_rows(connection, **_):
    """PostgreSQL mostly gives them oldest first. Between the two, reliance on either order fails on every run."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA reverse_unordered_selects = ON")


@pytest.fixture(scope="session")
def database_url(tmp_path_factory):
    if os.environ.get("PROOFPASS_TEST_DATABASE") == "postgresql":
        from postgres_server import running_postgres

        with running_postgres() as url:
            yield url
    else:
        yield databases.default_url(Home(tmp_path_factory.mktemp("database")))


@pytest.fixture(scope="session")
def django_db_setup(database_url, django_db_blocker, tmp_path_factory):
    from django.db import connections

    settings.PROOFPASS = Instance(Home(tmp_path_factory.mktemp("home")), database_url)
    connections.settings["default"].update(databases.settings_for(database_url))
    del connections["default"]
    with django_db_blocker.unblock():
        configuration.open_database(migrate=True)
    # Tests that commit empty the tables, so processes that they start get the secret this way.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFPASS_SECRET_KEY", settings.SECRET_KEY)
        yield
    with django_db_blocker.unblock():
        connection.close()


@pytest.fixture
def admin(db):
    from django.contrib.auth.models import User

    return User.objects.create_user("ada", password="a long pass phrase")


@pytest.fixture
def project(admin):
    from proofpass.server.core.projects import create_project

    return create_project("Shop", admin)


@pytest.fixture
def signed_in(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def tab(runner, signed_in):
    """Signed in. Any script error, refused resource or request to another site fails the test."""
    from proofpass.server.serving import listening

    async def opened(url):
        context = await (await runner.chromium.ready()).new_context()
        session = settings.SESSION_COOKIE_NAME
        await context.add_cookies([{"name": session, "value": signed_in.cookies[session].value, "url": url}])
        page = await context.new_page()
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((url, "data:")) or complaints.append(sent.url))
        page.server = url
        return page

    complaints = []
    with listening(configuration.instance(), 0) as port:
        page = runner.wait_for(opened(f"http://127.0.0.1:{port}"))
        yield page
        runner.wait_for(page.context.close())
    assert complaints == []
