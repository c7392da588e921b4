"""A page, a tab or a server that lets a run down."""

import os
import signal
import socket
import threading
from contextlib import contextmanager, suppress

import pytest
from case_server import serve_case
from faults.calls import signal_descendant, wait_until
from faults.saving import POSTS, SAVING, page_that, trouble_of
from live_runs import story

from proofpass.browser import launch
from proofpass.browser.window import Window
from proofpass.record.events import Trouble, Verdict

ABSENCE = "steps:\n  - {expect: {no_text: Error}, timeout: 0.2}"


def assert_next_run_passes(runner):
    finished = runner.run_on("<h1>Notes</h1><p>Draft</p>", ABSENCE.replace("0.2", "30"))
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)


@contextmanager
def once_requested(served, path, fault):
    thread = threading.Thread(target=lambda: (wait_until(lambda: served.count(path)), fault()), daemon=True)
    thread.start()
    yield
    thread.join()


def processes(runner, kind):
    async def ask():
        session = await (await runner.chromium.ready()).new_browser_cdp_session()
        return (await session.send("SystemInfo.getProcessInfo"))["processInfo"]

    return [process["id"] for process in runner.wait_for(ask()) if process["type"] == kind]


@pytest.mark.parametrize(
    "script", ["for (;;);", "out.textContent = 'Saved'; setTimeout(() => { for (;;); })"], ids=["handler", "timer"]
)
def test_an_endless_loop(runner, impatient, script):
    page = page_that(script)

    finished = runner.run_on(page, SAVING % 0.2, on_progress=lambda news: hasattr(news, "step") and impatient())

    assert trouble_of(finished)[0] is Trouble.SLOW_READ


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("for (;;) alert('Again')", "more than 20 dialogs"),
        ("setInterval(() => confirm('Again?')); " + POSTS, "more than 20 dialogs"),
        ("setInterval(() => window.open('about:blank'), 20); " + POSTS, "more than 10 tabs"),
    ],
    ids=["alerts", "confirmations", "pop-ups"],
)
def test_an_endless_run_of_dialogs_or_pop_ups(runner, script, cause):
    finished = runner.run_on(page_that(script), SAVING % 60, {"/save": {"hang": True}})

    assert trouble_of(finished) == (
        Trouble.BROWSER_LOST,
        f"the page opened {cause}" + " in a row" * ("dialogs" in cause),
    )


def test_only_a_descendant_is_signalled():
    with pytest.raises(ProcessLookupError, match="not started by these tests"):
        signal_descendant(os.getpid(), 0)


def test_a_tab_that_crashes_while_it_is_being_asked(runner):
    def crash():
        for renderer in processes(runner, "renderer"):
            with suppress(ProcessLookupError):
                signal_descendant(renderer, signal.SIGKILL)

    blocks = "const ask = new XMLHttpRequest(); ask.open('GET', '/save', false); ask.send()"
    case = {"page": page_that(blocks), "routes": {"/save": {"hang": True}}}
    with serve_case(case) as served, once_requested(served, "/save", crash):
        finished = runner.run(SAVING % 60, served.url)

    assert trouble_of(finished) == (Trouble.BROWSER_LOST, "the tab crashed")
    assert_next_run_passes(runner)


def test_a_frozen_browser_is_replaced(runner, monkeypatch):
    (browser,) = processes(runner, "browser")
    signal_descendant(browser, signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch:
            for name in ("_OPENING_SECONDS", "_CLOSING_SECONDS"):
                patch.setattr(launch, name, 0.3)
            finished = runner.run_on("<h1>Notes</h1>", ABSENCE)
        assert trouble_of(finished)[0] is Trouble.BROWSER_LOST
        assert_next_run_passes(runner)
    finally:
        with suppress(ProcessLookupError):
            signal_descendant(browser, signal.SIGCONT)


def test_the_app_goes_while_it_is_saving(runner):
    case = {"page": page_that(POSTS + ".catch(() => {})"), "routes": {"/save": {"hang": True}}}
    with serve_case(case) as served, once_requested(served, "/save", served.stop):
        finished = runner.run(SAVING % 30, served.url)

    assert (finished.judgement.verdict, finished.judgement.gates) == ("incomplete", ("write-not-confirmed",))


@contextmanager
def half_answers(replies, *, hangs_up):
    """Sends each path its media type and the first chunk of a body. That of `/` is whole if there are others."""

    def answer(connection):
        with connection, suppress(OSError, IndexError):
            path = connection.recv(65536).split()[1].decode()
            kind, body = replies.get(path, ("text/plain", " "))
            head = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
            is_whole = path != list(replies)[-1]
            connection.sendall(f"{head}{len(body):x}\r\n{body}\r\n".encode() + b"0\r\n\r\n" * is_whole)
            if not (is_whole or hangs_up):
                closing.wait()

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=answer, args=(server.accept()[0],), daemon=True).start()

    closing = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=accept, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        finally:
            closing.set()
            with suppress(OSError):
                server.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def short_opening(monkeypatch):
    settle = Window.settle
    monkeypatch.setattr("proofpass.browser.window.LOAD_SECONDS", 1)
    monkeypatch.setattr(Window, "settle", lambda window, seconds: settle(window, min(seconds, 0.5)))


def test_a_document_that_a_script_holds_up_proves_no_absence(runner, short_opening):
    page = '<h1>Notes</h1><p>Draft</p><script src="/never.js"></script><p>Error</p>'

    finished = runner.run_on(page, ABSENCE, {"/never.js": {"hang": True}})

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)


@pytest.mark.parametrize("hangs_up", [False, True], ids=["never ends", "is cut off"])
def test_half_a_document_proves_no_absence(runner, short_opening, hangs_up):
    with half_answers({"/": ("text/html", "<h1>Notes</h1>" + "<p>A note</p>" * 200)}, hangs_up=hangs_up) as url:
        finished = runner.run(ABSENCE, url)

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)


@pytest.mark.parametrize("hangs_up", [False, True], ids=["never ends", "is cut off"])
def test_half_a_reply_confirms_no_write(runner, hangs_up):
    page = page_that(f"out.textContent = 'Saved'; {POSTS}.catch(() => {{}})")
    with half_answers({"/": ("text/html", page), "/save": ("application/json", '{"id": 1')}, hangs_up=hangs_up) as url:
        finished = runner.run(SAVING % 0.5, url)

    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
