import hashlib
import json
from typing import get_args

import pytest
from sample_runs import CHECK, STARTED

from proofpass.record.chain import BrokenChain, StoredEvent, chain, events_of, head, require_unbroken, seal
from proofpass.record.events import Compiled, Event, StepEvent
from proofpass.record.remarks import Began, Decided

EVENTS = [STARTED, Began(1), Compiled(1, 0, (CHECK,), "spec"), Decided(1, "built-in", "“Größe” \ud83d")]


def stored():
    return json.loads(json.dumps(chain(EVENTS)))


def test_events_come_back_from_json_with_their_chain_whole():
    links = stored()
    require_unbroken(links)
    assert events_of(links) == EVENTS


def test_a_hash_covers_the_one_before_and_the_sorted_compact_json():
    first = hashlib.sha256(b'{"event":"began","step":0}').hexdigest()
    second = hashlib.sha256(f'{first}{{"event":"decided","pilot":"p","step":0,"text":"é"}}'.encode()).hexdigest()
    links = chain([Began(0), Decided(0, "p", "é")])
    assert links[0] == {"event": "began", "step": 0, "hash": first}
    assert head(links) == second


@pytest.mark.parametrize(
    "alter",
    [
        lambda links: links[1].update(step=2),
        lambda links: links[1].update(extra=True),
        lambda links: links[1].pop("hash"),
        lambda links: links.pop(1),
        lambda links: links.insert(1, links.pop(2)),
    ],
    ids=["edited", "field added", "hash removed", "event removed", "reordered"],
)
def test_an_alteration_is_found_at_its_event(alter):
    links = stored()
    alter(links)
    with pytest.raises(BrokenChain, match="at event 2"):
        require_unbroken(links)


def test_a_chain_from_a_version_with_other_fields_is_whole():
    links = seal(
        [{"event": "began", "step": 1, "added_later": [1]}, {"event": "decided", "step": 1, "pilot": "p", "text": ""}]
    )
    require_unbroken(links)
    assert events_of(links) == [Began(1), Decided(1, "p", "")]


def test_every_kind_of_event_can_be_read_back():
    kinds = {*Event.__subclasses__(), *StepEvent.__subclasses__()} - {StepEvent}
    assert kinds == set(get_args(StoredEvent))
