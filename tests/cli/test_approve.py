import base64
import json
from pathlib import Path

import pytest
from drawn_pictures import NO_ALT, auditing, comparing, drawn
from typer.testing import CliRunner

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.oracles.baselines import UnreadableBaseline, baseline_files, file_of, read_known
from proofpass.record.audits import Known
from proofpass.record.log import digest

HOME = Home(Path(".proofpass"))
NEW = drawn((1, 1, 9, 9))


def proofpass(call):
    result = CliRunner().invoke(application(), call.split(), catch_exceptions=False)
    return result.exit_code, result.output


def issue(run, record, signer=HOME):
    path = HOME.runs_folder / run / "certificate.json"
    write_atomically(path, sign(record, load_or_create_key(signer)))
    return path


def baselines():
    return {path.name: path.read_bytes() for path in HOME.baselines_folder.glob("*/*")}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_newest_run_is_approved_once_and_the_change_is_told():
    issue("1", auditing(NO_ALT))
    issue("2", comparing(NEW, drawn()))
    code, said = proofpass("approve")
    assert (code, baselines()) == (0, {"cart.png": NEW})
    assert "Approved cart (visual): 81 changed pixels" in said
    assert "Nothing to approve" in proofpass("approve")[1]


def test_an_accessibility_baseline_gains_new_violations_and_drops_fixed_ones():
    issue("1", auditing(NO_ALT, NO_ALT, known=(Known("label", "input"),)))
    assert "accepts image-alt × 2; drops the fixed label × 1" in proofpass("approve 1")[1]
    assert read_known(baselines()["cart.json"]) == (Known(NO_ALT.rule, NO_ALT.element, 2),)


@pytest.mark.parametrize(
    ("options", "code", "written"),
    [
        ("", 0, {"cart.json", "menu.png"}),
        ("--name menu", 0, {"menu.png"}),
        ("--only accessibility", 0, {"cart.json"}),
        ("--dry-run", 0, set()),
        ("--name menu --name typo", 2, set()),
        ("--only sounds", 2, set()),
        ("no-such-run", 2, set()),
    ],
)
def test_options_choose_what_is_written(options, code, written):
    issue("1", auditing(NO_ALT))
    certificate = issue("2", comparing(NEW, name="menu", file="shop-1/menu.png"))
    assert (proofpass(f"approve 1 {certificate} {options}")[0], set(baselines())) == (code, written)


def test_a_certificate_from_elsewhere_needs_its_key():
    issue("1", comparing(NEW), Home(Path("ci")))
    assert (proofpass("approve")[0], baselines()) == (1, {})
    Path("ci.pem").write_text(proofpass("key --home ci")[1])
    assert (proofpass("approve --key ci.pem")[0], baselines()) == (0, {"cart.png": NEW})


def test_an_edited_certificate_is_neither_verified_nor_approved():
    path = issue("1", comparing(NEW))
    envelope = json.loads(path.read_text())
    payload = base64.b64decode(envelope["payload"])
    edited = payload.replace(base64.b64encode(NEW), base64.b64encode(drawn()))
    assert edited != payload
    path.write_text(json.dumps(envelope | {"payload": base64.b64encode(edited).decode()}))
    assert (proofpass("approve")[0], baselines()) == (1, {})


def test_a_signed_pass_over_pictures_that_differ_is_refused():
    record = comparing(drawn(), drawn())
    record.blobs[digest(NEW)] = NEW
    record.events[:-1] = comparing(NEW, drawn()).events[:-1]
    # Signing works the verdict out again, so only the recorded one can be made to lie.
    path = issue("1", record)
    Path("public.pem").write_text(proofpass("key")[1])
    code, said = proofpass(f"verify {path} --key public.pem")
    assert code == 1
    assert "is “passed”, but the record gives a step, a check or a gate against it" in said


@pytest.mark.parametrize("file", ["../keys/cart.png", "/tmp/cart.png", "a/../../cart.png", "a/cart.sh", "a\\b/c.png"])
def test_a_record_cannot_name_a_file_outside_the_baselines(file):
    issue("1", comparing(NEW, file=file))
    code, said = proofpass("approve")
    assert (code, baselines()) == (1, {})
    assert "no place for a baseline" in said


def test_names_and_tests_that_differ_get_files_that_differ():
    names = ["cart", "Cart", "cart!", "../cart", "カート", "!", "?", "x" * 400]
    files = {file_of(key, name, "1280x720", "png") for key in ("a/shop.yaml", "b/shop.yaml", "!") for name in names}
    assert len({file.lower() for file in files}) == 3 * len(names)
    assert [baseline_files(comparing(NEW, file=file))[0].path for file in files] == list(files)


def test_an_unreadable_baseline_is_replaced_even_by_an_empty_one():
    [file] = baseline_files(auditing(problem="the baseline cannot be read"))
    assert read_known(file.content) == ()


def test_a_newer_baseline_is_refused():
    with pytest.raises(UnreadableBaseline, match="newer proofpass"):
        read_known(b'{"format": 2, "known": 5}')
