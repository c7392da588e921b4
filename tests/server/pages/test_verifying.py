import zlib
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from server.stored_runs import KEY, PEM, end, finished_record, push
from server_runs import queued

from proofpass.certificate.keys import load_or_create_key, public_pem, read_public_key
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import verify
from proofpass.home import Home
from proofpass.record.remarks import Pictured
from proofpass.server import limits
from proofpass.server.core import intake, issuer
from proofpass.server.core.importing import adopt
from proofpass.server.core.models import IssuerKey, Run
from proofpass.server.core.projects import create_project, register_key

pytestmark = pytest.mark.django_db


def verifying(certificate, keys=""):
    fields = {"certificate": SimpleUploadedFile("certificate.json", certificate), "keys": keys}
    return Client(enforce_csrf_checks=True).post("/verify/", fields)


def test_rotating_the_key_leaves_the_certificates_of_deleted_runs_verifiable(client, project):
    old = bytes(end(queued(project), "disputed").certificate.content)
    project.runs.all().delete()
    client.force_login(User.objects.create_superuser("root"))
    client.post("/server/keys/rotate/")
    new, retired = sign(finished_record(), issuer.signing_key()), IssuerKey.objects.exclude(retired_at=None).get()
    text = verifying(old).text
    assert "is authentic" in text and "a retired key of this server" in text and "Passed, disputed" in text
    assert "this server’s key" in verifying(new).text
    assert verify(old, read_public_key(Client().get(f"/verify/keys/{retired.key_id}.pem").content))
    assert (retired.sealed, Run.objects.count()) == ("", 0)


def test_given_keys_are_trusted_in_place_of_the_servers():
    foreign, own = sign(finished_record(), KEY), sign(finished_record(), issuer.signing_key())
    assert [verifying(foreign).status_code, verifying(own, PEM).status_code] == [422, 422]
    assert "a key that you gave, and not this server’s" in verifying(foreign, PEM + PEM).text
    assert "Ed25519 public key" in verifying(foreign, "nonsense").text


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data.replace(b'"payload":"e', b'"payload":"f'), "changed after it was signed"),
        (lambda data: data[:-3], "not valid JSON"),
        (lambda data: b"\xff\0", "not a proofpass certificate"),
    ],
)
def test_what_is_not_authentic_is_refused_with_the_reason(damage, said):
    response = verifying(damage(sign(finished_record(), issuer.signing_key())))
    assert (response.status_code, said in response.text, "is authentic" in response.text) == (422, True, False)


def test_evidence_may_not_unpack_without_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_EVIDENCE_BYTES", limits.MB)
    record = finished_record()
    record.events.insert(-2, Pictured(1, record.store(zlib.compress(bytes(2 * limits.MB)))))
    assert "unpacks to more than 1 MB" in verifying(sign(record, KEY), PEM).text


def test_after_a_rotation_no_copy_of_the_old_key_makes_an_authentic_run(client, tmp_path, settings):
    home = Home(tmp_path)
    settings.PROOFPASS = replace(settings.PROOFPASS, home=home)
    default, copied = adopt(home), load_or_create_key(home)
    known = sign(finished_record(days_ago=1), copied)
    intake.take_in(default, known)
    client.force_login(User.objects.create_superuser("root"))
    client.post("/server/keys/rotate/")
    assert load_or_create_key(home).private_bytes_raw() != copied.private_bytes_raw()

    later, backdated = (sign(finished_record(days_ago=days), copied) for days in (-1, 1))
    elsewhere = create_project("Elsewhere", None)
    register_key(elsewhere, "copy", public_pem(copied.public_key()).encode())
    intake.take_in(elsewhere, backdated)
    assert [verifying(each).status_code for each in (known, later, backdated)] == [200, 422, 422]
    assert "the server did not have this run by then" in verifying(backdated).text
    with pytest.raises(intake.UnknownKey):
        intake.take_in(adopt(home), later)
    assert intake.take_in(default, sign(finished_record(), load_or_create_key(home)))[1]


def test_a_pushed_run_verifies_by_its_projects_key_which_only_members_see_named(signed_in, project):
    certificate = bytes(push(project).certificate.content)
    theirs = signed_in.post("/verify/", {"certificate": SimpleUploadedFile("certificate.json", certificate)}).text
    assert "is authentic" in theirs and "the key “laptop” of the project Shop" in theirs
    anyones = verifying(certificate).text
    assert "is authentic" in anyones and "anyone with an account can register" in anyones and "laptop" not in anyones
