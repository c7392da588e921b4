"""Reads a run's statement, and checks that it is whole and agrees with itself. That needs no judge."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from proofpass.certificate.encoding import from_base64, parse_json, shaped
from proofpass.certificate.errors import Refused
from proofpass.certificate.judgements import from_stored
from proofpass.certificate.sizes import require_small_pages
from proofpass.certificate.statement import PREDICATE_TYPE, STATEMENT_TYPE, Heading, Predicate, Statement, subjects
from proofpass.judge.judgement import Judgement, verdict_under
from proofpass.record import chain
from proofpass.record.events import (
    RECORD_FORMAT,
    Acted,
    Claimed,
    Compared,
    Event,
    Forwarded,
    Observed,
    Outcome,
    Started,
    Verdict,
)
from proofpass.record.log import Record, digest
from proofpass.record.remarks import Checked, Judged, Pictured


@dataclass(frozen=True)
class Opened:
    record: Record
    judgement: Judgement
    """As it was signed."""
    record_digest: str
    receipts_signed_by: str


def open_statement(payload: bytes) -> Opened:
    """Checks no signature. Raises `Refused`, and nothing else, whatever the bytes."""
    # 1. It is a statement of a kind that this version reads.
    statement = _statement(payload)
    predicate = statement.predicate
    # 2. The events are an unbroken chain, and a finished record.
    record = Record(_events(predicate.record))
    claimed, judged = _ending(record.events)
    # 3. The subjects are this spec and this chain.
    if statement.subject != subjects(record.started, predicate.record):
        raise Refused("the subjects' digests are not those of the spec and the record")
    # 4. Each blob has its digest, none that an event names is missing, and the pages fit into memory.
    record.blobs = _blobs(predicate)
    _require_named_blobs(record)
    require_small_pages(record.blobs[name] for name in {name for event in record.events for name in _pages_in(event)})
    # 5. The statement, the events and the judgement say the same.
    judgement = _signed_judgement(predicate, record, claimed, judged)
    _require_same_verdict(predicate, record.started, judged, judgement)
    _require_same_outcomes(record, judgement)
    _require_undisputed_pass(judgement)
    return Opened(record, judgement, chain.head(predicate.record), predicate.receipts_signed_by)


def _statement(payload: bytes) -> Statement:
    parsed = parse_json(payload, "the statement")
    heading = shaped(parsed, Heading, "the statement")
    if heading.type != STATEMENT_TYPE:
        raise Refused(f"the statement type is {heading.type!r}, not {STATEMENT_TYPE!r}")
    if heading.predicate_type != PREDICATE_TYPE:
        raise Refused(f"the predicate type is {heading.predicate_type!r}, and this proofpass reads {PREDICATE_TYPE!r}")
    return shaped(parsed, Statement, "the statement")


def _events(links: list[chain.Link]) -> list[Event]:
    try:
        chain.require_unbroken(links)
        found = links[0].get("format", RECORD_FORMAT) if links else RECORD_FORMAT
        if found == 1:
            from proofpass.certificate import format_1

            return chain.events_of(list(map(format_1.readable, links)))
        if found not in range(2, RECORD_FORMAT + 1):
            raise Refused(f"the record's format is {found!r}, and only a newer proofpass reads beyond {RECORD_FORMAT}")
        return chain.events_of(links)
    except chain.BrokenChain as error:
        raise Refused(str(error)) from None
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise Refused(f"the record holds something that is not an event: {error}") from None


def _ending(events: list[Event]) -> tuple[Claimed, Judged]:
    match events:
        case [Started(plan=[_, *_]), *steps, Claimed() as claimed, Judged() as judged]:
            if not any(isinstance(event, Started | Claimed | Judged) for event in steps):
                return claimed, judged
    raise Refused("the record is not one finished run: `started` first, `claimed` and `judged` last, each once")


def _blobs(predicate: Predicate) -> dict[str, bytes]:
    blobs = {name: from_base64(text, f"the blob {name!r}") for name, text in predicate.blobs.items()}
    for name, blob in blobs.items():
        if digest(blob) != name:
            raise Refused(f"the blob {name!r} does not match its digest: a picture or a stored page was changed")
    return blobs


def _require_named_blobs(record: Record) -> None:
    for number, event in enumerate(record.events, 1):
        for name in _names_in(event):
            if name not in record.blobs:
                raise Refused(f"the blob {name!r}, which event {number} names, is missing")


def _pages_in(event: Event) -> Iterator[str]:
    if isinstance(event, Observed):
        yield from filter(None, (event.page, event.start, event.before, *event.glimpses))
    elif isinstance(event, Acted | Forwarded) and event.page:
        yield event.page


def _names_in(event: Event) -> Iterator[str]:
    yield from _pages_in(event)
    if isinstance(event, Pictured):
        yield event.picture
    elif isinstance(event, Compared):
        yield from event.comparison.blobs


def _signed_judgement(predicate: Predicate, record: Record, claimed: Claimed, judged: Judged) -> Judgement:
    started = record.started
    if started.format == 1:
        from proofpass.certificate import format_1

        if started.ruleset != format_1.RULES or predicate.judgement:
            raise Refused("the record says that it is of format 1, which those rules did not write")
        return format_1.stated_judgement(record.events, predicate.record, started, claimed, judged)
    if predicate.judgement is None:
        raise Refused("the statement holds no judgement")
    return from_stored(predicate.judgement, started, claimed, judged)


def _require_same_verdict(predicate: Predicate, started: Started, judged: Judged, judgement: Judgement) -> None:
    verdict = verdict_under(judgement.mode, judgement.claimed, judgement.shadow)
    for what, stated, shown in (
        ("the statement's shadow verdict", predicate.shadow, judgement.shadow),
        ("the statement's claim", predicate.claimed, judgement.claimed),
        ("the statement's verdict", predicate.verdict, verdict),
        ("the statement's ruleset", predicate.ruleset, started.ruleset),
        ("the statement's build", predicate.build, started.build),
        ("the recorded verdict", judged.verdict, verdict),
        ("the recorded list of gates", list(judged.gates), list(judgement.gates)),
    ):
        if stated != shown:
            raise Refused(f"{what} is “{stated}”, but the record gives “{shown}”")


def _require_same_outcomes(record: Record, judgement: Judgement) -> None:
    outcomes = judgement.outcomes
    for number, event in enumerate(record.events, 1):
        if isinstance(event, Checked):
            shown = outcomes.get((event.step, event.expectation, event.check), "no such check")
            if event.outcome != shown:
                raise Refused(f"the outcome in event {number} is “{event.outcome}”, but the record gives “{shown}”")


def _require_undisputed_pass(judgement: Judgement) -> None:
    """What Passed means under any rules."""
    is_confirmed = all(outcome is Outcome.HELD for outcome in judgement.outcomes.values())
    is_carried_out = all(step.verdict is Verdict.PASSED for step in judgement.steps)
    is_disputed = bool(judgement.gates) or judgement.stopped_at is not None
    if judgement.shadow is Verdict.PASSED and (is_disputed or not is_confirmed or not is_carried_out):
        raise Refused("the shadow verdict is “passed”, but the record gives a step, a check or a gate against it")
