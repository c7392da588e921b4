"""cosign, called as the docs say, checks a certificate against its spec."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sample_runs import SPEC_TEXT
from signed_runs import record_of_saving

from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from scripts.ensure_cosign import HOW_TO_GET_ONE, find_cosign

DOCS = Path(__file__).parents[2] / "docs/certificates.md"
KEY = Ed25519PrivateKey.generate()


@pytest.mark.parametrize(
    ("spec", "key", "code", "says"),
    [
        (SPEC_TEXT, KEY, 0, "Verified OK"),
        (SPEC_TEXT + "# changed\n", KEY, 1, "no matching subject digest"),
        (SPEC_TEXT, Ed25519PrivateKey.generate(), 1, "signatures do not match"),
    ],
    ids=["its own", "another spec", "another key"],
)
def test_cosign_accepts_a_certificate_only_with_its_spec_and_key(tmp_path, spec, key, code, says):
    if (program := find_cosign()) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    (tmp_path / "certificate.json").write_bytes(sign(record_of_saving(), KEY))
    (tmp_path / "public.pem").write_text(public_pem(key.public_key()))
    (tmp_path / "promo.yaml").write_bytes(spec.encode())
    arguments = re.search(r"^cosign (.*)", DOCS.read_text(encoding="utf-8").replace("\\\n", ""), re.MULTILINE)[1]

    done = subprocess.run([program, *shlex.split(arguments)], cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, says in done.stderr) == (code, True), done.stderr
