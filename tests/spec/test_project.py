from pathlib import Path

import pytest
from spec.spec_folders import SAVE, fault, filled, load, write

from proofpass.record.policy import Level, OracleLevels
from proofpass.record.redaction import token
from proofpass.spec.project import ProjectChoice

ENVIRONMENTS = """
default_environment: local
vars: {user: ada, shop: North}
environments:
  local: {base_url: "http://local.test"}
  staging: {base_url: "https://staging.test", vars: {user: bot}}
"""
GREETING = {"proofpass.yaml": ENVIRONMENTS, "deep/a.yaml": "url: /\nsteps: ['Type ${user} ${shop}']"}


@pytest.mark.parametrize(
    ("options", "base_url", "words"),
    [
        ({}, "http://local.test", "Type ada North"),
        ({"environment": "staging"}, "https://staging.test", "Type bot North"),
        ({"base_url": "http://mine.test", "overrides": {"user": "me"}}, "http://mine.test", "Type me North"),
    ],
)
def test_environment_lies_over_the_project_and_the_call_over_both(options, base_url, words):
    (spec,) = load(GREETING, **{"base_url": ""} | options)
    assert (spec.base_url, filled(spec, spec.steps[0].do)) == (base_url, words)


def test_project_file_is_the_specs_nearest_or_the_working_directorys_or_the_one_named(tmp_path, monkeypatch):
    write({"near/proofpass.yml": "locale: de", "work/proofpass.yaml": "locale: fr", "work/ci.yaml": "locale: it"})
    write({"near/x/a.yaml": SAVE, "far/b.yaml": SAVE, "work/c.yaml": SAVE})
    monkeypatch.chdir(tmp_path / "work")
    assert [spec.settings.locale for spec in load({}, "../near", "../far")] == ["de", "fr"]
    assert [spec.settings.locale for spec in load({}, project=ProjectChoice(Path("ci.yaml")))] == ["it"]
    assert [spec.settings.locale for spec in load({}, "c.yaml", project=None)] == ["en-US"]


def test_spec_overrides_or_adds_to_the_projects_settings():
    project = """
viewport: 800 x 600
timezone: europe/berlin
headers: {X-A: 1, X-B: 2}
allowed_errors: [one]
allowed_origins: [https://a.test]
oracles: {claims: fail, visual: note, wcag: aaa, impact: minor, masks: .clock}
confidence: {floor: 0.9, false_pass_target: 2%}
"""
    own = "device: Pixel 7\nlocale: de_DE\nheaders: {x-b: 3}\nallowed_errors: two\noracles: {visual: off}\n"
    plain, spec = load({"proofpass.yaml": project, "a.yaml": SAVE, "b.yaml": own + SAVE})
    got = spec.settings
    assert (plain.settings.viewport, got.viewport, got.device, got.locale) == ((800, 600), None, "Pixel 7", "de-DE")
    assert {name: filled(spec, text) for name, text in got.headers.items()} == {"X-A": "1", "x-b": "3"}
    assert (got.timezone, got.allowed_errors) == ("Europe/Berlin", ("one", "two"))
    assert (got.oracles, got.wcag, got.impact, got.masks) == (
        OracleLevels(claims=Level.FAIL),
        "AAA",
        "minor",
        (".clock",),
    )
    assert (got.floor, got.false_pass_target, spec.allowed_origins) == (0.9, 0.02, ("https://a.test",))


@pytest.mark.parametrize("password", ["swordfish", "{secret: PASSWORD}", "'${shared}'"])
def test_credentials_are_secrets_however_they_are_written(password):
    project = f"vars: {{shared: {{secret: PASSWORD}}}}\nbasic_auth: {{username: qa, password: {password}}}\n"
    files = {"proofpass.yaml": project + "headers: {Authorization: Bearer abc123}", "a.yaml": SAVE}
    (spec,) = load(files, environ={"PASSWORD": "swordfish"})
    assert sorted(spec.secrets.values()) == ["abc123", "swordfish"]
    assert filled(spec, spec.settings.headers["Authorization"]) == f"Bearer {token('headers.authorization')}"
    assert "swordfish" not in repr(spec) and "abc123" not in repr(spec)


