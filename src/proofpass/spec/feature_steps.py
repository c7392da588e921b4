"""Turns a scenario's Given, When and Then into steps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum

from proofpass.language.steps import Intent, clauses
from proofpass.spec.drafts import LoginName
from proofpass.spec.errors import SpecError, at_line
from proofpass.spec.fragments import completed
from proofpass.spec.inner_expectations import action_before_expectation
from proofpass.spec.masking import masked
from proofpass.spec.model import DEFAULT_MAX_ACTIONS, Expectation, Step
from proofpass.spec.project import Project
from proofpass.text.folding import fold, tidy
from proofpass.text.words import load_word_lists

_WORDS = load_word_lists(__package__, "feature_words.toml")
_PATTERNS = {name: re.compile(text.replace("{who}", _WORDS["who"]), re.IGNORECASE) for name, text in _WORDS.items()}
BASE = "./"


class Keyword(Enum):
    """By the parser's names. And and But take the keyword before them."""

    GIVEN = "Context"
    WHEN = "Action"
    THEN = "Outcome"
    ANY = "Unknown"


@dataclass(frozen=True)
class Line:
    number: int
    keyword: Keyword
    text: str
    table: tuple[tuple[str, ...], ...] = ()
    doc_string: str | None = None
    joined_by: str = ""
    """`and` or `but`, for a line that goes on from the one before."""


