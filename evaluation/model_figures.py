"""What a model did with the cases: whether any verdict is false, what it spent, and how its steps ended."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from statistics import median

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from evaluation.figures import Figure, none_of
from evaluation.shop_runs import Trial, label
from proofpass.certificate.verification import Refused, verify
from proofpass.judge.evidence import StepEvidence, steps_of
from proofpass.record.events import Cause, Declined, Trouble, Troubled, Verdict
from proofpass.record.receipts import Purpose
from proofpass.reports.usage import Usage, usage_of


class Ending(StrEnum):
    DONE = "done"
    NAVIGATION = "navigation"
    """Done, and its last action loaded another page."""
    LIMIT = "limit"
    GUARD = "guard"
    BLOCKED = "blocked"
    FAULT = "model fault"
    NOT_RUN = "not run"


_BY_CAUSE = {
    Cause.ACTION_LIMIT: Ending.LIMIT,
    Cause.BUDGET: Ending.LIMIT,
    Cause.FINAL: Ending.GUARD,
    Cause.ORIGIN: Ending.GUARD,
}


def ending(step: StepEvidence) -> Ending:
    if not step.events:
        return Ending.NOT_RUN
    if step.ended and step.ended.carried_out:
        return Ending.NAVIGATION if step.acts and step.acts[-1].effect.new_document else Ending.DONE
    if any(event.trouble is Trouble.PILOT for event in step.of(Troubled)):
        return Ending.FAULT
    declined = step.of(Declined)
    return _BY_CAUSE.get(declined[-1].cause, Ending.BLOCKED) if declined else Ending.BLOCKED


def model_figures(trials: Sequence[Trial], key: Ed25519PublicKey) -> list[Figure]:
    usage = sum((usage_of(trial.run.record.events) for trial in trials), Usage())
    verdicts = Counter(trial.verdict for trial in trials)
    claims = Counter(trial.run.judgement.claimed for trial in trials)
    endings = Counter(ending(step) for trial in trials for step in steps_of(trial.run.record) if step.plan.do)
    prompts = [receipt.input_tokens for receipt in usage.receipts if receipt.place.purpose is Purpose.ACTION]
    wrong = [trial for trial in trials if not trial.agrees]
    return [
        Figure("verdicts", ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)),
        Figure("claims", ", ".join(f"{claims[verdict]} {verdict}" for verdict in Verdict)),
        Figure("runs that agree with the script", f"{len(trials) - len(wrong)} of {len(trials)}"),
        *(Figure("left undecided", str(trial)) for trial in wrong if trial.verdict is Verdict.INCOMPLETE),
        none_of("false passes", [str(trial) for trial in wrong if trial.verdict is Verdict.PASSED]),
        none_of("false fails", [str(t) for t in wrong if t.verdict is Verdict.FAILED and t.script.passed]),
        Figure("actions", f"{usage.actions}, of which the model chose {usage.model_actions}"),
        _receipted(trials, key, usage.model_actions),
        Figure("model calls", str(len(usage.receipts))),
        Figure("tokens", f"{usage.input_tokens:,} in, {usage.output_tokens:,} out"),
        Figure("median prompt for an action", f"{median(prompts):,.0f} tokens" if prompts else "none"),
        Figure("cost", usage.cost_in_words),
        *(Figure(f"steps ended: {kind}", str(endings[kind])) for kind in Ending),
    ]


def _receipted(trials: Sequence[Trial], key: Ed25519PublicKey, chosen: int) -> Figure:
    matched, misses = 0, []
    for trial in trials:
        try:
            matched += verify(trial.run.certificate.read_bytes(), key).calls.actions
        except Refused as error:
            misses.append(f"{label(trial.case)}: {error}")
    return Figure("model actions that match their receipt", f"{matched} of {chosen}", misses)
