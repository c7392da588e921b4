"""Walks every route as each kind of visitor. The routes come from the URL configuration, so none can be left out."""

import re

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from loopback_dns import serve_names
from server.furnished import furnish, member_of

from proofpass.server.core import accounts, tokens
from proofpass.server.core.models import IssuerKey
from proofpass.server.core.projects import create_project
from proofpass.server.jobs import domains

PRIVATE = "shop-private-4711"
HOSTILE = f'{PRIVATE}"></textarea></title><script>alert(1)</script>'
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")

# Whatever is not named here is held to the strictest rule of its kind.
PUBLIC = {"sign-in", "sign-out", "verify", "public-key", "join", "reset-password", "openapi-json", "api-root"}
SIGNED_IN = {"home", "projects", "password"}
MEMBERS_MAY_POST = {
    *("analysis", "scenarios", "runs", "run", "certificate", "picture", "issues", "issue", "version"),
    *("settings", "certificates", "changes", "uploads", "remove-upload", "schedules", "remove-schedule", "resolve"),
    *("new-scenario", "scenario", "check-spec", "run-all", "run-scenario", "remove-scenario", "restore-scenario"),
    *("cancel", "run-again", "retire-test", "label", "approve", "leave"),
    *("pick", "settle-binding", "teach-all", "import-cases"),
}


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern)


@pytest.fixture
def shop(project, admin, monkeypatch):
    shop = furnish(project, admin, HOSTILE)
    shop.member = member_of(project, "max")
    shop.outsider = User.objects.create_user("olga")
    shop.other = create_project("Other", shop.outsider)
    shop.owner = User.objects.create_superuser("root")
    shop.password_link = accounts.password_link(shop.member, shop.owner)
    shop.range = domains.allow("127.0.0.1:9", by="root")
    with serve_names() as names:
        monkeypatch.setenv("PROOFPASS_DNS", f"127.0.0.1:{names.server_address[1]}")
        yield shop


def address(route, shop, project=None):
    """With the ids of the shop's things, whichever project it is asked through."""
    owners = {
        "members": shop.member.memberships.get(),
        "invitations": shop.invitation,
        "tokens": shop.project.tokens.get(),
        "secrets": shop.secret,
        "keys": shop.key,
        "domains": shop.domain,
        "uploads": shop.upload,
        "scenarios": shop.scenario,
        "tests": shop.run.case,
        "schedules": shop.schedule,
        "issues": shop.issue,
        "allow-list": shop.range,
        "accounts": shop.member,
        "password": shop.member,
    }
    values = {
        "slug": (project or shop.project).slug,
        "run_id": shop.run.public_id,
        "version_number": 2,
        "key_id": IssuerKey.objects.get().key_id,
        "token": shop.link if route.startswith("/join") else shop.password_link,
        "path": "new.yaml",
    }
    route = re.sub(r"([\w-]+)/<int:number>", lambda found: f"{found[1]}/{owners[found[1]].pk}", route)
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route)


def everything():
    skipped = {"Session", "ApiToken"}
    rows = {
        model: list(model.objects.order_by("pk").values_list())
        for model in apps.get_models()
        if model.__name__ not in skipped
    }
    return rows, list(apps.get_model("core", "ApiToken").objects.order_by("pk").values_list("digest"))


def visitor(user=None, token=""):
    client = Client(headers={"host": "localhost", **({"authorization": f"Bearer {token}"} if token else {})})
    if user:
        client.force_login(user)
    return client


def ask(client, method, path):
    """The response, with whatever it changed undone."""
    with transaction.atomic():
        cookies = client.cookies.__class__(client.cookies)
        response = client.generic(method, path)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def expected(name, route, who, method):
    """A status, `sign in`, or `in` for a visitor who gets through."""
    if name in PUBLIC:
        return "in"
    if route.startswith("/api/"):
        return 401
    if who == "anonymous":
        return "sign in"
    if name in SIGNED_IN:
        return "in"
    if not route.startswith("/p/"):
        return "in" if who == "server admin" else 403
    if who in ("outsider", "server admin"):
        return 404
    return "in" if who == "admin" or method == "GET" or name in MEMBERS_MAY_POST else 403


def outcome(name, response):
    if response.status_code == 302 and response["Location"].startswith("/sign-in/?next="):
        return "sign in"
    is_in = response.status_code in (200, 201, 302, 400, 409, 422) or (name, response.status_code) == ("api-root", 404)
    return "in" if is_in else response.status_code


@pytest.mark.parametrize("who", ["admin", "member", "outsider", "anonymous", "server admin"])
def test_every_route_admits_exactly_those_that_it_should(shop, admin, who):
    people = {"admin": admin, "member": shop.member, "outsider": shop.outsider, "server admin": shop.owner}
    client, wrong = visitor(people.get(who)), []
    for name, route in routes():
        path = address(route, shop)
        answers = [(method, ask(client, method, path)) for method in METHODS]
        served = [(method, response) for method, response in answers if response.status_code != 405]
        assert served, route
        for method, response in served:
            if outcome(name, response) != expected(name, route, who, method):
                wrong.append((method, route, response.status_code))
            content = response.getvalue()
            assert who in ("admin", "member") or PRIVATE.encode() not in content, route
            assert b"never to be seen" not in content, route
            assert "default-src 'none'" in response["Content-Security-Policy"], route
            if response["Content-Type"].startswith("text/html"):
                assert b"<script>alert" not in content, route
    assert wrong == []


def test_the_walk_would_see_a_leak(shop, admin):
    client, tabs = visitor(admin), {"analysis", "scenarios", "runs", "run", "issue", "version", "tokens", "members"}
    pages = [client.get(address(route, shop)).content for name, route in routes() if name in tabs]
    assert [f"{PRIVATE}&#34;&gt;&lt;/textarea".encode() in page for page in pages] == [True] * len(tabs)


@pytest.mark.parametrize("by_token", [False, True])
def test_no_route_reaches_a_projects_things_through_another_project(shop, by_token):
    client = visitor(token=tokens.create_token(shop.other, "CI", "olga")) if by_token else visitor(shop.outsider)
    theirs = [route for name, route in routes() if route.startswith("/api/" if by_token else "/p/")]
    paths = {route: address(route, shop, shop.other) for route in theirs}
    before = everything()
    for route, path in paths.items():
        names_a_thing = "number>" in route or "run_id>" in route
        for method in METHODS if names_a_thing else ["GET"]:
            response = client.generic(method, path)
            assert PRIVATE.encode() not in response.content, route
            assert not names_a_thing or response.status_code in (404, 405), (method, route)
    assert len(paths) > 10
    assert everything() == before


def test_a_token_opens_the_api_and_no_page(shop):
    client = visitor(token=shop.token)
    for name, route in routes():
        found = {outcome(name, ask(client, method, address(route, shop))) for method in METHODS} - {405}
        assert found == {"in" if route.startswith("/api/") or name in PUBLIC else "sign in"}, route


def test_no_page_takes_a_form_from_another_site(shop):
    client = Client(enforce_csrf_checks=True, headers={"host": "localhost"})
    client.force_login(shop.owner)
    for name, route in routes():
        if not route.startswith("/api/") and name != "verify":
            assert b"The form was not accepted" in client.post(address(route, shop)).content, route


def test_a_name_that_the_server_was_not_given_is_refused(db):
    assert Client().get("/sign-in/", headers={"host": "rebound.test"}).status_code == 400
