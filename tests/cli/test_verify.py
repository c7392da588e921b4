from pathlib import Path

import pytest
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.home import Home


def proofpass(call):
    return CliRunner().invoke(application(), call.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def issued(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("public.pem").write_text(proofpass("key").stdout)
    Path("other.pem").write_text(proofpass("key --home other").stdout)
    key = load_or_create_key(Home(Path(".proofpass")))
    Path("run.json").write_bytes(sign(record_of_saving("Nothing to keep"), key))


@pytest.mark.parametrize(
    ("call", "code", "message"),
    [
        ("verify run.json --key public.pem", 0, "authentic, and its record gives the verdict failed"),
        ("verify run.json --key other.pem", 1, "Refused: the signature does not match"),
        ("verify public.pem --key public.pem", 1, "Refused: the envelope is not valid JSON"),
        ("verify run.json", 2, "--key"),
        ("verify missing.json --key public.pem", 2, "missing.json cannot be read"),
        ("verify run.json --key missing.pem", 2, "--key missing.pem cannot be read"),
        ("verify run.json --key run.json", 2, "An Ed25519 public key in PEM form is needed"),
        ("verify run.json --key .proofpass/keys/issuer.pem", 2, "this is a private key"),
        ("key --home run.json", 2, "--home run.json cannot be used"),
    ],
)
def test_exit_codes_and_messages(call, code, message):
    result = proofpass(call)
    assert result.exit_code == code
    assert message in (result.stderr if code else result.stdout)


def test_key_prints_the_same_public_key_each_time_and_nothing_else():
    lines = proofpass("key").output.splitlines()
    assert lines == Path("public.pem").read_text().splitlines()
    assert (lines[0], lines[2:]) == ("-----BEGIN PUBLIC KEY-----", ["-----END PUBLIC KEY-----"])
