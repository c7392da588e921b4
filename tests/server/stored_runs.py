"""Runs that are built by hand, judged and signed for real, and taken in by the server's one way."""

import secrets
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone
from hand_records import DRAFT, Step, click, page, record_of, saving, write
from msgspec import structs

from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from proofpass.judge.verdict import judge
from proofpass.record.events import Verdict
from proofpass.record.policy import Mode
from proofpass.record.remarks import Judged
from proofpass.server.core import intake, issuer, lifecycle
from proofpass.server.core.projects import register_key

KEY = Ed25519PrivateKey.generate()
PEM = public_pem(KEY.public_key())
_DEAD_CLICK = Step(acts=(click(),), expect=(), ends_on=DRAFT)
KINDS = {
    "passed": ((Step(),), {}),
    "failed": ((Step(acts=(click(appeared=("Sorry",)),), ends_on=page("Sorry")),), {"claim": Verdict.FAILED}),
    "lost write": ((saving(write(500)),), {}),
    "incomplete": ((_DEAD_CLICK, Step()), {}),
    "disputed": ((_DEAD_CLICK, Step()), {"mode": Mode.REPORT_ONLY}),
}


def finished_record(kind="passed", *, steps=None, days_ago=0.0, mode=None, **started):
    usual, how = KINDS[kind]
    record = record_of(*(steps or usual), **(how | {"mode": mode} if mode else how))
    time = (timezone.now() - timedelta(days=days_ago)).isoformat(timespec="seconds")
    record.events[0] = structs.replace(record.started, run_id=secrets.token_hex(8), time=time, **started)
    judged = judge(record)
    record.events.append(Judged(judged.verdict, judged.shadow, judged.gates, judged.stopped_at))
    return record


def push(project, kind="passed", **how):
    register_key(project, "laptop", PEM.encode())
    return intake.take_in(project, sign(finished_record(kind, **how), KEY))[0]


def queue(project, version, spec, *, by):
    (run,) = lifecycle.draft(project, [(version, spec)], by=by, build="")
    run.save()
    return run


def end(run, kind="passed", **how):
    """As a worker would end a queued run."""
    own = {"spec_path": run.case.path, "case": run.case_name, "name": run.case.name, "build": run.build}
    record = finished_record(kind, mode=Mode(run.mode), **(own | how))
    assert intake.finish(run, sign(record, issuer.signing_key()))
    return run
