"""Finds spec files and reads each into a `Spec`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from proofpass.record.redaction import token
from proofpass.spec import addresses, document, structured, variables
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, UnreadableSpecs, at_line
from proofpass.spec.model import Expectation, Spec, Step
from proofpass.text.addresses import origin_of
from proofpass.text.folding import fold

_SPEC_KEYS = ("version", "name", "url", "vars", "setup", "steps", "allowed_origins")
_MAY_BE_EMPTY = ("vars", "setup", "allowed_origins")
_STEP_KEYS = ("do", "goto", "expect", "timeout", "max_actions", "allow_final")
_SUFFIXES = (".yaml", ".yml")
_FORMAT = "1"
_LONGEST_TIMEOUT = 3600


def load_specs(
    paths: Sequence[Path], *, base_url: str, overrides: Mapping[str, str], environ: Mapping[str, str]
) -> list[Spec]:
    if base_url and not origin_of(base_url):
        raise UnreadableSpecs([SpecError(f"--base-url `{base_url}` is not a web address", "Begin it with https://.")])
    specs, errors = [], []
    for path in dict.fromkeys(file for given in paths for file in _files(given)):
        try:
            specs.append(read_spec(_read_text(path), path, base_url=base_url, overrides=overrides, environ=environ))
        except SpecError as error:
            errors.append(replace(error, path=path))
    if not specs and not errors:
        errors.append(SpecError(f"no spec in {', '.join(map(str, paths))}", "Specs are .yaml or .yml files."))
    if errors:
        raise UnreadableSpecs(errors)
    return specs


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES and not file.is_dir())
    return sorted(file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return document.decode(file.read(document.MAX_BYTES + 1))
    except OSError as error:
        raise SpecError(f"cannot be read: {error.strerror}", "Name a spec file, or a folder of them.") from None


def read_spec(
    text: str, path: Path, *, base_url: str, overrides: Mapping[str, str], environ: Mapping[str, str]
) -> Spec:
    root = document.parse(text)
    sections = root.entries("the spec", _SPEC_KEYS)
    top = {key: item for key, item in sections.items() if item.content or key not in _MAY_BE_EMPTY}
    if "version" in top and top["version"].text("`version`") != _FORMAT:
        raise SpecError(f"this proofpass reads spec version {_FORMAT}", "Upgrade proofpass.", top["version"].line)
    for key, example in (("url", "url: /shop"), ("steps", "steps:` and a list of `- Click Save")):
        if key not in top:
            raise SpecError(f"the spec has no `{key}`", f"Add `{example}`.", root.line)
    declared, secrets = _variables(top.get("vars"), overrides, environ)
    setup = top["setup"].items("`setup`") if "setup" in top else []
    allowed = top["allowed_origins"].items("`allowed_origins`") if "allowed_origins" in top else []
    spec = Spec(
        path=path,
        text=text,
        name=top["name"].text("`name`").strip() if "name" in top else path.stem,
        url=top["url"].text("`url`"),
        base_url=base_url,
        steps=(
            *(_step(item, 0) for item in setup),
            *(_step(item, number) for number, item in enumerate(top["steps"].items("`steps`"), 1)),
        ),
        variables=declared,
        secrets=secrets,
        allowed_origins=tuple(item.text("an origin") for item in allowed),
    )
    _try_out(spec, top)
    return spec


def _variables(
    section: Item | None, overrides: Mapping[str, str], environ: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    declared = {name: value.replace("${", "$${") for name, value in overrides.items()}
    secrets = {}
    for name, item in section.entries("`vars`").items() if section else ():
        if not re.fullmatch(r"[\w.-]+", name):
            raise SpecError(f"`{name}` is not a variable name", "Use letters, digits, `_` and `-`.", item.line)
        if item.is_mapping:
            source = item.entries(f"variable `{name}`", ("secret",)).get("secret", Item(item.line, "")).text("`secret`")
            secrets[name] = overrides.get(name, environ.get(source, ""))
            if not fold(secrets[name]):
                raise SpecError(f"the secret `{name}` is not set", f"Set the environment variable {source}.", item.line)
            declared[name] = token(name)
        else:
            declared.setdefault(name, "" if item.content == "" else item.text(f"variable `{name}`"))
    return declared, secrets


def _step(item: Item, number: int) -> Step:
    if not item.is_mapping:
        return Step(item.line, number, do=item.text("a step").strip())
    keys = item.entries("a step", _STEP_KEYS)
    if "do" in keys and "goto" in keys:
        raise SpecError("a step has both `do` and `goto`", "Make two steps of it.", item.line)
    if not keys.keys() & {"do", "goto", "expect"}:
        raise SpecError("the step does nothing and expects nothing", "Add `do`, `goto` or `expect`.", item.line)
    step = Step(item.line, number)
    for key, value in keys.items():
        with at_line(value.line):
            step = _with(step, key, value)
    return step


def _with(step: Step, key: str, value: Item) -> Step:
    if key == "expect":
        items = value.items("`expect`") if value.is_list else [value]
        return replace(step, expectations=tuple(map(_expectation, items)))
    text = value.text(f"`{key}`").strip()
    match key:
        case "do":
            return replace(step, do=text)
        case "goto":
            return replace(step, goto=text)
        case "timeout":
            return replace(step, timeout=_seconds(text))
        case "max_actions":
            return replace(step, max_actions=structured.whole_number(key, text, 1))
        case _:
            return replace(step, allow_final=structured.yes_or_no(key, text))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        cause = f"`timeout` must be seconds, above 0 and up to {_LONGEST_TIMEOUT}, not `{text}`"
        raise SpecError(cause, "Write `timeout: 10`.")
    return seconds


def _expectation(item: Item) -> Expectation:
    if not item.is_mapping:
        return Expectation(item.line, sentence=item.text("an expectation").strip())
    keys: dict[str, str | tuple[str, ...]] = {}
    for key, value in item.entries("an expectation", structured.KEYS).items():
        if key in structured.LIST_KEYS and value.is_list:
            keys[key] = tuple(entry.text(f"an entry of `{key}`") for entry in value.items(f"`{key}`"))
        else:
            keys[key] = "" if key == "value" and value.content == "" else value.text(f"`{key}`")
    return Expectation(item.line, keys=keys)


def _try_out(spec: Spec, top: Mapping[str, Item]) -> None:
    """Does with every text what a run will do, so that no fault waits for a browser."""
    lines = {name: item.line for name, item in top["vars"].entries("`vars`").items()} if "vars" in top else {}
    values = variables.resolve(spec.variables, variables.fresh_uid(), lines)
    with at_line(top["url"].line):
        addresses.opening_address(spec, values)
    for step in spec.steps:
        with at_line(step.line):
            for key, text in (("do", step.do), ("goto", step.goto)):
                if text and not fold(variables.expand(text, values)):
                    raise SpecError(f"`{key}` is empty once its variables are filled in", "Give them a value.")
            if step.goto:
                addresses.goto_address(spec, step.goto, values)
        for expectation in step.expectations:
            with at_line(expectation.line):
                _try_expectation(expectation, step, values)
    with at_line(top["allowed_origins"].line if "allowed_origins" in top else 0):
        addresses.origins(spec, values)


def _try_expectation(expectation: Expectation, step: Step, values: Mapping[str, str]) -> None:
    if not expectation.sentence:
        structured.structured_check(expectation, values)
        if "unchanged" in expectation.keys and not step.do:
            raise SpecError("`unchanged` is about a step's input, and this step has none", "Add a `do`.")
        return
    variables.expand(expectation.sentence, values)
    for name in variables.names_in(expectation.sentence):
        if not fold(values[name]):
            raise SpecError(f"variable `{name}` is empty, so the sentence would check less", "Give it a value.")
