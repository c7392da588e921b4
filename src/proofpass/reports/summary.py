"""What is kept of a run once it is reported. Its record, with the pictures and pages, is let go."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from proofpass.history.issues import Diagnosis, diagnose
from proofpass.history.runs import PastRun, past_run
from proofpass.history.standing import Assessment, Flips, Standing, assess, flips_of, like_latest
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement
from proofpass.record.events import Claimed, Declined, Repaired
from proofpass.record.identity import key_of
from proofpass.record.log import Record
from proofpass.reports.sightings import Sightings, sightings_of
from proofpass.reports.teachers import grade_of
from proofpass.reports.timeline import Gathered
from proofpass.reports.usage import Usage, usage_of
from proofpass.runner.results import RunFinished

REPORT, PICTURE, TRACE = "report.html", "failure.webp", "trace.zip"


@dataclass(frozen=True)
class RunSummary:
    run_id: str
    name: str
    spec: Path
    case: str
    feature: str
    tags: tuple[str, ...]
    build: str
    judgement: Judgement
    declined: tuple[Declined, ...]
    repairs: tuple[Repaired, ...]
    gathered: tuple[Gathered, ...]
    allowed_errors: tuple[str, ...]
    seconds: float
    certificate: Path
    report: Path | None
    usage: Usage
    account: str
    """The agent's own report, if it gave one."""
    past: PastRun
    assessment: Assessment
    diagnosis: Diagnosis | None
    sightings: Mapping[int, Sightings]
    """By the step's position."""
    weakest_grade: str
    flaky: bool = False

    @property
    def key(self) -> str:
        return key_of(self.spec.as_posix(), self.case)

    def beside(self, name: str) -> Path | None:
        """A file in the run's folder, if it is there."""
        path = self.certificate.with_name(name)
        return path if path.exists() else None

    def among(self, history: Sequence[PastRun]) -> "RunSummary":
        """With what other runs say of it."""
        assessment = assess(self.past, history)
        flaky = assessment.standing is Standing.FLAKY
        return replace(self, assessment=assessment, diagnosis=diagnose(self.past, history), flaky=flaky)


def summarise(finished: RunFinished, report: Path | None) -> RunSummary:
    run = summary_of(finished.record, finished.judgement, finished.seconds, finished.certificate)
    return replace(run, run_id=finished.run_id, spec=finished.spec.path, case=finished.spec.case, report=report)


def summary_of(record: Record, judgement: Judgement, seconds: float, certificate: Path) -> RunSummary:
    started, events, past = record.started, record.events, past_run(record, judgement)
    steps = steps_of(record)
    return RunSummary(
        run_id=started.run_id,
        name=started.name,
        spec=Path(started.spec_path),
        case=started.case,
        feature=started.feature,
        tags=started.tags,
        build=started.build,
        judgement=judgement,
        declined=tuple(event for event in events if isinstance(event, Declined)),
        repairs=tuple(event for event in events if isinstance(event, Repaired)),
        gathered=tuple(event for event in events if isinstance(event, Gathered)),
        allowed_errors=started.policy.allowed_errors,
        seconds=seconds,
        certificate=certificate,
        report=None,
        usage=usage_of(events),
        account=next((event.report for event in events if isinstance(event, Claimed)), ""),
        past=past,
        assessment=assess(past, ()),
        diagnosis=diagnose(past),
        sightings={step.position: sightings_of(steps[step.position], step) for step in judgement.steps},
        weakest_grade=grade_of(judgement.weakest_link, steps) if judgement.weakest_link else "",
    )


def with_hindsight(runs: Sequence[RunSummary], recall: Callable[[str], list[PastRun]]) -> list[RunSummary]:
    """Each run in the light of all the others, the later ones too. `recall` gives a test's stored runs."""
    revised: dict[int, RunSummary] = {}
    for together in _by_test(runs).values():
        stored, own = recall(together[0].past.key), [run.past for run in together]
        known = {run.run_id for run in stored}
        history = sorted([*stored, *(run for run in own if run.run_id not in known)], key=lambda run: run.time)
        revised |= {id(run): run.among(history) for run in together}
    return [revised[id(run)] for run in runs]


def repeats_of(runs: Sequence[RunSummary]) -> dict[str, Flips]:
    """By test, for those that ran more than once on their latest build."""
    repeats = {key: like_latest([run.past for run in together]) for key, together in _by_test(runs).items()}
    return {key: flips for key, same in repeats.items() if (flips := flips_of(same))}


def _by_test(runs: Sequence[RunSummary]) -> dict[str, list[RunSummary]]:
    grouped = defaultdict(list)
    for run in runs:
        grouped[run.key].append(run)
    return grouped
