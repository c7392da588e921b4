import re

import pytest
from spec_texts import PROMO, expecting, read, with_steps, with_vars

from proofpass.record.redaction import token
from proofpass.spec import addresses
from proofpass.spec.loading import read_spec
from proofpass.spec.model import Expectation, Step
from proofpass.spec.variables import expand, fresh_uid, resolve


def values(spec):
    return resolve(spec.variables, "abcdefgh")


def test_whole_spec_is_read_with_its_lines():
    spec = read(PROMO)
    assert (spec.name, spec.url, spec.text) == ("Promo code takes ten percent off", "/shop", PROMO)
    promo = (
        Expectation(15, keys={"text": "Promo applied"}),
        Expectation(16, keys={"testid": "total", "equals": "$16.20"}),
        Expectation(17, "The Review order button is enabled"),
    )
    account = (Expectation(8, keys={"text": "Your account"}),)
    assert spec.steps == (
        Step(7, 0, do="Sign in as ada with password ${password}", expectations=account),
        Step(10, 1, do="Add the Speckled Mug to the cart"),
        Step(11, 2, goto="/cart", expectations=(Expectation(12, "The cart badge shows 1"),)),
        Step(13, 3, do="Apply the promo code ${code}", expectations=promo),
    )


def test_step_options_and_their_defaults():
    lines = "- Click Save", "- {do: Pay, timeout: 0.5, max_actions: 20, allow_final: true}", "- expect: It is paid"
    options = [(step.do, step.timeout, step.max_actions, step.allow_final) for step in read(with_steps(*lines)).steps]
    assert options == [("Click Save", 5, 12, False), ("Pay", 0.5, 20, True), ("", 5, 12, False)]


def test_name_defaults_to_the_file_name():
    assert read(with_steps("- Click Save")).name == "promo"


@pytest.mark.parametrize("scalar", ["16.20", "010", "no", "null", "~", "1e3", "0x1F", "2024-01-02", "12:30", "C#", "="])
def test_scalars_are_text_as_typed(scalar):
    assert read(with_vars(f"x: {scalar}")).variables == {"x": scalar}
    assert read(expecting(f"text: {scalar}")).steps[0].expectations[0].keys == {"text": scalar}


@pytest.mark.parametrize(
    ("written", "do"),
    [
        ('"Open Order #5: the last"', "Open Order #5: the last"),
        ("Click Save # why", "Click Save"),
        ("Click Save  # why", "Click Save"),
        ("Click Save\n  #- Click Close", "Click Save"),
        ("do: Click Save\n    #expect: Saved\n    timeout: 9 # slow", "Click Save"),
        ("do: Click Save\n    #slow\n    timeout: 9", "Click Save"),
        ("do: Click Save\n    expect:\n      url: /a # saved", "Click Save"),
        ("Click Save\n    and wait", "Click Save and wait"),
        ("|\n    Type a list:\n    - milk", "Type a list:\n- milk"),
        ("“Click Save”", "Click Save"),
        ("“Save” is pressed, then “Close”", "“Save” is pressed, then “Close”"),
        ('"Type \\ud83d\\ude00"', "Type \U0001f600"),
    ],
)
def test_ways_to_write_a_text(written, do):
    assert read(with_steps(f"- {written}")).steps[0].do == do


@pytest.mark.parametrize("section", ["vars:", "vars: {}", "setup:", "setup: []", "allowed_origins: []", "version: 1"])
def test_section_that_adds_nothing_is_allowed(section):
    assert [step.do for step in read(f"{section}\n{with_steps('- Click Save')}").steps] == ["Click Save"]


def test_anchor_repeats_a_step():
    assert [step.do for step in read(with_steps("- &save Click Save", "- *save")).steps] == ["Click Save"] * 2


def test_variables_use_each_other_in_any_order():
    spec = read(with_vars("email: ${user}@shop.test", "user: ada-${uid}", "none: ''"))
    assert [values(spec)[name] for name in ("email", "user", "none")] == ["ada-abcdefgh@shop.test", "ada-abcdefgh", ""]


def test_uid_is_eight_lower_case_letters_and_fresh():
    uids = {fresh_uid() for _ in range(5)}
    assert len(uids) == 5
    assert all(re.fullmatch("[a-z]{8}", uid) for uid in uids)


def test_doubled_dollar_is_literal_and_is_not_filled_in_again():
    spec = read(with_vars("a: $${b}", "b: ${a}!", step="Type $${a} ${b} $5"))
    assert expand(spec.steps[0].do, values(spec)) == "Type ${a} ${b}! $5"


def test_override_replaces_or_supplies_a_variable_as_typed():
    spec = read(with_vars("code: SAVE10", "line: use ${code}", step="Type ${line} ${more}"), code="${x}", more="now")
    assert expand(spec.steps[0].do, values(spec)) == "Type use ${x} now"


@pytest.mark.parametrize(("overrides", "secret"), [({}, "hunter2"), ({"password": "swordfish"}, "swordfish")])
def test_secret_is_kept_apart_and_stands_as_a_token(overrides, secret):
    spec = read(PROMO, **overrides)
    assert spec.secrets == {"password": secret}
    assert spec.variables["password"] == token("password")
    assert secret not in repr(spec)


@pytest.mark.parametrize(
    ("url", "base_url", "opened"),
    [
        ("/shop", "http://app.test:8000", "http://app.test:8000/shop"),
        ("cart", "http://app.test/shop", "http://app.test/shop/cart"),
        ("/app#/cart?x=1", "http://app.test/", "http://app.test/app#/cart?x=1"),
        ("/u/${uid}", "http://app.test", "http://app.test/u/abcdefgh"),
        ("https://other.test/a", "http://app.test", "https://other.test/a"),
        ("https://other.test/a", "", "https://other.test/a"),
    ],
)
def test_url_is_absolute_or_joined_to_the_base(url, base_url, opened):
    spec = read(f"url: {url}\nsteps: [Click Save]", base_url)
    assert addresses.opening_address(spec, values(spec)) == opened


def test_origins_are_those_that_the_spec_names():
    text = "url: http://a.test/x\nallowed_origins: [https://b.test/y]\nsteps: [goto: /cart, goto: http://c.test:81/]"
    spec = read(text, "")
    assert addresses.goto_address(spec, "/cart", {}) == "http://a.test/cart"
    assert addresses.origins(spec, {}) == {"http://a.test", "https://b.test", "http://c.test:81"}


def test_two_secrets_with_one_value_have_one_token(tmp_path):
    text = "url: /\nvars: {a: {secret: A}, b: {secret: B}}\nsteps:\n  - Fill Password with ${a} and Repeat with ${b}"
    spec = read_spec(
        text, tmp_path / "a.yaml", base_url="http://app.test", overrides={}, environ=dict.fromkeys("AB", "x1")
    )
    assert (spec.variables["a"], spec.secrets) == (spec.variables["b"], {"a": "x1"})
