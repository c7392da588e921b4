"""Keeps a pick that no run has taken yet with its own step, when an edit adds, removes or moves its namesakes."""

from django.db import transaction
from msgspec import Struct, structs

from proofpass.pilot.person.picks import Picked
from proofpass.pilot.replay import namesakes
from proofpass.record.chain import text_bytes
from proofpass.record.log import digest
from proofpass.server.core.models import Case
from proofpass.server.core.storable import from_text, to_text
from proofpass.server.jobs.models import KeptOutline
from proofpass.spec.model import Spec


class _Outline(Struct, frozen=True):
    version: str
    steps: namesakes.Uses
    """By the digest of their words."""


def is_numbered_for(case: Case, version: str) -> bool:
    """False once a run of another version of the spec has begun."""
    return all(from_text(kept.json, _Outline).version == version for kept in KeptOutline.objects.filter(case=case))


@transaction.atomic
def renumber(case: Case, spec: Spec) -> None:
    now = _outline_of(spec)
    kept = KeptOutline.objects.select_for_update().get_or_create(case=case, defaults={"json": to_text(now)})[0]
    if (before := from_text(kept.json, _Outline)) == now:
        return
    picks = [from_text(row.json, Picked) for row in case.picks.order_by("id")]
    case.picks.all().delete()
    for pick in picks:
        words = _digest(pick.words)
        moves = namesakes.moves(before.steps[words], now.steps.get(words, ())) if words in before.steps else None
        if occurrence := pick.occurrence if moves is None else moves.get(pick.occurrence):
            case.picks.create(json=to_text(structs.replace(pick, occurrence=occurrence)))
    kept.json = to_text(now)
    kept.save()


def _digest(words: str) -> str:
    return digest(text_bytes(words))[-12:]


def _outline_of(spec: Spec) -> _Outline:
    return _Outline(spec.version, {_digest(words): uses for words, uses in namesakes.uses_in(spec)[0].items()})
