import smtplib
from email.message import EmailMessage

import pytest
from live_runs import events, story
from mailpit_server import running_mailpit
from ports import reserved_port

from proofpass.record.events import Mailed, Trouble, Verdict
from proofpass.runner.letters import Letter, NotInLetter
from proofpass.runner.mailbox import Mailbox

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
        ("Your code 4821 10 minutes", "4821"),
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


CODES_IN_HTML = [
    "<table><tr><td>Your code</td></tr><tr><td>4821</td></tr><tr><td>10 minutes</td></tr></table>",
    "<table><tr><th>Code<th>Valid for<tr><td>4821<td>10 Minuten</table>",
    "<table><tr><td>Order<td>88123<tr><td>Bestätigungscode<td><b>48</b>21<tr><td>Tries<td>10</table>",
    "<p>Your code:<table><tr><td>4<td>8<td>2<td>1<tr><td>10 tries</table>",
    "<table><tr><td>Your code:<td>4<td>8<td>2<td>1<tr><td>5</table>",
    "<p>Your code is <b>48&#8203;21</b><small>10 Minuten</small>",
    "<div>Your code is 4821</div><div>24 March</div>",
    "Your code<br>4821<br>15 tries",
    '<span style="display:block">4821</span><span>10 tries</span>',
    '<style>\n1234\n</style><div style="display: none">9999</div><h1>\n4821\n</h1>2026 Club',
]


def test_a_code_in_html_ends_with_its_cell_and_old_mail_is_found_under_newer(runner):
    letters = [("ada@club.test", f"Letter {n}", html) for n, html in enumerate(CODES_IN_HTML)]
    letters += [("nada@club.test", "News", "<p>News")] * 60
    with running_mailpit() as server, smtplib.SMTP("127.0.0.1", server.smtp_port, local_hostname="localhost") as smtp:
        mailbox = Mailbox(server.url, "")
        runner.wait_for(mailbox.open())
        for to, subject, html in letters:
            message = EmailMessage()
            message["From"], message["To"], message["Subject"] = "club@club.test", to, subject
            message.set_content(html, subtype="html")
            smtp.send_message(message)
        found = [runner.wait_for(mailbox.wait_for("ada@club.test", "Letter", 5)) for _ in CODES_IN_HTML]
    assert [letter.code() for letter in found] == ["4821"] * len(CODES_IN_HTML)


def test_the_plain_part_gives_a_code_only_where_the_html_does_not_hold_it():
    assert Letter("", "", "Your code is 4821", "<img src=code.png>").code() == "4821"
    with pytest.raises(NotInLetter):
        Letter("", "", "Your code 48 21", "<table><tr><td>Your code<td>48<tr><td>21</table>").code()


def test_a_code_that_may_end_in_another_number_is_not_guessed():
    with pytest.raises(NotInLetter, match="more than one"):
        Letter("", "", "Dein Code 4821 10 Versuche", "").code()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("", "<p>Confirm here: https://a.test/c?k=1&amp;b=2</p>"),
        ("", "<table><tr><td>Confirm here<tr><td>https://a.test/c?k=1&amp;b=2<td>Soon</table>"),
        ("Confirm here:\nhttps://a.test/c?k=1&b=2", ""),
    ],
)
def test_a_bare_link_is_found_beside_an_anchor(text, html):
    letter = Letter("", "", text, f'{html}<a href="https://a.test/stop">Unsubscribe</a>')
    assert letter.link("Confirm") == letter.link("/c?") == "https://a.test/c?k=1&b=2"
    with pytest.raises(NotInLetter, match="more than one"):
        letter.link("*")


def test_an_anchor_and_the_address_that_it_shows_are_one_link():
    letter = Letter("", "", "https://a.test/c", '<a href="https://a.test/count/7">https://a.test/c</a>')
    assert letter.link("*") == "https://a.test/count/7"
