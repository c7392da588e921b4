"""Writes a page's or a person's text as a spec has it: with variables for the secrets and for the run's `${uid}`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from proofpass.language.tokens import mark_variable
from proofpass.record.redaction import Redactor, has_token, token, without_tokens
from proofpass.spec.variables import UID, expand
from proofpass.spec.writing import literal
from proofpass.text.passwords import names_a_password


@dataclass(frozen=True)
class Secret:
    source: str
    """The environment variable that a run reads it from."""
    value: str = field(repr=False)


class Variables:
    def __init__(self, values: Mapping[str, str], redactor: Redactor, environ: Mapping[str, str]) -> None:
        self.values, self._redactor, self._environ = dict(values), redactor, environ
        self.secrets: dict[str, Secret] = {}
        """Those that the spec does not declare yet."""

    def written(self, text: str) -> str:
        known = {value: name for name, value in self.values.items() if name == UID or has_token(value)}
        pattern = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
        return re.sub(pattern, lambda found: f"${{{known[found[0]]}}}", literal(text))

    def plain(self, template: str) -> str:
        return expand(template, self.values)

    def marked(self, template: str) -> str:
        """As a pilot reads it."""
        return expand(template, self.values, mark_variable)

    def can_write(self, text: str) -> bool:
        """A secret that was altered, or that belongs to a login, has no variable."""
        written = self.written(text)
        return without_tokens(written, "") == written

    def token_for(self, password: str, kind: str = "password") -> str:
        """From now on it is hidden in all that is read of the page."""
        for value in filter(has_token, self.values.values()):
            if self._redactor.reveal(value) == password:
                return value
        name = next(name for name in _numbered(kind) if name not in self.values)
        self._redactor.stand_for(name, password)
        self.values[name] = token(name)
        self.secrets[name] = Secret(self._source_of(password, f"APP_{kind.upper()}"), password)
        return token(name)

    def _source_of(self, password: str, usual: str) -> str:
        same = (name for name, value in self._environ.items() if value == password)
        holding = (name for name in same if names_a_password(name) or name.startswith(usual))
        taken = {*self._environ, *(secret.source for secret in self.secrets.values())}
        return next(holding, "") or next(name for name in _numbered(usual) if name not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}_{number}" for number in count(2))
