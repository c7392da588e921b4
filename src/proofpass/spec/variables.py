"""Fills in `${variables}`."""

import re
import secrets
import string
from collections import ChainMap
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime

from proofpass.spec.errors import SpecError, at_line, nearest
from proofpass.spec.expressions import TODAY, evaluate
from proofpass.spec.references import MAX_LENGTH, mentioned

UID = "uid"
MAX_DEPTH = 50
_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}|\$\{")


def fresh_uid() -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(8))


def names_in(template: str) -> list[str]:
    return [match[1].strip() for match in _REFERENCE.finditer(template) if match[1] is not None]


def value_of(reference: str, values: Mapping[str, str]) -> str:
    """What `${reference}` stands for."""

    def lookup(name: str) -> str:
        if name not in values:
            raise SpecError(f"unknown variable `{name}`", f"{nearest(name, values)} Define variables under `vars`.")
        return values[name]

    return lookup(reference) if reference in values or reference.isdigit() else evaluate(reference, lookup)


def expand(template: str, values: Mapping[str, str], wrap: Callable[[str], str] = str) -> str:
    filled = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal filled
        if match[0] == "$${":
            return "${"
        if match[1] is None:
            raise SpecError("a `${` is never closed", "Close it with `}`, or write `$${` for the characters.")
        value = value_of(match[1].strip(), values)
        filled += len(value)
        if filled > MAX_LENGTH:
            raise SpecError(f"variables make a text longer than {MAX_LENGTH:,} characters", "Shorten them.")
        return wrap(value)

    return _REFERENCE.sub(fill, template)


def resolve(
    variables: Mapping[str, str], uid: str, lines: Mapping[str, int] | None = None, today: date | None = None
) -> dict[str, str]:
    """Every variable's final value, where one may use another. `lines` says where each is declared."""
    built_in = {UID: uid, TODAY: (today or datetime.now(UTC).date()).isoformat()}
    values = {name: value for name, value in built_in.items() if name not in variables}
    known = ChainMap(values, dict(variables))

    def settle(name: str, chain: tuple[str, ...]) -> None:
        if name in chain:
            raise SpecError(f"variables use each other in a circle: {' → '.join((*chain, name))}", "Break the circle.")
        if len(chain) > MAX_DEPTH:
            raise SpecError(f"variables use each other more than {MAX_DEPTH} deep", "Write their values out.")
        if name in variables and name not in values:
            with at_line((lines or {}).get(name, 0)):
                for used in sorted(mentioned([variables[name]])):
                    settle(used, (*chain, name))
                values[name] = expand(variables[name], known)

    for name in variables:
        settle(name, ())
    return values
