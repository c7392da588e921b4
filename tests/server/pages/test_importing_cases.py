import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from markupsafe import Markup
from server.furnished import SPEC
from server.page_forms import form_in
from server_runs import scenario

from proofpass.server import limits

CASES = b"Title,Steps,Outcome seen\nSave,Click Save,Saved\nOpen,Click <b>Open</b>,Opened\nBlank,,\n"


def read(client, content, name="cases.csv", **more):
    form = form_in(client.get("/p/shop/scenarios/import/"), "Read the file")
    return form.send(file=SimpleUploadedFile(name, content), **more)


def columns(page):
    rows = re.findall(r"<td>([^<]*)</td>\s*<td>(.*)</td>\s*<td>\s*<select", page.text)
    return {name: Markup(role).striptags() for name, role in rows}


def test_the_columns_are_shown_and_can_be_changed_before_anything_is_stored(signed_in, project):
    scenario(project, SPEC, "save.yaml")
    first = read(signed_in, CASES, url="/notes")
    assert columns(first) == {"Title": "Title", "Steps": "Steps", "Outcome seen": "Not used"}
    second = form_in(first, "Read it again").send(**{"role of Outcome seen": "expected"})
    assert columns(second)["Outcome seen"] == "Expected" and "<b>Open" not in second.text
    assert "already has save.yaml" in second.text and project.scenarios.count() == 1

    assert "Imported 1 of 3 cases from cases.csv" in form_in(second, "Import 1 case").send(action="import").text
    assert dict(project.scenarios.values_list("path", "current__text")) == {
        "save.yaml": SPEC,
        "open.yaml": "name: Open\nurl: /notes\nsteps:\n  - do: Click <b>Open</b>\n    expect: Opened\n",
    }
    assert [change.who for change in project.changes.filter(section="scenarios")] == ["ada"]


def test_a_column_of_steps_that_is_not_found_can_be_named(signed_in, project):
    refusal = read(signed_in, b"Title,Ritual\nSave,Click Save\n")
    assert (refusal.status_code, "--column" in refusal.text) == (400, False)
    assert columns(form_in(refusal, "Read the file").send(steps="Ritual"))["Ritual"] == "Steps"


def packed(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("cases.pdf", lambda: CASES, "Save it as .csv"),
        ("cases.xlsx", lambda: CASES, "not an xlsx workbook"),
        ("cases.csv", lambda: bytes(limits.IMPORT_BYTES + 1), "is over 512 KB"),
        ("cases.xlsx", lambda: packed(limits.UNPACKED_IMPORT_BYTES + 1), "unpacks to over 16 MB"),
    ],
)
def test_a_file_that_cannot_be_imported_is_refused_with_the_cause(signed_in, project, name, content, said):
    refusal = read(signed_in, content(), name)
    assert (refusal.status_code, said in refusal.text) == (400, True)
