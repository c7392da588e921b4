"""Reads data rows from CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from proofpass.spec.declaring import Variable
from proofpass.spec.document import as_typed
from proofpass.spec.errors import SpecError, in_file
from proofpass.text.folding import fold

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\s*\n', re.IGNORECASE)
_MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class _Header:
    matches: int
    delimiter: str
    line: int
    cells: tuple[str, ...]


def read_csv(text: str, file: Path, wanted: Collection[str]) -> list[dict[str, Variable]]:
    """The header is the row that names most of the `wanted` variables, which tells the delimiter too."""
    with in_file(file):
        text = as_typed(text)
        names = {_column_name(name): name for name in sorted(wanted)}
        header = _find_header(text, names)
        columns = [names.get(_column_name(cell), cell) for cell in header.cells]
        for column in (column for column in wanted if columns.count(column) > 1):
            raise SpecError(f"two columns are called `{column}`", "Rename one.", header.line)
        rows = [_row(cells, columns, file, line) for line, cells in _records(text, header) if any(map(fold, cells))]
        if not rows:
            raise SpecError("the file has a header and no data row", "Add one row for each test.", header.line)
        return rows


def _column_name(cell: str) -> str:
    return re.sub(r"[ _-]+", "_", fold(cell))


def _find_header(text: str, names: Mapping[str, str]) -> _Header:
    declared = _DECLARED_DELIMITER.match(text)
    candidates = [_Header(0, "", 1, ())]
    for line, written in enumerate(text.split("\n")[:_MOST_TITLE_ROWS], 1):
        for delimiter in declared[1] if declared else _DELIMITERS:
            cells = tuple(cell.strip() for cell in _cells(written, delimiter))
            candidates.append(_Header(len(names.keys() & set(map(_column_name, cells))), delimiter, line, cells))
    best = max(candidates, key=lambda header: (header.matches, len(header.cells)))
    if not best.matches:
        advice = f"Begin with a header row that names its variables: {', '.join(names.values())}."
        raise SpecError("no column is named after a variable that the spec uses", advice, 1)
    return best


def _cells(written: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([written], delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError):
        return []


def _records(text: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    below = io.StringIO("".join(text.split("\n", header.line)[header.line :]))
    reader = csv.reader(below, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            stripped = [cell.strip() for cell in cells]
            if tuple(stripped) != header.cells:
                yield line, stripped
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        advice = 'Put the whole value in quotes, and double each quote inside it: "Click ""Save""".'
        raise SpecError(f"not valid CSV: {error}", advice, line) from None


def _row(cells: list[str], columns: list[str], file: Path, line: int) -> dict[str, Variable]:
    named = [at for at, column in enumerate(columns) if column]
    stray = [cell for at, cell in enumerate(cells) if cell and at > named[-1]]
    if stray or len(cells) <= named[-1]:
        cause = f"the row has {len(cells)} value{'s' * (len(cells) != 1)}, and the header {named[-1] + 1}"
        advice = 'Give every row a value for each column, and put one that holds the delimiter in quotes: "$1,200".'
        raise SpecError(cause, advice, line)
    return {columns[at]: Variable(file, line, cells[at]) for at in named}
