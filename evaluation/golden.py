"""Issues the golden certificates of the current ruleset, once, before it is released.

    PYTHONPATH=tests python -m evaluation.golden tests/certificate/golden/ruleset-N/FOLDER

The key is made for the occasion, and only its public half is kept.
"""

import contextlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from approving import approve, expecting
from case_server import serve_case
from docs.test_examples import CART, CART_ROUTES, PAGE, table_rows
from gate_cases import CASES, HEALTHY
from hand_records import Step, record_of, text
from live_runs import Runner
from model_runs import PAGE as TEAPOT
from model_runs import drive
from model_server import DONE, PASSED, checks, move
from msgspec import structs

from proofpass.certificate.keys import load_or_create_key, public_pem
from proofpass.certificate.signing import sign
from proofpass.challenge.challenger import Challenger
from proofpass.judge.judgement import Judgement
from proofpass.judge.rulesets import CURRENT
from proofpass.judge.verdict import judge
from proofpass.pilot.model.choice import PilotChoice
from proofpass.record.checks import Unchanged
from proofpass.record.events import Checked, Judged
from proofpass.record.log import Record
from proofpass.record.policy import Mode, Policy
from proofpass.runner.options import RunOptions
from proofpass.runner.results import RunFinished
from proofpass.spec.loading import load_specs
from proofpass.spec.model import Spec
from proofpass.spec.project import ProjectChoice

# Pictures are most of a certificate's size.
SMALL = "viewport: 320x200\n"
NOTE = """<h1>Notes</h1><p>Ticket: <b>4711</b></p><label>Word <input></label><p id=said></p>
<button id=save onclick="fetch('/save', {method: 'POST'}).then((r) => r.json()).then((r) => said.append(r.say))">
Save note</button>"""
NOTE_ROUTES = {"/save": {"json": {"say": "Saved as draft 12"}}}
SAVING = SMALL + "steps: [{do: Click Save note, expect: {text: Saved}, timeout: 1}]"
PLANS = """<p>Balance: <b id=balance></b></p><p>3 plans, sorted by name</p><ul><li>Basic<li>Plus<li>Pro</ul>
<script>fetch('/api').then((r) => r.json()).then((r) => balance.append('$' + (r.balance - 18).toFixed(2)))</script>"""
TWO_USERS = """login: ada
users: [guest]
vars: {word: {secret: WORD}}
setup: [{expect: {text: Notes}}]
steps:
  - remember: {ticket: {css: b}}
  - {do: Click No thanks, optional: true, timeout: 0.1}
  - {do: "Type ${word} into Word", expect: [{unchanged: true}, {label: Word, value: "${word}"}]}
  - {as: guest, expect: {text: "${ticket}"}}
teardown: [Click Save note]
"""


def unsigned_findings(judgement: Judgement) -> str:
    """What a ruleset concludes besides all that a certificate states, and `verify` compares."""
    links = [f"{link.grade} {link.bound:.4f}" for link in judgement.links]
    notes = [f"{note.oracle} {note.result.outcome}: {note.result.seen}" for note in judgement.notes]
    return "; ".join([*dict.fromkeys(links), *notes, *(problem.trouble for problem in judgement.environment)])


