"""Imports one file: reads its cases, and gives each its spec or the reason why it has none."""

from dataclasses import dataclass
from pathlib import Path

from proofpass.importing import exports, specs, tables
from proofpass.importing.cases import Case, Reading
from proofpass.importing.headers import header_fit
from proofpass.importing.markdown import read_markdown
from proofpass.importing.roles import Names, Role, plain
from proofpass.importing.sheets import Sheet, csv_sheet
from proofpass.spec.document import as_typed, text_of
from proofpass.spec.errors import SpecError, in_file, nearest
from proofpass.text.folding import quote

_CSV, _WORKBOOK, _MARKDOWN = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm"), (".md", ".markdown")
_SAY_WHICH = 'Name a column "Steps" and one "Title", or say which they are: --column "What to do=steps".'


@dataclass(frozen=True)
class Imported:
    case: Case
    file_name: str
    text: str
    """Empty where the case has a `problem`."""


def import_file(path: Path, names: Names, url: str = "") -> tuple[Reading, list[Imported]]:
    """Writes nothing. Raises `SpecError` or `OSError`."""
    return import_content(path, path.read_bytes(), names, url)


def import_content(path: Path, data: bytes, names: Names, url: str = "") -> tuple[Reading, list[Imported]]:
    """`path` gives only the name, and by that the kind of file."""
    with in_file(path):
        reading = _read(path, data, names)
        written = [name for name, _ in reading.columns]
        for name in names.chosen.keys() - set(map(plain, written)):
            raise SpecError(f"there is no column `{name}`", nearest(name, written) if written else _SAY_WHICH)
        exports.unpack(reading)
        if not any(case.has_steps or case.problem for case in reading.cases):
            if reading.cases and not any(role is Role.STEPS for _, role in reading.columns):
                raise SpecError(f"no column holds the steps, of {quote(', '.join(written), 300)}", _SAY_WHICH)
            raise SpecError("the file has no test case with steps", "See docs/import.md for the forms that are read.")
    titles = [
        case.name or (path.stem if len(reading.cases) == 1 else f"{path.stem}, {case.place}") for case in reading.cases
    ]
    named = zip(reading.cases, titles, specs.file_names(titles), strict=True)
    return reading, [Imported(case, file_name, _text(case, title, url)) for case, title, file_name in named]


def _text(case: Case, title: str, url: str) -> str:
    try:
        return "" if case.problem else specs.spec_text(case, title, url)
    except SpecError as error:
        case.problem = f"{error.cause}. {error.suggestion}".rstrip(". ")
        return ""


def _read(path: Path, data: bytes, names: Names) -> Reading:
    reading, suffix = Reading(), path.suffix.lower()
    if suffix not in (*_CSV, *_WORKBOOK, *_MARKDOWN):
        raise SpecError("this kind of file cannot be imported", "Save it as .csv, .xlsx or .md.")
    if suffix in _MARKDOWN:
        read_markdown(as_typed(text_of(data)), names, reading)
    elif suffix in _CSV:
        _read_sheets([csv_sheet(as_typed(text_of(data)), lambda row: header_fit(row, names))], names, reading)
    else:
        # Slow to load.
        from proofpass.importing.workbooks import workbook_sheets

        _read_sheets(workbook_sheets(data), names, reading)
    return reading


def _read_sheets(sheets: list[Sheet], names: Names, reading: Reading) -> None:
    without = [sheet for sheet in sheets if not tables.read_sheet(sheet, names, reading)]
    if len(without) == len(sheets):
        widest = max((row.filled for sheet in sheets for row in sheet.rows[:30]), key=len, default=[])
        found = f"; the likeliest is {quote(', '.join(widest), 300)}" * bool(widest)
        raise SpecError(f"no row is a header of test cases{found}", _SAY_WHICH)
    reading.skipped += [f"sheet {sheet.name}, which has no header of test cases" for sheet in without if sheet.rows]
