"""A whole record of a one-step run, built by hand and judged for real."""

from msgspec import structs
from sample_runs import CHECK, PLAN, STARTED

from proofpass.judge.verdict import judge
from proofpass.page.snapshot import Frame, RawNode, Snapshot
from proofpass.page.tree import Page
from proofpass.record import events, remarks
from proofpass.record.actions import Action, Delivery, Effect, Target, Verb
from proofpass.record.events import Verdict
from proofpass.record.log import Record
from proofpass.record.policy import Mode, Policy


def page(text: str) -> Page:
    nodes = (RawNode(0, "body", 1), RawNode(1, "p", 2), RawNode(2, text=text))
    return Page(Snapshot((Frame(PLAN[0].goto, "Notes", nodes, "document-1", 200),)))


def record_of_saving(shown: str = "Saved", *, changed: bool = True, mode: Mode = Mode.ENFORCE) -> Record:
    """Clicks Save and expects “Saved”, on a page that then says `shown`."""
    record = Record()
    before, after = record.store_page(page("Draft" if changed else shown)), record.store_page(page(shown))
    click = Action(Verb.CLICK, Target("button", "Save"))
    record.events += [
        structs.replace(STARTED, policy=Policy(mode)),
        remarks.Began(0),
        events.Acted(0, Action(Verb.GOTO, value=PLAN[0].goto), Delivery.DELIVERED, Effect(new_document=True)),
        events.Observed(0, before, settled=True),
        events.Ended(0, carried_out=True, actions=1),
        remarks.Began(1),
        events.Compiled(1, 0, (CHECK,), by="spec"),
        remarks.Decided(1, "built-in", "the only button named Save"),
        events.Acted(1, click, Delivery.DELIVERED, Effect(appeared=(shown,) * changed)),
        events.Observed(1, after, settled=True, start=before, before=before),
        events.Admitted(1),
        events.Ended(1, carried_out=True, actions=1),
        remarks.Pictured(1, record.store(b"a picture"), final=True),
    ]
    [result] = judge(record).steps[1].checks
    claim = Verdict.PASSED if shown == "Saved" else Verdict.FAILED
    record.events += [remarks.Checked(1, 0, 0, result.outcome, result.seen), events.Claimed(claim, "built-in")]
    judged = judge(record)
    record.events.append(remarks.Judged(judged.verdict, judged.shadow, judged.gates, judged.stopped_at))
    return record
