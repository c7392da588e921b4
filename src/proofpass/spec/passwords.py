"""The passwords that a spec gives without declaring them secret, as far as its words and names tell."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from proofpass.record.masking import Cover, apart, covered
from proofpass.record.redaction import token
from proofpass.record.undeclared import Undeclared
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec
from proofpass.spec.variables import expand, names_in, resolve
from proofpass.text.passwords import given_in, names_a_password

_IN_A_NAME = "•••"


def passwords_of(spec: Spec, values: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each with the name of its variable, if it has one."""
    yield from ((value, name) for name, value in values.items() if names_a_password(name))
    for written in (step.do[start:end] for step in spec.steps for start, end in given_in(step.do)):
        with suppress(SpecError):
            name = next((name for name in names_in(written) if written == f"${{{name}}}"), "")
            yield expand(written, values), name


def foresee(spec: Spec, values: Mapping[str, str], secrets: Undeclared) -> None:
    """A run may stop before it types a password, and the spec's text is in its certificate all the same."""
    for password, name in passwords_of(spec, values):
        secrets.foresee(password, name)
    for password, name in spec.written_passwords:
        secrets.foresee(password, name, as_written=True)
    texts = [spec.url]
    for step in spec.steps:
        texts += [step.goto, *map(str, step.expectations)]
        texts.append(covered(step.do, apart(Cover(*place, " ") for place in given_in(step.do))))
    others = {name: "" if name in secrets.labels else value for name, value in values.items()}
    for text in texts:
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
    return [replace(draft, spec=replace(draft.spec, written_passwords=written)) for draft in drafts]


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
