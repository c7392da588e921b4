import json
from pathlib import Path

import pytest
from challenge_runs import LOST, NO_FAULT, sabotaged
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import structs
from sample_runs import SPEC_TEXT
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from proofpass.challenge.certificate import sign_challenge
from proofpass.cli import application
from proofpass.record.policy import Mode
from proofpass.spec.loading import load_specs

KEY = Ed25519PrivateKey.generate()
GATE = "runs --require specs --build build-7"


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("runs").mkdir()
    Path("public.pem").write_text(public_pem(KEY.public_key()))
    write("specs/save.yaml", SPEC_TEXT)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def ran(record=None, key=KEY, **started):
    record, number = record or record_of_saving(), len(list(Path("runs").iterdir()))
    started = {"run_id": f"run-{number}", "spec_path": "/ci/checkout/specs/save.yaml", **started}
    record.events[0] = structs.replace(record.started, **started)
    write(f"runs/{number}/certificate.json", sign(record, key))


def verify(call):
    result = CliRunner().invoke(application(), ["verify", *call.split(), "--key", "public.pem"], catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def failing():
    return record_of_saving("Oops")


def disputed():
    return record_of_saving(changed=False, mode=Mode.REPORT_ONLY)


@pytest.mark.parametrize(
    ("runs", "code", "said"),
    [
        (lambda: ran(), 0, "The gate passes: 1 of 1"),
        (lambda: None, 1, "missing specs/save.yaml"),
        (lambda: ran(build="build-6"), 1, "wrong build specs/save.yaml (it ran only on “build-6”"),
        (lambda: ran(spec_text=SPEC_TEXT + "# older"), 1, "changed specs/save.yaml"),
        (lambda: ran(included=("a flow",)), 1, "changed specs/save.yaml"),
        (lambda: [ran(failing()), ran()], 1, "failed specs/save.yaml (in 1 of 2 runs; runs/0/certificate.json)"),
        (lambda: [ran(failing(), build="build-6"), ran()], 0, "passed specs/save.yaml"),
        (lambda: [ran(disputed()), ran()], 1, "disputed specs/save.yaml (its record shows incomplete"),
        (lambda: ran(record_of_saving(changed=False)), 1, "incomplete specs/save.yaml"),
        (lambda: [ran(record_of_saving(changed=False)), ran()], 0, "passed specs/save.yaml (in 1 of 2 runs)"),
        (lambda: [ran(), ran(failing(), spec_text="name: B", spec_path="b.yaml")], 0, "extra b.yaml: failed"),
        (lambda: [ran(), ran(key=Ed25519PrivateKey.generate())], 1, "refused runs/1/certificate.json"),
        (lambda: [ran(), write("runs/x/certificate.json", "")], 1, "refused runs/x/certificate.json"),
        (lambda: [ran(), write("runs/cut.json", sign(failing(), KEY)[:99])], 1, "refused runs/cut.json"),
        (lambda: [ran(), write("runs/results.json", '{"runs": []}')], 0, "The gate passes"),
        (lambda: ran(ruleset="0" * 64), 1, "other rules specs/save.yaml (it passed, but not under"),
        (lambda: [ran(ruleset="0" * 64), ran()], 0, "passed specs/save.yaml"),
        (lambda: [ran(failing(), ruleset="0" * 64), ran()], 1, "failed specs/save.yaml"),
        (
            lambda: [ran(failing(), conditions=("locale=de-DE",)), ran()],
            0,
            "save.yaml: failed",
        ),
        (lambda: ran(sabotaged(LOST)), 1, "it is part of a challenge"),
        (lambda: ran(sabotaged(NO_FAULT)), 1, "missing specs/save.yaml"),
    ],
)
def test_passes_only_if_exactly_these_tests_passed_on_this_build(runs, code, said):
    runs()
    exit_code, output = verify(GATE)
    assert said in output
    assert exit_code == code


def test_each_data_row_needs_a_run_and_no_secret_or_base_url_is_needed():
    text = "name: Rows\nurl: /\nvars: {word: {secret: UNSET_WORD}}\ndata:\n  - {n: one}\n  - {n: two}\nsteps:\n"
    write("specs/save.yaml", text + "  - do: Type ${n} and ${word}\n    expect: {text: Saved}\n")
    rows = load_specs([Path("specs")], base_url="http://app.test", overrides={}, environ={"UNSET_WORD": "quince"})
    for row, code in zip(rows, (1, 0), strict=True):
        ran(spec_text=row.text, included=row.included, case=row.case)
        assert verify(GATE)[0] == code


def test_two_files_with_one_text_need_a_run_each():
    write("specs/mobile/save.yaml", SPEC_TEXT)
    ran(spec_path="specs/mobile/save.yaml")
    assert verify(GATE + " --json gate.json")[0] == 1
    required = json.loads(Path("gate.json").read_text())["gate"]["required"]
    statuses = {test["test"]: test["status"] for test in required}
    assert statuses == {"specs/mobile/save.yaml": "passed", "specs/save.yaml": "missing"}


def test_everything_after_require_is_required():
    write("more/other.yaml", SPEC_TEXT.replace("Saving", "Other"))
    ran()
    code, output = verify("runs --require specs more --build build-7")
    assert (code, "missing more/other.yaml" in output) == (1, True)


@pytest.mark.parametrize(
    "call",
    [
        "runs --require runs --build build-7",
        "runs --require specs --tag nightly --build build-7",
        "runs --require specs",
        "runs --require specs --build=",
        "runs --build build-7",
        "nowhere --require specs --build build-7",
        "specs",
    ],
)
def test_a_call_that_would_prove_nothing_is_wrong(call):
    ran()
    assert verify(call)[0] == 2


def test_a_folder_is_verified_whatever_its_verdicts_and_one_forgery_among_many_is_named():
    for _ in range(59):
        ran(failing())
    write("runs/score.json", sign_challenge([sign(sabotaged(NO_FAULT), KEY)], [sign(sabotaged(LOST), KEY)], KEY))
    assert verify("runs runs/0") == (0, "Verified 60 of 60 certificates (challenge: 1, failed: 59).")
    ran(key=Ed25519PrivateKey.generate())
    code, output = verify("runs")
    assert code == 1
    assert output.startswith("Refused: runs/60/certificate.json: the signature does not match")


def test_a_sabotaged_run_is_authentic_and_has_no_verdict():
    ran(sabotaged(LOST))
    code, output = verify("runs/0/certificate.json")
    assert (code, "neither a pass nor a failure" in output, "passed" in output) == (0, True, False)


@pytest.mark.parametrize(("comment", "code"), [("admin or Admin", 0), ("admin or root", 1), ("admin and admin", 1)])
def test_a_spec_that_happens_to_hold_a_secrets_value_is_still_known(comment, code):
    write("specs/save.yaml", f"# {comment}\n{SPEC_TEXT}")
    ran(spec_text=f"# ⟦secret:password⟧ or ⟦secret:password⟧\n{SPEC_TEXT}")
    assert verify(GATE)[0] == code
