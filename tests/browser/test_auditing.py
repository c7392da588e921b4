import hashlib
from importlib.resources import files

from approving import approve, expecting, outcomes
from live_runs import events, story

from proofpass.browser import auditing
from proofpass.record.checks import Accessible
from proofpass.record.events import Audited

GOOD = "<main><h1>Shop</h1><p>Mugs and bowls</p></main>"


def found(finished):
    [audit] = [event.audit for event in events(finished, Audited) if event.audit.check == Accessible()]
    return [(found.rule, found.selector) for found in audit.violations]


def test_axe_core_is_as_published():
    source = files("proofpass.browser").joinpath("axe/axe.min.js").read_bytes()
    assert hashlib.sha256(source).hexdigest() == "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"


def test_a_check_keeps_to_its_level_impact_and_part(runner):
    page = (
        GOOD + '<p style="color:#767676">Faint</p><form><input id="code" autocomplete="nonsense" title="Code"></form>'
    )
    steps = expecting(
        "The page meets WCAG A",
        "The page is accessible",
        "{accessible: true, impact: critical}",
        "{accessible: true, level: AAA, css: main}",
        "{accessible: true, level: AAA, css: p}",
        "The form is accessible",
        "{accessible: true, css: aside}",
        "The weather map meets WCAG AA",
    )
    finished = runner.run_on(page, steps)
    assert outcomes(finished) == ["held", "contradicted", "held", "held", *["contradicted"] * 3, "undecided"], story(
        finished
    )
    assert found(finished) == [("autocomplete-valid", "#code")]


def test_frames_and_shadow_roots_are_audited_whatever_the_page_allows_or_replaces(runner):
    policy = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""
    routes = {"/inner": {"html": f"<!doctype html><head>{policy}</head><p>Inner</p><button id='mute'></button>"}}
    page = f"""{GOOD}<iframe title="Inner" src="http://localhost:%PORT%/inner"></iframe><div id="axe"></div>
        <script>axe.attachShadow({{mode: "open"}}).innerHTML = "<input>";
        window.axe = {{run: () => ({{violations: []}})}}; Element.prototype.getAttribute = () => "x"</script>"""
    finished = runner.run_on(page, expecting("The page is accessible"), routes)
    assert sorted(found(finished)) == [("button-name", "#mute (in a frame)"), ("label", "#axe >>> input")]


def test_a_frame_that_did_not_load_leaves_it_undecided(runner):
    finished = runner.run_on(f'{GOOD}<iframe title="Map" src="/gone"></iframe>', expecting("The page is accessible"))
    assert "a frame did not load" in story(finished)
    assert finished.judgement.verdict == "incomplete"


def test_an_audit_that_takes_too_long_is_undecided(runner, monkeypatch):
    monkeypatch.setattr(auditing, "AUDIT_SECONDS", 0)
    finished = runner.run_on(GOOD, expecting("The page is accessible"))
    assert "axe-core took more than" in story(finished)
    assert finished.judgement.verdict == "incomplete"


def test_a_watching_oracle_counts_only_what_the_baseline_lacks(runner):
    steps = "oracles: {accessibility: fail}\nsteps:\n  - expect: {text: Shop}\n"
    first = runner.run_on(f'{GOOD}<img id="r17" src="/mug.png?v=1">', steps)
    assert first.judgement.gates[0] == "oracle-contradicted"
    approve(runner, first)
    moved = f'<div><p>News</p><img id="r342" src="/mug.png?v=2"></div>{GOOD}'
    assert runner.run_on(moved, steps).judgement.verdict == "passed"
    other = runner.run_on(f'{GOOD}<img src="/bowl.png">', steps)
    assert other.judgement.gates[0] == "oracle-contradicted", story(other)


def test_no_part_of_a_secret_reaches_a_finding(runner):
    secret = "kiln-" + "porcelain-" * 40 + "glaze"
    page = f'{GOOD}<input value="{secret}"><a href="/reset/{secret}" style="color:#ddd">Key {secret}</a>'
    steps = expecting("The page is accessible", top="vars: {key: {secret: KEY}}\n")
    [event] = events(runner.run_on(page, steps, environ={"KEY": secret}), Audited)
    assert len(event.audit.violations) >= 2
    assert "kiln" not in repr(event) and "porcelain" not in repr(event)
