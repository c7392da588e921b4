import asyncio
import base64
import json
import stat

import pytest
from case_server import serve_case
from club import PASSWORD, TOTP_KEY
from live_runs import events, story

from proofpass.record.events import Trouble, Verdict
from proofpass.record.remarks import SignedIn
from proofpass.runner import sessions
from proofpass.runner.logins import SessionProvider
from proofpass.runner.options import RunOptions
from proofpass.runner.sessions import KnownSessions, LoginFailed, Session


def _troubles(finished):
    return [problem.trouble for problem in finished.judgement.environment]


def _everything_in(finished):
    statement = base64.b64decode(json.loads(finished.certificate.read_bytes())["payload"]).decode()
    return statement + "".join(repr(page.snapshot) for page in map(finished.record.page, finished.record.blobs) if page)


def test_calls_share_a_login_that_stays_out_of_certificates_and_git_and_is_renewed(manual, runner, club):
    first, second = manual("signed-in.yaml"), manual("signed-in.yaml")
    assert (first.judgement.verdict, second.judgement.verdict) == (Verdict.PASSED,) * 2, story(first)
    assert club.sign_ins == ["ada"]
    assert [event.login for event in events(second, SignedIn)] == ["ada"]
    (cookie,) = club.sessions
    assert "/ping?token=⟦secret:session" in _everything_in(second)
    assert cookie not in _everything_in(second)
    assert (runner.home.logins_folder / ".gitignore").read_text() == "*\n"
    assert stat.S_IMODE(runner.home.logins_folder.stat().st_mode) == 0o700

    club.sessions.clear()
    assert manual("signed-in.yaml").judgement.verdict is Verdict.PASSED
    assert club.sign_ins == ["ada", "ada"]


def test_workers_that_ask_at_once_sign_in_once(manual, runner, club):
    login = manual("signed-in.yaml").spec.login
    club.sessions.clear()
    provider = SessionProvider(RunOptions(runner.home), runner.chromium, None)

    async def three_at_once():
        return await asyncio.gather(*(provider.session(login) for _ in range(3)))

    assert len({session.since for session in runner.wait_for(three_at_once())}) == 1
    assert club.sign_ins == ["ada", "ada"]


_EXPIRES = "url: /\nlogin: ada\nsteps:\n  - goto: /bookings\n"


def test_a_login_that_expires_mid_run_is_renewed_if_nothing_was_written(manual, club):
    club.expire_at = "/bookings"
    finished = manual(_EXPIRES + "  - {goto: /, expect: {text: Signed in as ada}, timeout: 1}\n")
    assert (finished.judgement.verdict, _troubles(finished)) == (Verdict.PASSED, [Trouble.LOGIN_RENEWED])


def test_after_a_write_an_expired_login_neither_blames_the_app_nor_repeats_the_write(manual, club):
    club.expire_at = "/bookings"
    step = "  - {do: Fill Day with Friday and click Book, expect: {text: Booked by ada}, timeout: 1}\n"
    finished = manual(_EXPIRES + step)
    assert (finished.judgement.verdict, _troubles(finished)) == (Verdict.INCOMPLETE, [Trouble.LOGIN_EXPIRED])
    assert len(club.bookings) == 1


def test_a_real_failure_under_a_live_login_is_failed(manual, club):
    finished = manual("url: /\nlogin: ada\nsteps:\n  - {expect: {text: Signed in as eve}, timeout: 0.2}\n")
    assert (finished.judgement.verdict, club.sign_ins) == (Verdict.FAILED, ["ada"])


def test_a_wrong_password_is_tried_once_and_named(manual, runner, club):
    login = runner.folder / "logins" / "ada.yaml"
    login.write_text(login.read_text() + "    timeout: 1\n")
    known = KnownSessions()
    for _ in range(2):
        finished = manual("signed-in.yaml", password="not-the-password", sessions=known)
        assert (finished.judgement.verdict, _troubles(finished)) == (Verdict.INCOMPLETE, [Trouble.LOGIN_FAILED])
        assert "the login “ada”" in finished.judgement.findings[0].message
    assert club.sign_ins == ["ada"]


def test_each_user_has_a_browser_of_their_own_and_a_state_can_be_imported(manual, runner, club):
    club.sessions["of-bob"] = "bob"
    cookie = {"name": "session", "value": "of-bob", "domain": "127.0.0.1", "path": "/"}
    (runner.folder / "logins" / "bob.json").write_text(json.dumps({"cookies": [cookie], "origins": []}))
    finished = manual("two-users.yaml")
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert PASSWORD not in _everything_in(finished)


