"""A project with one of everything, each with a given text in it."""

from io import BytesIO
from types import SimpleNamespace

from django.contrib.auth.models import User
from hand_records import Step, click, page, write
from PIL import Image
from server.stored_runs import KEY, PEM, finished_record
from server_runs import runs_of

from proofpass.certificate.signing import sign
from proofpass.record.remarks import Pictured
from proofpass.server.core import intake, invitations, issuer, notices, tokens, vault
from proofpass.server.core.models import Role
from proofpass.server.core.projects import register_key
from proofpass.server.core.scenarios import store_version
from proofpass.server.jobs import domains, files, webhooks
from proofpass.server.jobs.schedules import add_schedule

SPEC = "name: Saving\nurl: http://app.test/\nsteps:\n  - do: Click Save\n    expect: {text: Saved}\n"


def member_of(project, name, role=Role.MEMBER):
    user = User.objects.create_user(name, password="a long pass phrase")
    project.memberships.create(user=user, role=role)
    return user


def failed_run(project, text):
    acts = (click(text, appeared=("Saved", text), requests=(write(500, reply=text),)),)
    step = Step(do=f"Click {text}", acts=acts, ends_on=page("Saved", text))
    record = finished_record(steps=(step,), name=text, feature=text, tags=(text,), build=text, spec_text=text)
    picture = BytesIO()
    Image.new("RGB", (64, 36), "white").save(picture, "WEBP")
    record.events.insert(-2, Pictured(1, record.store(picture.getvalue()), final=True))
    register_key(project, "laptop", PEM.encode())
    return intake.take_in(project, sign(record, KEY))[0]


def furnish(project, admin, text):
    issuer.signing_key()
    key = register_key(project, text, PEM.encode())
    store_version(project, "save.yaml", text, SPEC, text)
    scenario = store_version(project, "save.yaml", text, f"{SPEC}# {text}\n", text).scenario
    vault.set_secret(project, "PASSWORD", "never to be seen")
    project.changes.create(section="verdict", what=text, who=text)
    webhooks.set_webhook(project, "http://hooks.test/never to be seen", "http://localhost/")
    notices.send_trial(project.webhook, text)
    return SimpleNamespace(
        project=project,
        key=key,
        scenario=scenario,
        run=failed_run(project, text),
        issue=project.issues.get(),
        queued=runs_of(scenario, by=text, build=text)[0],
        schedule=add_schedule(project, "0 6 * * *", scenario=scenario, by=text),
        link=invitations.invite(project, Role.MEMBER, admin, text),
        invitation=project.invitations.get(),
        token=tokens.create_token(project, text, text),
        secret=project.secrets.get(),
        domain=domains.claim(project, "shop.test"),
        upload=files.put(project, "notes.txt", text.encode()),
    )
