"""What is kept of a run once it is reported. Its record, with the pictures and pages, is let go."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from proofpass.judge.judgement import Judgement
from proofpass.record.events import Claimed, Declined, Repaired, Verdict
from proofpass.reports.usage import Usage, usage_of
from proofpass.runner.results import RunFinished


@dataclass(frozen=True)
class RunSummary:
    run_id: str
    name: str
    spec: Path
    build: str
    judgement: Judgement
    declined: tuple[Declined, ...]
    repairs: tuple[Repaired, ...]
    seconds: float
    certificate: Path
    report: Path | None
    usage: Usage
    account: str
    """The agent's own report, if it gave one."""


def summarise(finished: RunFinished, report: Path | None) -> RunSummary:
    events = finished.record.events
    return RunSummary(
        run_id=finished.run_id,
        name=finished.record.started.name,
        spec=finished.spec.path,
        build=finished.record.started.build,
        judgement=finished.judgement,
        declined=tuple(event for event in events if isinstance(event, Declined)),
        repairs=tuple(event for event in events if isinstance(event, Repaired)),
        seconds=finished.seconds,
        certificate=finished.certificate,
        report=report,
        usage=usage_of(events),
        account=next((event.report for event in events if isinstance(event, Claimed)), ""),
    )


def flaky_specs(runs: Iterable[RunSummary]) -> list[Path]:
    """The specs whose runs got different verdicts, with no problem of the test environment to explain it."""
    verdicts: defaultdict[Path, set[Verdict]] = defaultdict(set)
    for run in runs:
        # A problem that a run got over, so that the evidence still decided it, explains nothing.
        if not (run.judgement.environment and run.judgement.shadow is Verdict.INCOMPLETE):
            verdicts[run.spec].add(run.judgement.verdict)
    return [spec for spec, seen in verdicts.items() if len(seen) > 1]
