"""A secret reaches the page, and nothing else."""

import base64
import io
from urllib.parse import quote, quote_plus

import pytest
from live_runs import events, everything_kept, story
from PIL import Image

from proofpass.record.events import Verdict
from proofpass.record.remarks import Pictured

SECRET = "Zq7plum&Orchard 4417"
# Its runs of letters, which no address, JSON or HTML encoder alters.
TRACES = ("zq7plum", "orchard", base64.b64encode(SECRET.encode()).decode()[:12].lower())


def run(runner, page, expect, routes=None, timeout=5):
    steps = f"""
vars: {{password: {{secret: PASSWORD}}}}
steps:
  - do: Type ${{password}} into Passphrase and click Send
    timeout: {timeout}
    expect:
      {expect}
"""
    return runner.run_on(page, steps, routes, environ={"PASSWORD": SECRET})


def page_that(reacts, field='type="password"'):
    return f"""
<label>Passphrase <input id="box" {field}></label><button id="send">Send</button><p id="out"></p><p id="echo"></p>
<script>send.onclick = async () => {{ const typed = box.value; out.textContent = 'Received'; {reacts} }}</script>
"""


def leaks(kept):
    return [(name, trace) for name, text in kept.items() for trace in TRACES if trace in text.lower()]


def test_a_secret_reaches_the_page_and_none_of_the_files(runner):
    # The page knows the secret by its character codes, and says only whether it got it.
    codes = ",".join(str(ord(char)) for char in SECRET)
    page = page_that(f"echo.textContent = typed === String.fromCharCode({codes}) ? 'Right' : 'Wrong'")

    finished = run(runner, page, "text: Right")

    kept = everything_kept(runner, finished)
    (replay_file,) = runner.home.replay_folder.iterdir()
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert {"report.html", replay_file.name} < set(kept)
    assert any("Right" in text for name, text in kept.items() if name.startswith("blob"))
    assert leaks(kept) == []


ECHOES = {
    "text": "echo.textContent = 'You typed ' + typed",
    "capitals": "echo.textContent = typed.toUpperCase()",
    "split by markup": "echo.append(typed.slice(0, 9)); echo.appendChild(document.createElement('b'))"
    ".append(typed.slice(9))",
    "a brief message": "echo.textContent = typed; setTimeout(() => echo.textContent = '', 200)",
    "the title": "document.title = typed",
    "the address": "history.pushState(null, '', '?' + new URLSearchParams({key: typed}))",
    "a request": "await fetch('/api?key=' + encodeURIComponent(typed) + '&basic=' + btoa(typed))",
    "a reply": "await fetch('/api', {method: 'POST', body: typed})",
    "a console error": "console.error('Rejected', typed)",
    "the end of a long console error": "console.error('x'.repeat(288), typed)",
    "an exception": "throw new Error('Rejected ' + typed)",
    "an alert": "alert('Rejected ' + typed)",
    "a link": "echo.innerHTML = `<a href='/next?key=${encodeURIComponent(typed)}'>Next</a>`",
}


@pytest.mark.parametrize("reacts", ECHOES.values(), ids=ECHOES)
def test_a_secret_that_the_page_repeats_is_kept_nowhere(runner, reacts):
    routes = {"/api": {"json": {"plain": SECRET, "in_address": [quote(SECRET), quote_plus(SECRET)]}}}

    finished = run(runner, page_that(reacts), "text: Received", routes)

    assert finished.judgement.claimed is Verdict.PASSED, story(finished)
    assert leaks(everything_kept(runner, finished)) == []


def test_a_secret_that_a_field_cuts_is_kept_nowhere_and_is_no_pass(runner):
    finished = run(runner, page_that("echo.textContent = typed", 'maxlength="15"'), "text: Received")

    assert "input-lost" in finished.judgement.gates
    assert finished.judgement.verdict is not Verdict.PASSED
    assert leaks(everything_kept(runner, finished)) == []


PLACE = "position: fixed; left: 400px; top: 300px; width: 480px; height: 80px; margin: 0; font-size: 40px"


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page_that("", f'style="{PLACE}"'), id="in a field"),
        pytest.param(page_that(f"echo.style = '{PLACE}'; echo.textContent = typed"), id="in text"),
        pytest.param(
            page_that(
                f"echo.innerHTML = '<select size=2 style=\"{PLACE}\"></select>'; echo.firstChild.add(new Option(typed))"
            ),
            id="in a list box",
        ),
    ],
)
def test_a_secret_is_painted_over_in_the_picture(runner, page):
    finished = run(runner, page, "text: Received")

    (pictured,) = events(finished, Pictured)
    picture = Image.open(io.BytesIO(finished.record.blobs[pictured.picture])).convert("L").resize((1280, 720))
    darkest, lightest = picture.crop((410, 308, 700, 342)).getextrema()
    assert lightest - darkest < 30
    assert lightest < 128 < picture.getpixel((1000, 600))


@pytest.mark.parametrize(
    ("reacts", "verdict"), [("", Verdict.PASSED), ("echo.textContent = 'You typed ' + typed", Verdict.FAILED)]
)
def test_expecting_a_secret_not_to_show_still_means_something(runner, reacts, verdict):
    finished = run(runner, page_that(reacts), "no_text: ${password}", timeout=0.5 if reacts else 5)

    assert finished.judgement.verdict is verdict, story(finished)
    assert leaks(everything_kept(runner, finished)) == []
