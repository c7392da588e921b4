"""Reads the tests of a Gherkin file: one for each scenario, and for each row of an outline's examples."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gherkin.dialect import DIALECTS
from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser

from proofpass.spec import flows, passwords
from proofpass.spec.document import as_typed
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError, at_line, nearest
from proofpass.spec.feature_lines import Keyword, Line
from proofpass.spec.feature_steps import BASE, Script
from proofpass.spec.lost_steps import refuse_lost_steps
from proofpass.spec.model import Spec
from proofpass.spec.project import Project
from proofpass.spec.rows import case_of
from proofpass.spec.selection import tag_of
from proofpass.spec.sources import Sources
from proofpass.spec.unused_columns import refuse_unused
from proofpass.text.folding import fold
from proofpass.text.passwords import given_in, names_a_password

Node = Mapping[str, Any]
ALLOW_FINAL = "allow_final"
_PLACEHOLDER = re.compile(r"<([^<>\s](?:[^<>]*[^<>\s])?)>")
_BUT = {word for dialect in DIALECTS.values() for word in dialect["but"] if word not in dialect["and"]}
_TABLE_ROW = re.compile(r"\s*\|(?:(?:\\.|[^\\|])*\|)*")


@dataclass(frozen=True)
class _Scenario:
    node: Node
    rule: str
    background: tuple[Node, ...]
    tags: tuple[Node, ...]


def read_drafts(text: str, path: Path, project: Project, sources: Sources) -> Iterator[Draft]:
    feature = _parse(text)
    refuse_lost_steps(feature, feature["language"], text.split("\n"))
    _refuse_open_rows(feature, text.split("\n"))
    scenarios = list(_scenarios(feature, "", (), ()))
    if not scenarios:
        raise SpecError("the feature has no scenario", "Add `Scenario:` and its steps.", _line(feature))
    blank = Spec(path, text, path.stem, "", "", (), feature=feature["name"])
    namesakes = Counter(scenario.node["name"] for scenario in scenarios)
    lines: dict[str, int] = {}
    for scenario in scenarios:
        title = scenario.node["name"] or path.stem
        title = f"{scenario.rule}: {title}" if scenario.rule and namesakes[scenario.node["name"]] > 1 else title
        alike = Counter[str]()
        for line, row, tags in _examples(scenario.node):
            name, case = _names(title, row, case_of(row.values()))
            own_tags = tuple(dict.fromkeys(tag_of(tag["name"]) for tag in (*scenario.tags, *tags)))
            spec = replace(blank, name=name, case=case, tags=own_tags)
            if lines.setdefault(spec.case, line) != line:
                advice = f"Remove or rename one. The other is on line {lines[spec.case]}."
                raise SpecError(f"two tests in the file are both `{spec.case}`", advice, line)
            if (cells := passwords.masked(row, _password_columns(scenario.node, row))) != row:
                shown = _names(title, cells, passwords.numbered(case_of(cells.values()), alike))
                spec = replace(spec, name=shown[0], case=shown[1], spelled_out=(name, case))
            yield _draft(spec, scenario, row, project, sources)


def _names(title: str, row: Mapping[str, str], values: str) -> tuple[str, str]:
    """A test's name and its case."""
    named = _titled(title, row)
    return f"{title} [{values}]" if row and named == title else named, f"{title}: {values}" if row else title


def _password_columns(scenario: Node, row: Mapping[str, str]) -> list[str]:
    given = " ".join(text[start:end] for text in _texts(scenario["steps"]) for start, end in given_in(text))
    return [column for column in row if names_a_password(column) or f"<{column}>" in given]


def _titled(title: str, row: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: row.get(match[1], match[0]), title)


def _parse(text: str) -> Node:
    try:
        feature: Node | None = Parser().parse(as_typed(text)).get("feature")
    except (CompositeParserException, ParserException) as raised:
        error = raised.errors[0] if isinstance(raised, CompositeParserException) else raised
        cause = re.sub(r"expected: .*?, got '(.*)'", r"`\1` has no place here", str(error).partition(": ")[2])
        advice = "A file has `Feature:`, then `Scenario:`, then steps that begin with Given, When, Then, And or But."
        cause = cause.partition(", expected: #")[0]
        raise SpecError(f"not valid Gherkin: {cause}", advice, error.location["line"]) from None
    if feature is None:
        raise SpecError("the file is empty", "Begin it with `Feature:`.", 1)
    return feature


def _line(node: Node) -> int:
    return int(node["location"]["line"])


def _refuse_open_rows(node: object, lines: Sequence[str]) -> None:
    if isinstance(node, dict) and "cells" in node:
        rest = _TABLE_ROW.sub("", lines[_line(node) - 1], count=1).strip()
        if rest and not rest.startswith("# "):
            raise SpecError(f"Gherkin would drop `{rest}`", "End the row with `|`.", _line(node))
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _refuse_open_rows(child, lines)


