"""Exports in a real browser, and runs what is written."""

import ast
import io
import json
import re
import textwrap
import threading
import tokenize
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from case_server import serve_case
from pytest_runs import run_pytest
from spec.doc_examples import examples, save_examples
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve

DESK = Path(__file__).with_name("desk.html").read_text(encoding="utf-8")
ROUTES = {
    "/help": {"html": "<h1>Help pages</h1><button onclick='window.close()'>Close</button>"},
    "/frame": {"html": "<button onclick=\"this.textContent = 'Rung'\">Ring</button>"},
    "/tidy": {},
}
SPEC = (
    r"""
name: 'Desk """
    + '"""'
    + r""" \N{'
url: /
vars: {odd: '"{x}\n', word: {secret: DESK_WORD}}
steps:
  - remember: {ticket: the ticket number}
  - do: Enter "${uid} ${odd} ${word} ${ticket + 1}" as the note and click Add note
    expect: {css: "#said", equals: "Noted ${uid} ${odd} ${word} ${ticket + 1}"}
  - do: Upload desk.yaml as the photo
    expect: {text: Attached desk.yaml}
  - do: Remove the second row and confirm
    expect: [{only: [Sweep, Mop]}, {order: [Sweep, Mop]}, {not_listed: Dust}, {no_text: Dust}]
  - do: Click Ring
    expect: {text: Rung}
  - do: Click Help
    expect: {url: /help}
  - do: Click Close
    expect: {role: heading, name: Desk, visible: true}
teardown:
  - Click Tidy up
"""
)
SUBTLE = """<h1>Desk</h1><label>Note <input id=note></label><p id=said>Basic</p>
<details><summary>House rules</summary>Be kind</details><select id=plan><option>Basic<option>Pro</select>
<button onclick="said.textContent = 'Ticket ' + note.value; note.focus()">Issue</button>
<table><tr><th>Job<th>Due<tr><td>Dust<td>Friday</table>
<button onclick="alert('Hello there')">Greet</button>
<button onclick="fetch('http://localhost:%PORT%/api', {method: 'POST', mode: 'no-cors'}); said.remove()">Store</button>
"""
# Steps whose most obvious assertions would hold on a broken page too, each with what must be written for it.
AS_STRICT = [
    ({"expect": "House rules is collapsed"}, ['.locator("..")).not_to_have_js_property("open", True)']),
    ({"expect": {"css": "#plan", "contains": "Basic"}}, ['"option:checked")).to_contain_text(phrase("Basic")']),
    ({"expect": {"text": "Basic"}}, ['get_by_text(phrase("Basic")).filter(visible=True).first).to_be_visible()']),
    (
        {"expect": ["The table has a Due column", 'There is no "Owner" column']},
        ['has_text=phrase("Due")', 'has_text=phrase("Owner")'],
    ),
    ({"expect": ["I am on /", {"text": "${word}"}]}, ['to_have_url(whole_path("/"))']),
    (
        {"do": "Type ${uid} into Note and click Issue", "expect": {"label": "Note", "focused": True}},
        [").to_be_focused()"],
    ),
    ({"expect": {"css": "#said", "matches": "^Ticket ${uid}$"}}, ['re.compile(f"^Ticket {UID}$")']),
    ({"do": "Click Greet", "expect": {"not": {"dialog": "Sold out"}}}, ['not watch.saw_dialog(phrase("Sold out"))']),
    ({"expect": {"dialog": "Hello there"}}, ['assert watch.saw_dialog(phrase("Hello there"))']),
    (
        {"do": "Click Store", "expect": [{"no_text": "Ticket"}, {"no_text": "Broken"}]},
        ["watch.dialogs.clear()", 'expect_no_text(page, "Ticket", wait=True)', 'expect_no_text(page, "Broken")'],
    ),
]


