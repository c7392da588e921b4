import pytest
from server.stored_runs import KEY, finished_record

from proofpass.certificate.keys import load_or_create_key, public_pem
from proofpass.certificate.signing import sign
from proofpass.home import Home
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
