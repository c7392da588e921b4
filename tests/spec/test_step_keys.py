"""The keys for remembering, e-mail, other users, optional steps and teardown."""

import pytest
from spec.spec_folders import SAVE, fault, load, told
from spec_texts import expecting, read, with_steps

from proofpass.record.redaction import token
from proofpass.spec.model import Expectation, Mail, Remember

REMEMBER = "- remember: {order: the order number}"


def test_teardown_comes_last_and_is_not_counted():
    spec = read("url: /\nteardown: [Sign out]\nsteps: [Click Save]\nsetup: [Sign in]")
    steps = [(step.do, step.number, step.teardown) for step in spec.steps]
    assert steps == [("Sign in", 0, False), ("Click Save", 1, False), ("Sign out", 0, True)]


def test_value_is_remembered_by_words_or_by_a_locator():
    lines = REMEMBER, r"- {do: 'Open ${order}', remember: {id: {testid: order-id, pattern: '#(\d+)'}}}"
    assert [step.remember for step in read(with_steps(*lines)).steps] == [
        (Remember(3, "order", "the order number"),),
        (Remember(4, "id", locator={"testid": "order-id"}, pattern=r"#(\d+)"),),
    ]


def test_remembered_value_may_be_used_as_a_number_or_as_a_date():
    lines = "- remember: {n: the count, due: the due date}", "- Type ${n + 1} and ${due + n days | DD.MM.YYYY}"
    assert told(read(with_steps(*lines)), n="2", due="2031-02-27")[1] == (2, "Type 3 and 01.03.2031")


def test_mail_gives_a_link_or_a_code():
    lines = "- mail: {to: a@b.test, subject: Hi, open: Confirm}", "- mail: {to: a@b.test, code: otp}", "- Type ${otp}"
    mails = [step.mail for step in read(with_steps(*lines)).steps]
    assert mails == [Mail(3, "a@b.test", "Hi", "Confirm"), Mail(4, "a@b.test", code="otp"), None]


@pytest.mark.parametrize("users", ["[bob]", "bob", "{bob: {}}", "\n  bob:"])
def test_step_may_be_another_users_and_optional(users):
    spec = read(f"users: {users}\n" + with_steps("- {do: Close it, as: bob, optional: true}"))
    assert (spec.users, spec.steps[0].user, spec.steps[0].optional) == ({"bob": None}, "bob", True)


def test_totp_key_is_a_secret_as_sites_print_it():
    (spec,) = load({"a.yaml": "vars: {otp: {totp: KEY}}\n" + SAVE}, environ={"KEY": "jbsw y3dp ehpk 3pxp"})
    assert (spec.totp, spec.secrets, spec.variables) == ({"otp"}, {"otp": "JBSWY3DPEHPK3PXP"}, {"otp": token("otp")})


def test_not_negates_a_structured_check():
    assert read(expecting("not: {text: Saved}")).steps[0].expectations == (Expectation(5, "", {"text": "Saved"}, True),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_steps("- Open ${order}", REMEMBER), "3: `order` is not known yet"),
        (with_steps(REMEMBER, "  expect:", "    text: ${order}"), "5: `order` is not known yet"),
        (f"url: /o/${{order}}\nsteps:\n  {REMEMBER}", "1: `order` is not known yet"),
        ("vars:\n  a: ${order}\n" + with_steps(REMEMBER), "2: `order` is not known yet"),
        ("vars: {order: 1}\n" + with_steps(REMEMBER), "4: `order` is a variable already"),
        (with_steps(REMEMBER, "  optional: true"), "3: an optional step may be skipped"),
        (with_steps("- remember: the order number"), "3: `remember` needs a name"),
        (with_steps("- remember: {a: {css: p, testid: t}}"), "3: `a` needs one place"),
        (with_steps("- remember: {a: {css: p, pattern: '('}}"), "3: `(` is not a valid pattern"),
        (with_steps("- mail: {subject: Hi}"), "3: `mail` does not say whose"),
        (with_steps("- mail: {to: '${emial}'}"), "3: unknown variable `emial`"),
        (with_steps("- {do: Save, mail: {to: a}}"), "3: a step has both `do` and `mail`"),
        ("users: [bob]\n" + with_steps("- {do: Save, as: bbo}"), "4: there is no user `bbo` Did you mean `bob`?"),
        ("vars: {otp: {totp: KEY}}\n" + SAVE, "1: the TOTP key `otp` is not base32"),
        (expecting("not: It is saved"), "5: `not` takes one structured check"),
        (expecting("{not: {text: A}, in: Cart}"), "5: `not` takes one structured check"),
    ],
    ids=lambda value: value[-30:],
)
def test_wrong_step_is_refused_with_its_line(text, message):
    assert fault({"a.yaml": text}, environ={"KEY": "189!"}).startswith(f"a.yaml:{message}")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{css: '#a'}", "`css` names the control of a `do`"),
        ("{goto: /a, testid: b}", "`testid` names the control of a `do`"),
        ("{do: Click, css: a, label: B}", "the step's control needs one locator"),
        ("{do: Click, name: Save}", "the step's control needs one locator"),
        ("{do: Click, role: buton}", "`buton` is not an ARIA role Did you mean `button`?"),
        ("{do: Click, css: '${row}'}", "unknown variable `row`"),
        ("{fill: {label: Name}}", "`fill` does not say what to enter"),
        ("{do: Save, click: Save}", "a step has both `do` and `click`"),
    ],
)
def test_a_wrong_locator_is_refused(step, message):
    assert fault({"a.yaml": f"url: /\nsteps:\n  - {step}"}).startswith(f"a.yaml:3: {message}")
