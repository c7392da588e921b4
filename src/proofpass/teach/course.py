"""Takes each spec through its runs: one with the teacher at hand and, if that saved anything, one without.

A stuck spec gets one more run with the teacher, if something borrowed or guessed may be why.

Invariant: a spec is decided only by a run in which no teacher was asked and nothing was borrowed.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from proofpass.judge.judgement import Judgement
from proofpass.record.events import Acted, Trouble, Verdict
from proofpass.reports.summary import RunSummary
from proofpass.reports.teachable import OF_GUESSES
from proofpass.runner.logins import forget_session, logins_of
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.results import RunFinished
from proofpass.runner.sharing import Library, Loan
from proofpass.runner.suite import RunOnce
from proofpass.spec.model import Login, Spec
from proofpass.teach.attempts import Attempt, Attempts
from proofpass.teach.results import Result, State, state_of, why_stuck
from proofpass.teach.teachers import Sitting, Teacher, total

# After so many runs in a row that lost their teacher, the fault is not a spec's.
_MOST_LOSSES = 3


@dataclass(frozen=True)
class Listeners:
    take_in: Callable[[RunFinished], Awaitable[RunSummary]]
    """Writes a run's report, and adds it to the history."""
    asking: Callable[[Spec], None] = lambda _: None
    finished: Callable[[Result], None] = lambda _: None


@dataclass(frozen=True)
class _Taught:
    run: RunSummary
    loan: Loan
    saved: int
    unsaved: str
    is_teachers_last_word: bool
    """Whether asking again would come to the same, as it need not after a fault."""
    to_take_over: frozenset[int]
    """The numbers of the steps that were begun wrongly, and that the teacher should have from their first action."""
    logins: list[Login]
    """Those that were taught on the way."""


class Course:
    def __init__(
        self, specs: Sequence[Spec], options: RunOptions, teacher: Teacher, listeners: Listeners, *, again: bool = False
    ) -> None:
        self._options, self._teacher, self._listeners, self._again = options, teacher, listeners, again
        self._library, self._losses = Library(options.home), 0
        self.results = {spec.key: Result(spec) for spec in specs}

    async def conduct(self, spec: Spec, run_once: RunOnce) -> Verdict:
        result = self.results[spec.key]
        attempts = Attempts(self._options.home, spec, self._teacher.identity)
        if self._losses >= _MOST_LOSSES:
            _settle(result, await self._alone(result, run_once))
            result.why += f" (not asked, since {self._teacher.name} failed {_MOST_LOSSES} times)" * bool(result.why)
        elif self._again or not await self._is_settled_as_before(result, attempts.last(), run_once):
            await self._teach(result, attempts, run_once)
        if result.state is State.DECIDED:
            attempts.forget()
        self._listeners.finished(result)
        return result.verdict

    async def _is_settled_as_before(self, result: Result, earlier: Attempt | None, run_once: RunOnce) -> bool:
        """The teacher is asked again only if the spec now gets further than where it was left."""
        if earlier is None:
            return False
        run = await self._alone(result, run_once)
        if state_of(run.judgement) is not State.STUCK or _reached(run.judgement) == 0:
            _settle(result, run)
        elif _reached(run.judgement) <= earlier.position:
            _settle(result, run, f"{earlier.why} (from an earlier call; --again asks once more)")
        return result.deciding is not None

    async def _teach(self, result: Result, attempts: Attempts, run_once: RunOnce) -> None:
        taught = await self._with_teacher(result, run_once, may_borrow=True)
        if (is_misled := _was_misled(taught)) or taught.to_take_over:
            taught = await self._with_teacher(result, run_once, may_borrow=not is_misled, take=taught.to_take_over)
        first, had_help = taught.run, taught.loan.asked_at or taught.loan.borrowed_at or taught.logins
        is_stuck = state_of(first.judgement) is State.STUCK
        # Before the replay too, since the call may be stopped in that.
        if taught.is_teachers_last_word and is_stuck:
            attempts.note(_reached(first.judgement), why_stuck(first))
        if taught.unsaved and had_help:
            _settle(result, first, f"its replay file cannot be written: {taught.unsaved}")
        elif had_help and (taught.saved or not is_stuck):
            for login in taught.logins:
                forget_session(login, self._options)
            _confirm(result, first, await self._alone(result, run_once))
        else:
            _settle(result, first)
        if taught.is_teachers_last_word and result.state is State.STUCK:
            attempts.note(_reached(first.judgement), result.why)

    async def _alone(self, result: Result, run_once: RunOnce) -> RunSummary:
        options = replace(self._options, replay=ReplayUse.FROZEN)
        return await self._take_in(result, await run_once(result.spec, options, None))

    async def _take_in(self, result: Result, finished: RunFinished) -> RunSummary:
        result.runs.append(await self._listeners.take_in(finished))
        return result.runs[-1]

    async def _with_teacher(
        self, result: Result, run_once: RunOnce, *, may_borrow: bool, take: frozenset[int] = frozenset()
    ) -> _Taught:
        spec, is_finished = result.spec, False
        loan = Loan(self._library, spec, may_borrow=may_borrow, on_asking=lambda: self._listeners.asking(spec))
        sitting: Sitting | None = None
        logins: dict[Path, Loan] = {}

        def for_login(login: Spec, options: RunOptions) -> RunOptions:
            assert sitting
            # With a library of its own it waits for nobody, while others wait for the login.
            lent = Loan(Library(options.home), login, partial(self._listeners.asking, login), may_borrow=may_borrow)
            logins[login.path] = lent
            return replace(options, outside_pilot=partial(sitting.pilot_for, login), loan=lent)

        try:
            async with self._teacher.sitting(spec) as sitting:
                pilot = partial(sitting.pilot_for, spec)
                options = replace(self._options, outside_pilot=pilot, loan=loan, taken_over=take, for_login=for_login)
                finished = await run_once(spec, options, sitting.follow)
                is_finished = not (finished.unsaved or _was_cut_short(finished.judgement))
                # Others need not wait for the client to say goodbye.
                for each in (loan, *logins.values()):
                    each.end(is_finished=is_finished)
                await sitting.hear(finished)
        finally:
            loan.end(is_finished=is_finished)
            result.spent = total([result.spent, sitting.spent]) if sitting else result.spent
        used_its_time = sitting.ran_out_of_time and sitting.spent.calls > 0
        if loan.asked_at or any(each.asked_at for each in logins.values()):
            is_lost = any(problem.trouble is Trouble.PILOT for problem in finished.judgement.environment)
            self._losses = self._losses + 1 if is_lost and not (finished.taught or used_its_time) else 0
        result.learnt, result.reused = max(result.learnt, finished.taught), len(loan.borrowed_at)
        is_last_word = bool(loan.asked_at) and (is_finished or used_its_time)
        wanted = sitting.wanted_steps | _wrong_guesses(finished, loan)
        take = wanted if state_of(finished.judgement) is State.STUCK else frozenset()
        run = await self._take_in(result, finished)
        helped = {path for path, each in logins.items() if each.asked_at or each.borrowed_at}
        taught_logins = [login for login in logins_of(spec).values() if login.spec and login.spec.path in helped]
        return _Taught(run, loan, finished.taught, finished.unsaved, is_last_word, take, taught_logins)