@pytest.fixture
def export(_shared_runner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = application(["export"])
    return lambda *arguments: CliRunner().invoke(app, ["export", *arguments], catch_exceptions=False)


def outcome(folder, **environ):
    (only,) = run_pytest(folder, **environ).values()
    return only


def test_the_manuals_export_passes_on_the_good_shop_and_fails_on_a_broken_one(export, tmp_path):
    save_examples("export.md", tmp_path)
    with serve(Build.GOOD) as url:
        done = export("promo.yaml", "--base-url", url, "--out", "tests")
        assert done.exit_code == 0, done.output
        assert outcome(tmp_path).kind == "passed"
    text = (tmp_path / "tests/test_promo_code_takes_ten_percent_off.py").read_text(encoding="utf-8")
    assert examples("export.md", "python")[0].text in text
    assert "import proofpass" not in text and "from proofpass" not in text
    with serve(Build.PROMO_TAKES_DOUBLE) as url:
        assert "$14.40" in outcome(tmp_path, BASE_URL=url).text
    again = export("promo.yaml", "--base-url", url, "--out", "tests")
    assert again.exit_code == 2 and "is there already" in again.output


def test_values_frames_tabs_dialogs_uploads_positions_and_teardown_carry_over(export, tmp_path, monkeypatch):
    (tmp_path / "desk.yaml").write_text(SPEC, encoding="utf-8")
    monkeypatch.setenv("DESK_WORD", "hunter-two")
    with serve_case({"page": DESK, "routes": ROUTES}) as served:
        done = export("desk.yaml", "--base-url", served.url)
        assert done.exit_code == 0, done.output
        assert outcome(tmp_path, DESK_WORD="another")[:2] == ("passed", "")
    (file,) = tmp_path.glob("test_*.py")
    text = file.read_text(encoding="utf-8")
    assert "hunter-two" not in text and "plus(ticket, 1)" in text
    file.write_text(text.replace("TIMEOUT = 5", "TIMEOUT = 1"), encoding="utf-8")
    reordered = DESK.replace("Dust", "?").replace("Mop", "Dust").replace("?<", "Mop<")
    with serve_case({"page": reordered, "routes": ROUTES}) as served:
        assert '"Mop"' in outcome(tmp_path, BASE_URL=served.url).text.rpartition("\n>")[2].split("\n")[0]
        assert ("POST", "/tidy") in served.requests


def test_a_steps_own_locator_is_kept_with_its_variables(export, tmp_path):
    page = """<input id=a><input id=b data-testid=note><button class=go onclick="said.textContent = b.value">Go</button>
    <p id=said></p>"""
    steps = [{"do": 'Type "Hi"', "testid": "${field}"}, {"do": 'Click ".go"', "expect": {"text": "Hi"}}]
    (tmp_path / "in.yaml").write_text(json.dumps({"url": "/", "vars": {"field": "note"}, "steps": steps}))
    with serve_case({"page": page}) as served:
        done = export("in.yaml", "--base-url", served.url)
    text = (tmp_path / "test_in.py").read_text(encoding="utf-8")
    assert done.exit_code == 0, done.output
    assert "get_by_test_id(FIELD)" in text and 'locator(".go")' in text, text


def test_an_undeclared_password_is_read_from_the_environment(export, tmp_path):
    page = """<h1>Site admin</h1><label>User <input id=u></label><label>Password <input id=p type=password></label>
    <button onclick="said.textContent = u.value + ' gave ' + p.value.length">Go</button><p id=said></p>"""
    do = 'Fill User with "admin", fill Password with ${password} and click Go'
    (tmp_path / "in.yaml").write_text(json.dumps({"url": "/", "steps": [{"do": do, "expect": {"text": "gave 5"}}]}))
    with serve_case({"page": page}) as served:
        done = export("in.yaml", "--base-url", served.url, "--var", "password=admin")
    assert done.exit_code == 0 and "Set PASSWORD" in done.output, done.output
    text = (tmp_path / "test_in.py").read_text(encoding="utf-8")
    assert '"User", exact=True).fill("admin")' in text
    assert '"Password", exact=True).fill(os.environ["PASSWORD"])' in text
    assert text.count('"admin"') == 2  # With the step's words, in a comment.


def test_assertions_say_as_much_as_their_checks(export, tmp_path):
    spec = {"url": "/", "data": [{"case": "encoding: utf-7", "word": "Desk"}], "steps": [s for s, _ in AS_STRICT]}
    (tmp_path / "strict.yaml").write_text(json.dumps(spec))
    with serve_case({"page": SUBTLE, "routes": {"/api": {"text": "ok"}}}) as served:
        done = export("strict.yaml", "--base-url", served.url)
    assert done.exit_code == 0, done.output
    (file,) = tmp_path.glob("test_*.py")
    text = file.read_text(encoding="utf-8")
    assert [line for _, lines in AS_STRICT for line in lines if line not in text] == []
    assert f'OTHER_ORIGINS = ["http://localhost:{served.port}/"]' in text
    assert tokenize.detect_encoding(io.BytesIO(file.read_bytes()).readline)[0] == "utf-8"


LOANS = """<h1>Loans</h1><table><tr><th>Book<th>Status<th><tr><td>Emma<td>Late<td><button>Renew</button>
<tr><td>Ulysses<td>Due<td><button disabled>Renew</button><tr><td>Walden<td>Back<td></table>
<p>Fines: $4.00</p><label>Branch <select><option>North<option>South</select></label>
<section><h2>Opening hours</h2><p>Closed on Monday</p></section>"""
# Each sentence, with a change to the page that makes it false.
OF_LOANS = {
    "The Loans page is shown": ("<h1>Loans", "<h1>Fees"),
    "Emma is listed": ("Emma", "Persuasion"),
    '"Dracula" is not listed': ("Walden", "Dracula"),
    "There are 3 rows": ("</table>", "<tr><td>Ivanhoe<td>Due<td></table>"),
    "The status of Emma is Late": ("Late", "Due"),
    "The status of Ulysses is not Late": ("Due", "Late"),
    "The first row is Emma": ("<tr><td>Emma", "<tr><td>Ivanhoe<td>Due<td><tr><td>Emma"),
    "Emma comes before Walden": ("(?s)Emma(.*)Walden", r"Walden\1Emma"),
    "The fines are $4.00": ("4.00", "14.00"),
    "The Renew button of Ulysses is disabled": (" disabled", ""),
    'The Walden row has no "Renew" button': ("Back<td>", "Back<td><button>Renew</button>"),
    "North is selected": ("<option>South", "<option selected>South"),
    'The Branch list does not contain "East"': ("South", "East"),
    'The Opening hours section shows "Closed on Monday"': ("<p>Closed", "</section><p>Closed"),
}


def test_each_assertion_fails_on_a_page_where_its_sentence_is_false(export, tmp_path):
    (tmp_path / "loans.yaml").write_text(json.dumps({"url": "/", "steps": [{"expect": list(OF_LOANS)}]}))
    with serve_case({"page": LOANS}) as served:
        done = export("loans.yaml", "--base-url", served.url)
    assert done.exit_code == 0, done.output
    text = (tmp_path / "test_loans.py").read_text(encoding="utf-8").replace("TIMEOUT = 5", "TIMEOUT = 0.5")
    trials = [
        (sentence, re.sub(*change, LOANS), re.search(rf"# {re.escape(sentence)}\n((?:    expect.*\n)+)", text)[1])
        for sentence, change in OF_LOANS.items()
    ]
    tests = (
        f"    page.set_content({html!r})\n    with pytest.raises(AssertionError):\n{textwrap.indent(lines, '    ')}"
        for _, html, lines in trials
    )
    text = text.replace("def test_loans", "def unused") + "\n\ndef test_each(page):\n" + "".join(tests)
    (tmp_path / "test_loans.py").write_text(text, encoding="utf-8")
    assert outcome(tmp_path)[:2] == ("passed", "")


def test_what_cannot_be_exported_is_refused_or_fails_loudly(export, tmp_path):
    steps = {
        "gap": "[{expect: [{text: Desk}, {no_error: true}]}]",
        "failing": "[{expect: {text: Chair}, timeout: 0.2}]",
        "pair": "[{as: bob, expect: {text: Desk}}]\nusers: [bob]",
    }
    for name, text in steps.items():
        (tmp_path / f"{name}.yaml").write_text(f"url: /\nsteps: {text}")
    with serve_case({"page": DESK, "routes": ROUTES}) as served:
        done = export(".", "--base-url", served.url)
    assert done.exit_code == 1
    assert "Not exported: step 1, “no_error: true”" in done.output
    assert "pair.yaml was not exported: it needs several users" in done.output
    (file,) = tmp_path.glob("test_*.py")
    test = next(
        node for node in ast.parse(file.read_text(encoding="utf-8")).body if "def test_gap" in ast.unparse(node)
    )
    assert ast.unparse(test.body[-1]).startswith("pytest.fail('NOT EXPORTED")


def invoices(body, order=4821, style=""):
    said = f"said.textContent = 'Order {order} was saved'"
    return f'<h1>Invoices</h1>{body}<button onclick="{said}">Save</button><p id=said role=status style="{style}"></p>'


ROWS = "<ul id=list><li>INV-1 Paid<li>INV-2 Pending</ul>"
OTHER_DAYS = {
    "other_rows_and_id": (invoices("<ul id=list><li>INV-3 Processing</ul>", order=7), ""),
    "none_left": (invoices("<p>No invoices yet</p>"), ""),
    "stuck": (invoices("<ul id=list><li>Chargement…</ul>"), "shows an ellipsis"),
    "unfilled": (invoices("<ul id=list></ul>"), "The list did not load"),
    "failed": (invoices("<p>No data</p><script>fetch('/missing')</script>"), "failed or got no answer"),
    "late": (
        invoices(f"{ROWS}<script>onclick = () => setTimeout(() => list.append('Overdue'), 900)</script>"),
        "shows 'Overdue'",
    ),
    "transparent": (invoices(ROWS, style="opacity: 0"), "transparent"),
}


def test_an_absence_needs_a_loaded_page_and_a_message_may_have_another_id(export, tmp_path):
    steps = "[{do: Click Save, expect: [A success message is shown, {no_text: Overdue}]}]"
    (tmp_path / "day.yaml").write_text(f"url: /\nsteps: {steps}")
    routes = {f"/{name}": {"html": html} for name, (html, _) in OTHER_DAYS.items()}
    with serve_case({"page": invoices(ROWS), "routes": routes}) as served:
        done = export("day.yaml", "--base-url", served.url)
        assert done.exit_code == 0, done.output
        text = (tmp_path / "test_day.py").read_text(encoding="utf-8").replace("TIMEOUT = 5", "TIMEOUT = 1")
        (tmp_path / "test_day.py").unlink()
        for name in OTHER_DAYS:
            own = text.replace("def test_day", f"def test_{name}").replace('goto("/")', f'goto("/{name}")')
            (tmp_path / f"test_{name}.py").write_text(own, encoding="utf-8")
        outcomes = run_pytest(tmp_path, "--tb=line")
    assert "4821" not in text.partition("CONTEXT =")[2]
    for name, (_, why) in OTHER_DAYS.items():
        found = outcomes[f"test_{name}"]
        assert (found.kind, why in found.text) == ("failure" if why else "passed", True), (name, found.text)


def test_a_header_follows_no_redirect_to_another_origin(export, tmp_path, monkeypatch):
    heard = {}

    class Redirecting(BaseHTTPRequestHandler):
        def do_GET(self):
            heard[self.path] = (self.headers["X-Key"], self.headers["Cookie"])
            onward = {"/": "/own", "/own": f"http://localhost:{self.server.server_port}/other"}.get(self.path)
            self.send_response(302 if onward else 200)
            for header in {"Location": onward or "", "Content-Type": "text/html", "Set-Cookie": "a=1"}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"<h1>Desk</h1>")

    monkeypatch.setenv("KEY", "tulip-42")
    with ThreadingHTTPServer(("127.0.0.1", 0), Redirecting) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        spec = {
            "url": "/",
            "headers": {"X-Key": {"secret": "KEY"}},
            "allowed_origins": [f"http://localhost:{server.server_port}"],
            "steps": [{"expect": {"text": "Desk"}}],
        }
        (tmp_path / "keyed.yaml").write_text(json.dumps(spec))
        try:
            done = export("keyed.yaml", "--base-url", f"http://127.0.0.1:{server.server_port}")
            assert done.exit_code == 0, done.output
            by_proofpass = [heard.pop(path) for path in ("/", "/own", "/other")]
            assert outcome(tmp_path).kind == "passed"
        finally:
            server.shutdown()
    expected = [("tulip-42", None), ("tulip-42", "a=1"), (None, None)]
    assert [heard[path] for path in ("/", "/own", "/other")] == by_proofpass == expected
