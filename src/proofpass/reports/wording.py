"""Phrases that several reports share."""

from decimal import ROUND_DOWN, Decimal

from proofpass.history.issues import LastPass
from proofpass.history.standing import Flips
from proofpass.history.trail import Difference, place_of
from proofpass.judge.judgement import EnvironmentProblem, Finding, Judgement, OracleNote, StepJudgement
from proofpass.record.events import Mailed, Remembered
from proofpass.record.remarks import Ground, SignedIn, Trusted
from proofpass.text.folding import quote


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def confidence(bound: float) -> str:
    """Rounded down, since it is a lower bound: 0.9996 must not read as 1."""
    return str(Decimal(str(bound)).quantize(Decimal("0.001"), ROUND_DOWN))


def place(step: StepJudgement) -> str:
    return place_of(step.position, step.plan).removeprefix("the ").capitalize()


def place_of_one(found: Finding | OracleNote | EnvironmentProblem, judgement: Judgement) -> str:
    """These name their step by a number, and the opening page, setup and teardown all have 0."""
    if found.step:
        return f"step {found.step}"
    for step in judgement.steps:
        if found in (*step.findings, *step.notes):
            return place_of(step.position, step.plan)
    return "setup or teardown" if any(step.plan.teardown and step.verdict for step in judgement.steps) else "setup"


_GROUNDS = {
    Ground.LOOPBACK: "is self-signed or otherwise not valid, and was accepted because that is a loopback address",
    Ground.IGNORED: "is not valid, and was accepted because of ignore_https_errors",
    Ground.CA_FILE: "was verified against ca_file",
}


def circumstances(step: StepJudgement) -> list[str]:
    plan = step.plan
    said = [plan.user and f"as {plan.user}", plan.flow and f"flow {plan.flow}", "optional" * plan.optional]
    return [*filter(None, said), *(f"for {quote(words, 200)}" for words in plan.phrases)]


def gathered(event: Remembered | Mailed | SignedIn | Trusted) -> tuple[str, str]:
    """A label and a text, for what a step took in from outside the page's controls."""
    if isinstance(event, SignedIn):
        return "login", event.login
    if isinstance(event, Trusted):
        return "HTTPS", f"the TLS certificate of {event.origin} {_GROUNDS[event.ground]}"
    if isinstance(event, Remembered):
        return "remembered", f"{event.name}: {event.problem or quote(event.value)}"
    taken = [event.link and f"the link {event.link}", event.code and f"the code {event.code}", event.problem]
    came = f"{quote(event.subject)} from {event.sender}" if event.subject or event.sender else ""
    return "e-mail", "; ".join(filter(None, [came, *taken]))


def last_pass(last: LastPass) -> str:
    return f"run {last.run_id}{f', build {last.build}' if last.build else ''}"


def difference(found: Difference, there: str = "in the pass") -> str:
    return f"{found.place}, {found.topic}: {found.here}; {there}: {found.there}"


def flip_rate(flips: Flips) -> str:
    interval = f"95% interval {flips.low:.0%} to {flips.high:.0%}"
    return f"{flips.flips} of {flips.runs} runs flipped: {flips.rate:.0%} ({interval})"
