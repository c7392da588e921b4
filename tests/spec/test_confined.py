"""Reading a text that may use the files of one folder and nothing else."""

from pathlib import Path

import pytest
from spec.spec_folders import SAVE, told, write

from proofpass.runner.checking import remarks
from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.loading import read_confined
from proofpass.spec.project import ProjectChoice


@pytest.fixture(autouse=True)
def _files():
    write({"flows/outer.yaml": "steps: [Leak]", "rows.csv": "n\n1", "proofpass.yaml": "locale: de", "in.yaml": SAVE})
    write({"root/flows/inner.yaml": "steps: [Stay]", "root/proofpass.yaml": "locale: fr"})
    Path("root/link").symlink_to(Path.cwd())


def read(text, path="a.yaml", secrets=None, **options):
    given = {"base_url": "http://app.test", "overrides": {}, "secrets": secrets or {}}
    return read_confined(text, Path(path), Path("root").absolute(), **given, **options)


def test_files_inside_are_used_and_no_project_file_is_looked_for():
    (spec,) = read("url: /\nsteps: [use: inner, use: ../flows/inner.yaml]", "shop/a.yaml")
    assert (spec.key, spec.root, spec.settings.locale) == ("shop/a.yaml", Path("root").absolute(), "en-US")
    assert told(spec) == [(1, "Stay"), (2, "Stay")]


@pytest.mark.parametrize("way", ["..", "link", "{here}", "flows/../..", "..\\."])
@pytest.mark.parametrize(
    "naming",
    [
        "steps: [use: '{}/flows/outer.yaml']",
        "steps: [use: '{}/flows/outer']",
        "data: '{}/rows.csv'\nsteps: ['Type ${{n}}']",
        "steps: ['Upload \"{}/rows.csv\" as the photo']",
        "login: by-spec\nsteps: [Save]",
        "login: by-state\nsteps: [Save]",
    ],
)
def test_no_path_leads_out(way, naming):
    way = way.format(here=Path.cwd())
    write({"root/p.yaml": f"logins: {{by-spec: {{spec: '{way}/in.yaml'}}, by-state: {{state: '{way}/rows.csv'}}}}"})
    with pytest.raises(UnreadableSpecs, match="outside the project's files"):
        read("url: /\n" + naming.format(way), project=ProjectChoice(Path("p.yaml")))


def test_flow_is_not_looked_for_above_the_folder():
    with pytest.raises(UnreadableSpecs, match="there is no flow `outer`"):
        read("url: /\nsteps: [use: outer]")


def test_secrets_come_from_the_given_mapping_alone(monkeypatch):
    monkeypatch.setenv("PW", "the server's own")
    text = "vars: {pw: {secret: PW}}\n" + SAVE
    assert read(text, secrets={"PW": "given"})[0].secrets == {"pw": "given"}
    with pytest.raises(UnreadableSpecs, match="is not set"):
        read(text)


def test_text_from_a_web_form_is_the_same_version_as_its_file():
    assert read(SAVE.replace("\n", "\r\n"))[0].version == read(SAVE)[0].version


def test_checking_looks_for_uploads_in_the_folder_alone():
    write({"root/cv.pdf": "%PDF"})
    (spec,) = read("url: /\nsteps: [Upload cv.pdf as the CV, Upload rows.csv as the list, expect: {text: Sent}]")
    assert [remark.text for remark in remarks(spec)] == ["there is no file “rows.csv”"]
