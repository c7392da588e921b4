"""Decides from two recorded pictures whether a page looks as approved."""

from proofpass.judge.checks.answers import Answer, Scene, listed, missing_subject, no, unknown, whole, yes
from proofpass.record.checks import Looks
from proofpass.record.comparisons import Comparison
from proofpass.record.events import Compared
from proofpass.record.log import Record
from proofpass.text.folding import quote


def looks(check: Looks, scene: Scene) -> Answer:
    step = scene.step
    comparisons = (event.comparison for event in step.of(Compared)) if step and step.page is scene.page else ()
    comparison = next((comparison for comparison in comparisons if comparison.check == check), None)
    if step is None or comparison is None:
        return unknown("the record has no picture of this page")
    if comparison.missing:
        return missing_subject(comparison.problem, whole(scene.page))
    return answer_of(comparison, step.record)


def answer_of(comparison: Comparison, record: Record) -> Answer:
    # Pillow is slow to import, and most records hold no picture to compare.
    from proofpass.judge import pixels

    name = quote(comparison.name)
    if comparison.problem or comparison.seen is None:
        return unknown(f"{name} was not compared, because {comparison.problem or 'no picture was taken'}")
    if comparison.approved is None:
        advice = f"look at it in the report, then run `proofpass approve {record.started.run_id}`"
        return unknown(f"{name} has no approved picture yet; {advice}")
    if not all(blob in record.blobs for blob in comparison.blobs):
        return unknown(f"the record lacks a picture of {name}")
    try:
        found = pixels.compare(record.blobs[comparison.approved.picture], record.blobs[comparison.seen.picture])
    except pixels.UnreadablePicture as error:
        return unknown(f"a picture of {name} cannot be read: {error}")
    if found.approved_size != found.seen_size:
        return no(
            "{} is {} × {} pixels, and was approved at {} × {}".format(name, *found.seen_size, *found.approved_size)
        )
    if found.regions:
        places = (f"{right - left} × {bottom - top} at {left}, {top}" for left, top, right, bottom in found.regions)
        return no(f"{found.pixels} changed pixel{'s' * (found.pixels > 1)} in {name}: {listed(places, 3)}")
    return unknown(f"masks cover all of {name}") if found.all_masked else yes(f"{name} is as approved")
