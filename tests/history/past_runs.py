"""Hand-built records, judged for real, as the history sees them."""

from itertools import count

from hand_records import DRAFT, Step, click, page, record_of, text
from msgspec import structs

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.files import write_atomically
from proofpass.history.runs import past_run
from proofpass.judge.verdict import judge
from proofpass.record.events import Trouble, Troubled
from proofpass.record.remarks import Judged

_numbers = count()


def showing(seen, expected="Saved", button="Save", **effect):
    acts = (click(button, appeared=(seen,), **effect),)
    return Step(f"Click {button}", acts=acts, expect=(text(expected),), ends_on=page("Notes", seen))


STEPS = {
    "P": Step(),
    "F": showing("Nothing"),
    "I": Step(acts=(click(),), expect=(text("Draft"),), ends_on=DRAFT),
    "E": Step(acts=(), also=(Troubled(0, Trouble.BROWSER_LOST, "it crashed"),), expect=(("text: Saved", None),)),
}


def recorded(*steps, **started):
    record = record_of(*(STEPS.get(step) if isinstance(step, str) else step for step in steps))
    started = {"run_id": f"run-{next(_numbers)}", **started}
    record.events[0] = structs.replace(record.started, **started)
    return record


def past(*steps, **started):
    record = recorded(*steps, **started)
    return past_run(record, judge(record))


def series(story):
    """Like `1:PP 2:F`: each build's id, and how its runs ended. E is a problem of the environment."""
    builds = (part.split(":") for part in story.split())
    return [past(letter, build=build) for build, letters in builds for letter in letters]


def certify(home, record):
    judged = judge(record)
    record.events.append(Judged(judged.verdict, judged.shadow, judged.gates, judged.stopped_at))
    certificate = home.run_folder(record.started.run_id) / "certificate.json"
    write_atomically(certificate, sign(record, load_or_create_key(home)))
    return certificate
