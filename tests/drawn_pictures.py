"""Small pictures, and whole records that hold a comparison or an audit."""

from hand_records import Step, page, record_of
from msgspec import structs
from PIL import Image, ImageDraw

from proofpass.judge import pixels
from proofpass.judge.verdict import judge
from proofpass.record.audits import Audit, Violation
from proofpass.record.checks import Accessible, Impact, Looks, Wcag
from proofpass.record.comparisons import Comparison, Still
from proofpass.record.events import Audited, Compared, Observed
from proofpass.record.remarks import Judged

NO_ALT = Violation("image-alt", Impact.CRITICAL, "img /mug.png in main", "main > img", "<img>", "Images need a text")


def drawn(*boxes, size=(200, 100), paper="white", masks=()):
    """A PNG with a black rectangle at each box."""
    picture = Image.new("RGB", size, paper)
    for box in boxes:
        ImageDraw.Draw(picture).rectangle(box, "black")
    for box in masks:
        picture.paste("grey", box)
    return pixels.encode(picture, masks)


def comparing(seen, approved=None, **changes):
    record = _expecting(Looks())
    stills = [png and Still(record.store(png)) for png in (seen, approved)]
    comparison = Comparison(Looks(), "cart", "shop-1/cart.png", *stills)
    return _with(record, Compared(1, structs.replace(comparison, **changes)))


def auditing(*violations, check=Accessible(), shown=None, **changes):  # noqa: B008
    audit = Audit(check, "cart", "shop-1/cart.json", Wcag.AA, "axe-core 4", violations)
    return _with(_expecting(check, shown), Audited(1, structs.replace(audit, **changes)))


def _expecting(check, shown=None):
    return record_of(Step(do="", acts=(), ends_on=shown or page("Your cart"), expect=(("It is fine", check),)))


def _with(record, evidence):
    at = max(at for at, event in enumerate(record.events) if isinstance(event, Observed))
    record.events.insert(at + 1, evidence)
    judged = judge(record)
    record.events.append(Judged(judged.verdict, judged.shadow, judged.gates, judged.stopped_at))
    return record


def result_of(record):
    [result] = judge(record).steps[1].checks
    return result.outcome, result.seen
