"""What the watching oracles found, and the gates of those that the project lets fail a run."""

from proofpass.judge.judgement import Finding, OracleNote
from proofpass.record.events import Outcome, Verdict
from proofpass.record.policy import Level, Oracle

CONTRADICTED = "oracle-contradicted"
# These propose a check for every page, so one that is undecided is a page left unchecked, not a guess withdrawn.
_MUST_DECIDE = (Oracle.ACCESSIBILITY, Oracle.VISUAL)


def is_worth_noting(note: OracleNote) -> bool:
    outcome = note.result.outcome
    return outcome is Outcome.CONTRADICTED or (outcome is Outcome.UNDECIDED and note.oracle in _MUST_DECIDE)


def oracle_findings(notes: tuple[OracleNote, ...]) -> list[Finding]:
    return [_finding(note) for note in notes if note.level is Level.FAIL]


def _finding(note: OracleNote) -> Finding:
    result, advice = note.result, f"Look at the page, or set the {note.oracle} oracle to `note`."
    if result.outcome is Outcome.CONTRADICTED:
        message = f"The {note.oracle} oracle expected that {result.expected}, and saw {result.seen}."
        return Finding(CONTRADICTED, message, advice, Verdict.FAILED)
    return Finding("oracle-undecided", f"It is not proven that {result.expected}: {result.seen}.", advice)
