from drawn_pictures import comparing, drawn
from msgspec import structs
from server.stored_runs import KEY, PEM, finished_record

from proofpass.certificate.signing import sign
from proofpass.server.core import intake
from proofpass.server.core.projects import register_key


def run_that_saw(project, days_ago):
    record, started = comparing(drawn((0, 0, 40 * days_ago, 50))), finished_record(days_ago=days_ago).started
    record.events[0] = structs.replace(record.started, run_id=started.run_id, time=started.time)
    register_key(project, "laptop", PEM.encode())
    return f"/p/shop/runs/{intake.take_in(project, sign(record, KEY))[0].public_id}/"


def test_an_older_run_never_replaces_the_baseline_of_a_newer_one(signed_in, project):
    first, second, third = (run_that_saw(project, days_ago) for days_ago in (3, 2, 1))
    for run in (second, third):
        assert "Awaiting approval" in signed_in.get(run).text
        assert "Approved." in signed_in.post(f"{run}approve/", follow=True).text
    page = signed_in.post(f"{first}approve/", follow=True).text
    assert "Nothing was approved" in page and "Awaiting approval" not in page
    assert bytes(project.stored_files.get().content) == drawn((0, 0, 40, 50))
