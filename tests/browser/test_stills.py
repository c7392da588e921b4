from approving import approve, expecting, outcomes
from live_runs import events, story

from proofpass.browser import stills
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.judge import pixels
from proofpass.record.events import Compared

LINE = '<p id="{}" style="font:16px sans-serif;width:300px;height:30px;color:#222"><span style="{}">Total {}</span></p>'
VARIANTS = {
    "nudged": ("position:relative;left:0.25px", "$16.20", "held"),
    "layered": ("display:inline-block;will-change:transform", "$16.20", "held"),
    "digit": ("", "$18.20", "contradicted"),
    "comma": ("", "$16,20", "contradicted"),
    "greyer": ("color:#444", "$16.20", "contradicted"),
}


def seen(finished, name="opening-2"):
    [still] = [event.comparison.seen for event in events(finished, Compared) if event.comparison.name == name]
    return pixels.decode(finished.record.blobs[still.picture])


def test_smoothing_is_no_change_but_a_digit_or_a_colour_is(runner):
    steps = expecting(*(f"{{picture: {name}, css: '#{name}'}}" for name in VARIANTS))
    first = runner.run_on("".join(LINE.format(name, "", "$16.20") for name in VARIANTS), steps)
    assert (first.judgement.verdict, f"proofpass approve {first.run_id}" in story(first)) == ("incomplete", True)
    approve(runner, first)
    second = runner.run_on("".join(LINE.format(name, *variant[:2]) for name, variant in VARIANTS.items()), steps)
    assert outcomes(second) == [variant[2] for variant in VARIANTS.values()], story(second)
    assert seen(first, "nudged") != seen(second, "nudged"), "the nudge must really change pixels"


def test_a_whole_page_is_compared_without_its_masks_caret_and_animations(runner):
    page = """<style>@keyframes turn {to {rotate: 1turn}} @keyframes fade {from {opacity: 0}}</style>
        <input autofocus aria-label="Search"><p style="animation: turn 3s linear infinite; width: 90px">Loading</p>
        <p style="animation: fade 60s">Welcome</p><p><span class="clock">%s</span></p>
        <iframe srcdoc="<p>At <b class=clock>%s</b>" style="border:9px solid"></iframe>
        <p style="margin-top:1500px">Total %s</p>"""
    steps = expecting("{picture: shop, masks: .clock}")
    approve(runner, runner.run_on(page % ("9:59", "9:59", "$16.20"), steps))
    assert runner.run_on(page % ("10:00:00", "10:00:00", "$16.20"), steps).judgement.verdict == "passed"
    changed = runner.run_on(page % ("9:59", "9:59", "$18.20"), steps)
    blobs = [changed.record.blobs[name] for name in events(changed, Compared)[0].comparison.blobs]
    [(left, top, right, _)] = pixels.compare(*blobs).regions
    assert (changed.judgement.verdict, top > 1500, right - left < 12) == ("failed", True, True)


def test_no_secret_reaches_a_picture(runner):
    page = """<style>body {font: 20px monospace} .key, input {color: red; font: inherit}</style><h1>Keys</h1>
        <p class="key" style="width:20px;white-space:nowrap">KEY</p><p class="key"><b>tenmoku-</b><i>glaze</i></p>
        <input value="KEY" aria-label="Key"><iframe style="margin:40px" srcdoc="<p style=color:red>KEY"></iframe>
        <p class="key" style="margin-top:1200px">KEY</p>""".replace("KEY", "tenmoku-glaze")
    steps = expecting("The page looks as approved", top="vars: {key: {secret: KEY}}\n")

    def reds(secret):
        picture, _ = seen(runner.run_on(page, steps, environ={"KEY": secret}))
        return sum(count for count, (red, green, _) in picture.getcolors(1 << 24) if red > green + 10)

    assert reds("something-else") > 1000
    assert reds("tenmoku-glaze") == 0


def test_what_cannot_be_pictured_says_why(runner, monkeypatch):
    monkeypatch.setattr(stills, "_STILL_SECONDS", 0)
    page = """<p>One</p><p>Two</p><div style="height:50px;overflow:auto"><pre style="height:400px">Log</pre></div>
        <canvas></canvas><script>const pen = document.querySelector("canvas").getContext("2d"); let x = 0;
        (function draw() { pen.reset(); pen.fillText(x++, 9, 9); requestAnimationFrame(draw) })()</script>"""
    reasons = {
        "{picture: a, css: p}": "matches 2 elements",
        "{picture: b, css: aside}": "no visible element matches",
        "{picture: c, css: pre}": "does not fit in the box",
        "{picture: d, masks: 'p['}": "is not a CSS selector",
        "{picture: e, css: canvas}": "kept changing",
    }
    finished = runner.run_on(page, expecting(*reasons))
    assert outcomes(finished) == ["undecided", "contradicted", "undecided", "undecided", "undecided"]
    assert [reason for reason in reasons.values() if reason not in story(finished)] == []


def test_a_picture_leaves_the_page_as_it_was(runner):
    page = """<style>@keyframes turn {to {rotate: 1turn}}</style><p id="wheel" style="animation: turn 9s infinite">o</p>
        <div style="height:2000px"></div><button onclick="out.textContent = `${scrollY > 0}, ${
        wheel.getAnimations()[0].playbackRate}, ${innerHeight}`">Tell</button><input aria-label="Note"><p id="out">"""
    steps = """oracles: {visual: note}\nsteps:\n  - Type hello into Note\n  - {do: Press Shift+Tab}
  - {do: Press Enter, expect: {text: "true, 1, 720"}}\n"""
    finished = runner.run_on(page, steps)
    assert outcomes(finished) == ["held"], story(finished)
    assert len(events(finished, Compared)) == 4


def test_the_watching_oracle_finds_the_demo_shops_wrong_discount(runner):
    steps = """oracles: {visual: fail, consistency: off, claims: off}
setup: [{goto: /signin}, Sign in as ada with password glaze-and-fire]
steps:
  - Add the Speckled Mug to the cart
  - goto: /cart
  - {do: Apply the promo code SAVE10, expect: {text: Promo applied}}
"""
    with serve(Build.GOOD) as url:
        approve(runner, runner.run(steps, url))
    with serve(Build.PROMO_TAKES_DOUBLE) as url:
        finished = runner.run(steps, url)
    assert (finished.judgement.verdict, finished.judgement.stopped_at) == ("failed", 3), story(finished)
    assert len(finished.judgement.notes) == 1


def test_a_part_that_is_named_by_its_heading_is_pictured_with_its_box(runner):
    page = '<h1>Cart</h1><div style="width:200px;padding:9px;border:1px solid"><h2>Summary</h2><p>Total $5</p></div>'
    finished = runner.run_on(page, expecting("The Summary looks as approved"))
    assert seen(finished, "summary-opening-2")[0].width == 220
