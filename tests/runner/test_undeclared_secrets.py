"""Passwords and tokens that nobody declared are kept nowhere, and hiding them leaves each verdict as it was."""

import pytest
from live_runs import events, everything_kept, story
from scripted_agent import Script, click, fill, run_with

from proofpass.record.actions import Verb
from proofpass.record.events import Acted, Admitted, Verdict
from proofpass.record.redaction import token
from proofpass.record.remarks import Decided

SIGN_IN = """<h1>Site admin</h1><label>Username <input id=user></label><label>{} <input id=word type=password></label>
<button onclick="said.textContent = {}">Sign in</button><p id=said></p>"""
WELCOMES = SIGN_IN.format("Password", "'Welcome, ' + user.value")
FIRST, SECOND, LINKED = "Aa11Bb22Cc33Dd44", "Ee55Ff66Gg77Hh88", "9f8e7d6c5b4a39281706f5e4d3c2b1a0"
LINKS = f"""<p id=first>http://app.test/invite/{FIRST}</p><p id=second>http://app.test/join?token={SECOND}</p>
<p id=third>http://app.test/invite/{SECOND}</p><a href="/reset/{LINKED}">Reset link</a>"""


def holding(runner, finished, *texts):
    return [(name, text) for name, kept in everything_kept(runner, finished).items() for text in texts if text in kept]


def step(do, expect):
    return f"steps:\n  - do: {do}\n    timeout: 0.3\n    expect: {expect}\n"


def test_a_password_in_the_words_is_kept_nowhere_and_the_step_replays(runner):
    steps = step("Sign in as ada with password rainbow", "{text: 'Welcome, ada'}")

    first, again = runner.run_on(WELCOMES, steps), runner.run_on(WELCOMES, steps)

    assert first.judgement.verdict is again.judgement.verdict is Verdict.PASSED, story(again)
    assert {event.pilot for event in events(again, Decided)} == {"replay"}
    assert holding(runner, first, "rainbow") == holding(runner, again, "rainbow") == []


def test_a_variable_is_hidden_because_of_the_field_that_took_it(runner):
    page = SIGN_IN.format("Llave", "'Refused ' + word.value")
    steps = step("Fill Llave with ${x} and click Sign in", "{no_text: '${x}'}")

    finished = runner.run_on(page, steps, variables={"x": "Limón-4411907253"})

    assert finished.judgement.verdict is Verdict.FAILED, story(finished)
    # Long enough that no port or digest has it by chance.
    assert holding(runner, finished, "4411907253") == []


def test_what_a_field_cuts_from_a_password_is_hidden_and_is_no_pass(runner):
    page = SIGN_IN.format("Password", "'Saved ' + word.value").replace("type=password", "type=password maxlength=8")

    finished = runner.run_on(page, step("Fill Password with Gooseberry-77 and click Sign in", "{text: Saved}"))

    assert "input-lost" in finished.judgement.gates, story(finished)
    assert holding(runner, finished, "Gooseber") == []


def test_a_password_that_the_run_never_came_to_is_hidden(runner):
    finished = runner.run_on(
        WELCOMES, "timeout: 0.3\nsteps:\n  - Click Nothing\n  - Sign in as ada with password tulip_42\n"
    )

    assert holding(runner, finished, "tulip_42") == []


def test_a_password_in_a_step_that_was_not_carried_out_is_hidden(runner):
    steps = ["Change the password from Old-551x to New-662x", "I try again with quiet-harbour-42", "Open INV-2041"]

    finished = runner.run_on(WELCOMES, "timeout: 0.3\nsteps:\n" + "".join(f"  - {each}\n" for each in steps))

    assert holding(runner, finished, "551x", "662x", "harbour") == []
    assert holding(runner, finished, "INV-2041")


def test_a_variable_that_is_a_part_of_a_password_is_hidden(runner):
    steps = "vars: {stem: Qu1nceTree, user: ada_1815, both: '${stem}-${user}'}\n"
    steps += step("Sign in as ${user} with password ${both}!x", "{text: Welcome}")

    finished = runner.run_on(WELCOMES, steps)

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert holding(runner, finished, "Qu1nceTree") == []
    assert holding(runner, finished, "Welcome, ada_1815")


