"""The passwords that a spec gives without declaring them secret, as far as its words and names tell."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from proofpass.language import exact
from proofpass.language.steps import Intent
from proofpass.record.masking import Cover, apart, covered
from proofpass.record.redaction import token
from proofpass.record.undeclared import Undeclared
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError
from proofpass.spec.expressions import TODAY
from proofpass.spec.model import Spec, Step
from proofpass.spec.references import mentioned
from proofpass.spec.variables import UID, expand, names_in, resolve
from proofpass.text.likely_passwords import likely_in
from proofpass.text.passwords import given_in, names_a_password
from proofpass.text.words import identifier_words

_IN_A_NAME = "•••"


def passwords_of(spec: Spec, values: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each with the name of its variable, if it has one."""
    named = list(filter(names_a_password, values))
    given = [step.do[start:end] for step in spec.steps for start, end in given_in(step.do)]
    given += [written for step in spec.steps for written in _given_by_locator(step)]
    yield from ((values[name], name) for name in named)
    for written in given:
        with suppress(SpecError):
            name = next((name for name in names_in(written) if written == f"${{{name}}}"), "")
            yield expand(written, values), name
    # `${stem}-2026` gives the stem away, unless the test has it for something else too, as it has a user's name.
    parts = _reached(spec, [*given, *(f"${{{name}}}" for name in named)])
    elsewhere = mentioned(_other_texts(spec)) if parts else ()
    yield from ((values[name], name) for name in parts if name in values and name not in (UID, TODAY, *elsewhere))


def _given_by_locator(step: Step) -> Iterator[str]:
    """What is entered into a field whose locator speaks of a password."""
    if not (step.control or exact.selectors_in(step.do)):
        return
    for clause, aim in exact.aims_in(step.do, has_locator=bool(step.control)):
        is_entry = aim and clause.intent in (Intent.TYPE, Intent.FILL, Intent.SET)
        field = identifier_words(aim.selector or " ".join(step.control.values())) if aim and is_entry else ()
        if aim and any(map(names_a_password, field)) and (value := exact.value_of(aim.words)):
            yield value


def _reached(spec: Spec, texts: list[str]) -> list[str]:
    names = sorted(mentioned(texts))
    for name in names:
        names += sorted(mentioned([spec.variables.get(name, "")]).difference(names))
    return names


def _other_texts(spec: Spec) -> Iterator[str]:
    yield spec.url
    for step in spec.steps:
        yield from (step.goto, *map(str, step.expectations))
        yield covered(step.do, apart(Cover(*place, " ") for place in given_in(step.do)))


def foresee(spec: Spec, values: Mapping[str, str], secrets: Undeclared) -> None:
    """A run may stop before it types a password, and the spec's text is in its certificate all the same."""
    for password, name in passwords_of(spec, values):
        secrets.foresee(password, name)
        # A phrase's own words need not say which of them is the password.
        secrets.pin(password, *(step.phrase.words for step in spec.steps if step.phrase and f"${{{name}}}" in step.do))
        secrets.pin(password, *(step.do for step in spec.steps if password in _given_by_locator(step)))
    for password, name in spec.written_passwords:
        secrets.foresee(password, name, as_written=True)
    others = {name: "" if name in secrets.labels else value for name, value in values.items()}
    for text in _other_texts(spec):
        with suppress(SpecError):
            text = expand(text, others)
        secrets.spec_words += f"\n{text}" if text not in secrets.spec_words else ""


def with_written_passwords(drafts: list[Draft]) -> list[Draft]:
    """Each certificate holds the whole file: the other rows and scenarios, and the defaults that `--var` replaced."""
    found = {
        (password, name): None
        for draft in drafts
        for password, name in passwords_of(draft.spec, _values(draft, {}))
        if password and any(password in text for text in (draft.spec.text, *draft.spec.included))
    }
    written = tuple(found)
    steps = dict.fromkeys(step.do for draft in drafts for step in draft.spec.steps)
    likely = tuple(dict.fromkeys(each for words in steps for each in likely_in(words)))
    return [
        replace(draft, spec=replace(draft.spec, written_passwords=written, likely_passwords=likely)) for draft in drafts
    ]


def _values(draft: Draft, given: Mapping[str, str]) -> Mapping[str, str]:
    texts = {name: token(name) if each.source else each.text for name, each in draft.layer.variables.items()}
    try:
        return resolve({**texts, **given}, "${uid}")
    except SpecError:
        return {**texts, **given}


def password_columns(draft: Draft, columns: Collection[str]) -> set[str]:
    stand_ins = {name: f"\0{name}\0" for name in columns}
    passwords = "".join(password for password, _ in passwords_of(draft.spec, _values(draft, stand_ins)))
    return {name for name in columns if stand_ins[name] in passwords}


def masked(cells: Mapping[str, str], columns: Collection[str]) -> dict[str, str]:
    """A row's values name its test, and that name is shown and stored everywhere."""
    return {name: _IN_A_NAME if text and name in columns else text for name, text in cells.items()}


def numbered(case: str, earlier: Counter[str]) -> str:
    """Rows that differ in their passwords alone are told apart by their order."""
    earlier[case] += 1
    return case if earlier[case] == 1 else f"{case} ({earlier[case]})"