def _real_runs(runner: Runner) -> Iterator[tuple[str, RunFinished]]:
    for column, outcome in enumerate(("held", "contradicted")):
        for name, page, step in (("library", PAGE, "timeout: 0.1"), ("cart", CART, 'do: Click "Add a mug"')):
            rows = table_rows("expectations.md", after_an_action=page is CART)
            listed = "".join(f"      - {row[column].strip('`')}\n" for row in rows)
            yield (
                f"{name}-{outcome}",
                runner.run_on(page, f"{SMALL}steps:\n  - {step}\n    expect:\n{listed}", CART_ROUTES),
            )

    watched = expecting("claims: order", top=SMALL + "oracles: {consistency: fail}\n")
    for name, page in (("wrong", PLANS), ("right", PLANS.replace(" - 18", ""))):
        yield f"figure-{name}", runner.run_on(page, watched, {"/api": {"json": {"balance": 120.5}}})

    examined, unlabelled = expecting("accessible: true", "picture: notes", top=SMALL), "<h1>Notes</h1><input>"
    approve(runner, runner.run_on(unlabelled, examined))
    yield "baselines-kept", runner.run_on(unlabelled, examined)
    yield "baselines-broken", runner.run_on(unlabelled + "<select></select>", examined)
    yield (
        "oracle-has-no-picture",
        runner.run_on(NOTE, expecting("text: Notes", top=SMALL + "oracles: {visual: fail}\n")),
    )

    loose = SMALL + "steps: [{do: Have the shop reckon up my total, expect: 'The total, it says, is $32.39'}]"
    script = move("click", "Work out total"), DONE, checks({"text": "Total $32.39"}), PASSED
    yield "taught-by-a-model", drive(runner, loose, *script, choice={"pilot": PilotChoice.AUTO})[0]
    yield "taught-and-replayed", runner.run_on(TEAPOT, loose)
    runner.run_on(NOTE, SAVING, NOTE_ROUTES)
    yield "target-repaired", runner.run_on(NOTE.replace("Save note", "Save the note"), SAVING, NOTE_ROUTES)
    yield (
        "report-only",
        runner.run_on(NOTE, SAVING, {"/save": {**NOTE_ROUTES["/save"], "status": 500}}, mode=Mode.REPORT_ONLY),
    )

    Path("proofpass.yaml").write_text("logins: {ada: {spec: ada.yaml}}")
    Path("ada.yaml").write_text("url: /\nsteps: [{expect: {text: Notes}}]")
    with serve_case({"page": NOTE, "routes": NOTE_ROUTES}) as served:
        yield "two-users", runner.run_loaded(_spec(SMALL + TWO_USERS, served.url))


def _spec(steps: str, url: str) -> Spec:
    Path("spec.yaml").write_text(f"url: /\n{steps}")
    environ = {"WORD": "open-sesame"}
    return load_specs([Path("spec.yaml")], base_url=url, overrides={}, environ=environ, project=ProjectChoice())[0]


def _built_records() -> Iterator[tuple[str, Record]]:
    """Many gates guard against what an honest runner never records."""
    for gate, cases in CASES.items():
        yield gate, _finished(next(iter(cases.fires.values())))
    yield "mail-received", _finished(next(iter(CASES["mail-not-received"].spares.values())))
    yield "true-beforehand", _finished(record_of(Step(expect=(text("Notes"),))))
    yield "not-unchanged", _finished(record_of(Step(expect=(("unchanged: true", Unchanged()),))))
    yield "below-confidence-floor", _finished(HEALTHY, policy=Policy(floor=0.9))


def _finished(record: Record, **changes: object) -> Record:
    started, *steps, claim = record.events
    started = structs.replace(started, ruleset=CURRENT, **changes)
    judged = judge(Record([started, *steps, claim], record.blobs))
    steps += [
        Checked(step.position, at, index, result.outcome, result.seen)
        for step in judged.steps
        for at, expectation in enumerate(step.expectations)
        for index, result in enumerate(expectation.checks)
    ]
    ending = Judged(judged.verdict, judged.shadow, judged.gates, judged.stopped_at)
    return Record([started, *steps, claim, ending], record.blobs)


def _challenge(runner: Runner) -> bytes:
    challenger = Challenger(
        RunOptions(runner.home), load_or_create_key(runner.home), print, values=1, allow_final=False
    )
    with serve_case({"page": NOTE, "routes": NOTE_ROUTES}) as served:
        done = runner.wait_for(challenger.challenge(_spec(SAVING, served.url), runner.chromium))
    return done.certificate.read_bytes()


def issue(runner: Runner, out: Path) -> None:
    key, findings = load_or_create_key(runner.home), []
    records = [*((name, run.record) for name, run in _real_runs(runner)), *_built_records()]
    for name, record in sorted(records, key=lambda named: named[0]):
        judgement = judge(record)
        (out / f"{name}.{judgement.verdict}.json").write_bytes(sign(record, key))
        findings.append(f"{name}: {unsigned_findings(judgement)}".strip() + "\n")
    (out / "findings.txt").write_text("".join(findings), encoding="utf-8")
    (out / "saving.challenge.json").write_bytes(_challenge(runner))
    (out / "public.pem").write_text(public_pem(key.public_key()))


def main() -> None:
    out, runner = Path(sys.argv[1]).resolve(), Runner()
    out.mkdir(parents=True)
    # Relative, so that no certificate names a folder of this machine.
    runner.folder = Path()
    runner.start()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            issue(runner, out)
        finally:
            runner.stop()


if __name__ == "__main__":
    main()
