"""How proofpass's verdicts compare with the scripts, with and without a replay."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from evaluation.demo_scripts import Case
from evaluation.figures import Figure, all_of, none_of
from evaluation.shop_runs import Trial, label
from proofpass.demo.builds import Build
from proofpass.judge.evidence import steps_of
from proofpass.pilot.replay.pilot import NAME as REPLAY
from proofpass.record.events import Repaired, Verdict
from proofpass.record.remarks import Decided

_BUGS = frozenset(Build) - {Build.GOOD, Build.REDESIGN}


def verdict_figures(trials: Sequence[Trial]) -> list[Figure]:
    failing = [trial for trial in trials if not trial.script.passed]
    passing = [trial for trial in trials if trial.script.passed]
    verdicts: defaultdict[Case, set[Verdict]] = defaultdict(set)
    for trial in trials:
        verdicts[trial.case].add(trial.verdict)
    changed = [f"{label(case)}: {' and '.join(sorted(seen))}" for case, seen in verdicts.items() if len(seen) > 1]
    counts = Counter(trial.verdict for trial in trials)
    return [
        Figure("verdicts", ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)),
        all_of("runs that agree with the script", len(trials), [str(t) for t in trials if not t.agrees]),
        all_of("failing runs that stop at the same step", len(failing), [str(t) for t in failing if not t.same_step]),
        _bugs_caught(trials),
        none_of("false passes", [str(trial) for trial in failing if trial.verdict is Verdict.PASSED]),
        none_of("false fails", [str(trial) for trial in passing if trial.verdict is Verdict.FAILED]),
        none_of("cases whose verdict changed between repeats", changed),
        none_of("runs that used a replay", [label(trial.case) for trial in trials if _replayed_steps([trial])[0]]),
        Figure("median run", f"{median(trial.run.seconds for trial in trials):.1f} s"),
    ]


def replay_figures(recorded: Sequence[Trial], replayed: Sequence[Trial]) -> list[Figure]:
    redesign = [trial for trial in replayed if trial.case.build is Build.REDESIGN]
    bugs = [trial for trial in replayed if trial.case.build in _BUGS]
    return [
        all_of("recorded on the good build", len(recorded), [str(t) for t in recorded if not t.agrees]),
        all_of("pass on the redesign", len(redesign), [str(t) for t in redesign if t.verdict is not Verdict.PASSED]),
        *_replay_use(redesign),
        all_of("agree on the bug builds", len(bugs), [str(t) for t in bugs if not (t.agrees and t.same_step)]),
        *_replay_use(bugs),
        _bugs_caught(bugs),
    ]


def _bugs_caught(trials: Sequence[Trial]) -> Figure:
    """A bug counts only if every run that the script fails is failed too, at the same step."""
    showing = [trial for trial in trials if trial.case.build in _BUGS and not trial.script.passed]
    missed = {trial.case.build for trial in showing if not (trial.verdict is Verdict.FAILED and trial.same_step)}
    misses = [f"the bug {build} was not caught as the script catches it" for build in sorted(missed)]
    return all_of("bugs caught", len({trial.case.build for trial in showing}), misses)


def _replay_use(trials: Sequence[Trial]) -> list[Figure]:
    _, wholly, reached = _replayed_steps(trials)
    unused = [f"{label(trial.case)}: no step was replayed" for trial in trials if not _replayed_steps([trial])[0]]
    repairs = sum(isinstance(event, Repaired) for trial in trials for event in trial.run.record.events)
    return [
        Figure("  steps carried out by the replay alone", f"{wholly} of {reached}", unused),
        Figure("  targets repaired", str(repairs)),
    ]


def _replayed_steps(trials: Sequence[Trial]) -> tuple[int, int, int]:
    """Of the plain-language steps reached: how many a replay had a part in, how many it did alone, and all of them."""
    steps = (step for trial in trials for step in steps_of(trial.run.record) if step.plan.do and step.events)
    pilots = [{decided.pilot for decided in step.of(Decided)} for step in steps]
    return sum(REPLAY in used for used in pilots), pilots.count({REPLAY}), len(pilots)
