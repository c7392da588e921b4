"""Reads a run back from its certificate, whoever signed it. To trust one is the job of `verify`."""

from pathlib import Path

import msgspec

from proofpass.certificate.encoding import from_base64, from_json
from proofpass.certificate.envelope import unchecked_payload
from proofpass.certificate.errors import Refused
from proofpass.certificate.statement import Statement
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.record.chain import events_of
from proofpass.record.events import RECORD_FORMAT
from proofpass.record.log import Record

CERTIFICATE = "certificate.json"


def read_run(certificate: Path) -> tuple[Record, Judgement]:
    """The verdict is worked out again, not copied. Raises `Refused` or `OSError`."""
    predicate = from_json(unchecked_payload(certificate.read_bytes()), Statement, "the statement").predicate
    if predicate.record and predicate.record[0].get("format") not in (1, RECORD_FORMAT):
        raise Refused(f"its record is not of format {RECORD_FORMAT}; a newer proofpass may read it")
    blobs = {name: from_base64(text, f"the blob {name!r}") for name, text in predicate.blobs.items()}
    try:
        record = Record(events_of(predicate.record), blobs)
        return record, judge(record)
    except msgspec.ValidationError as error:
        raise Refused(f"the record holds something that is not an event: {error}") from None
    except Exception as error:
        raise Refused(f"the record cannot be judged: {error!r}") from error
