"""Takes the undeclared secrets out of a finished record, so that a certificate can be made of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

import msgspec
from msgspec import structs

from proofpass.page.tree import Page
from proofpass.record.actions import Verb
from proofpass.record.events import Acted, Event, Observed
from proofpass.record.log import Record
from proofpass.record.masking import texts_of
from proofpass.record.remarks import Pictured
from proofpass.record.undeclared import Secret, Undeclared
from proofpass.text.randomness import looks_random

_DIGEST = re.compile(rb"[0-9a-f]{64}")


def notice_all(record: Record, secrets: Undeclared) -> None:
    for event in record.events:
        if isinstance(event, Acted) and event.action.verb is Verb.FILL and event.kept:
            secrets.after_fill(event.action.value, event.kept)
    secrets.notice(texts_of(record.events))
    for page in _pages(record).values():
        secrets.notice_page(page)


def ways_to_seal(record: Record, secrets: Undeclared, known_at: Mapping[int, int]) -> Iterator[Record]:
    """The plainest first. A later one is for a run whose checks turn on a secret's own characters.

    `known_at` says how many of the secrets were known when each step was pictured.
    """
    found = list(secrets.secrets.values())
    events = [event for event in record.events if not _shows_later_secret(event, record, secrets, known_at)]
    yield _sealed(record, events, secrets)
    if any(secret.is_ordinary for secret in found):
        yield _sealed(record, events, secrets.with_only([replace(secret, is_ordinary=False) for secret in found]))
    expected = " ".join(text for step in record.started.plan for text in step.expectations)
    blanks = secrets.with_only([_blanked(secret, number, expected) for number, secret in enumerate(found)])
    sealed = _sealed(record, events, blanks)
    # The release gate knows a test by its text, with tokens in it.
    named = secrets.struct(record.started)
    sealed.events[0] = structs.replace(named, plan=sealed.started.plan)
    yield sealed


def _sealed(record: Record, events: list[Event], secrets: Undeclared) -> Record:
    sealed, renamed = record.scratch(), {}
    for name, page in _pages(record).items():
        if (snapshot := secrets.snapshot(page.snapshot)) != page.snapshot:
            renamed[name.encode()] = sealed.store_instead(name, Page(snapshot)).encode()
    sealed.events = [_with_pages(secrets.struct(event), renamed) for event in events]
    return sealed


def _pages(record: Record) -> dict[str, Page]:
    named = dict.fromkeys(name.decode() for name in _DIGEST.findall(msgspec.json.encode(record.events)))
    return {name: page for name in named if (page := record.page(name))}


def _with_pages(event: Event, renamed: Mapping[bytes, bytes]) -> Event:
    written = msgspec.json.encode(event)
    changed = _DIGEST.sub(lambda match: renamed.get(match[0], match[0]), written)
    return event if changed == written else msgspec.json.decode(changed, type=type(event))


def _shows_later_secret(event: Event, record: Record, secrets: Undeclared, known_at: Mapping[int, int]) -> bool:
    """What became known only after a picture was taken is not painted over in it."""
    if not isinstance(event, Pictured) or not (later := list(secrets.secrets.values())[known_at.get(event.step, 0) :]):
        return False
    seen = (record.page(each.page) for each in record.events if isinstance(each, Observed) and each.step == event.step)
    return any(map(secrets.with_only(later).is_drawn_on, filter(None, seen)))


def _blanked(secret: Secret, number: int, expected: str) -> Secret:
    """With `a`, `A` and `0` for its characters, so that it still fits a pattern. What the spec spells out stays."""
    if secret.is_ordinary:
        return secret
    spelled = [word for word in re.findall(r"[A-Za-z0-9]{2,}", expected) if 2 * len(word) <= len(secret.value)]
    kept = [word for word in spelled if looks_random(word) or re.search(rf"(?<![^\W_]){word}|{word}$", secret.value)]
    place = count()

    def blank(match: re.Match[str]) -> str:
        char = match[0]
        if len(char) > 1:
            return char
        # Its number, a bit to a character, keeps two secrets of one shape apart.
        return ("01" if char.isdigit() else "AB" if char.isupper() else "ab")[number >> next(place) & 1]

    pattern = "|".join([*sorted(kept, key=len, reverse=True), r"[^\W_]"])
    return replace(secret, token=re.sub(pattern, blank, secret.value))
