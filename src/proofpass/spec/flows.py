"""Reads lists of steps, and writes out the flows that they use."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from proofpass.spec import document, references, scalars
from proofpass.spec.declaring import Variable, read_variable, read_variables
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, at_line, in_file, nearest
from proofpass.spec.inner_expectations import with_inner_expectations
from proofpass.spec.model import Step
from proofpass.spec.sources import YAML_SUFFIXES, Sources, joined
from proofpass.spec.steps import learned_in, read_step, texts_in, with_keys, with_texts

KEYS = ("version", "name", "params", "steps")
USE_KEYS = ("use", "with", "as", "expect", "remember")
FOLDER = "flows"
MAX_DEPTH = 10
MAX_STEPS = 1000


@dataclass(frozen=True)
class Placed:
    """A step with the lines of the file that it was written in."""

    step: Step
    file: Path
    use_line: int = 0
    """Of the spec's `use` that brought it in."""
    continues: bool = False
    """It holds what a `use` adds to the last step of its flow."""


@dataclass(frozen=True)
class Flow:
    text: str
    name: str
    params: Mapping[str, Variable | None]
    """Each with its default."""
    steps: tuple[Item, ...]


@dataclass(frozen=True)
class _Scope:
    chain: tuple[Path, ...]
    """The spec, and then the flows that lead here."""
    names: Mapping[str, str] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)

    def applied(self, text: str) -> str:
        return references.filled(references.renamed(text, self.names), self.texts)


def is_flow(root: Item, path: Path) -> bool:
    return not root.has("url") and (root.has("params") or FOLDER in path.absolute().parts[-3:-1])


# Hundreds of specs may use one flow.
@lru_cache(maxsize=64)
def read_flow(text: str, path: Path) -> Flow:
    with in_file(path):
        root = document.parse(text)
        top = document.sections(root, "the flow", KEYS, needed=("steps",))
        if "steps" not in top:
            raise SpecError("the flow has no `steps`", "Add `steps:` and a list of `- Click Save`.", root.line)
        name = scalars.words(top["name"], "name") if "name" in top else path.stem
        params = _params(top["params"], path) if "params" in top else {}
        return Flow(text, name, params, tuple(top["steps"].items("`steps`")))


def _params(section: Item, path: Path) -> dict[str, Variable | None]:
    if not section.is_mapping:
        return {scalars.name(name, "parameter", section.line): None for name in scalars.texts(section, "params")}
    return {
        scalars.name(name, "parameter", item.line): None if item.absent else read_variable(item, f"`{name}`", path)
        for name, item in section.entries("`params`").items()
    }


