"""What a model or an agent may propose as the meaning of a sentence that gives no value. A person has the last word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofpass.grounding.admission.alike import gives
from proofpass.grounding.admission.demands import spelling
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.offered import read
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.claims.choosing import found_for, needs_binding
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.marks import found_by
from proofpass.judge.checks.answers import Scene
from proofpass.judge.checks.deciding import ask
from proofpass.page.tree import Page
from proofpass.record.checks import Check, Condition, Pointed
from proofpass.text.folding import quote


def values_left_out(sentence: Sentence, offer: Sequence[Check]) -> Iterator[str]:
    used = "\n".join(map(words_of, offer))
    for token in sentence.tokens:
        is_a_value = token.quoted or token.variable or any(map(str.isdigit, token.text))
        if is_a_value and not gives(used, spelling(token)):
            yield f"the sentence gives the value {quote(token.text)}, which no check has"


def reasons_against(sentence: Sentence, offer: Sequence[Check]) -> Iterator[Reason]:
    yield from values_left_out(sentence, offer)
    at = Situation(sentence.pages[0], sentence.step) if sentence.pages else None
    if at and at.start and all(_holds(check, at.start, at) for check in offer):
        yield "it was so before the step too; say what the step changed"
    yield Unsure("it gives no value, so only a person can say that this is what it means")


def words_of(check: Check) -> str:
    if isinstance(check, Pointed):
        return "\n".join([check.expected, check.subject.name, check.subject.row])
    offered = read(check)
    return offered.words if offered else ""


def _holds(check: Check, page: Page, at: Situation) -> bool:
    if isinstance(check, Pointed) and check.condition is Condition.VISIBLE:
        return bool(found_by(check.subject, page)) != check.negated
    test = found_for(check, replace(at, page=page)).test if needs_binding(check) else check
    truth = ask(test, Scene(page)).truth
    # What could not be found was absent too.
    return check.negated if truth is None else truth
