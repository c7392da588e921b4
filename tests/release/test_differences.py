"""The gate takes a run only under the conditions that the checkout gives its test."""

from pathlib import Path

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from drawn_pictures import NO_ALT, auditing, comparing, drawn
from msgspec import structs
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.record.audits import Known
from proofpass.record.calibration import Calibration
from proofpass.record.redaction import Redactor
from proofpass.release.differences import circumstances_of, demands_of, differences
from proofpass.runner.calibrating import Fitted, calibration_file, encode
from proofpass.runner.inputs import recorded_conditions
from proofpass.spec.loading import list_tests, load_specs
from proofpass.spec.project import ProjectChoice

KEY = Ed25519PrivateKey.generate()
HOME = Home(Path(".proofpass"))
SPEC = """url: ${shop}/cart
login: ada
vars: {total: $16.20, sum: "${total} with ${tax}", key: {secret: KEY}}
steps:
  - Upload photo.png
  - {do: "Type ${key} into Key", expect: {text: "${sum}"}}
  - remember: {order: {css: "${where}"}}
"""
PROJECT = """vars: {shop: "http://shop.test", tax: VAT, where: b, user: ada, unused: a}
logins: {ada: {spec: ada.yaml}}
environments:
  staging:
    base_url: https://staging.test
    mailpit: https://mail.test
    basic_auth: {username: qa, password: {secret: KEY}}
    headers: {Authorization: Bearer abc, X-Door: {secret: KEY}}
  lax: {allowed_errors: [TypeError]}
"""
FILES = {
    "specs/a.yaml": SPEC,
    "specs/photo.png": "a picture",
    "proofpass.yaml": PROJECT,
    "ada.yaml": "url: /\nsteps: [{expect: {text: 'Hello ${user}'}}]",
}


def write(files):
    for name, text in files.items():
        write_atomically(Path(name), text.encode())


@pytest.fixture(autouse=True)
def _checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(FILES | {"public.pem": public_pem(KEY.public_key())})


def ran(files=None, environment="", secret="quince-9", **overrides):
    """With these files in place of the checkout's."""
    checkout = {name: Path(name).read_text() for name in FILES}
    write(files or {})
    given = {"overrides": overrides, "environ": {"KEY": secret}, "project": ProjectChoice(None, environment)}
    (spec,) = load_specs([Path("specs")], base_url="http://app.test", **given)
    record, conditions = record_of_saving(), recorded_conditions(spec)
    started = structs.replace(record.started, spec_path="specs/a.yaml", spec_text=spec.text, conditions=conditions)
    record.events[0] = Redactor(spec.secrets).struct(started)
    write_atomically(Path("runs/0/certificate.json"), sign(record, KEY))
    write(checkout)


