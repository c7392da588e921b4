"""Works out an expectation that tells a healthy run from a faulty one."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice

from proofpass.challenge.naming import UID, without_uid
from proofpass.challenge.showing import is_timely
from proofpass.grounding.claims.expectations import decided
from proofpass.judge.evidence import StepEvidence
from proofpass.page.names import label, values
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.events import Outcome
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.redaction import without_tokens
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Expectation, Spec, Step
from proofpass.spec.structured import structured_check
from proofpass.text.addresses import path_of, without_query
from proofpass.text.folding import tidy

RELOAD = "Reload the page"
_LONGEST_TEXT = 100
_MOST_TRIED = 200
_NOT_PRINTABLE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")

Keys = Mapping[str, str]


@dataclass(frozen=True)
class Sight:
    """One step of one run."""

    step: StepEvidence
    uid: str


@dataclass(frozen=True)
class Suggestion:
    """A new step, to go after the one at `position`."""

    position: int
    keys: tuple[tuple[str, str], ...] = ()
    reloads: bool = False
    user: str = ""

    def applied_to(self, spec: Spec) -> Spec:
        before = spec.steps[max(self.position - 1, 0)]
        expectations = (Expectation(before.line, keys=dict(self.keys)),) if self.keys else ()
        step = Step(before.line, before.number or 1, RELOAD * self.reloads, expectations=expectations)
        step = replace(step, timeout=before.timeout, user=self.user)
        return replace(spec, steps=(*spec.steps[: self.position], step, *spec.steps[self.position :]))

    @property
    def yaml(self) -> str:
        expect = f"expect: {{{', '.join(f'{key}: {_quoted(value)}' for key, value in self.keys)}}}"
        lines = [f"as: {_quoted(self.user)}" * bool(self.user), f"do: {RELOAD}" * self.reloads, expect]
        return "- " + "\n  ".join(filter(None, lines))


def _quoted(text: str) -> str:
    return _NOT_PRINTABLE_IN_YAML.sub(lambda char: f"\\u{ord(char[0]):04x}", json.dumps(text, ensure_ascii=False))


def telling_expectation(healthy: Sequence[Sight], faulty: Sight, fault: Fault) -> Keys | None:
    """One that holds in each healthy run, so that it has no value of a single run's, and is false in the faulty one."""
    first = healthy[0]
    if first.step.page is None or faulty.step.page is None:
        return None
    for keys in islice(
        _candidates(_Side(first.step.page, first.uid), _Side(faulty.step.page, faulty.uid)), _MOST_TRIED
    ):
        # Ruling out the one wrong value that was tried would let every other through.
        if fault.kind is FaultKind.CHANGED_VALUE and "no_text" in keys:
            continue
        if not all(map(_is_lasting, keys.values())) or _outcome(keys, faulty) is not Outcome.CONTRADICTED:
            continue
        if all(_outcome(keys, sight) is Outcome.HELD for sight in healthy):
            return keys
    return None


def _is_lasting(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and not is_timely(text) and without_tokens(text, "") == text


def _outcome(keys: Keys, sight: Sight) -> Outcome:
    try:
        check = structured_check(Expectation(0, keys=keys), {"uid": sight.uid})
    except SpecError:
        return Outcome.UNDECIDED
    return decided(check, sight.step).outcome


class _Side:
    """A page's runs of text, as a spec would write them."""

    def __init__(self, page: Page, uid: str) -> None:
        self.page, self._uid = page, uid
        steady = (run for run in page.root.runs() if not run.closest(lambda up: up.has(Flag.RESTLESS)))
        self._runs = [run for run in steady if tidy(run.raw.text)]
        self.texts = [self.written(run.raw.text) for run in self._runs]

    def written(self, text: str) -> str:
        return without_uid(tidy(text).replace("${", "$${"), self._uid)

    def span(self, first: int, last: int) -> str:
        if first < 0 or last >= len(self._runs):
            return ""
        return self.written(self.page.text[self._runs[first].start : self._runs[last].end])

    def phrase(self, at: int) -> str:
        """A bare figure comes with the words on its line, or else with those before it."""
        if _has_words(self.texts[at]):
            return self.texts[at]
        shares_line = at + 1 < len(self._runs) and "\n" not in self._runs[at + 1].raw.gap
        is_first_on_line = "\n" in self._runs[at].raw.gap or at == 0
        return self.span(at, at + 1) if shares_line and is_first_on_line else self.span(at - 1, at)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _candidates(healthy: _Side, faulty: _Side) -> Iterator[Keys]:
    """The plainest first."""
    changes = [
        c for c in SequenceMatcher(None, healthy.texts, faulty.texts, autojunk=False).get_opcodes() if c[0] != "equal"
    ]
    missing = [at for _, start, end, _, _ in changes for at in range(start, end)]
    surplus = [at for _, _, _, start, end in changes for at in range(start, end)]
    plain = [
        *({"text": healthy.phrase(at)} for at in missing),
        *({"no_text": faulty.texts[at]} for at in surplus if _has_words(faulty.texts[at])),
    ]
    # The test's own data is there whatever else the app holds.
    yield from sorted(plain, key=lambda keys: not any(UID in text for text in keys.values()))
    yield {"url": healthy.written(path_of(without_query(healthy.page.url)))}
    yield from (_state_of(field, healthy) for field in healthy.page.fields if field.raw.type != "password")
    seams = [at for _, start, end, _, _ in changes for at in range(start - 1, end)]
    yield from ({"text": healthy.span(at, at + 1)} for at in seams)
    yield from ({"text": healthy.texts[at]} for at in missing)
    yield {"url": healthy.written(path_of(healthy.page.url))}


def _state_of(field: Node, side: _Side) -> Keys:
    name = side.written(label(field))
    if field.has(Flag.CHECKABLE):
        return {"label": name, "checked": str(field.has(Flag.CHECKED)).lower()}
    return {"label": name, "value": side.written(values(field)[0])}
