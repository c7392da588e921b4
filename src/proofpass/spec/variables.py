"""Fills in `${variables}`."""

import re
import secrets
import string
from collections.abc import Callable, Mapping

from proofpass.spec.errors import SpecError, nearest

UID = "uid"
MAX_LENGTH = 100_000
_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}|\$\{")


def fresh_uid() -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(8))


def names_in(template: str) -> list[str]:
    return [match[1].strip() for match in _REFERENCE.finditer(template) if match[1] is not None]


def expand(template: str, values: Mapping[str, str], wrap: Callable[[str], str] = str) -> str:
    def fill(match: re.Match[str]) -> str:
        if match[0] == "$${":
            return "${"
        if match[1] is None:
            raise SpecError("a `${` is never closed", "Close it with `}`, or write `$${` for the characters.")
        name = match[1].strip()
        if name not in values:
            raise SpecError(f"unknown variable `{name}`", f"{nearest(name, values)} Define variables under `vars`.")
        return wrap(values[name])

    return _REFERENCE.sub(fill, template)


def resolve(variables: Mapping[str, str], uid: str) -> dict[str, str]:
    """Every variable's final value, where one may use another."""
    values = {UID: uid} if UID not in variables else {}

    def settle(name: str, chain: tuple[str, ...]) -> None:
        if name in chain:
            raise SpecError(f"variables use each other in a circle: {' → '.join((*chain, name))}", "Break the circle.")
        if name in variables and name not in values:
            for used in names_in(variables[name]):
                settle(used, (*chain, name))
            values[name] = expand(variables[name], {**variables, **values})
            if len(values[name]) > MAX_LENGTH:
                raise SpecError(f"variable `{name}` is longer than {MAX_LENGTH:,} characters", "Shorten it.")

    for name in variables:
        settle(name, ())
    return values
