"""The in-toto Statement that a certificate signs."""

from collections.abc import Sequence

from msgspec import Struct, field

from proofpass.certificate.judgements import StoredJudgement
from proofpass.record.chain import Link, head
from proofpass.record.events import Started, Verdict
from proofpass.record.identity import version_of

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:proofpass:run:v1"


class Subject(Struct, frozen=True):
    name: str
    digest: dict[str, str]


class Predicate(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    claimed: Verdict
    shadow: Verdict
    ruleset: str
    build: str
    record: list[Link]
    blobs: dict[str, str]
    """Base64, by SHA-256."""
    judgement: StoredJudgement | None = None
    """None in record format 1."""
    receipts_signed_by: str = ""
    """`runner` or `gateway`; empty where no model was called."""


class Heading(Struct, frozen=True, rename="camel"):
    """What says how to read the rest."""

    type: str = field(name="_type")
    predicate_type: str


class Statement(Heading, frozen=True):
    subject: tuple[Subject, ...]
    predicate: Predicate


def subjects(started: Started, links: Sequence[Link]) -> tuple[Subject, ...]:
    return (
        Subject("spec", {"sha256": version_of(started.spec_text, started.included)}),
        Subject("record", {"sha256": head(links)}),
    )
