"""Reads a run back from its certificate, whoever signed it. To trust one is the job of `verify`."""

from pathlib import Path

from proofpass.certificate.envelope import unchecked_payload
from proofpass.certificate.opening import open_statement
from proofpass.certificate.sizes import read_certificate
from proofpass.judge.judgement import Judgement
from proofpass.record.log import Record

CERTIFICATE = "certificate.json"


def read_run(certificate: Path) -> tuple[Record, Judgement]:
    """With the judgement that was signed. Raises `Refused` or `OSError`."""
    opened = open_statement(unchecked_payload(read_certificate(certificate)))
    return opened.record, opened.judgement
