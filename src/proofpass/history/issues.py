"""Names the cause of a failure, and makes one issue of the failures that share one."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct

from proofpass.history.failures import CauseKind
from proofpass.history.runs import PastRun
from proofpass.history.trail import Difference, differences
from proofpass.record.events import Verdict

_MOST_PASSES = 5
_MOST_DIFFERENCES = 8
_MOST_EVIDENCE = 8


class LastPass(Struct, frozen=True):
    run_id: str
    build: str
    time: str
    differences: tuple[Difference, ...]
    """`here` is the failing run, and `there` the pass."""


class Diagnosis(Struct, frozen=True):
    """One run's failure, as a ticket would tell it."""

    issue: str
    """The signature of its cause. Failures with the same one are one issue."""
    kind: CauseKind
    title: str
    cause: str
    evidence: tuple[str, ...]
    """The other failed requests and exceptions near it, which may or may not matter."""
    run_id: str
    test: str
    verdict: Verdict
    place: str
    step: str
    expected: str
    seen: str
    reproduce: tuple[str, ...]
    last_pass: LastPass | None
    step_numbers: tuple[int, ...] = ()

    @property
    def instructions(self) -> list[str]:
        """`reproduce`, each step under the number that the spec and the reports give it."""
        numbered = zip_longest(self.step_numbers, self.reproduce)
        return [f"Step {number}: {words}" if number else words for number, words in numbered]


class Issue(Struct, frozen=True):
    failures: tuple[Diagnosis, ...]
    """Oldest first."""

    @property
    def latest(self) -> Diagnosis:
        return self.failures[-1]

    @property
    def title(self) -> str:
        """The first failure's, since a later one may differ in its figures."""
        return self.failures[0].title

    @property
    def tests(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(failure.test for failure in self.failures))


def diagnose(run: PastRun, history: Sequence[PastRun] = ()) -> Diagnosis | None:
    """None for a run with no failure. `history`, oldest first, may hold any runs: only this test's passes count."""
    failure = run.failure
    if failure is None:
        return None
    passes = _passes(run, history)
    harmless = {signature for other in passes for signature in other.leads}
    # What the step did not plainly set off is a cause only if a pass of this very case shows that it is new.
    comparable = bool(passes) and passes[-1].case == run.case
    likely = (lead.cause for lead in failure.leads if lead.direct or comparable)
    cause = next((cause for cause in likely if cause.signature not in harmless), failure.symptom)
    evidence = (
        lead.cause.fact + (" It did so in a pass too." if lead.cause.signature in harmless else "")
        for lead in failure.leads
        if lead.cause.signature != cause.signature
    )
    return Diagnosis(
        issue=cause.signature,
        kind=cause.kind,
        title=cause.title,
        cause=cause.fact,
        evidence=tuple(evidence)[:_MOST_EVIDENCE],
        run_id=run.run_id,
        test=run.key,
        verdict=run.verdict,
        place=failure.place,
        step=failure.step,
        expected=failure.expected,
        seen=failure.seen,
        reproduce=failure.reproduce,
        step_numbers=failure.step_numbers,
        last_pass=_last_pass(run, passes) if passes else None,
    )


def issues_of(diagnoses: Iterable[Diagnosis | None]) -> list[Issue]:
    """Those that stop the most tests come first."""
    grouped: dict[str, list[Diagnosis]] = {}
    for diagnosis in filter(None, diagnoses):
        grouped.setdefault(diagnosis.issue, []).append(diagnosis)
    return sorted((Issue(tuple(failures)) for failures in grouped.values()), key=lambda issue: -len(issue.tests))


def _passes(run: PastRun, history: Sequence[PastRun]) -> list[PastRun]:
    """The last few passes of this case, or else the last pass of this test with another spec or other inputs."""
    passes = [other for other in history if other.key == run.key and other.verdict is Verdict.PASSED]
    return [other for other in passes if other.case == run.case][-_MOST_PASSES:] or passes[-1:]


def _last_pass(run: PastRun, passes: Sequence[PastRun]) -> LastPass:
    last, whole = passes[-1], "the whole run"
    found = []
    if last.inputs != run.inputs:
        here, there = ([given for given in a.inputs if given not in b.inputs] for a, b in ((run, last), (last, run)))
        found.append(Difference(whole, "inputs", ", ".join(here) or "none", ", ".join(there) or "none"))
    if last.version != run.version:
        # The steps no longer line up, so nothing more can be compared.
        found.append(Difference(whole, "spec", f"version {run.version[:8]}", f"version {last.version[:8]}"))
    else:
        found += differences(run.trail, [other.trail for other in reversed(passes)])
    return LastPass(last.run_id, last.build, last.time, tuple(found[:_MOST_DIFFERENCES]))
