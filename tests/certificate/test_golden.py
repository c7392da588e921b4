"""Certificates that earlier code issued. They are never made again: a change that breaks one needs a new ruleset."""

from pathlib import Path

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from proofpass.certificate.verification import verify
from proofpass.judge.rulesets import RULESETS

GOLDEN = Path(__file__).with_name("golden")


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*/*.json")), ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_it_still_verifies_with_the_verdict_in_its_name(file):
    key = load_pem_public_key(file.with_name("public.pem").read_bytes())
    assert verify(file.read_bytes(), key).judgement.verdict == file.stem.rpartition(".")[2]


def test_every_ruleset_is_pinned():
    assert {file.parent.name for file in GOLDEN.glob("*/*.json")} == {f"ruleset-{name}" for name in RULESETS}
