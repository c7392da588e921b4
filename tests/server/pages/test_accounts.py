import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from server.furnished import member_of

from proofpass.server import limits
from proofpass.server.core import invitations
from proofpass.server.core.models import FailedSignIn, Invitation
from proofpass.server.core.projects import create_project

PASSWORD = "a long pass phrase"
NEW = {"username": "grace", "password1": PASSWORD, "password2": PASSWORD}


def sign_in(password=PASSWORD, name="ada", address="127.0.0.1", query=""):
    return Client().post(f"/sign-in/{query}", {"username": name, "password": password}, REMOTE_ADDR=address)


def shown_once(response):
    return re.search(r'id="once"[^>]* value="([^"]+)"', response.text)[1]


def test_guessing_is_stopped_even_with_the_right_password_until_the_window_has_passed(admin):
    assert [sign_in("guess").status_code for _ in range(limits.FAILED_SIGN_INS + 1)] == [400] * 5 + [429]
    assert sign_in().status_code == 429
    assert sign_in(address="127.0.0.2").status_code == 302
    FailedSignIn.objects.update(at=F("at") - limits.SIGN_IN_WINDOW)
    assert sign_in().status_code == 302


def test_guesses_are_counted_across_addresses_and_across_accounts(admin):
    for number in range(limits.FAILED_SIGN_INS_PER_ACCOUNT):
        assert sign_in("guess", address=f"127.0.1.{number}").status_code == 400
    assert sign_in().status_code == 429
    tries = [sign_in("guess", f"user{number}") for number in range(limits.FAILED_SIGN_INS_PER_ADDRESS + 1)]
    assert [response.status_code for response in tries[-2:]] == [400, 429]


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/projects/", "/projects/"), ("//elsewhere.test/", "/"), ("https://elsewhere.test", "/")]
)
def test_signing_in_leads_only_to_this_server(admin, wanted, reached):
    assert sign_in(query=f"?next={wanted}")["Location"] == reached


def test_the_first_link_makes_an_admin_once_who_gets_only_the_project_that_nobody_has(client, project):
    unowned, stale, link = create_project("Default", None), *(invitations.invite_instance_admin() for _ in range(2))
    assert client.get(f"/join/{stale}/").status_code == 404
    assert client.post(f"/join/{link}/", NEW | {"password1": "12345678", "password2": "12345678"}).status_code == 400
    assert client.post(f"/join/{link}/", NEW, follow=True).request["PATH_INFO"] == "/p/default/"
    grace = User.objects.get(username="grace", is_superuser=True)
    assert [membership.project for membership in grace.memberships.all()] == [unowned]
    assert Client().post(f"/join/{link}/", NEW | {"username": "second"}).status_code == 404


def test_an_invitation_gives_its_role_and_no_more(signed_in, project):
    link = shown_once(signed_in.post("/p/shop/settings/members/", {"note": "Grace", "role": "member"}))
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    assert Client().post(link, NEW | {"role": "admin", "is_superuser": "on"})["Location"] == "/p/shop/"
    assert project.memberships.get(user__username="grace", user__is_superuser=False).role == "member"


def test_an_invitation_expires(client, project, admin):
    link = invitations.invite(project, "member", admin)
    Invitation.objects.update(expires_at=F("expires_at") - limits.INVITATION_LIFE - timedelta(seconds=1))
    assert "no longer works" in client.post(f"/join/{link}/", NEW).text


def test_a_project_keeps_one_admin(signed_in, project):
    own = f"/p/shop/settings/members/{project.memberships.get().pk}/"
    for role in ("member", "none"):
        assert "needs an admin" in signed_in.post(own, {"role": role}, follow=True).text
    assert project.memberships.get().role == "admin"


def test_whoever_is_removed_loses_the_project_and_the_links_that_they_made(signed_in, project):
    other, theirs = member_of(project, "max", "admin"), Client()
    theirs.force_login(other)
    link = invitations.invite(project, "admin", other)
    signed_in.post(f"/p/shop/settings/members/{other.memberships.get().pk}/", {"role": "none"})
    assert [theirs.get("/p/shop/").status_code, theirs.post(f"/join/{link}/").status_code] == [404, 404]


def test_a_password_link_works_once_and_ends_other_sessions(signed_in, admin):
    owner = Client()
    owner.force_login(User.objects.create_superuser("root"))
    link = shown_once(owner.post(f"/server/accounts/{admin.pk}/reset/"))
    new = dict.fromkeys(("new_password1", "new_password2"), "another pass phrase")
    assert [Client().post(link, new).status_code for _ in range(2)] == [302, 404]
    assert signed_in.get("/projects/").status_code == 302
    assert sign_in("another pass phrase").status_code == 302
    owner.post(f"/server/accounts/{admin.pk}/active/")
    assert sign_in("another pass phrase").status_code == 400


def test_a_disabled_account_takes_its_invitations_with_it(client, project, admin):
    root = User.objects.create_superuser("root")
    links = [invitations.invite(project, "admin", by) for by in (admin, root)]
    client.force_login(root)
    client.post(f"/server/accounts/{admin.pk}/active/")
    assert [client.get(f"/join/{link}/").status_code for link in links] == [404, 200]


def test_a_new_project_reports_only_and_never_takes_anothers_address(signed_in, project, admin):
    address = signed_in.post("/projects/", {"name": "Shop"})["Location"]
    new = admin.memberships.exclude(project=project).get().project
    assert (address, new.mode) == (f"/p/{new.slug}/", "report-only")
    assert new.slug != project.slug
