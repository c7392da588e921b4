"""Makes one test of each data row."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches

from proofpass.record.chain import text_bytes
from proofpass.record.log import digest
from proofpass.spec import references, scalars
from proofpass.spec.csv_rows import read_csv
from proofpass.spec.declaring import Variable, read_variables
from proofpass.spec.document import Item
from proofpass.spec.drafts import Draft
from proofpass.spec.errors import SpecError, at_line
from proofpass.spec.sources import Sources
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
            draft = replace(draft, files=(*draft.files, file))
        else:
            rows = [_inline(item, draft) for item in data.items("`data`")]
    cases: dict[str, Variable] = {}
    for row in rows:
        first = next(iter(row.values()))
        _require_use(row, used, first)
        own = {name: replace(row[name], is_cell=True) for name in sorted(row) if name in used}
        case = case_of([tidy(row[CASE].text)] if CASE in row else [cell.source or cell.text for cell in own.values()])
        if cases.setdefault(case, first) is not first:
            advice = f"Remove one, or tell them apart in a `{CASE}` column. The other is on line {cases[case].line}."
            raise SpecError(f"two data rows are both `{case}`", advice, first.line, first.file)
        yield _with_row(draft, own, case)


def _inline(item: Item, draft: Draft) -> dict[str, Variable]:
    if not item.content:
        raise SpecError("a data row is empty", "Give it values, or remove it.", item.line)
    return read_variables(item, "a data row", draft.spec.path)


def _require_use(row: Row, used: Collection[str], first: Variable) -> None:
    """With a default under `vars`, a misspelt column would run the same test over and over."""
    missing = {name.lower(): name for name in used if name not in row}
    for name in (name for name in row if name not in used and name != CASE):
        if close := get_close_matches(name.lower(), missing, n=1, cutoff=0.75):
            advice = f"Did you mean `{missing[close[0]]}`?"
            raise SpecError(f"the spec never uses the column `{name}`", advice, first.line, first.file)
    if not any(name in used for name in row):
        advice = f"Write `${{{next(iter(row))}}}` where its value belongs."
        raise SpecError("the spec uses no value of this data row", advice, first.line, first.file)


def case_of(values: Collection[str]) -> str:
    """From a row's values and not its place, so that adding a row or moving a column renames no other test."""
    whole = ", ".join(value or '""' for value in values)
    short = shorten(whole, _LONGEST_CASE)
    return whole if short == whole else f"{short} {digest(text_bytes(whole))[:6]}"


def _with_row(draft: Draft, row: Row, case: str) -> Draft:
    spec = draft.spec
    named = references.filled(spec.name, {name: cell.text for name, cell in row.items() if not cell.source})
    cells = {name: {"secret": cell.source} if cell.source else cell.text for name, cell in row.items()}
    spec = replace(
        spec,
        name=named if named != spec.name else f"{spec.name} [{case}]",
        case=f"{spec.case}: {case}" if spec.case else case,
        included=(*spec.included, json.dumps(cells, ensure_ascii=False)),
    )
    return replace(draft, spec=spec, layer=draft.layer.declaring(row))
