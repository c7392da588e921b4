import io
import re
import zipfile

import pytest
from sample_runs import SPEC
from server.page_forms import form_in
from server.stored_runs import push, queue
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.server.core import intake, lifecycle, retention
from proofpass.server.core.projects import create_project
from proofpass.server.pages.trends import trend_of

AT = "/p/shop/settings/retention/"


def keep(client, days):
    return form_in(client.get(AT), "Save").send(keep_days=days)


def test_nothing_is_deleted_until_an_admin_has_been_offered_the_certificates(signed_in, project, tmp_path):
    old, _ = push(project, days_ago=40), push(project)
    retention.delete_expired()
    warning = keep(signed_in, 30)
    retention.delete_expired()
    assert ("this deletes 1 run for good" in warning.text, project.runs.count()) == (True, 2)

    download = signed_in.get(re.search(r'href="([^"]*certificates.zip[^"]*)"', warning.text)[1])
    zipfile.ZipFile(io.BytesIO(b"".join(download.streaming_content))).extractall(tmp_path)
    ((certificate,), (key,)) = tmp_path.glob("runs/*/certificate.json"), tmp_path.glob("keys/*.pem")
    assert certificate.read_bytes() == bytes(old.certificate.content)
    assert CliRunner().invoke(application(), ["verify", str(tmp_path / "runs"), "--key", str(key)]).exit_code == 0

    form_in(warning, "Save, and delete them").send()
    keep(signed_in, 30)
    retention.delete_expired()
    assert project.runs.count() == 1
    assert [change.what for change in project.changes.all()] == ["Runs are kept: for good → for 30 days"]
    with pytest.raises(intake.TooOld, match="further back than the project keeps runs"):
        intake.take_in(project, certificate.read_bytes())


def test_what_stays_agrees_on_every_page(signed_in, project, monkeypatch):
    monkeypatch.setattr(retention, "_RUNS_A_TRANSACTION", 2)
    kinds = ("incomplete", "passed", "lost write", "passed", "failed", "lost write", "lost write")
    runs = [push(project, kind, days_ago=50 - at, build=str(at)) for at, kind in enumerate(kinds)]
    signed_in.post(f"/p/shop/runs/{runs[0].public_id}/label/", {"answer": "broken"})
    retired = push(project, days_ago=50, spec_path="gone.yaml").case
    signed_in.post(f"/p/shop/tests/{retired.pk}/retire/")
    waiting, cancelled = (queue(project, None, SPEC, by="ada") for _ in range(2))
    lifecycle.cancel(cancelled)
    project.runs.filter(verdict="").update(created_at=runs[0].created_at)
    other = create_project("Other", None)
    for days in (51, 50):
        push(other, days_ago=days)
    type(project).objects.filter(pk=project.pk).update(keep_days=30)
    retention.delete_expired()

    labelled, last_pass, latest = runs[0], runs[3], runs[-1]
    assert (set(project.runs.all()), other.runs.count()) == ({labelled, last_pass, latest, waiting}, 2)
    trend = trend_of(project, 90)
    assert (trend.whole.passed, trend.whole.failed, sorted(count for _, count in trend.gates)) == (1, 2, [1, 1])
    issue = project.issues.get()
    assert (issue.count, signed_in.get(f"/p/shop/issues/{issue.pk}/").status_code) == (1, 200)
    linked = set(re.findall(r"/runs/(\w+)/", signed_in.get("/p/shop/").text))
    assert linked == {run.public_id for run in (labelled, last_pass, latest)}


@pytest.mark.parametrize(("query", "said"), [("", "No run of those days"), ("to=soon", "is not a date")])
def test_an_export_of_nothing_says_why(signed_in, project, query, said):
    assert said in signed_in.get(f"/p/shop/certificates.zip?{query}", follow=True).text