def gate(*more):
    call = ["verify", "runs", "--key", "public.pem", "--require", "specs", "--build", "build-7", *more]
    result = CliRunner().invoke(application(), call, catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def project(old, new):
    return {"files": {"proofpass.yaml": PROJECT.replace(old, new) if old else PROJECT + new}}


@pytest.mark.parametrize(
    ("run", "how"),
    [
        ({"total": "$18.00"}, "with --var total=$18.00"),
        ({"total": ""}, "with --var total="),
        ({"where": "i"}, "with --var where=i"),
        ({"shop": "http://shop.test/old"}, "with --var shop=/old"),
        ({"user": "root"}, "with login ada="),
        ({"tax": "admin", "secret": "admin"}, "with --var tax=⟦secret:key⟧"),
        ({"environment": "lax"}, "with allowed_errors=TypeError"),
        (project("VAT", "no tax"), "with variable tax=no tax"),
        (project("VAT", "{secret: KEY}"), "without the checkout's variable tax"),
        (project("", "allowed_origins: ['https://other.test']"), "with allowed_origins=https://other.test"),
        (project("", "oracles: {claims: off}"), "with oracle claims=off"),
        (project("", "oracles: {masks: [main], wcag: A}"), "with masks=main, with wcag=A"),
        (project("", "viewport: 320x200"), "with viewport=320x200"),
        (project("", "timezone: Asia/Tokyo"), "with timezone=Asia/Tokyo"),
        (project("", "headers: {X-Flags: old-cart}"), "with header x-flags="),
        ({"files": {"ada.yaml": "url: /admin\nsteps: [{expect: {text: Hello}}]"}}, "with login ada="),
        ({"files": {"specs/photo.png": "a smaller one"}}, "with upload photo.png="),
    ],
)
def test_a_run_under_other_conditions_is_of_a_changed_test(run, how):
    ran(**run)
    code, said = gate()
    assert said.startswith("changed specs/a.yaml (it ran ")
    assert how in said
    assert code == 1


@pytest.mark.parametrize(
    "run",
    [
        {},
        {"total": "$16.20", "tax": "VAT"},
        {"unused": "b", "of_another_spec": "c"},
        {"key": "another-secret"},
        {"secret": "VAT"},
        {"shop": "https://shop.staging.test:8443/"},
        {"environment": "staging"},
        project("unused: a", "unused: b"),
        project("", "# A comment\nlocale: en-US"),
    ],
)
def test_base_urls_secrets_and_what_the_test_does_not_read_may_differ(run):
    ran(**run)
    assert gate()[0] == 0


@pytest.mark.parametrize(
    ("run", "call"), [({"total": "$18.00"}, "--var total=$18.00"), ({"environment": "lax"}, "--env lax")]
)
def test_the_gate_can_be_told_to_require_other_conditions(run, call):
    ran(**run)
    assert gate(*call.split())[0] == 0
    ran()
    assert gate(*call.split())[0] == 1


def test_a_value_that_the_checkout_lacks_must_be_given_to_the_gate():
    write({"proofpass.yaml": PROJECT.replace("tax: VAT, ", "")})
    ran(tax="VAT")
    assert (gate()[0], gate("--var", "tax=GST")[0], gate("--var", "tax=VAT")[0]) == (1, 1, 0)
    ran(**project("VAT", "{secret: KEY}"))
    assert gate()[0] == 1


def test_a_password_may_differ_unless_it_serves_as_something_else_too():
    signing_in = "url: /\nsteps:\n  - do: Sign in as ada with password ${word}\n    expect: {text: Hello}\n"
    for old, new, code in (("", "", 0), ("Hello", "'${word}'", 1), ("ada", "${word}", 1)):
        write({"specs/a.yaml": signing_in.replace(old, new)})
        ran(word="tulip_42")
        assert gate()[0] == code


def test_a_floor_that_the_homes_calibration_sets_is_required():
    ran()
    write_atomically(calibration_file(Home(Path("other"))), encode(Fitted(1, Calibration(), 0.5)))
    code, said = gate("--home", "other")
    assert (code, "it ran with the confidence floor 0.0" in said) == (1, True)


def test_the_baselines_that_applied_must_be_the_checkouts():
    write({"specs/a.yaml": "url: /\nsteps: [Reload]"})

    def how(record):
        (demands,) = demands_of(list_tests([Path("specs")]), HOME).values()
        return differences(circumstances_of(record), demands)

    known = (Known(NO_ALT.rule, NO_ALT.element),)
    for record, name, same, other in (
        (comparing(drawn(), drawn()), "shop-1/cart.png", drawn(), drawn(paper="red")),
        (auditing(NO_ALT, known=known), "shop-1/cart.json", msgspec.json.encode({"format": 1, "known": known}), b"{}"),
    ):
        assert how(record) == f"with another baseline {name}"
        write_atomically(HOME.baselines_folder / name, other)
        assert how(record) == f"with another baseline {name}"
        write_atomically(HOME.baselines_folder / name, same)
        assert how(record) == ""


@pytest.mark.parametrize(("step", "code"), [("Type ${password} into Key", 0), ("expect: {text: '${password}'}", 1)])
def test_a_password_may_differ_unless_a_check_reads_it(step, code):
    write({"specs/a.yaml": f"url: /\nvars: {{password: tulip_42}}\nsteps:\n  - {step}\n"})
    ran(password="rose_7")
    assert gate()[0] == code
