from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone
from server_runs import READING, queued
from signed_runs import record_of_saving

from proofpass.certificate.signing import sign
from proofpass.record.policy import Mode
from proofpass.server.core import issuer
from proofpass.server.core.models import Certificate
from proofpass.server.jobs import attempts, files, queueing
from proofpass.server.jobs.leases import Lease, take_back_lost_jobs
from proofpass.server.jobs.messages import Signed
from proofpass.server.jobs.models import Job, Worker
from proofpass.server.jobs.ordering import order_for


@pytest.fixture
def run(project):
    return queued(project, path="save.yaml")


def take(run, token, worker="one"):
    return attempts.take(run.pk, Job.objects.get(pk=run.pk).turn, worker, token)


def signed(shown="Saved", key=None, learnt=None):
    return Signed(sign(record_of_saving(shown, mode=Mode.REPORT_ONLY), key or issuer.signing_key()), 1.0, learnt or {})


def status(run):
    run.refresh_from_db()
    return run.status


def test_an_offer_is_taken_once(run):
    assert take(run, "first")
    assert take(run, "second") is None
    assert status(run) == "running"


def test_an_attempt_that_was_thought_lost_cannot_end_the_run(run):
    first = take(run, "first")
    attempts.lose(first, "it went quiet")
    assert status(run) == "queued"
    assert attempts.take(run.pk, first.turn, "one", "an old offer") is None
    second = take(run, "second")

    attempts.finish(first, signed())
    attempts.lose(first, "again")
    attempts.give_up(first, "never")
    assert (status(run), attempts.is_held(first), attempts.warn_of_final_step(first)) == ("running", False, False)

    attempts.finish(second, signed("Nothing"))
    attempts.finish(second, signed())
    assert status(run) == "failed"
    assert Certificate.objects.count() == 1


def test_a_lost_run_with_a_final_step_is_incomplete_and_is_not_offered_again(run):
    job = take(run, "first")
    attempts.warn_of_final_step(job)
    attempts.lose(job, "it went quiet")
    assert (status(run), run.verdict, run.shadow) == ("incomplete",) * 3
    assert "final step, so it was not repeated" in run.problem
    assert take(run, "second") is None


def test_a_run_that_keeps_getting_lost_ends(run):
    for number in range(attempts.MOST_ATTEMPTS):
        assert status(run) == "queued"
        attempts.lose(take(run, str(number)), "it went quiet")
    assert status(run) == "incomplete"
    assert "lost 3 times" in run.problem


def test_a_cancelled_run_stays_cancelled(run, project):
    waiting, job = queued(project), take(run, "first")
    assert queueing.cancel(run)
    assert queueing.cancel(waiting)
    attempts.finish(job, signed())
    attempts.lose(job, "it went quiet")
    assert take(waiting, "second") is None
    assert (status(run), status(waiting), attempts.is_held(job)) == ("cancelled", "cancelled", False)
    assert not queueing.cancel(run)


def test_no_run_passes_on_a_certificate_that_does_not_verify(run):
    attempts.finish(take(run, "first"), signed(key=Ed25519PrivateKey.generate(), learnt={"replay/a.json": b"{}"}))
    assert status(run) == "incomplete"
    assert not run.project.stored_files.exists()


def test_a_run_can_leave_replay_files_and_nothing_else(run):
    paths = ["replay/a.json", "replay/../b.json", "baselines/a/b.png", "calibration/calibration.json"]
    attempts.finish(take(run, "first"), signed(learnt=dict.fromkeys(paths, b"{}")))
    assert [file.path for file in run.project.stored_files.all()] == ["replay/a.json"]


def test_a_run_that_ends_after_one_of_an_edit_has_begun_leaves_no_replay_file(run, project):
    job = take(run, "first")
    order_for(queued(project, READING + "  - Click Save\n", path="save.yaml").job)
    attempts.finish(job, signed(learnt={"replay/a.json": b"{}"}))
    assert (status(run), project.stored_files.exists()) == ("passed", False)


def test_a_run_that_came_with_its_own_files_teaches_the_project_nothing(project):
    wishes = queueing.Wishes("ci", base_url="http://127.0.0.1:8250")
    (run,) = queueing.start(project, [queueing.Pick("save.yaml")], wishes, {"save.yaml": READING.encode()})
    attempts.finish(take(run, "first"), signed(learnt={"replay/a.json": b"{}"}))
    assert (status(run), project.stored_files.exists()) == ("passed", False)


def test_jobs_are_taken_back_only_from_those_who_no_longer_work_on_them(project):
    holders = {"alive": "alive", "lapsed": "lapsed", "gone": "gone", "in hand": "me", "dropped": "me"}
    for name in ("alive", "lapsed", "me"):
        Lease(name, 600).renew()
    Worker.objects.filter(name="lapsed").update(lease_until=timezone.now() - timedelta(seconds=1))
    runs = {token: take(queued(project), token, worker).run for token, worker in holders.items()}
    take_back_lost_jobs("me", lambda: "in hand")
    assert [token for token, run in runs.items() if status(run) == "running"] == ["alive", "in hand"]
    assert {worker.name for worker in Worker.objects.all()} == {"alive", "me"}


def test_a_worker_that_was_cut_off_stops_and_then_waits_before_it_judges_others(db, monkeypatch):
    lease, states = Lease("me", 30), []
    for now, renews in ((0, True), (10, True), (20, True), (51, False), (60, True), (70, True), (80, True)):
        monkeypatch.setattr("proofpass.server.jobs.leases.monotonic", lambda now=now: now)
        if renews:
            lease.renew()
        states.append((lease.is_held(), lease.may_judge_others()))
    assert [held for held, _ in states] == [True, True, True, False, True, True, True]
    assert [judges for _, judges in states] == [False, False, True, False, False, False, True]


def test_a_run_does_not_write_over_a_replay_file_that_changed_under_it(project):
    path = "replay/a.json"
    stored = project.stored_files.create(path=path, content=b"approved")
    for began_with, expected in (({}, b"approved"), ({path: b"older"}, b"approved"), ({path: b"approved"}, b"new")):
        assert files.keep_replay(project, {path: b"new"}, began_with) == (expected == b"new")
        stored.refresh_from_db()
        assert bytes(stored.content) == expected
