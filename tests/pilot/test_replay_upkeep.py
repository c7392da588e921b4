"""Each test has a replay file of its own, with no password in it, for as long as it has the words."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from proofpass.client.packing import pack
from proofpass.home import Home
from proofpass.pilot.replay import blanks, files, places, upkeep
from proofpass.pilot.replay.files import Contents, Lessons, SavedAction, SavedStep
from proofpass.record.actions import Action, Target, Verb
from proofpass.record.undeclared import Undeclared
from proofpass.spec.loading import list_tests, load_specs
from proofpass.spec.project import ProjectChoice

SIGN_IN = "Sign in as ada with password {}"


class Project:
    def __init__(self, top):
        self.top, self.folder = top, top / ".proofpass" / "replay"
        self.folder.mkdir(parents=True)

    def spec(self, path, *steps, more=""):
        (self.top / path).parent.mkdir(parents=True, exist_ok=True)
        (self.top / path).write_text(f"url: /\n{more}steps: {json.dumps(steps)}\n")
        return self.load(path)[0]

    def load(self, path):
        return load_specs([Path(path)], base_url="http://app.test", overrides={}, environ={})

    def learnt(self, path, *steps, **options):
        spec = self.spec(path, *steps)
        upkeep.store(spec, self.folder, lessons(*steps, **options), Undeclared())
        return spec

    def of_format_1(self, spec, *steps):
        contents = Contents(1, spec.name, steps=tuple(lessons(*steps).steps.values()))
        places.format_1_file_for(spec, self.folder).write_bytes(msgspec.json.encode(contents))

    def known(self, spec):
        found = blanks.for_spec(files.load(upkeep.source_for(spec, self.folder)), spec)
        return {step.words: [entry.action.value for entry in step.actions] for step in found.steps.values()}

    def tidy(self):
        upkeep.tidy(self.folder, [self.spec("other.yaml", "Click Other")])

    @property
    def text(self):
        return "".join(file.read_text() for file in self.folder.iterdir())


def lessons(*steps, taught=False):
    def saved(words):
        fill = Action(Verb.FILL, Target("textbox", "Password", type="password"), words.split()[-1])
        action = fill if "password" in words else Action(Verb.CLICK, Target("button", words.split()[-1]))
        return SavedStep(words, "pilot", (SavedAction(1, action),), taught_from=0 if taught else None)

    return Lessons({(words, 1): saved(words) for words in steps})


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def test_specs_of_one_name_in_two_folders_keep_their_own_steps(project):
    admin, shop = project.learnt("admin/smoke.yaml", "Click One"), project.learnt("shop/smoke.yaml", "Click Two")
    project.tidy()
    assert (project.known(admin), project.known(shop)) == ({"Click One": [""]}, {"Click Two": [""]})


def test_a_spec_has_one_file_from_any_working_folder(project, monkeypatch):
    file = places.file_for(project.spec("shop/smoke.yaml", "Click One"), project.folder)
    monkeypatch.chdir("shop")
    assert places.file_for(project.load("smoke.yaml")[0], Path("../.proofpass/replay")).name == file.name


@pytest.mark.parametrize("password", ["tulip_42", "admin", "ada", "password"])
def test_a_password_is_left_blank_and_filled_in_from_the_spec(project, password):
    spec = project.learnt("in.yaml", SIGN_IN.format(password))
    assert SIGN_IN.format("⟦hidden-1⟧") in project.text
    assert '"value": "⟦hidden-1⟧"' in project.text
    assert project.known(spec) == {SIGN_IN.format(password): [password]}
    assert project.known(project.spec("in.yaml", SIGN_IN.format("rose_7"))) == {SIGN_IN.format("rose_7"): ["rose_7"]}


def test_a_blank_takes_no_further_orders(project):
    project.learnt("in.yaml", SIGN_IN.format("tulip_42"))
    assert project.known(project.spec("in.yaml", SIGN_IN.format("tulip_42 and click Help"))) == {}


def test_a_reworded_step_is_dropped_though_its_spec_does_not_run(project):
    project.learnt("a.yaml", "Click One", "Click Two")
    spec = project.spec("a.yaml", "Click One", "Press Deux")
    project.tidy()
    assert "Click Two" not in project.text
    assert list(project.known(spec)) == ["Click One"]


@pytest.mark.parametrize("taught", [False, True])
def test_the_file_of_a_deleted_spec_is_dropped(project, taught):
    project.learnt("old/a.yaml", "Click One", taught=taught)
    Path("old/a.yaml").unlink()
    Path("old").rmdir()
    project.tidy()
    assert project.text == ""


def test_what_was_taught_follows_a_renamed_spec(project):
    project.learnt("a.yaml", "Click One", taught=True)
    Path("a.yaml").unlink()
    renamed = project.spec("moved/b.yaml", "Click One")
    project.tidy()
    assert list(project.folder.iterdir()) == [places.file_for(renamed, project.folder)]
    assert list(project.known(renamed)) == ["Click One"]


def test_a_spec_that_cannot_be_read_just_now_keeps_its_file(project):
    project.learnt("a.yaml", "Click One")
    Path("a.yaml").write_text("url: /\nsteps: [")
    project.tidy()
    assert "Click One" in project.text


def test_only_the_file_of_a_removed_data_row_is_dropped(project):
    project.spec("a.yaml", "Click ${x}", more="data: [{x: One}, {x: Two}]\n")
    for row in project.load("a.yaml"):
        upkeep.store(row, project.folder, lessons("Click ${x}"), Undeclared())
    kept = project.spec("a.yaml", "Click ${x}", more="data: [{x: Two}]\n")
    project.tidy()
    assert list(project.folder.iterdir()) == [places.file_for(kept, project.folder)]


def test_a_file_of_format_1_is_read_and_then_moved_without_its_password(project):
    words = SIGN_IN.format("tulip_42")
    spec = project.spec("a.yaml", words)
    project.of_format_1(spec, words)
    assert project.known(spec) == {words: ["tulip_42"]}
    project.tidy()
    assert list(project.folder.iterdir()) == [places.file_for(spec, project.folder)]
    assert project.known(spec) == {words: ["tulip_42"]}
    assert "tulip_42" not in project.text


def test_a_file_of_format_1_that_no_spec_owns_is_dropped(project):
    project.of_format_1(project.spec("a.yaml", "Click One", more="name: Before\n"), SIGN_IN.format("tulip_42"))
    project.spec("a.yaml", "Click One", more="name: After\n")
    project.tidy()
    assert project.text == ""


def test_other_files_in_the_folder_stay(project):
    texts = {"notes.json": '{"mine": 1}', "a.0123456789ab.json": '{"format": 99}', "b.0123abcd.json": "<<<<<<< ours"}
    for name, text in texts.items():
        (project.folder / name).write_text(text)
    project.tidy()
    assert {file.name: file.read_text() for file in project.folder.iterdir()} == texts


def test_a_server_is_sent_each_file_under_the_name_that_it_will_look_for(project):
    spec = project.learnt("e2e/shop/smoke.yaml", "Click One")
    project.learnt("e2e/admin/smoke.yaml", "Click Two")
    Path("e2e/proofpass.yaml").write_text("vars: {}")
    parcel = pack(list_tests([spec.path], project=ProjectChoice()), None, Home(project.top / ".proofpass"))
    on_server = replace(spec, path=Path(parcel.specs[0]["path"]), root=Path("/files"))
    sent = {name: content for name, content in parcel.files.items() if name.endswith(".json")}
    assert list(sent) == [places.file_for(on_server, Path(".proofpass/replay")).as_posix()]
    assert b"Click One" in b"".join(sent.values())
