"""Files as the first release wrote and read them. A sample is added to, and never changed to suit new code."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from ruamel.yaml import YAML

from proofpass.calibration import store
from proofpass.certificate.envelope import unchecked_payload, wrap
from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import key_id, load_or_create_key
from proofpass.certificate.receipts import RECEIPT_TYPE, is_signed_by, read_receipt
from proofpass.home import Home
from proofpass.judge import pixels
from proofpass.oracles.baselines import file_of, read_known
from proofpass.pilot.replay import files as replay
from proofpass.pilot.replay.upkeep import source_for
from proofpass.release.reading import verify_any
from proofpass.runner.calibrating import UnusableCalibration, calibration_file, fitted_for
from proofpass.runner.script import Script
from proofpass.spec import declaring, flows, layers, project, steps, structured, yaml_specs
from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.loading import load_specs
from proofpass.spec.project import ProjectChoice

SAMPLES = Path(__file__).with_name("samples")
HOME = Home(SAMPLES / "home")
ENVIRON = {"SAMPLE_PASSWORD": "open-sesame", "SAMPLE_TOTP_KEY": "A" * 16}
SETTINGS = """viewport device locale timezone headers basic_auth allowed_errors mailpit oracles wcag impact masks floor
false_pass_target"""
# No secret: every bit of it is zero.
ZERO_KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))


@pytest.fixture(autouse=True)
def _among_the_samples(monkeypatch):
    monkeypatch.chdir(SAMPLES)


def specs(path="."):
    return load_specs([Path(path)], base_url="", overrides={}, environ=ENVIRON, project=ProjectChoice())


def plain(value):
    return json.loads(msgspec.json.encode(value))


def stored(path):
    return json.loads(Path(path).read_bytes())


def reading_of(spec):
    """In the record's own terms where it has them. A sentence's checks are left out, since the grammar may grow."""
    script, logins = Script(spec), {"": spec.login, **spec.users}
    return {
        "version": spec.version,
        "about": [spec.name, spec.feature, spec.tags, sorted(script.origins), sorted(spec.secrets), sorted(spec.totp)],
        "logins": {user: login and [login.name, login.lasts] for user, login in logins.items()},
        "settings": {name: getattr(spec.settings, name) for name in SETTINGS.split()},
        "plan": script.plan,
        "limits": [[step.timeout, step.max_actions] for step in spec.steps],
        "remembered": [[r.words, r.locator, r.pattern] for step in spec.steps for r in step.remember],
        "mails": [[step.mail.open_link, step.mail.code] for step in spec.steps if step.mail],
        "checks": [
            structured.structured_check(expectation, script.values)
            for step in spec.steps
            for expectation in step.expectations
            if not expectation.sentence
        ],
    }


def test_specs_flows_rows_features_and_the_project_file_mean_what_they_did():
    assert plain({spec.key: reading_of(spec) for spec in specs()}) == stored("readings.json")


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    ("sample", "keys"),
    [
        ("every-key.yaml", (*yaml_specs.KEYS, *flows.USE_KEYS, *declaring.SOURCE_KEYS, *structured.KEYS)),
        ("every-key.yaml", (*steps.KEYS, *steps.MAIL_KEYS, *steps.REMEMBER_KEYS)),
        ("flows/add.yaml", flows.KEYS),
        ("proofpass.yaml", (*project.KEYS, *project.LOGIN_KEYS, *layers.ORACLE_KEYS, *layers.CONFIDENCE_KEYS)),
    ],
)
def test_the_samples_use_every_key(sample, keys):
    """Those that came after the first release are in `later/`."""
    assert set(keys) - keys_in([YAML(typ="base").load(file) for file in Path().rglob(sample)]) == set()


def test_a_replay_file_is_found_and_read_whole():
    (spec,) = specs("taught.yaml")
    file = source_for(spec, HOME.replay_folder)
    lessons, written = replay.load(file), stored(file)
    assert plain([*lessons.steps.values(), *lessons.sentences.values()]) == written["steps"] + written["sentences"]
    assert [step.taught_from for step in lessons.steps.values()] == [None, 0]
    assert [sentence.taught for sentence in lessons.sentences.values()] == [False, True]


def test_baselines_are_found_and_read_whole():
    violations = HOME.baselines_folder / file_of("spec.yaml", "opening-2", "320x200", "json")
    assert plain(read_known(violations.read_bytes())) == stored(violations)["known"] != []
    approved = HOME.baselines_folder / file_of("spec.yaml", "The notes", "320x200.linux", "png")
    picture, masks = pixels.decode(approved.read_bytes())
    assert (picture.size, len(masks)) == ((320, 200), 1)


def test_a_label_and_a_calibration_are_read_whole():
    (file,) = SAMPLES.glob("home/calibration/labels/*.json")
    assert plain(store.own_labels(HOME)) == [stored(file)["label"]]
    assert plain(store.read(store.label_file(HOME, file.stem))) == stored(file)
    assert plain(fitted_for(HOME)) == stored(calibration_file(HOME))


def test_a_receipt_is_authentic_and_read_whole():
    signed = Path("receipt.json").read_text(encoding="utf-8")
    assert is_signed_by(signed, ZERO_KEY.public_key())
    assert plain(read_receipt(signed)) == json.loads(unchecked_payload(signed.encode(), RECEIPT_TYPE))


def test_a_key_is_read_and_keeps_its_id(tmp_path):
    (tmp_path / "keys").mkdir()
    armoured = f"-----BEGIN PRIVATE KEY-----\nMC4CAQAwBQYDK2VwBCIEI{'A' * 43}\n-----END PRIVATE KEY-----\n"
    (tmp_path / "keys" / "issuer.pem").write_text(armoured)
    assert key_id(load_or_create_key(Home(tmp_path)).public_key()) == stored("receipt.json")["signatures"][0]["keyid"]


# The later versions of the other formats are refused in the tests of their readers.


def test_a_later_flow_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "copy"))
    Path("flows/add.yaml").write_text("version: 2\nroutine: []")
    with pytest.raises(UnreadableSpecs, match=r"(?s)add.yaml:1: this proofpass reads flow version 1.*Upgrade"):
        specs("every-key.yaml")


def test_a_later_label_is_refused(tmp_path):
    (tmp_path / "label.json").write_text('{"format": 2}')
    with pytest.raises(UnusableCalibration, match="has format 2, and this proofpass reads 1"):
        store.read(tmp_path / "label.json")


def test_a_later_receipt_is_refused():
    payload = unchecked_payload(Path("receipt.json").read_bytes(), RECEIPT_TYPE)
    with pytest.raises(Refused, match=r"the payload type is .*receipt\.v2"):
        read_receipt(wrap(payload, ZERO_KEY, RECEIPT_TYPE.replace("v1", "v2")).decode())


def test_a_later_challenge_is_refused():
    statement = {"_type": "https://in-toto.io/Statement/v1", "predicateType": "urn:proofpass:challenge:v2"}
    with pytest.raises(Refused, match="the predicate type is 'urn:proofpass:challenge:v2', and this proofpass reads"):
        verify_any(wrap(json.dumps(statement).encode(), ZERO_KEY), ZERO_KEY.public_key(), None)