def _scenarios(node: Node, rule: str, background: tuple[Node, ...], tags: tuple[Node, ...]) -> Iterator[_Scenario]:
    tags = (*tags, *node["tags"])
    for child in node["children"]:
        if "background" in child:
            background = (*background, *child["background"]["steps"])
        elif "rule" in child:
            yield from _scenarios(child["rule"], child["rule"]["name"], background, tags)
        else:
            yield _Scenario(child["scenario"], rule, background, (*tags, *child["scenario"]["tags"]))


def _cells(row: Node) -> tuple[str, ...]:
    return tuple(cell["value"] for cell in row["cells"])


def _texts(steps: Sequence[Node]) -> Iterator[str]:
    for step in steps:
        yield from (step["text"], step.get("docString", {}).get("content", ""))
        yield from (cell for row in step.get("dataTable", {}).get("rows", ()) for cell in _cells(row))


def _examples(scenario: Node) -> Iterator[tuple[int, Mapping[str, str], Sequence[Node]]]:
    if not scenario["examples"]:
        yield _line(scenario), {}, ()
    written = "\n".join(_texts(scenario["steps"]))
    for examples in scenario["examples"]:
        if not examples["tableBody"]:
            raise SpecError("the examples have no row", "Add a header row and one row for each test.", _line(examples))
        header = _cells(examples["tableHeader"])
        if len(set(header)) < len(header):
            raise SpecError("two columns have the same name", "Rename one.", _line(examples["tableHeader"]))
        with at_line(_line(examples["tableHeader"])):
            for column in (column for column in header if f"<{column}>" not in written):
                refuse_unused(column)
        for row in examples["tableBody"]:
            yield _line(row), dict(zip(header, _cells(row), strict=True)), examples["tags"]


def _lines(steps: Sequence[Node], row: Mapping[str, str], is_outline: bool) -> Iterator[Line]:
    keyword = Keyword.ANY
    for step in steps:

        def fill(text: str, line: int = _line(step)) -> str:
            return _PLACEHOLDER.sub(lambda match: _cell(match, row, line), text) if is_outline else text

        keyword = keyword if step["keywordType"] == "Conjunction" else Keyword(step["keywordType"])
        table = tuple(tuple(map(fill, _cells(cells))) for cells in step.get("dataTable", {}).get("rows", ()))
        doc_string = fill(step["docString"]["content"]) if "docString" in step else None
        joined_by = "but" if step["keyword"] in _BUT else "and" * (step["keywordType"] in ("Conjunction", "Unknown"))
        yield Line(_line(step), keyword, fill(step["text"]), table, doc_string, joined_by)


def _cell(placeholder: re.Match[str], row: Mapping[str, str], line: int) -> str:
    name, text = placeholder[1], placeholder.string
    if name not in row:
        advice = nearest(name, row) if row else "Add `Examples:` with a table."
        raise SpecError(f"the examples have no column `{name}`", advice, line)
    around = fold(text[: placeholder.start()][-1:] + text[placeholder.end() :][:1])
    if not fold(row[name]) and around != '""' and text != placeholder[0]:
        advice = f'Give it a value, or write `"<{name}>"` where an empty text is meant.'
        raise SpecError(f"`<{name}>` is empty in one example, so the step would say less", advice, line)
    return row[name]


def _draft(spec: Spec, scenario: _Scenario, row: Mapping[str, str], project: Project, sources: Sources) -> Draft:
    lists = flows.StepLists(spec.path, sources, project.layer, project.phrases)
    node, script = scenario.node, Script(project, lists)
    if not node["steps"]:
        raise SpecError("the scenario has no steps", "Add Given, When and Then, or remove it.", _line(node))
    is_outline = bool(row) or any(node["keyword"] in dialect["scenarioOutline"] for dialect in DIALECTS.values())
    script.read(_lines(scenario.background, {}, is_outline=False), _lines(node["steps"], row, is_outline))
    if not script.steps:
        raise SpecError("the scenario has only preconditions", "Add a When or a Then.", _line(node))
    final = ALLOW_FINAL in {tag.replace("-", "_") for tag in spec.tags}
    setup, steps = (
        [
            flows.Placed(replace(step, allow_final=step.allow_final or (final and bool(step.do))), spec.path)
            for step in part
        ]
        for part in (script.setup, script.steps)
    )
    placed = (*setup, *flows.numbered(steps))
    layer = project.layer.declaring(lists.arguments)
    spec = replace(spec, url=script.url or BASE, steps=flows.as_run(placed), included=lists.included)
    return Draft(spec, placed, project, layer, script.url_line or _line(node), script.login, files=tuple(lists.flows))
