import pytest
from live_runs import events, story
from mailpit_server import running_mailpit
from ports import reserved_port

from proofpass.record.events import Mailed, Trouble, Verdict
from proofpass.runner.letters import Letter, NotInLetter

_WAITS = "url: /join\nsteps:\n  - {mail: {to: ada@club.test}, timeout: 0.5, expect: {text: Join}}\n"


def _use(runner, url):
    project = runner.folder / "proofpass.yaml"
    project.write_text(project.read_text().replace("http://localhost:8025", url))


@pytest.fixture
def mailpit(manual, runner, club):
    with running_mailpit() as server:
        club.smtp_port = server.smtp_port
        _use(runner, server.url)
        yield server


def test_a_link_and_a_code_are_taken_from_real_mail(manual, mailpit, club):
    finished = manual("join.yaml")
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    welcome, locker = events(finished, Mailed)
    assert (welcome.link, {locker.code}) == (f"{club.url}/confirm?k=7", club.codes)


def test_mail_from_before_the_run_or_to_a_like_address_is_no_proof(manual, mailpit, club):
    club.send_mail("ada@club.test", "Old", "From an earlier run")
    finished = manual(_WAITS.replace("steps:", "steps:\n  - Fill Email with nada@club.test and click Join"))
    assert (finished.judgement.verdict, finished.judgement.gates) == (Verdict.INCOMPLETE, ("mail-not-received",))


def test_a_mailpit_that_is_not_running_is_the_environment(manual, runner):
    _use(runner, f"http://127.0.0.1:{reserved_port()}")
    judgement = manual(_WAITS).judgement
    assert (judgement.verdict, judgement.environment[0].trouble) == (Verdict.INCOMPLETE, Trouble.MAILBOX)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Your code is 042917.", "042917"),
        ("Order 88123 of 2026-12-01 for $1299.00.\nYour verification code:\n\n123 456", "123456"),
        ("Use the code K7Q-9XB2 at https://club.test/v/555555", "K7Q-9XB2"),
        ("481516\n\nClub, 2026", "481516"),
        ("Your PIN is 2024", "2024"),
        *((f"Your code: {code}\nAcme, San Francisco, CA 94107", code) for code in ("a8f3k2", "G-123456", "2019")),
        ("12 34 56 is your code, and lasts 15 minutes", "123456"),
        ("Your code is 4815. Copyright 2026 Club", "4815"),
    ],
)
def test_the_code_is_told_from_other_numbers(text, code):
    assert Letter("Hello", "", text, "").code() == code


@pytest.mark.parametrize(
    "text",
    ["Your code is 1234, or else 5678", "Thanks for joining in 2026", "Your code is in the app.\nAcme, CA 94107"],
)
def test_no_code_is_guessed(text):
    with pytest.raises(NotInLetter):
        Letter("Hello", "", text, "").code()


def test_a_link_is_found_by_its_words_or_address_and_never_guessed():
    letter = Letter("", "", "Reset your password:\n\nhttps://a.test/r?k=1&b=2\n\nHelp (https://a.test/faq).", "")
    assert (letter.link("reset your password"), letter.link("/faq")) == (
        "https://a.test/r?k=1&b=2",
        "https://a.test/faq",
    )
    for words in ("*", "Confirm"):
        with pytest.raises(NotInLetter):
            letter.link(words)
