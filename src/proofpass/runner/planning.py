"""What is fixed before a step acts: its words with their variables filled in, and its checks."""

from collections.abc import Mapping

from proofpass.language.claims.sentences import read_sentence
from proofpass.language.tokens import mark_variable
from proofpass.record.events import BY_SPEC, Compiled, PlannedStep
from proofpass.spec import addresses
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Mail, Spec, Step
from proofpass.spec.structured import structured_check
from proofpass.spec.variables import expand, names_in, value_of
from proofpass.text.folding import quote

BY_GRAMMAR = "built-in"


def plan_step(spec: Spec, step: Step, values: Mapping[str, str]) -> PlannedStep:
    return PlannedStep(
        number=step.number,
        do=expand(step.in_words, values),
        goto=addresses.goto_address(spec, step.goto, values) if step.goto else "",
        expectations=tuple(expand(str(expectation), values) for expectation in step.expectations),
        allow_final=step.allow_final,
        variables=_values_in(step, values),
        optional=step.optional,
        teardown=step.teardown,
        user=step.user,
        flow=step.flow,
        remembers=tuple(wanted.name for wanted in step.remember),
        mail=_mail_in_words(step.mail, values) if step.mail else "",
        has_locator=bool(step.control),
        phrases=tuple(_as_far_as_known(words, values) for words in step.phrases),
    )


def _as_far_as_known(words: str, values: Mapping[str, str]) -> str:
    """A phrase's argument may be one that only a later step of it works out."""
    try:
        return expand(words, values)
    except SpecError:
        return words


def _mail_in_words(mail: Mail, values: Mapping[str, str]) -> str:
    about = f" about {quote(expand(mail.subject, values))}" if mail.subject else ""
    return f"an e-mail to {expand(mail.to, values)}{about}"


def _values_in(step: Step, values: Mapping[str, str]) -> tuple[str, ...]:
    texts = (step.do, *(expectation.sentence for expectation in step.expectations))
    return tuple(dict.fromkeys(value_of(name, values) for text in texts for name in names_in(text)))


def sentences_of(step: Step, values: Mapping[str, str]) -> list[str]:
    """Each with its variables marked; nothing for a structured expectation."""
    return [expand(expectation.sentence, values, mark_variable) for expectation in step.expectations]


def compile_expectations(step: Step, position: int, values: Mapping[str, str]) -> list[Compiled]:
    compiled, previous = [], ""
    for at, (expectation, sentence) in enumerate(zip(step.expectations, sentences_of(step, values), strict=True)):
        if not expectation.sentence:
            compiled.append(Compiled(position, at, (structured_check(expectation, values),), BY_SPEC))
            continue
        reading, previous = read_sentence(sentence, previous), sentence
        compiled.append(Compiled(position, at, reading.checks, BY_GRAMMAR, reading.problem))
    return compiled