def test_a_totp_variable_is_the_current_code_and_neither_is_recorded(manual, club):
    finished = manual("two-factor.yaml")
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    (code,) = club.codes
    assert TOTP_KEY not in _everything_in(finished)
    assert f'"{code}"' not in _everything_in(finished).replace("'", '"')


@pytest.mark.parametrize("text", [None, "", "[]", '{"cookies": 3}'])
def test_a_state_file_that_is_missing_or_no_state_is_named(tmp_path, text):
    file = tmp_path / "state.json"
    if text is not None:
        file.write_text(text)
    with pytest.raises(LoginFailed, match=r"state\.json"):
        sessions.imported("bob", file)
    assert sessions.load(file) is None


def test_only_what_looks_like_a_token_is_hidden():
    stored = [
        {"name": "user", "value": '{"theme":"dark","mail":"ada.lovelace@club.test","t":"a1b2c3d4e5f6a7b8c9d0e1"}'}
    ]
    state = {"cookies": [{"value": "en-GB"}], "origins": [{"localStorage": stored}]}
    assert Session("ada", state).credentials() == ["a1b2c3d4e5f6a7b8c9d0e1"]


def test_an_id_that_the_app_shows_is_no_token_and_one_in_indexeddb_is():
    base = {"stores": [{"records": [{"value": {"token": "a1b2c3d4e5f6a7b8c9d0e1"}}]}]}
    state = {"cookies": [{"value": "acme-corporation-2025"}], "origins": [{"indexedDB": [base]}]}
    shown = sessions.shown_in("https://app.test/w/acme-corporation-2025/notes?t=a1b2c3d4e5f6a7b8c9d0e1", "Notes")
    assert Session("ada", state, shown=shown).credentials() == ["a1b2c3d4e5f6a7b8c9d0e1"]


def test_an_imported_state_whose_cookie_has_expired_does_not_blame_the_app(manual, runner):
    cookie = {"name": "session", "value": "x", "domain": "127.0.0.1", "path": "/", "httpOnly": True, "expires": 1e9}
    (runner.folder / "logins" / "bob.json").write_text(json.dumps({"cookies": [cookie]}))
    finished = manual("url: /\nlogin: bob\nsteps:\n  - {expect: {text: Signed in as bob}, timeout: 0.2}\n")
    assert (finished.judgement.verdict, _troubles(finished)) == (Verdict.INCOMPLETE, [Trouble.LOGIN_EXPIRED])


@pytest.mark.parametrize(
    ("link", "check", "verdict"),
    [("Log in", "text", "incomplete"), ("Log in", "no_text", "incomplete"), ("Login history", "text", "failed")],
)
def test_a_guests_page_under_an_imported_state_decides_nothing(manual, runner, link, check, verdict):
    (runner.folder / "logins" / "bob.json").write_text(json.dumps({"cookies": []}))
    with serve_case({"page": f"<a href=/in>{link}</a><h1>Club</h1><p>Courts are open daily.</p>"}) as served:
        steps = [{"expect": {check: "Your bookings"}, "timeout": 0.2}]
        finished = manual(json.dumps({"url": served.url, "login": "bob", "steps": steps}))
    assert finished.judgement.verdict == verdict, story(finished)


def test_neither_a_logins_secret_nor_a_totp_key_gets_out(manual, club):
    spec = "url: /\nlogin: ada\nvars: {otp: {totp: CLUB_TOTP_KEY}}\nheaders: {X-Code: '${otp}'}\nsteps:\n"
    club.bookings["B-1"] = (PASSWORD, "Monday")
    finished = manual(spec + "  - {goto: /bookings, expect: {text: Monday}}\n")
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert PASSWORD not in _everything_in(finished)
    assert dict(club.heard)["/bookings"]["X-Code"].isdigit()


def test_local_storage_is_there_from_the_first_script_and_is_set_once(manual, runner):
    page = """<h1 id=out></h1><script>
        out.textContent = `${localStorage.user}, visit ${++localStorage.visits}, entry ${history.length}`
    </script>"""
    entries = [{"name": "user", "value": "Bob"}, {"name": "visits", "value": "4"}]
    with serve_case({"page": page}) as served:
        state = {"cookies": [], "origins": [{"origin": served.url.rstrip("/"), "localStorage": entries}]}
        (runner.folder / "logins" / "bob.json").write_text(json.dumps(state))
        steps = [{"expect": {"text": "Bob, visit 5, entry 2"}}, {"do": "Reload", "expect": {"text": "Bob, visit 6"}}]
        finished = manual(json.dumps({"url": served.url, "login": "bob", "steps": steps}))
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