def _wrong_guesses(finished: RunFinished, loan: Loan) -> frozenset[int]:
    """The numbers of the steps in which the built-in pilot guessed, if a gate holds that against the run."""
    judgement, events = finished.judgement, finished.record.events
    guessed = {event.step for event in events if isinstance(event, Acted) and event.guess} - set(loan.asked_at)
    is_wrong = not OF_GUESSES.isdisjoint(judgement.gates)
    return frozenset(judgement.steps[position].plan.number for position in guessed if is_wrong)


def _was_cut_short(judgement: Judgement) -> bool:
    faults = {problem.trouble for problem in judgement.environment} - {Trouble.REPLAY_FILE}
    return judgement.shadow is Verdict.INCOMPLETE and bool(faults)


def _reached(judgement: Judgement) -> int:
    return max((step.position for step in judgement.steps if step.verdict and not step.plan.teardown), default=0)


def _was_misled(taught: _Taught) -> bool:
    """Whether something borrowed may be why it is stuck, in a step about which the teacher was never asked."""
    judgement, loan = taught.run.judgement, taught.loan
    doubted = [step.position for step in judgement.steps if step.verdict is Verdict.INCOMPLETE]
    if state_of(judgement) is not State.STUCK or not doubted or doubted[0] in loan.asked_at:
        return False
    return doubted[0] in loan.borrowed_at


def _settle(result: Result, run: RunSummary, why: str = "") -> None:
    result.deciding, result.state = run, State.STUCK if why else state_of(run.judgement)
    result.why = why or (why_stuck(run) if result.state is State.STUCK else "")


def _confirm(result: Result, first: RunSummary, replay: RunSummary) -> None:
    before, after = first.judgement.verdict, replay.judgement.verdict
    if before is Verdict.INCOMPLETE:
        # A teacher that left without its claim may still have taught all that was needed.
        state, fell_short = state_of(replay.judgement), _reached(replay.judgement) < _reached(first.judgement)
        is_stuck = state is State.STUCK or (fell_short and state_of(first.judgement) is State.STUCK)
        _settle(result, first if is_stuck and state_of(first.judgement) is State.STUCK else replay)
        result.is_confirmed = not is_stuck and state is State.DECIDED
    elif before is after:
        _settle(result, replay)
        result.is_confirmed = True
    else:
        came = (
            f"was incomplete ({why_stuck(replay)})"
            if after is Verdict.INCOMPLETE
            else f"{after}; does a run leave data behind?"
        )
        _settle(result, replay, f"it {before} as it was taught, but its replay {came}")