class StepLists:
    """Reads one spec's lists in the order in which they run. An argument becomes a variable with a name of its own."""

    def __init__(self, path: Path, sources: Sources, taken: Collection[str]) -> None:
        self.arguments: dict[str, Variable] = {}
        self.flows: dict[Path, Flow] = {}
        self._path, self._sources, self._taken = path, sources, taken
        self._learned: set[str] = set()
        self._allowance = iter(range(MAX_STEPS))

    def read(self, section: Item, key: str) -> list[Placed]:
        return [placed for item in section.items(f"`{key}`") for placed in self._entry(item, _Scope((self._path,)))]

    def _entry(self, item: Item, scope: _Scope) -> Iterator[Placed]:
        with in_file(scope.chain[-1]), at_line(item.line):
            if next(self._allowance, None) is None:
                raise SpecError(f"the test has more than {MAX_STEPS:,} steps", "Split it into several tests.")
            yield from self._use(item, scope) if item.has("use") else [self._placed(read_step(item), scope)]

    def _placed(self, step: Step, scope: _Scope) -> Placed:
        self._learned.update(learned_in(step))
        return Placed(with_texts(step, scope.applied), scope.chain[-1])

    def _use(self, item: Item, scope: _Scope) -> Iterator[Placed]:
        keys = item.entries("a step that uses a flow", USE_KEYS)
        path = self._find(scalars.words(keys.pop("use"), "use"), scope.chain[-1])
        if path in scope.chain:
            circle = " → ".join(file.name for file in (*scope.chain, path))
            raise SpecError(f"flows use each other in a circle: {circle}", "Break the circle.")
        if len(scope.chain) > MAX_DEPTH:
            raise SpecError(f"flows use each other more than {MAX_DEPTH} deep", "Write some of them out.")
        if path not in self.flows:
            self.flows[path] = read_flow(self._sources.read(path), path)
        flow, inner = self.flows[path], self._scope(path, keys.pop("with", None), scope)
        added = with_keys(Step(item.line, 0), keys)
        for placed in (placed for entry in flow.steps for placed in self._entry(entry, inner)):
            last = replace(placed.step, user=placed.step.user or added.user, flow=flow.name)
            yield replace(placed, step=last, use_line=item.line)
        if texts_in(added) or added.remember:
            joins = last.user == added.user and not last.optional and not learned_in(last)
            yield replace(self._placed(added, scope), continues=joins)

    def _find(self, written: str, user: Path) -> Path:
        if written.lower().endswith(YAML_SUFFIXES):
            return self._sources.named(written, user, "flow")
        folders = [user.parent, *(above / FOLDER for above in self._sources.upwards(user.parent))]
        candidates = (joined(folder, written + suffix) for folder in folders for suffix in YAML_SUFFIXES)
        # A spec may well be named after the flow that it tests.
        found = next((path for path in candidates if path != self._path and self._sources.is_file(path)), None)
        if found is None:
            known = {path.stem for folder in folders[1:] for path in self._sources.on_disk(folder).glob("*.y*ml")}
            advice = f"Save it as {FOLDER}/{written}.yaml, beside this file or above it."
            raise SpecError(f"there is no flow `{written}`", nearest(written, known, otherwise=advice))
        return found

    def _scope(self, path: Path, given: Item | None, outer: _Scope) -> _Scope:
        flow = self.flows[path]
        arguments = read_variables(given, "`with`", outer.chain[-1]) if given and given.content else {}
        for name in (name for name in arguments if name not in flow.params):
            advice = nearest(name, flow.params) if flow.params else "Declare it under the flow's `params`."
            raise SpecError(f"flow `{flow.name}` has no parameter `{name}`", advice, arguments[name].line)
        names: dict[str, str] = {}
        texts = dict(outer.texts)
        inner = _Scope((*outer.chain, path), names, texts)
        for name, default in flow.params.items():
            value = arguments.get(name, default)
            if value is None:
                raise SpecError(f"flow `{flow.name}` needs `{name}`", f"Add `with: {{{name}: …}}`.")
            text = (outer if name in arguments else inner).applied(value.text)
            names[name] = references.sole_name(text) or self._fresh_name(name, texts)
            if references.sole_name(text):
                continue
            if references.mentioned([text]) & self._learned:
                # A variable is worked out before the run, and a remembered value is not known by then.
                texts[names[name]] = text
            else:
                self.arguments[names[name]] = replace(value, text=text)
        return inner

    def _fresh_name(self, parameter: str, also_taken: Collection[str]) -> str:
        taken = {*self._taken, *self.arguments, *also_taken}
        return next(name for count in itertools.count(1) if (name := f"{parameter}.{count}") not in taken)


def parameter_of(variable: str) -> str:
    """An argument's name as its flow has it."""
    return re.sub(r"\.\d+$", "", variable)


def as_run(placed: Collection[Placed]) -> tuple[Step, ...]:
    """The steps with the lines of the spec itself, which is the text that a report shows."""
    steps: list[Step] = []
    for each in placed:
        step = _on_line(each.step, each.use_line) if each.use_line else each.step
        if each.continues:
            last = steps.pop()
            step = replace(
                last, expectations=(*last.expectations, *step.expectations), remember=(*last.remember, *step.remember)
            )
        steps.append(step)
    return tuple(part for step in steps for part in with_inner_expectations(step))


def _on_line(step: Step, line: int) -> Step:
    return replace(
        step,
        line=line,
        expectations=tuple(replace(expectation, line=line) for expectation in step.expectations),
        remember=tuple(replace(remember, line=line) for remember in step.remember),
        mail=replace(step.mail, line=line) if step.mail else None,
    )


def numbered(placed: Collection[Placed]) -> list[Placed]:
    numbers = itertools.accumulate(int(not each.continues) for each in placed)
    return [replace(each, step=replace(each.step, number=n)) for each, n in zip(placed, numbers, strict=True)]
