import pytest
from sample_runs import SPEC
from server.stored_runs import KEY, finished_record, queue
from signed_runs import record_of_saving

from proofpass.certificate.keys import load_or_create_key, public_pem
from proofpass.certificate.signing import sign
from proofpass.home import Home
from proofpass.record.policy import Mode
from proofpass.server.core import intake, issuer
from proofpass.server.core.importing import Importer, adopt

pytestmark = pytest.mark.django_db


def leave_run(home, key=None):
    record = finished_record()
    (home.run_folder(record.started.run_id) / "certificate.json").write_bytes(
        sign(record, key or load_or_create_key(home))
    )


def test_the_homes_runs_are_shown_as_they_come_and_a_foreign_one_is_named_once(tmp_path, caplog):
    home = Home(tmp_path)
    leave_run(home)
    leave_run(home, KEY)
    home.run_folder("still running")
    project = adopt(home)
    importer = Importer(home, project)
    importer.look()
    assert project.runs.count() == 1
    leave_run(home)
    importer.look()
    assert project.runs.count() == 2
    assert caplog.text.count("is not shown: it is signed with a key that is not registered") == 1


def test_a_restart_reads_no_run_again_and_keeps_a_rotated_key(tmp_path, monkeypatch):
    home = Home(tmp_path)
    leave_run(home)
    project = adopt(home)
    assert issuer.public_keys() == [public_pem(load_or_create_key(home).public_key())]
    Importer(home, project).look()
    rotated = issuer.rotate()
    monkeypatch.setattr(intake, "take_in", lambda *_: pytest.fail("read again"))
    assert adopt(home) == project
    Importer(home, project).look()
    assert issuer.public_keys()[0] == rotated.public_pem


def test_another_projects_run_that_was_fetched_into_the_home_stays_in_that_project(tmp_path, project):
    home = Home(tmp_path)
    default = adopt(home)
    data = sign(record_of_saving(mode=Mode.REPORT_ONLY), issuer.signing_key())
    assert intake.finish(queue(project, None, SPEC, by="ci"), data)
    (home.run_folder("fetched") / "certificate.json").write_bytes(data)
    leave_run(home)
    Importer(home, default).look()
    assert [run.certificate.content == data for run in default.runs.all()] == [False]


def test_a_home_key_that_was_removed_stays_removed(tmp_path):
    adopt(Home(tmp_path)).keys.get().delete()
    assert not adopt(Home(tmp_path)).keys.exists()
