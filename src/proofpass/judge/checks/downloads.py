"""Checks on a downloaded file: its name, its text, and its rows if it is CSV."""

import csv
import io
from dataclasses import replace
from fnmatch import fnmatchcase

from proofpass.judge.checks.answers import Answer, Scene, agreed, quoted, unknown
from proofpass.judge.checks.comparison import compare, in_relation
from proofpass.judge.checks.spans import OTHER_USER, effects_of, follows_other_user
from proofpass.page import wording
from proofpass.record.actions import Download
from proofpass.record.checks import Downloaded, Phrase
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, presence

_DELIMITERS = ",;\t|"


def downloaded(check: Downloaded, scene: Scene) -> Answer:
    effects = effects_of(scene.step)
    files = [file for effect in effects for file in effect.downloads]
    if len(files) < len({note for effect in effects for note in effect.other if note.startswith("download ")}):
        return unknown("a download began, and the record does not show its end")
    pattern = fold(check.name or "*").replace("[", "[[]")
    named = [file for file in files if fnmatchcase(fold(file.name), pattern)]
    whole = [file for file in named if not file.failure]
    asks_for_content = bool(check.expected) or check.rows is not None
    if named and not whole:
        return unknown(f"the download of {quote(named[0].name)} broke off ({named[0].failure})")
    if not whole and follows_other_user(scene.step):
        return unknown(f"{OTHER_USER}, so it is not clear whose downloads are meant")
    if not whole:
        seen = f"what was downloaded is {quoted(file.name for file in files)}"
        return Answer(False, seen, despite_negation=asks_for_content)
    if not asks_for_content:
        return Answer(True, f"{quote(whole[0].name)}, {whole[0].size:,} bytes", scene.page.root)
    return replace(agreed([_content(check, file) for file in whole], "the file"), holder=scene.page.root)


def _content(check: Downloaded, file: Download) -> Answer:
    name = quote(file.name)
    if file.text is None:
        return unknown(f"the record has no text of {name}, which may not be text in UTF-8 or UTF-16")
    try:
        table = _table(file.text)
    except csv.Error as error:
        if check.rows is not None or check.column:
            return unknown(f"{name} cannot be read as CSV ({error})")
        table = []
    if check.rows is not None:
        if _has_other_lines(table):
            return unknown(f"{name} has lines, such as a title or totals, that may not count as rows")
        size = max(len(table) - 1, 0)
        answer = Answer(in_relation(size, check.relation, check.rows), f"{name} has {size} rows under its headings")
    elif check.column:
        answer = _cell(check, table, name)
    else:
        answer = _text(check, file, table)
    if file.cut and (check.rows is not None or check.column or answer.truth is False):
        return unknown(f"only the start of {name} was kept ({answer.seen})")
    return answer


def _table(text: str) -> list[list[str]]:
    if text[:4].lower() == "sep=" and text[5:6] in "\r\n" and len(text) > 5:
        delimiter, text = text[4], text[5:].lstrip("\r\n")
    else:
        first = text.lstrip().partition("\n")[0]
        delimiter = max(_DELIMITERS, key=lambda mark: len(next(csv.reader([first.strip()], delimiter=mark), [])))
    return [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) if any(map(str.strip, row))]


def _has_other_lines(table: list[list[str]]) -> bool:
    filled = [sum(bool(cell.strip()) for cell in row) for row in table]
    has_title = len(table) > 1 and filled[0] < filled[1] and (filled[0] == 1 or len(table[0]) < len(table[1]))
    return has_title or any(wording.SUM_ROW.match(fold(next(filter(str.strip, row)))) for row in table[2:][-1:])


def _text(check: Downloaded, file: Download, table: list[list[str]]) -> Answer:
    assert file.text is not None
    # In CSV a comma parts two numbers, where in prose it would join them.
    by_cells = ["\n".join("\t".join(row) for row in table)] * file.name.lower().endswith((".csv", ".tsv"))
    has_commas = any(mark in check.expected for mark in _DELIMITERS)
    lines = file.text.splitlines()
    forms = [*by_cells, *[file.text] * (has_commas or not by_cells)]
    found = {presence(form, check.expected) for form in forms}
    if by_cells and has_commas and any(f",{fold(check.expected)}," in f",{fold(line)}," for line in lines):
        found.add(Presence.PRESENT)
    if Presence.PRESENT in found:
        line = next((line for line in lines if fold(check.expected) in fold(line)), check.expected)
        return Answer(True, f"{quote(file.name)} has {quote(line)}")
    if Presence.NEGATED in found:
        return unknown(f"{quote(file.name)} has it only negated")
    return Answer(False, f"{quote(file.name)} reads {quote(file.text, 160)}")


def _cell(check: Downloaded, table: list[list[str]], name: str) -> Answer:
    wanted = fold(check.column)
    top = next((at for at, row in enumerate(table[:5]) if wanted in map(fold, row)), None)
    if top is None:
        return Answer(False, f"{name} has the columns {quoted(table[0] if table else ())}", despite_negation=True)
    columns = [at for at, heading in enumerate(table[top]) if fold(heading) == wanted]
    rows = [row for row in table[top + 1 :] if fold(check.row) in map(fold, row)]
    if not rows:
        return Answer(False, f"{name} has no row for {quote(check.row)}", despite_negation=True)
    cells = [row[at] if at < len(row) else "" for row in rows for at in columns]
    answers = [Answer(compare(cell, check.relation, Phrase(check.expected)), quote(cell)) for cell in cells]
    return agreed(answers, "the row")
