"""A spec's variables as Python names, and texts written with those names in place of their values."""

import builtins
import keyword
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from proofpass.export.calls import Gap, escaped, string
from proofpass.record.redaction import token, without_tokens
from proofpass.spec.expressions import TODAY
from proofpass.spec.model import Spec
from proofpass.spec.variables import UID, expand, names_in, value_of
from proofpass.text.folding import quote
from proofpass.text.passwords import is_plain

_DAY = re.compile(r"today(?:\s*([+-])\s*(\d+) (day|week)s?)?|(tomorrow)|yesterday")
_SUM = re.compile(r"([\w.-]+)\s*(\+|\s-)\s*(\d+(?:\.\d+)?)")
_SURELY_THE_VARIABLE = 4


class Names:
    def __init__(
        self,
        spec: Spec,
        values: Mapping[str, str],
        sources: Mapping[str, str],
        taken: Iterable[str],
        passwords: Sequence[str],
    ) -> None:
        """`values` changes as the run remembers. `sources` has each secret's environment variable."""
        self._spec, self._values, self._sources = spec, values, sources
        self._taken = {*taken, *keyword.kwlist, *dir(builtins)}
        self._names: dict[str, str] = {}
        self._met: list[str] = []
        self._passwords = passwords
        """The variables that hold one. A user's name may be the same word, and is not written as such a variable."""
        self.definitions: list[str] = []
        """The lines that set the variables used so far."""

    def writer(self, templates: Iterable[str]) -> "Writer":
        """For what comes of these texts of the spec."""
        templates = list(templates)
        own = list(dict.fromkeys(name for text in templates for name in names_in(text)))
        # "Open it" acts on a value that an earlier step named.
        earlier = (name for name in self._met if len(self._values[name]) >= _SURELY_THE_VARIABLE)
        self._met += [name for name in own if name in self._spec.variables and name not in self._met]
        named = (name for name in (UID, *earlier, *own) if not self._is_plain_password(name))
        references = {value_of(name, self._values): name for name in named}
        references |= {token(name): name for name in self._spec.secrets}
        writer = Writer(self, {value: name for value, name in references.items() if value})
        written_out = " ".join(expand(text, self._values, lambda _: " ") for text in templates)
        for name in filter(self._changes, own):
            value = value_of(name, self._values)
            if references[value] != name or re.search(_alone(value), written_out):
                raise Gap(f"`${{{name}}}` was {quote(value)}, which cannot be told from the same text beside it")
            writer.owed.add(name)
        return writer

    def _is_plain_password(self, name: str) -> bool:
        return name in self._passwords and is_plain(value_of(name, self._values)) and not self._changes(name)

    def _changes(self, reference: str) -> bool:
        """Whether its value comes from the page or the calendar, and so must never be written out."""
        if reference in self._spec.variables:
            return any(map(self._changes, names_in(self._spec.variables[reference])))
        return reference != UID

    def remember(self, name: str) -> str:
        self._names[name] = self._names.get(name) or self._fresh(name.lower())
        return self._names[name]

    def expression(self, reference: str) -> str:
        if reference in self._names:
            return self._names[reference]
        if reference == UID or reference in self._spec.variables:
            value = self._definition(reference)
            self._names[reference] = self._fresh(reference.upper())
            self.definitions.append(f"{self._names[reference]} = {value}")
            return self._names[reference]
        if day := _DAY.fullmatch(reference):
            count = int(f"{day[1]}{day[2]}") * (7 if day[3] == "week" else 1) if day[1] else 0
            return f"day({count if reference.startswith(TODAY) else 1 if day[4] else -1})"
        if total := _SUM.fullmatch(reference):
            amount = Decimal(total[2].strip() + total[3])
            return f"plus({self.expression(total[1])}, {amount if amount % 1 else int(amount)})"
        raise Gap(f"`${{{reference}}}` cannot be worked out")

    def _definition(self, name: str) -> str:
        if name not in self._spec.variables:
            return "fresh_uid()"
        if name in self._spec.secrets:
            secret = f"os.environ[{string(self._sources.get(name) or _identifier(name.upper()))}]"
            scheme = without_tokens(self._spec.variables[name], "")
            return f"{string(scheme)} + {secret}" if scheme else secret
        return self.template(self._spec.variables[name])

    def template(self, text: str) -> str:
        """A text of the spec itself, where it is known which parts are variables."""
        parts = expand(text.replace("\0", ""), self._values, lambda _: "\0").split("\0")
        return _joined(parts, [self.expression(name) for name in names_in(text)])

    def _fresh(self, wanted: str) -> str:
        name = _identifier(wanted)
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


class Writer:
    """Writes a text as a Python expression."""

    def __init__(self, names: Names, references: Mapping[str, str]) -> None:
        self._names, self._references = names, references
        self._values = re.compile(f"({'|'.join(map(self._pattern, sorted(references, key=len, reverse=True)))})")
        self.owed: set[str] = set()
        """The changing values that no written text has used yet."""

    def _pattern(self, value: str) -> str:
        return re.escape(value) if self._references[value] == UID or value.startswith("⟦") else _alone(value)

    def __call__(self, text: str) -> str:
        parts = self._values.split(text)
        used = [self._references[value] for value in parts[1::2]]
        self.owed.difference_update(used)
        return _joined(parts[::2], list(map(self._names.expression, used)))

    def require_all_used(self) -> None:
        for name in sorted(self.owed):
            raise Gap(f"`${{{name}}}` changes from run to run, and the page has it in another form")


def _alone(value: str) -> str:
    return rf"(?<![^\W_])(?<!\d[.,]){re.escape(value)}(?![^\W_])(?![.,]\d)"


def _identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)


def _joined(literals: list[str], expressions: list[str]) -> str:
    if not expressions:
        return string(literals[0])
    if literals == ["", ""]:
        return expressions[0]
    texts = [escaped(text).replace("{", "{{").replace("}", "}}") for text in literals]
    return 'f"' + texts[0] + "".join(f"{{{a}}}{b}" for a, b in zip(expressions, texts[1:], strict=True)) + '"'
