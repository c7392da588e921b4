import io

from drawn_pictures import NO_ALT, auditing, comparing, drawn
from PIL import Image

from proofpass.judge.verdict import judge
from proofpass.reports.examined import examined
from proofpass.reports.side_by_side import side_by_side


def marked_halves(webp):
    sheet = Image.open(io.BytesIO(webp)).convert("RGB")
    halves = (sheet.crop((left, 0, left + sheet.width // 2, sheet.height)) for left in (0, sheet.width // 2))
    return [any(red > 180 and green < 60 for _, (red, green, _) in half.getcolors(1 << 24)) for half in halves]


def test_a_changed_region_is_ringed_on_both_sides():
    assert marked_halves(side_by_side(drawn(), drawn((50, 50, 52, 52)))) == [True, True]
    assert marked_halves(side_by_side(drawn(), drawn())) == [False, False]


def test_what_only_the_larger_picture_has_is_ringed_there():
    assert marked_halves(side_by_side(drawn(), drawn(size=(200, 140)))) == [False, True]


def shown(record):
    return examined(record, judge(record))


def test_a_report_shows_only_what_needs_review():
    assert shown(comparing(drawn(), drawn())).pictures == ()
    assert [view.changed for view in shown(comparing(drawn())).pictures] == [False]
    assert [view.changed for view in shown(comparing(drawn(paper="red"), drawn())).pictures] == [True]
    assert [rule.violations for rule in shown(auditing(NO_ALT)).rules] == [(NO_ALT,)]