@pytest.mark.parametrize(
    ("do", "expect", "verdict"),
    [
        ("Sign in as admin with password admin", "text", Verdict.PASSED),
        ("Fill Username with admin, fill Password with admin and click Sign in", "no_text", Verdict.FAILED),
    ],
)
def test_a_password_that_is_a_word_of_the_page_is_hidden_only_as_the_password(runner, do, expect, verdict):
    finished = runner.run_on(WELCOMES, step(do, f"{{{expect}: 'Welcome, admin'}}"))

    typed = [act.action.value for act in events(finished, Acted) if act.action.verb is Verb.FILL]
    assert finished.judgement.verdict is verdict, story(finished)
    assert typed == ["admin", token("typed-password-1")]
    assert holding(runner, finished, "password admin", "Password with admin", '"v":"admin","t":"password"') == []


def test_the_tokens_of_links_are_kept_nowhere_and_stay_apart(runner):
    steps = """
steps:
  - remember: {link: {css: "#first"}}
    expect: {css: "#second", matches: "token=[A-Za-z0-9]{16}$"}
  - timeout: 0.3
    expect: {css: "#third", equals: "${link}"}
"""
    finished = runner.run_on(LINKS, steps)

    assert (finished.judgement.verdict, finished.judgement.stopped_at) == (Verdict.FAILED, 2), story(finished)
    assert holding(runner, finished, FIRST, SECOND, LINKED) == []


def test_a_link_with_a_token_is_followed_and_checked(runner):
    routes = {f"/reset/{LINKED}": {"html": "<h1>Choose one</h1>"}}

    finished = runner.run_on(LINKS, step("Click Reset link", "[{url: /reset/}, {no_text: token}]"), routes)

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert holding(runner, finished, LINKED) == []


def test_the_absence_of_a_part_of_a_declared_secret_is_no_pass_where_more_of_it_shows(runner):
    page = "<p>Card 5105 1051 0510 5100</p>"
    steps = "vars: {card: {secret: CARD}}\nsteps:\n  - {timeout: 0.3, expect: {no_text: 5105 1051 0510}}\n"

    finished = runner.run_on(page, steps, environ={"CARD": "5105105105105100"})

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
    assert holding(runner, finished, "5105 1051") == []


def test_a_likely_password_of_another_test_in_the_file_is_hidden(runner):
    steps = step("Sign in as ada with password tulip_42", "{text: Welcome}")
    other = "---\nname: Other\nurl: /\nsteps:\n  - I try again with quiet-harbour-42\n"

    finished = runner.run_on(WELCOMES, steps + other)

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert holding(runner, finished, "harbour") == []


@pytest.mark.parametrize(
    ("shown", "expect", "verdict"),
    [
        ("4012 8888 8888 1881", "text: 1881", Verdict.INCOMPLETE),
        ("4012 8888 8888 1881", "no_text: 1881", Verdict.INCOMPLETE),
        ("4012 8888 8888 1881", "text: 4242", Verdict.FAILED),
        ("ending 1881", "text: 1881", Verdict.PASSED),
        ("ending 4242", "text: 1881", Verdict.FAILED),
    ],
)
def test_a_secret_cards_last_digits_are_not_absent_where_all_of_it_shows(runner, shown, expect, verdict):
    steps = f"vars: {{card: {{secret: CARD}}}}\nsteps:\n  - {{timeout: 0.1, expect: {{{expect}}}}}\n"

    finished = runner.run_on(f"<p>Card {shown}</p>", steps, environ={"CARD": "4012888888881881"})

    assert finished.judgement.verdict is verdict, story(finished)
    assert holding(runner, finished, "4012 8888") == []


def test_an_objection_does_not_quote_a_password_that_is_an_ordinary_word(runner):
    steps = step('Sign in as ada with password "admin"', "{text: Welcome}")

    finished = run_with(runner, Script(fill("Username", "ada"), click("Sign in")), steps, WELCOMES, every_step=True)

    said = [objection.message for event in events(finished, Admitted) for objection in event.objections]
    assert f"The step says “{token('typed-password-1')}”, and no action serves that." in said, story(finished)
    assert holding(runner, finished, "“admin”") == []
