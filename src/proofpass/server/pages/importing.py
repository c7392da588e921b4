"""Imports manual test cases as scenarios. It first shows what it made of the file, and stores nothing until told to."""

import base64
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.http import HttpResponse

from proofpass.importing.cases import Reading
from proofpass.importing.files import Imported, import_content
from proofpass.importing.roles import Names, Role, plain
from proofpass.reports.server_advice import reworded
from proofpass.reports.wording import counted
from proofpass.server import limits
from proofpass.server.core.scenarios import save_scenario
from proofpass.server.core.storable import storable
from proofpass.server.jobs.shelves import checked_name, open_shelf
from proofpass.server.pages.access import Visit, for_members
from proofpass.server.pages.forms import errors_at, status_of
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import Listed

_ROLE_OF = "role of "


class ImportForm(forms.Form):
    file = forms.FileField(
        required=False, help_text=f"A .csv, .xlsx or .md file of up to {limits.in_words(limits.IMPORT_BYTES)}."
    )
    url = forms.CharField(
        label="Opening page (optional)",
        required=False,
        max_length=2000,
        help_text="For a case that names none, like /login. Empty takes the base URL.",
    )
    steps = forms.CharField(
        label="Column with the steps (optional)",
        required=False,
        max_length=100,
        help_text="Only if it is not found by itself.",
    )
    name = forms.CharField(required=False, widget=forms.HiddenInput)
    content = forms.CharField(required=False, widget=forms.HiddenInput)
    """Of the file that was chosen before, since a browser forgets that."""

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if file := given.get("file"):
            if file.size > limits.IMPORT_BYTES:
                raise forms.ValidationError(f"The file is over {limits.in_words(limits.IMPORT_BYTES)}. Split it.")
            given |= {"name": file.name, "content": base64.b64encode(file.read()).decode()}
            self.data = dict(given)
        if not given.get("content") and not self.errors:
            raise forms.ValidationError("Choose a file.")
        return given

    @property
    def roles(self) -> dict[str, Role]:
        """Those that the person chose, by the columns' plain names."""
        chosen = {
            plain(key.removeprefix(_ROLE_OF)): Role(role)
            for key, role in self.data.items()
            if key.startswith(_ROLE_OF) and role in tuple(Role)
        }
        return chosen | ({plain(self.cleaned_data["steps"]): Role.STEPS} if self.cleaned_data["steps"] else {})

    def read(self) -> tuple[Reading, list[Imported]]:
        """Raises `ValueError`, with a message for the user."""
        given = self.cleaned_data
        data = base64.b64decode(given["content"])
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(entry.file_size for entry in packed.infolist()) > limits.UNPACKED_IMPORT_BYTES:
                raise ValueError(f"The file unpacks to over {limits.in_words(limits.UNPACKED_IMPORT_BYTES)}. Split it.")
        try:
            reading, cases = import_content(Path(given["name"]), data, Names(self.roles), given["url"])
        except SpecError as error:
            raise ValueError(f"{given['name']}: {error.cause}. {reworded(error.suggestion)}") from None
        if len(cases) > limits.IMPORTED_CASES:
            raise ValueError(f"The file has over {limits.IMPORTED_CASES:,} cases. Split it.")
        return reading, cases


@dataclass(frozen=True)
class Row:
    imported: Imported
    problem: str
    tests: Sequence[Listed] = ()


def _rows(visit: Visit, cases: Sequence[Imported]) -> Iterator[Row]:
    with open_shelf(visit.project) as shelf:
        for each in cases:
            try:
                tests = shelf.listed(checked_name(each.file_name), each.text) if each.text else ()
                yield Row(each, each.case.problem, tests)
            except (UnreadableSpecs, ValueError) as error:
                yield Row(each, str(error))


def _sparing_what_is_there(visit: Visit, rows: Sequence[Row]) -> list[Row]:
    scenarios = visit.project.scenarios.filter(archived=False).values_list("path", flat=True)
    taken = {*scenarios, *visit.project.uploads.values_list("name", flat=True)}
    return [
        Row(row.imported, f"the project already has {name}, which stays as it is")
        if (name := row.imported.file_name) in taken and not row.problem
        else row
        for row in rows
    ]


@for_members
def import_cases(visit: Visit) -> HttpResponse:
    form, reading = ImportForm(visit.posted, visit.request.FILES or None), None
    rows: list[Row] = []
    if form.is_valid():
        with errors_at(form, None):
            reading, cases = form.read()
            rows = list(_rows(visit, cases))
    with visit.locked():
        rows = _sparing_what_is_there(visit, rows)
        ready = [row for row in rows if not row.problem]
        if ready and visit.request.POST.get("action") == "import" and not visit.request.FILES:
            for row in ready:
                text = storable(row.imported.text)
                save_scenario(visit.project, row.imported.file_name, row.tests, text, visit.user.username)
            done = f"Imported {len(ready)} of {counted(len(rows), 'case')} from {storable(form.cleaned_data['name'])}"
            visit.log("scenarios", done)
            return visit.done(f"{done}.", "scenarios")
    shown = {"reading": reading, "rows": rows, "ready": ready, "roles": list(Role), "role_of": _ROLE_OF}
    return visit.show("import.html", status_of(form), form=form, **shown)
