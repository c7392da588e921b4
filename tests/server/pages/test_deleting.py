from django.apps import apps
from django.contrib.auth.models import User
from server.furnished import furnish
from server.page_forms import form_in
from server.stored_runs import push

from proofpass.home import Home
from proofpass.server.core.importing import adopt
from proofpass.server.core.projects import create_project
from proofpass.server.jobs import attempts, deleting

OF_THE_SERVER = ("IssuerKey", "Submission", "InstanceValue")


def rows():
    models = (model for app in ("core", "jobs") for model in apps.get_app_config(app).get_models())
    return {model.__name__: model.objects.count() for model in models if model.__name__ not in OF_THE_SERVER}


def test_a_deleted_project_leaves_nothing_and_takes_nothing_of_anothers(signed_in, admin, monkeypatch):
    monkeypatch.setattr(deleting, "_RUNS_AT_ONCE", 2)
    furnish(create_project("Other", User.objects.create_user("olga")), admin, "Theirs")
    before, shop = rows(), furnish(create_project("Shop", admin), admin, "Ours")
    push(shop.project)
    under_way = attempts.take(shop.queued.pk, 0, "a worker", "its token")
    form = form_in(signed_in.get("/p/shop/settings/delete/"), "Delete the project")
    assert (form.send(name="Other").status_code, attempts.is_held(under_way)) == (400, True)
    assert "Shop is deleted" in form.send(name="Shop").text
    assert (rows(), attempts.is_held(under_way)) == (before, False)
    assert form.send(name="Shop").request["PATH_INFO"] == "/projects/"


def test_the_homes_runs_never_go_to_a_namesake_of_its_deleted_project(admin, tmp_path):
    deleting.delete_project(adopt(Home(tmp_path)))
    assert create_project("Default", admin).slug == "default"
    assert adopt(Home(tmp_path)) is None
