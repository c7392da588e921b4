"""Makes one test of each data row."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from proofpass.record.chain import text_bytes
from proofpass.record.log import digest
from proofpass.spec import passwords, references, scalars
from proofpass.spec.csv_rows import read_csv
from proofpass.spec.declaring import Variable, read_variables
from proofpass.spec.document import Item
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError, at_line, in_file
from proofpass.spec.flows import parameter_of
from proofpass.spec.model import Step
from proofpass.spec.sources import Sources
from proofpass.spec.steps import texts_in
from proofpass.spec.totals_rows import refuse_totals, refuse_units
from proofpass.spec.unused_columns import refuse_unused
from proofpass.text.folding import shorten, tidy

CASE = "case"
_LONGEST_CASE = 60
Row = Mapping[str, Variable]


def each_row(draft: Draft, data: Item, sources: Sources) -> Iterator[Draft]:
    used = draft.mentioned() | references.mentioned([draft.spec.name])
    with at_line(data.line):
        if isinstance(data.content, str):
            file = sources.named(scalars.words(data, "data"), draft.spec.path, "CSV file")
            # The 1 of `${n + 1}` is no column, and a row that holds it is no header.
            rows = read_csv(sources.read(file), file, {CASE, *(name for name in used if not name.isdigit())})
            with in_file(file):
                refuse_units(rows, CASE)
                refuse_totals(rows, CASE)
            draft = replace(draft, files=(*draft.files, file))
        else:
            rows = [_inline(item, draft) for item in data.items("`data`")]
    cases: dict[str, Variable] = {}
    defaults, namesakes = _expected_defaults(draft), Counter[str]()
    secret_columns = passwords.password_columns(draft, {name for row in rows for name in row})
    for row in rows:
        first = next(iter(row.values()))
        _require_use(row, used, defaults, first)
        own = {name: replace(row[name], is_cell=True) for name in sorted(row) if name in used}
        case = _case(row, own, ())
        if cases.setdefault(case, first) is not first:
            advice = f"Remove one, or tell them apart in a `{CASE}` column. The other is on line {cases[case].line}."
            raise SpecError(f"two data rows are both `{case}`", advice, first.line, first.file)
        hidden = [name for name in own if name in secret_columns and not own[name].source]
        plain = _with_row(draft, own, case, ())
        if hidden:
            shown = _with_row(draft, own, passwords.numbered(_case(row, own, hidden), namesakes), hidden).spec
            plain = replace(plain, spec=replace(shown, spelled_out=(plain.spec.name, plain.spec.case)))
        yield plain


def _case(row: Row, own: Row, hidden: Collection[str]) -> str:
    cells = passwords.masked({name: cell.source or cell.text for name, cell in own.items()}, hidden)
    return case_of([tidy(row[CASE].text)] if CASE in row else cells.values())


def _inline(item: Item, draft: Draft) -> dict[str, Variable]:
    if not item.content:
        raise SpecError("a data row is empty", "Give it values, or remove it.", item.line)
    return read_variables(item, "a data row", draft.spec.path)


def _expected_defaults(draft: Draft) -> set[str]:
    """The variables with a plain default that the test expects, and neither types nor opens."""
    steps = [each.step for each in draft.placed]
    checked = (Step(0, 0, expectations=step.expectations) for step in steps if step.number)
    expected = references.mentioned(text for step in checked for text in texts_in(step))
    given = references.mentioned(text for step in steps for text in texts_in(replace(step, expectations=())))
    declared = draft.layer.variables
    # A flow's argument stands for the variables in it.
    expected |= references.mentioned(declared[name].text for name in expected & declared.keys())
    return {
        name
        for name in (expected - given) & declared.keys()
        if name == parameter_of(name) and not declared[name].source and not references.mentioned([declared[name].text])
    }


def _require_use(row: Row, used: Collection[str], defaults: set[str], first: Variable) -> None:
    """With a default under `vars`, a column under another name would run the same test over and over."""
    unfilled = [name for name in used if name not in row and name == parameter_of(name)]
    with in_file(first.file), at_line(first.line):
        for name in (name for name in row if name not in used and name != CASE):
            refuse_unused(name, unfilled, defaults - row.keys())
    if not any(name in used for name in row):
        advice = f"Write `${{{next(iter(row))}}}` where its value belongs."
        raise SpecError("the spec uses no value of this data row", advice, first.line, first.file)


def case_of(values: Collection[str]) -> str:
    """From a row's values and not its place, so that adding a row or moving a column renames no other test."""
    whole = ", ".join(value or '""' for value in values)
    short = shorten(whole, _LONGEST_CASE)
    return whole if short == whole else f"{short} {digest(text_bytes(whole))[:6]}"


def _with_row(draft: Draft, row: Row, case: str, hidden: Collection[str]) -> Draft:
    spec = draft.spec
    texts = {name: cell.text for name, cell in row.items() if not cell.source}
    named = references.filled(spec.name, passwords.masked(texts, hidden))
    cells = {name: {"secret": cell.source} if cell.source else cell.text for name, cell in row.items()}
    spec = replace(
        spec,
        name=named if named != spec.name else f"{spec.name} [{case}]",
        case=f"{spec.case}: {case}" if spec.case else case,
        included=(*spec.included, json.dumps(cells, ensure_ascii=False)),
    )
    return replace(draft, spec=spec, layer=draft.layer.declaring(row))