@dataclass
class Script:
    """One scenario, with its background, as it is being read."""

    project: Project
    url: str = ""
    url_line: int = 0
    login: LoginName | None = None
    setup: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    texts: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Cells and doc strings with their lines, as variables, so that no quote or comma in them is read as grammar."""

    def read(self, background: Iterable[Line], scenario: Iterable[Line]) -> None:
        for line in background:
            self._add(line, self.setup)
        inherited = len(self.setup)
        for line in scenario:
            if line.keyword is Keyword.GIVEN and not self.steps:
                self._add(line, self.setup)
                continue
            given = self.setup[inherited:][-1:]
            if not self.steps and given and given[0].do and not given[0].expectations and _is_expectation(line):
                # A Then straight after a Given is about that action, and may be about a message that soon goes.
                self.steps.append(self.setup.pop())
            self._add(line, self.steps)

    def _add(self, line: Line, steps: list[Step]) -> None:
        with at_line(line.number):
            if not fold(line.text):
                raise SpecError("the step is empty", "Say what to do or to expect, or remove it.")
            if line.joined_by and steps and steps[-1].expectations and not line.table and line.doc_string is None:
                line = _completed(line, steps[-1].expectations[-1])
            if not _is_expectation(line):
                steps += self._actions(line)
                return
            if not steps:
                steps.append(Step(line.number, 0))
            steps[-1] = replace(steps[-1], expectations=(*steps[-1].expectations, *self._expectations(line)))

    def _actions(self, line: Line) -> list[Step]:
        step = Step(line.number, 0)
        if line.table or line.doc_string is not None:
            return [self._with_argument(line)]
        found = _match("address", line.text)
        if address := found["address"] if found else BASE if _match("home", line.text) else "":
            if self.url or self.setup or self.steps:
                return [replace(step, goto=address)]
            self.url, self.url_line = address, line.number
            return []
        if signed_in := _match("signed_in", line.text):
            return self._signing_in(signed_in["who"], step)
        return [replace(step, do=line.text)]

    def _signing_in(self, who: str, step: Step) -> list[Step]:
        name = re.sub(r"^(?:an?|the) ", "", fold(who)).strip("\"'")
        login = next((known for known in self.project.logins if fold(known) == name), None)
        if login is None:
            return [replace(step, do=f"Sign in as {who}")]
        if self.login or self.steps or any(earlier.do for earlier in self.setup):
            raise SpecError(f"the login `{login}` applies from the start", "Name one login, before any action.")
        self.login = LoginName(login, step.line)
        return []

    def _with_argument(self, line: Line) -> Step:
        if line.doc_string is not None:
            return Step(line.number, 0, do=self._ending_in_text(line))
        if not _match("fills", line.text):
            raise _unused_table()
        fields = _fields(line.table)
        fills = (f"{self._variable(line, name)} to {self._variable(line, value)}" for name, value in fields)
        most = max(DEFAULT_MAX_ACTIONS, 3 * len(fields))
        return Step(line.number, 0, do="Set " + ", then set ".join(fills), max_actions=most)

    def _expectations(self, line: Line) -> list[Expectation]:
        if not line.table and line.doc_string is None:
            return [Expectation(line.number, line.text)]
        key = "text" if _match("sees", line.text) else "no_text" if _match("sees_not", line.text) else ""
        if line.doc_string is not None and not key:
            return [Expectation(line.number, self._ending_in_text(line))]
        if not key or any(len(row) != 1 for row in line.table):
            raise _unused_table()
        texts = [row[0] for row in line.table] or [line.doc_string or ""]
        return [Expectation(line.number, keys={key: text}) for text in texts]

    def _ending_in_text(self, line: Line) -> str:
        if not _match("takes_text", line.text):
            advice = 'End the step where the text belongs, as in: When I fill in "Note" with:'
            raise SpecError("the step has no place for its doc string", advice)
        return f"{line.text.rstrip(': ')} {self._variable(line, line.doc_string or '')}"

    def _variable(self, line: Line, text: str) -> str:
        if not text:
            return '""'
        name = f"text.{len(self.texts) + 1}"
        self.texts[name] = (line.number, text)
        return f"${{{name}}}"


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return _PATTERNS[pattern].fullmatch(tidy(text).rstrip(":. "))


def _completed(line: Line, before: Expectation) -> Line:
    if _match("speaks", line.text) or (line.keyword is not Keyword.THEN and _begins_with_a_verb(line.text)):
        return line
    whole = completed(line.text, before, contrasts=line.joined_by == "but")
    return replace(line, keyword=Keyword.THEN, text=whole) if whole else line


def _is_expectation(line: Line) -> bool:
    if _match("expects", masked(tidy(line.text))):
        # "I click Save, which should show…" acts first. "The customer type should be…" does not.
        action = action_before_expectation(line.text)
        is_order = line.keyword is not Keyword.THEN and _begins_with_a_verb(action)
        is_order = is_order or (line.keyword is Keyword.WHEN and bool(_match("pronoun", action)))
        acts = _match("acts", line.text) and (_match("pronoun", line.text) or _match("acts", action))
        return bool(_match("expects", masked(action))) or not (is_order or acts)
    if line.keyword is Keyword.THEN:
        return not _match("acts", line.text)
    if line.keyword is Keyword.WHEN or any(_match(name, line.text) for name in ("speaks", "address", "signed_in")):
        return False
    # "Given the cart is empty" is a state to check.
    return not _begins_with_a_verb(line.text)


def _begins_with_a_verb(text: str) -> bool:
    read = clauses(text)
    return bool(read) and not read[0].is_passive and read[0].intent not in (Intent.OTHER, Intent.REMARK, Intent.VERIFY)


def _fields(table: tuple[tuple[str, ...], ...]) -> list[tuple[str, str]]:
    if len(table[0]) == 2:
        rows = table[1:] if _match("field_header", " ".join(table[0])) else table
        fields = [(name, value) for name, value in rows]
    else:
        fields = list(zip(*table, strict=True)) if len(table) == 2 else []
    if not fields or not all(name for name, _ in fields):
        raise _unused_table()
    return fields


def _unused_table() -> SpecError:
    advice = (
        "A table may follow `I fill in the following` (a field and its value in each row), or `I should see` "
        "(one text in each row). Otherwise write a step for each row."
    )
    return SpecError("the step's data table cannot be used", advice)
