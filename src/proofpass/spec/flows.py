"""Reads lists of steps, and writes out the flows and phrases that they use."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from proofpass.spec import document, references, scalars
from proofpass.spec.declaring import Variable, read_variable, read_variables
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, at_line, in_file, nearest
from proofpass.spec.inner_expectations import with_inner_expectations
from proofpass.spec.layers import Layer
from proofpass.spec.masking import masked
from proofpass.spec.model import Expectation, Said, Step
from proofpass.spec.phrases import Phrase, Use, use_of
from proofpass.spec.sources import YAML_SUFFIXES, Sources, joined
from proofpass.spec.steps import KEYS as STEP_KEYS
from proofpass.spec.steps import OPTION_KEYS, learned_in, read_step, with_keys, with_texts, without_optional_learning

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
    """Of the spec's `use`, or phrase, that brought it in."""
    continues: bool = False
    """It holds what is added to the last step of a flow or a phrase."""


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
    """The spec, and then the files that lead here."""
    timeout: float
    names: Mapping[str, str] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    phrases: tuple[Phrase, ...] = ()

    def applied(self, text: str) -> str:
        return references.filled(references.renamed(text, self.names), self.texts)

    def in_one_piece(self, words: str) -> str:
        """With quotes round each argument of a phrase that is about to be written in."""
        hidden = masked(words.replace("${", "_{")) if self.phrases and self.texts else ""
        for found in reversed(list(re.finditer(r"_\{([\w-]+)\}", hidden))):
            if self.names.get(found[1]) in self.texts:
                words = f'{words[: found.start()]}"${{{found[1]}}}"{words[found.end() :]}'
        return words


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

    def __init__(self, path: Path, sources: Sources, layer: Layer, phrases: Sequence[Phrase]) -> None:
        self.arguments: dict[str, Variable] = {}
        self.flows: dict[Path, Flow] = {}
        self._path, self._sources, self._taken, self._phrases = path, sources, layer.variables, phrases
        self._top = _Scope((path,), layer.settings.timeout)
        self._used: dict[str, None] = {}
        self._counts = defaultdict[str, Iterator[int]](lambda: itertools.count(1))
        self._learned: set[str] = set()
        self._allowance = iter(range(MAX_STEPS))

    @property
    def included(self) -> tuple[str, ...]:
        """The texts of the flows and phrases that were written out."""
        return (*(flow.text for flow in self.flows.values()), *self._used)

    def read(self, section: Item, key: str) -> list[Placed]:
        return [placed for item in section.items(f"`{key}`") for placed in self._entry(item, self._top)]

    def phrase(self, words: str, line: int) -> list[Placed]:
        """What the words stand for, if they are a phrase."""
        return list(self._entry(Item(line, words), self._top)) if use_of(words, self._phrases) else []

    def declare(self, kind: str, text: str, line: int) -> str:
        """A variable for a text of the spec's own."""
        self.arguments[name := self._fresh_name(kind)] = Variable(self._path, line, text)
        return name

    def _entry(self, item: Item, scope: _Scope) -> Iterator[Placed]:
        with in_file(scope.chain[-1]), at_line(item.line):
            self._count()
            if item.has("use"):
                yield from self._use(item, scope)
                return
            step = read_step(item, scope.timeout)
            words = scope.applied(scope.in_one_piece(step.do))
            use = use_of(words, self._phrases, scope.phrases) if words and not step.control else None
            yield from self._said(use, words, item, scope) if use else [self._placed(step, scope)]

    def _count(self) -> None:
        if next(self._allowance, None) is None:
            raise SpecError(f"the test has more than {MAX_STEPS:,} steps", "Split it into several tests.")

    def _placed(self, step: Step, scope: _Scope) -> Placed:
        self._learned.update(learned_in(step))
        sentences = (replace(each, sentence=scope.in_one_piece(each.sentence)) for each in step.expectations)
        step = with_texts(replace(step, do=scope.in_one_piece(step.do), expectations=tuple(sentences)), scope.applied)
        expectations = (each for written in step.expectations for each in self._expected(written, scope))
        return Placed(replace(step, expectations=tuple(expectations)), scope.chain[-1])

    def _expected(self, written: Expectation, scope: _Scope) -> Iterator[Expectation]:
        with in_file(scope.chain[-1]), at_line(written.line):
            use = use_of(written.sentence, self._phrases, scope.phrases) if written.sentence else None
            if use is None:
                yield written
                return
            if use.phrase.steps:
                raise SpecError(f"the phrase {use.phrase} acts, so it cannot be expected", "Make a step of it.")
            self._count()
            inner = self._within(use, written.line, scope)
            meant = self._placed(Step(0, 0, expectations=use.phrase.expectations), inner).step.expectations
            yield from (replace(each, line=written.line, phrase=_as_said(written.sentence, use)) for each in meant)

    def _said(self, use: Use, words: str, item: Item, scope: _Scope) -> Iterator[Placed]:
        """Each key beside the words holds for all of the phrase's steps, and what it expects for the last."""
        keys = item.entries("a step", STEP_KEYS) if item.is_mapping else {}
        options = {key: keys[key] for key in OPTION_KEYS if key in keys}
        phrase, inner = use.phrase, self._within(use, item.line, scope)
        placed = [each for entry in phrase.steps for each in self._entry(entry, inner)]
        placed += self._added(Step(phrase.line, 0, expectations=phrase.expectations), placed, inner)
        said = _as_said(words, use)
        for at, each in enumerate(placed):
            step = without_optional_learning(with_keys(each.step, options))
            step = replace(step, user=each.step.user or step.user, phrase=said)
            placed[at] = replace(each, step=step, use_line=item.line)
        added = with_keys(Step(item.line, 0), {key: keys[key] for key in ("expect", "remember") if key in keys})
        yield from (*placed, *self._added(added, placed, scope, options))

    def _added(
        self, added: Step, earlier: list[Placed], scope: _Scope, options: Mapping[str, Item] | None = None
    ) -> list[Placed]:
        """What is expected or remembered after these steps. It joins the last where it can."""
        if not (added.expectations or added.remember):
            return []
        added = with_keys(replace(added, timeout=scope.timeout), options or {})
        last = earlier[-1].step if earlier else None
        joins = last and (last.user, last.optional) == (added.user, added.optional) and not learned_in(last)
        return [replace(self._placed(added, scope), continues=bool(joins))]

    def _within(self, use: Use, line: int, outer: _Scope) -> _Scope:
        if use.phrase in outer.phrases:
            circle = " → ".join(f"`{phrase.words}`" for phrase in (*outer.phrases, use.phrase))
            raise SpecError(f"phrases use each other in a circle: {circle}", "Break the circle.")
        if len(outer.phrases) >= MAX_DEPTH:
            raise SpecError(f"phrases use each other more than {MAX_DEPTH} deep", "Write some of them out.")
        self._used[use.phrase.text] = None
        names, texts = dict[str, str](), dict(outer.texts)
        for name, text in use.arguments.items():
            names[name] = self._argument(name, Variable(outer.chain[-1], line, text), texts)
        return _Scope((*outer.chain, use.phrase.file), outer.timeout, names, texts, (*outer.phrases, use.phrase))

    def _use(self, item: Item, scope: _Scope) -> Iterator[Placed]:
        keys = item.entries("a step that uses a flow", USE_KEYS)
        path = self._find(scalars.words(keys.pop("use"), "use"), scope.chain[-1])
        if path in scope.chain:
            circle = " → ".join(file.name for file in (*scope.chain, path))
            raise SpecError(f"flows use each other in a circle: {circle}", "Break the circle.")
        if len(scope.chain) - len(scope.phrases) > MAX_DEPTH:
            raise SpecError(f"flows use each other more than {MAX_DEPTH} deep", "Write some of them out.")
        if path not in self.flows:
            self.flows[path] = read_flow(self._sources.read(path), path)
        flow, inner = self.flows[path], self._scope(path, keys.pop("with", None), scope)
        added = with_keys(Step(item.line, 0), keys)
        user = added.user
        placed = [
            replace(each, step=replace(each.step, user=each.step.user or user, flow=flow.name), use_line=item.line)
            for entry in flow.steps
            for each in self._entry(entry, inner)
        ]
        yield from (*placed, *self._added(added, placed, scope))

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
        inner = _Scope((*outer.chain, path), outer.timeout, names, texts, outer.phrases)
        for name, default in flow.params.items():
            value = arguments.get(name, default)
            if value is None:
                raise SpecError(f"flow `{flow.name}` needs `{name}`", f"Add `with: {{{name}: …}}`.")
            text = (outer if name in arguments else inner).applied(value.text)
            names[name] = self._argument(name, replace(value, text=text), texts)
        return inner

    def _argument(self, parameter: str, value: Variable, texts: dict[str, str]) -> str:
        """The variable that stands for it."""
        if sole := references.sole_name(value.text):
            return sole
        name = self._fresh_name(parameter)
        if references.mentioned([value.text]) & self._learned:
            # A variable is worked out before the run, and a remembered value is not known by then.
            texts[name] = value.text
        else:
            self.arguments[name] = value
        return name

    def _fresh_name(self, parameter: str) -> str:
        names = (f"{parameter}.{count}" for count in self._counts[parameter])
        return next(name for name in names if name not in self._taken)


def _as_said(words: str, use: Use) -> Said:
    return Said(words, f"{use.phrase.file}:{use.phrase.line}")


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
