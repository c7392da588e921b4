"""Makes an exported test read its undeclared secrets from the environment."""

import ast
import re
from collections.abc import Iterator, Mapping

from proofpass.export.calls import string
from proofpass.record.undeclared import Secret, Undeclared
from proofpass.spec.model import Spec

_STRING = r'"(?:\\.|[^"\\\n])*"'
# As this package writes them: always in double quotes, and on one line.
_TEXT = re.compile(rf'#.*|""{_STRING}""|(?P<prefix>\bf)?(?P<literal>{_STRING})')


class Hiding:
    def __init__(self, secrets: Undeclared, spec: Spec, values: Mapping[str, str], test: str) -> None:
        self._secrets, self._spec, self._values, self._test = secrets, spec, values, test
        self.environment: dict[str, str] = {}
        """The variable for each token that was written."""

    def __call__(self, code: str) -> str:
        return _TEXT.sub(self._hidden, code) if self._secrets else code

    def _hidden(self, match: re.Match[str]) -> str:
        if not match["literal"]:
            return self._secrets.text(match[0])
        text, prefix = ast.literal_eval(match["literal"]), match["prefix"] or ""
        known = {each.token: each for each in self._secrets.secrets.values()}
        parts = []
        for words, code in _pieces(text) if prefix else [(text, "")]:
            for part in filter(None, re.split("(⟦[^⟧]*⟧)", self._secrets.text(words))):
                parts.append(f"os.environ[{string(self._variable(known[part]))}]" if part in known else string(part))
            parts += [f"str({code})"] if code else []
        return " + ".join(parts) if any(part.startswith("os.") for part in parts) else match[0]

    def _variable(self, secret: Secret) -> str:
        """What one test spells out is named for it, since another may give a wrong password on purpose."""
        if secret.token not in self.environment:
            named = [name for name, value in self._values.items() if value == secret.value]
            name = max(
                named, key=self._secrets.labels.__contains__, default="password" if secret.is_password else "token"
            )
            is_own = not named or self._spec.case or secret.value in dict(self._spec.written_passwords)
            name = re.sub(r"\W", "_", name, flags=re.ASCII).upper()
            # A shell sets PWD itself.
            name = f"{self._test.upper()}_{name}" if is_own or name == "PWD" else name
            taken = sum(bool(re.fullmatch(rf"{name}(_\d+)?", each)) for each in self.environment.values())
            self.environment[secret.token] = f"{name}_{taken + 1}" if taken else name
        return self.environment[secret.token]


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Of an f-string: each run of words, and the code after it."""
    for words, code in re.findall(r"((?:\{\{|\}\}|[^{}])*)(?:\{([^{}]+)\})?", text):
        yield words.replace("{{", "{").replace("}}", "}"), code
