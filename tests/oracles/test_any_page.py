"""The oracles watch every step by default, so no page and no reply may make them raise."""

import json
import random

import msgspec
from hand_records import Step, click, page, record_of, write

from proofpass.grounding.claims.expectations import decided
from proofpass.judge.evidence import steps_of
from proofpass.oracles.members import members_of
from proofpass.oracles.proposing import propose
from proofpass.page.snapshot import Flag, RawNode
from proofpass.record.checks import Check
from proofpass.record.policy import Oracle

LABELS = ["Total", "Subtotal", "Tax 0%", "VAT (20%)", "incl. VAT 100%", "Discount (10% off)", "Paid", "Mug", "Cart", ""]
FIGURES = ["$0.00", "$5.00", "-1,234 €", "0", "2", "(3.00)", "9" * 40, "1.2.3", "Free", "٣", "× 2", "-100%", "2/1/2031"]
CLAIMS = ["3 results", "0 items", "Showing 0-0 of 0", "Sorted by price", "10% off", "Was $0.00", "Your cart is empty"]
HEADINGS = ["Item", "Price", "Qty", "Amount", "Total", ""]
FLAGS = [0, 0, 0, 0, int(Flag.STRUCK), int(Flag.ASCENDING)]


def random_nodes(chance):
    nodes = []

    def add(depth, tag, role="", text="", gap="\n"):
        nodes.append(RawNode(depth, tag, 100 + len(nodes), role=role, flags=chance.choice(FLAGS) * bool(text)))
        nodes.extend([RawNode(depth + 1, text=text, gap=gap)] * bool(text))

    for _ in range(chance.randint(1, 6)):
        kind = chance.choice(["table", "ul", "p", "summary", "summary"])
        if kind == "p":
            add(1, "p", text=chance.choice(CLAIMS))
        elif kind == "summary":
            for label in chance.sample(LABELS, 3):
                add(1, "p", text=f"{label} {chance.choice(FIGURES[:3])}".strip())
        else:
            add(1, kind, "table" if kind == "table" else "list")
            for row in range(chance.randint(0, 4)):
                is_heading = kind == "table" and not row
                add(2, *(("tr", "row") if kind == "table" else ("li", "listitem")))
                said = (
                    chance.sample(HEADINGS, 4) if is_heading else [chance.choice(LABELS), *chance.choices(FIGURES, k=3)]
                )
                for at, text in enumerate(said[: chance.randint(2, 4)]):
                    role = "columnheader" if is_heading else "cell" * (kind == "table")
                    add(3, "td" if role else "span", role, text, "\t" if at else "\n")
    return tuple(nodes)


def test_whatever_is_proposed_can_be_stored_and_decided():
    chance, answered = random.Random(5), 0
    for _ in range(200):
        shown = page(then=random_nodes(chance))
        values = [0, -1, 1e308, "NaN", "$5.00", None, True, [], {"total": 2}]
        reply = {"total": chance.choice(values), "\ud800": {"paid": 1}, "rows": [{"name": "Mug", "price": 5}]}
        request = write(members=members_of(json.dumps(reply), shown))
        step = steps_of(record_of(Step(acts=(click(requests=(request,)),), ends_on=shown)))[-1]
        checks = (*propose(Oracle.CONSISTENCY, step), *propose(Oracle.CLAIMS, step))
        assert msgspec.json.encode(request)
        stored = msgspec.json.decode(msgspec.json.encode(checks), type=tuple[Check, ...])
        answered += sum(bool(decided(check, step).seen) for check in stored)
    assert answered > 50
