"""Turns a finished record into a certificate."""

import json
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.certificate.encoding import to_base64, to_json
from proofpass.certificate.envelope import wrap
from proofpass.certificate.judgements import to_stored
from proofpass.certificate.receipts import signers_of
from proofpass.certificate.statement import PREDICATE_TYPE, STATEMENT_TYPE, Predicate, Statement, subjects
from proofpass.judge.judgement import Judgement
from proofpass.judge.verdict import judge
from proofpass.record.chain import chain
from proofpass.record.events import Claimed
from proofpass.record.log import Record
from proofpass.record.remarks import Judged


def sign(record: Record, key: Ed25519PrivateKey, judgement: Judgement | None = None) -> bytes:
    """The whole certificate file. Raises `Refused` for one that would be too large to verify.

    The record is judged here unless its `judgement` is at hand.
    """
    match record.events[-2:]:
        case [Claimed() as claimed, Judged() as judged]:
            pass
        case _:
            raise ValueError("only a record that ends with `claimed` and `judged` can be signed")
    links = chain(record.events)
    # Pages that were looked at while waiting are stored too, but only what an event names is evidence.
    named = set(re.findall("[0-9a-f]{64}", json.dumps(links)))
    predicate = Predicate(
        verdict=judged.verdict,
        claimed=claimed.verdict,
        shadow=judged.shadow,
        ruleset=record.started.ruleset,
        build=record.started.build,
        record=links,
        blobs={name: to_base64(blob) for name, blob in record.blobs.items() if name in named},
        judgement=to_stored(judgement or judge(record)),
        receipts_signed_by=signers_of(record.events),
    )
    return wrap(to_json(Statement(STATEMENT_TYPE, PREDICATE_TYPE, subjects(record.started, links), predicate)), key)
