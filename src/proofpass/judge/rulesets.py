"""The rules by version. A released ruleset never changes: a better gate goes into a new one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofpass.judge.checks.deciding import decide
from proofpass.judge.confidence import links_of
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates import assertions, claims, execution, network, pages, taught, values
from proofpass.judge.gates.claims import RunGate
from proofpass.judge.gates.gate import StepGate
from proofpass.judge.judgement import CheckResult, Link, StepJudgement
from proofpass.record.calibration import Calibration
from proofpass.record.checks import Check
from proofpass.record.events import Verdict


@dataclass(frozen=True)
class Ruleset:
    decide: Callable[[Check, StepEvidence], CheckResult]
    step_gates: tuple[StepGate, ...]
    run_gates: tuple[RunGate, ...]
    links: Callable[[Sequence[StepEvidence], Sequence[StepJudgement], Verdict, Calibration], tuple[Link, ...]]


CURRENT = "1"
RULESETS = {
    "1": Ruleset(
        decide,
        step_gates=(
            pages.page_did_not_load,
            pages.sent_to_sign_in,
            pages.login_expired,
            execution.step_never_happened,
            execution.step_not_carried_out,
            execution.stopped_by_guard,
            execution.input_not_received,
            execution.control_covered,
            execution.control_disabled,
            execution.input_lost,
            execution.question_unanswered,
            execution.handler_threw,
            execution.step_changed_nothing,
            taught.value_not_in_step,
            taught.step_words_unserved,
            taught.action_not_in_step,
            taught.page_instruction_followed,
            taught.target_not_singled_out,
            taught.checks_not_the_sentence,
            network.success_over_failed_write,
            network.write_not_confirmed,
            values.mail_not_received,
            values.value_not_remembered,
            assertions.assertion_never_happened,
            assertions.expectation_not_read,
            assertions.absence_on_dead_page,
            assertions.page_not_settled,
            assertions.page_not_fully_read,
            assertions.check_undecided,
            assertions.teardown_did_not_hold,
        ),
        run_gates=(claims.nothing_asserted, claims.unbacked_report, claims.unsupported_failure),
        links=links_of,
    )
}
