import zlib

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from server.stored_runs import KEY, PEM, finished_record

from proofpass.certificate.keys import read_public_key
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import verify
from proofpass.record.remarks import Pictured
from proofpass.server import limits
from proofpass.server.core import issuer
from proofpass.server.core.models import IssuerKey, Run

pytestmark = pytest.mark.django_db


def verifying(certificate, keys=""):
    fields = {"certificate": SimpleUploadedFile("certificate.json", certificate), "keys": keys}
    return Client(enforce_csrf_checks=True).post("/verify/", fields)


def test_rotating_the_key_leaves_old_certificates_verifiable(client):
    old = sign(finished_record("disputed"), issuer.signing_key())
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
