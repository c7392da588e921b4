from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from server.furnished import member_of
from server.page_forms import client_of, form_in, shown_once

from proofpass.server import limits
from proofpass.server.core import invitations
from proofpass.server.core.models import FailedSignIn, Invitation
from proofpass.server.core.projects import create_project

PASSWORD = "a long pass phrase"
NEW = {"username": "grace", "password1": PASSWORD, "password2": PASSWORD}
CHANGED = dict.fromkeys(("new_password1", "new_password2"), "another pass phrase")


def sign_in(password=PASSWORD, name="ada", address="127.0.0.1", query=""):
    return Client().post(f"/sign-in/{query}", {"username": name, "password": password}, REMOTE_ADDR=address)


def password_link(by, person):
    return shown_once(by.post(f"/server/accounts/{person.pk}/reset/", follow=True))


@pytest.fixture
def root(db):
    return client_of(User.objects.create_superuser("root"))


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
    link = shown_once(signed_in.post("/p/shop/settings/members/", {"note": "Grace", "role": "member"}, follow=True))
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


def test_a_password_link_works_once_and_ends_other_sessions(signed_in, admin, root):
    link = password_link(root, admin)
    assert [Client().post(link, CHANGED).status_code for _ in range(2)] == [302, 404]
    assert signed_in.get("/projects/").status_code == 302
    assert sign_in("another pass phrase").status_code == 302
    root.post(f"/server/accounts/{admin.pk}/active/")
    assert sign_in("another pass phrase").status_code == 400


def test_a_disabled_account_takes_its_invitations_with_it(client, project, admin):
    root = User.objects.create_superuser("root")
    member_of(project, "max", "admin")
    links = [invitations.invite(project, "admin", by) for by in (admin, root)]
    client.force_login(root)
    client.post(f"/server/accounts/{admin.pk}/active/")
    assert [client.get(f"/join/{link}/").status_code for link in links] == [404, 200]


def test_a_new_project_reports_only_and_never_takes_anothers_address(signed_in, project, admin):
    address = signed_in.post("/projects/", {"name": "Shop"})["Location"]
    new = admin.memberships.exclude(project=project).get().project
    assert (address, new.mode) == (f"/p/{new.slug}/", "report-only")
    assert new.slug != project.slug


def test_a_password_link_ends_with_its_makers_account_and_stays_ended(root):
    maker = User.objects.create_superuser("mallory")
    link = password_link(client_of(maker), User.objects.get(username="root"))
    for switch in ({}, {"active": "yes"}):
        root.post(f"/server/accounts/{maker.pk}/active/", switch)
        assert Client().post(link, CHANGED).status_code == 404


def test_enabling_an_account_revives_neither_its_sessions_nor_its_links(signed_in, admin, root):
    link = password_link(root, admin)
    for switch in ({}, {"active": "yes"}):
        root.post(f"/server/accounts/{admin.pk}/active/", switch)
    assert [signed_in.get("/projects/").status_code, Client().get(link).status_code] == [302, 404]
    assert sign_in().status_code == 302


def test_a_password_link_lifts_the_lock_on_signing_in(admin, root):
    assert [sign_in("guess").status_code for _ in range(limits.FAILED_SIGN_INS + 1)][-1] == 429
    Client().post(password_link(root, admin), CHANGED)
    assert sign_in("another pass phrase").status_code == 302


def test_a_name_signs_in_whatever_its_capitals_and_has_one_lock(admin):
    assert sign_in(name="ADA").status_code == 302
    assert [sign_in("guess", name).status_code for name in ("ada", "Ada", "aDa", "adA", "ADa", "ADA")][-1] == 429


def test_an_invitation_promotes_a_member_and_is_not_spent_where_it_adds_nothing(project, admin):
    member = client_of(member_of(project, "max"))
    same, higher = (f"/join/{invitations.invite(project, role, admin)}/" for role in ("member", "admin"))
    assert "still unused" in member.post(same).text
    member.post(higher)
    assert project.memberships.get(user__username="max").role == "admin"
    assert [Client().get(link).status_code for link in (same, higher)] == [200, 404]


def test_an_admin_who_is_disabled_does_not_count_as_the_one_who_stays(signed_in, project, admin, root):
    root.post(f"/server/accounts/{member_of(project, 'max', 'admin').pk}/active/")
    for role in ("member", "none"):
        page = signed_in.post(f"/p/shop/settings/members/{admin.memberships.get().pk}/", {"role": role}, follow=True)
        assert "needs an admin who can sign in" in page.text


@pytest.mark.parametrize(("is_active", "button"), [(True, "Hand over and disable"), (False, "Hand over")])
def test_a_projects_only_admin_is_disabled_by_handing_it_over(project, admin, root, is_active, button):
    successor, outsider = member_of(project, "max"), User.objects.create_user("olga")
    User.objects.filter(pk=admin.pk).update(is_active=is_active)
    assert ("Hand over their projects" in root.get("/server/").text) is not is_active
    form = form_in(root.post(f"/server/accounts/{admin.pk}/active/", follow=True), button)
    assert [form.send(**{"admin-of-shop": each.pk}).status_code for each in (outsider, admin)] == [400, 400]
    assert User.objects.get(pk=admin.pk).is_active is is_active
    assert "ada can no longer sign in" in form.send(**{"admin-of-shop": successor.pk}).text
    assert (successor.memberships.get().role, project.changes.get().who) == ("admin", "root")


def test_anyone_but_the_last_admin_can_leave(signed_in, project):
    member = client_of(member_of(project, "max"))
    stays, leaves = (form_in(each.get("/p/shop/settings/members/"), "Leave").send() for each in (signed_in, member))
    assert "needs an admin" in stays.text and "You have left Shop" in leaves.text
    assert [each.get("/p/shop/").status_code for each in (signed_in, member)] == [200, 404]
