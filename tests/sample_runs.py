"""Small records and finished runs, built by hand, for tests that need no browser."""

from dataclasses import replace
from pathlib import Path

from proofpass.certificate.rules import TODAYS_RULES
from proofpass.judge.judgement import CheckResult, ExpectationResult, Judgement, StepJudgement
from proofpass.record import checks
from proofpass.record.events import RECORD_FORMAT, Outcome, PlannedStep, Started, Verdict
from proofpass.record.log import Record
from proofpass.record.policy import Mode, Policy
from proofpass.reports.summary import RunSummary, summarise
from proofpass.runner.results import RunFinished
from proofpass.spec.model import Spec, Step

SPEC_TEXT = "name: Saving\nurl: http://app.test/\nsteps:\n  - do: Click Save\n    expect: {text: Saved}\n"
SPEC = Spec(Path("save.yaml"), SPEC_TEXT, "Saving", "http://app.test/", "", (Step(4, 1, do="Click Save"),))
PLAN = (PlannedStep(0, goto="http://app.test/"), PlannedStep(1, do="Click Save", expectations=("text: Saved",)))
CHECK = checks.Text(checks.Phrase("Saved"))
STARTED = Started(
    format=RECORD_FORMAT,
    ruleset=TODAYS_RULES,
    tool="proofpass 0",
    run_id="run-1",
    time="2026-01-01T00:00:00Z",
    name="Saving",
    spec_path="save.yaml",
    spec_text=SPEC_TEXT,
    plan=PLAN,
    policy=Policy(),
    build="build-7",
)
_OUTCOMES = {
    Verdict.PASSED: Outcome.HELD,
    Verdict.FAILED: Outcome.CONTRADICTED,
    Verdict.INCOMPLETE: Outcome.UNDECIDED,
}


def judgement(shadow: Verdict, *, seen: str = "“Draft”", findings=(), **changes) -> Judgement:
    result = CheckResult(CHECK, "the page shows “Saved”", _OUTCOMES[shadow], seen, _OUTCOMES[shadow])
    steps = (
        StepJudgement(0, PLAN[0], Verdict.PASSED),
        StepJudgement(1, PLAN[1], shadow, (ExpectationResult("text: Saved", (result,)),), findings),
    )
    stopped_at = None if shadow is Verdict.PASSED else 1
    return replace(Judgement(shadow, shadow, shadow, Mode.ENFORCE, stopped_at, steps, findings, ()), **changes)


def finished(judged: Judgement, *events, spec: Spec = SPEC, folder: Path = Path("runs/run-1")) -> RunFinished:
    return RunFinished("run-1", spec, Record([STARTED, *events]), judged, 1.42, folder / "certificate.json")


def summary(judged: Judgement, *events, spec: Spec = SPEC) -> RunSummary:
    return summarise(finished(judged, *events, spec=spec), Path("runs/run-1/report.html"))
