"""No form is carried out twice, and none buries what was saved after it was shown."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from server.furnished import SPEC, member_of
from server.page_forms import client_of, form_in, shown_once
from server.stored_runs import push
from server_runs import scenario

from proofpass.server.core import calibrating, vault
from proofpass.server.core.models import ApiToken, Invitation, Label, Project, Run
from proofpass.server.pages import accounts

AT = "/p/shop/settings/"


@pytest.fixture
def other(project):
    return client_of(member_of(project, "max", "admin"))


@pytest.mark.parametrize(
    ("page", "button", "typed", "made"),
    [
        (f"{AT}tokens/", "Create token", {"name": "CI"}, ApiToken),
        (f"{AT}members/", "Create invitation", {"note": "Grace"}, Invitation),
        ("/projects/", "Create project", {"name": "Second"}, Project),
        ("/p/shop/scenarios/", "Run all", {}, Run),
    ],
)
def test_a_form_that_is_sent_twice_is_carried_out_once(signed_in, project, page, button, typed, made):
    scenario(project, SPEC)
    before, form = made.objects.count(), form_in(signed_in.get(page), button)
    first, second = form.send(**typed), form.send(**typed)
    assert (made.objects.count() - before, second.redirect_chain) == (1, first.redirect_chain)
    assert first.redirect_chain and 'id="once"' not in second.text
    form_in(signed_in.get(page), button).send(**typed)
    assert made.objects.count() - before == 2


def test_a_second_click_waits_for_the_first_and_gets_its_answer(transactional_db, admin, signed_in, monkeypatch):
    form, create, began = form_in(signed_in.get("/projects/"), "Create project"), accounts.create_project, []
    both = threading.Event()

    def slow(*given):
        both.wait(30)
        return create(*given)

    def click(client):
        began.append(client)
        if len(began) == 2:
            threading.Timer(0.2, both.set).start()
        try:
            return client.post("/projects/", form.fields | {"name": "Twice"})["Location"]
        finally:
            connection.close()

    monkeypatch.setattr(accounts, "create_project", slow)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(click, [signed_in, client_of(admin)])) == ["/p/twice/"] * 2


def test_a_form_that_was_refused_can_be_sent_again(signed_in, project):
    form = form_in(signed_in.get(f"{AT}tokens/"), "Create token")
    assert [form.send(name=name).status_code for name in ("", "", "CI", "Laptop")] == [400, 400, 200, 200]
    assert project.tokens.count() == 2


def test_a_new_token_is_not_readable_in_the_database_while_it_waits_to_be_shown(signed_in, project):
    signed_in.post(f"{AT}tokens/", {"name": "CI"})
    waiting = str(Session.objects.get().get_decoded())
    assert shown_once(signed_in.get(f"{AT}tokens/")) not in waiting


def test_the_allow_list_takes_an_entry_after_a_password_link(admin):
    page = client_of(User.objects.create_superuser("root")).get("/server/")
    page = form_in(page, "Password link").send()
    assert "Runs may now reach 127.0.0.1:3000" in form_in(page, "Allow").send(range="127.0.0.1:3000").text


@pytest.mark.parametrize(
    ("page", "theirs", "mine", "said"),
    [
        ("verdict/", {"mode": "enforce"}, {"visual": "fail"}, "Verdict Enforcement is now Enforce"),
        ("verdict/", {"floor": "0.9"}, {"mode": "enforce"}, "Confidence floor is now 0.9"),
        ("general/", {"base_url": "https://shop.test"}, {"name": "Store"}, "Base URL is now https://shop.test"),
        ("model/", {"address": "https://models.test"}, {"model": "openai:a"}, "is now https://models.test"),
    ],
)
def test_a_stale_save_is_refused_and_the_next_keeps_both_changes(signed_in, other, page, theirs, mine, said):
    def shown():
        return form_in(other.get(AT + page), "Save")

    stale = form_in(signed_in.get(AT + page), "Save")
    shown().send(**theirs)
    refused = stale.send(**mine)
    assert (refused.status_code, said in refused.text) == (400, True)
    assert theirs.items() <= shown().fields.items() and not mine.items() <= shown().fields.items()
    assert form_in(refused, "Save").send().status_code == 200
    assert (theirs | mine).items() <= shown().fields.items()


def test_where_both_changed_one_field_the_second_is_told_and_decides(signed_in, other, project):
    stale = form_in(signed_in.get(f"{AT}general/"), "Save")
    other.post(f"{AT}general/", {"name": "Theirs"})
    refused = stale.send(name="Mine")
    assert "Project name is now Theirs" in refused.text
    form_in(refused, "Save").send()
    assert Project.objects.get().name == "Mine"


def test_a_secret_or_an_upload_is_stale_only_by_its_own_name(signed_in, other, project):
    secret, upload = (form_in(signed_in.get(AT + p), b) for p, b in (("secrets/", "Save"), ("uploads/", "Upload")))
    other.post(f"{AT}secrets/", {"name": "WORD", "value": "theirs"})
    other.post(f"{AT}uploads/", {"file": SimpleUploadedFile("a.txt", b"theirs")})
    assert [secret.send(name=name, value="mine").status_code for name in ("WORD", "OTHER")] == [400, 200]
    assert [upload.send(file=SimpleUploadedFile(n, b"mine")).status_code for n in ("a.txt", "b.txt")] == [400, 200]
    assert vault.secrets_of(project) == {"WORD": "theirs", "OTHER": "mine"}
    assert bytes(project.uploads.get(name="a.txt").content) == b"theirs"


@pytest.mark.parametrize(
    ("referer", "reached"),
    [("http://testserver/p/shop/scenarios/?page=1", "/p/shop/scenarios/"), ("http://[", "/p/shop/"), ("", "/p/shop/")],
)
def test_signing_in_after_a_form_was_sent_too_late_leads_back_to_its_page(project, referer, reached):
    page = Client().post("/p/shop/scenarios/run/", headers={"referer": referer}, follow=True)
    assert "so that was not done" in page.text
    back = page.client.post(
        page.redirect_chain[-1][0], {"username": "ada", "password": "a long pass phrase"}, follow=True
    )
    assert (back.status_code, back.request["PATH_INFO"]) == (200, reached)
    assert "It belongs to a button" in page.client.get("/p/shop/scenarios/run/").text


def test_a_label_and_the_calibration_target_notice_a_stale_save(signed_in, project):
    run, other = push(project), client_of(member_of(project, "max", "admin"))
    for path, button, theirs, mine, told in (
        (
            f"runs/{run.public_id}/",
            "was right",
            {"answer": "wrong"},
            {"answer": "right"},
            "max labelled this run",
        ),
        ("settings/calibration/", "Calibrate", {"target": "0.02"}, {"target": "0.2"}, "it is now 0.02"),
    ):
        stale = form_in(signed_in.get(f"/p/shop/{path}"), button)
        form_in(other.get(f"/p/shop/{path}"), button).send(**theirs)
        refusal = stale.send(**mine)
        assert told in refusal.text
        assert told not in form_in(refusal, button).send(**mine).text
    assert (Label.objects.get().answer, calibrating.fitted_for(project).target) == ("right", 0.2)
