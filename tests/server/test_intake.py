import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sample_runs import SPEC, SPEC_TEXT
from server.stored_runs import queue
from signed_runs import record_of_saving

from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from proofpass.record.policy import Mode
from proofpass.server.core import intake, issuer, lifecycle
from proofpass.server.core.projects import create_project, register_key
from proofpass.server.core.scenarios import store_version

KEY = Ed25519PrivateKey.generate()


@pytest.fixture
def trusting(project):
    register_key(project, "laptop", public_pem(KEY.public_key()).encode())
    return project


@pytest.fixture
def queued(project):
    return queue(project, store_version(project, "save.yaml", "Saving", SPEC_TEXT, "ada"), SPEC, by="ada")


def by_server(**how):
    return sign(record_of_saving(**{"mode": Mode.REPORT_ONLY, **how}), issuer.signing_key())


def test_a_record_is_stored_once_however_it_is_wrapped(trusting):
    data = sign(record_of_saving(), KEY)
    run, is_new = intake.take_in(trusting, data)
    assert (run.status, run.steps, is_new, bytes(run.certificate.content)) == ("passed", 1, True, data)
    assert intake.take_in(trusting, b" " + data) == (run, False)
    assert [(tally.status, tally.count) for tally in trusting.tallies.all()] == [("passed", 1)]


def test_only_the_projects_own_keys_count(trusting, admin):
    other = create_project("Other", admin)
    for project, data in ((other, sign(record_of_saving(), KEY)), (trusting, by_server())):
        with pytest.raises(Refused, match="not registered"):
            intake.take_in(project, data)
        assert not project.runs.exists()


@pytest.mark.parametrize(("mode", "status"), [(Mode.REPORT_ONLY, "disputed"), (Mode.ENFORCE, "incomplete")])
def test_a_disputed_pass_has_the_status_of_its_mode(trusting, mode, status):
    run, _ = intake.take_in(trusting, sign(record_of_saving(changed=False, mode=mode), KEY))
    assert (run.status, run.claimed, run.shadow) == (status, "passed", "incomplete")


def test_a_run_ends_once(queued):
    assert intake.finish(queued, by_server())
    assert not intake.finish(queued, by_server(shown="Broken"))
    assert not lifecycle.cancel(queued)
    assert not lifecycle.end_without_evidence(queued, "lost")
    assert queued.status == "passed"


def test_a_cancelled_run_takes_no_certificate(queued):
    assert lifecycle.cancel(queued)
    assert not intake.finish(queued, by_server())
    assert (queued.status, queued.record_digest) == ("cancelled", None)


def test_a_run_keeps_the_settings_that_it_was_queued_with(project, queued):
    project.mode = Mode.ENFORCE
    project.save()
    with pytest.raises(Refused, match="settings that it was queued with"):
        intake.finish(queued, by_server(mode=Mode.ENFORCE))
    assert intake.finish(queued, by_server())
    assert queue(project, queued.version, SPEC, by="ada").mode == "enforce"


def test_a_run_that_was_signed_before_a_rotation_still_ends(queued):
    data = by_server()
    issuer.rotate()
    assert intake.finish(queued, data)