@pytest.mark.parametrize("own", ["headers: {X-Api-Key: abc123}", "headers: {Cookie: '${c}'}\nvars: {c: abc123}"])
def test_credential_in_a_specs_own_text_is_refused_without_being_repeated(own):
    message = fault({"a.yaml": f"{own}\n{SAVE}"})
    assert message.startswith("a.yaml:1:") and "is a credential" in message and "abc123" not in message


def test_only_the_tests_that_use_a_project_secret_need_it():
    files = {"proofpass.yaml": "vars:\n  pw: {secret: PW}\n  pair: a:${pw}", "a.yaml": SAVE}
    assert load(files, overrides={"pw": "typed"})[0].variables == {}
    assert fault({"b.yaml": "url: /\nsteps: ['Type ${pair}']"}).startswith("proofpass.yaml:2: the secret `pw` is not")


def test_logins_are_named_relative_to_the_project_file():
    project = "logins: {admin: {spec: in.yaml, lasts: 5 minutes}, bob: {state: auth/bob.json}}"
    own = "login: admin\nusers: {b: {login: bob}, guest: {}}\n"
    (spec,) = load({"app/proofpass.yaml": project, "app/in.yaml": SAVE, "app/x/a.yaml": own + SAVE}, "app/x")
    assert (spec.login.name, spec.login.lasts, spec.login.spec.path) == ("admin", 300, Path("app/in.yaml"))
    assert (spec.users["b"].state, spec.users["guest"]) == (Path("app/auth/bob.json"), None)


@pytest.mark.parametrize(
    ("project", "message"),
    [
        ("new_key: 1\nversion: 2", "proofpass.yaml:2: this proofpass reads project file version 1"),
        ("baseurl: x", "proofpass.yaml:1: unknown key `baseurl` in the project file Did you mean `base_url`?"),
        ("environments:\n  prod: {base_url: shop.test}", "proofpass.yaml:2: `base_url` `shop.test` is not a web"),
        ("default_environment: lcal\nenvironments: {local: }", "proofpass.yaml:1: there is no environment `lcal` Did"),
        ("viewport: wide", "proofpass.yaml:1: `viewport` must be"),
        ("locale: German please", "proofpass.yaml:1: `German please` is not a locale"),
        ("timezone: Europe/Berln", "proofpass.yaml:1: `Europe/Berln` is not a time zone Did you mean `Europe/Berlin`?"),
        ("allowed_errors: ['.*']", "proofpass.yaml:1: the pattern `.*` matches any text"),
        ("allowed_errors: ['(?<=a)b']", "proofpass.yaml:1: `(?<=a)b` is not a valid pattern"),
        ("oracles: {visual: fial}", "proofpass.yaml:1: `visual` cannot be `fial` Did you mean `fail`?"),
        ("confidence: {floor: 90}", "proofpass.yaml:1: `floor` must be from 0 to 1"),
        ("basic_auth: {username: a}", "proofpass.yaml:1: `basic_auth` needs"),
        ('headers: {X-A: "a\\nb"}', "proofpass.yaml:1: header `X-A` holds a line break"),
        ("\nallowed_origins: [cdn.test]", "proofpass.yaml:2: `cdn.test` is a relative address"),
        ("logins: {admin: {lasts: 1h}}", "proofpass.yaml:1: login `admin` needs one of"),
        ("logins: {admin: {state: s, lasts: long}}", "proofpass.yaml:1: `lasts` must be a length of time"),
        ("logins: {admin: {spec: gone.yaml}}", "proofpass.yaml:1: the spec of login `admin`, `gone.yaml`, is missing"),
        ("logins: {admin: {spec: a.yaml}}", "a.yaml:1: the spec of login `admin` uses a login itself"),
        ("logins: {admn: {state: s}}", "a.yaml:1: there is no login `admin` Did you mean `admn`?"),
    ],
    ids=lambda value: value[-25:],
)
def test_wrong_project_file_is_refused_with_its_line(project, message):
    assert fault({"proofpass.yaml": project, "a.yaml": "login: admin\n" + SAVE}).startswith(message)


def test_unknown_environment_is_refused():
    assert "no project file" in fault({"a.yaml": SAVE}, environment="stagin")
    assert "Did you mean `staging`?" in fault(GREETING, environment="stagin")
