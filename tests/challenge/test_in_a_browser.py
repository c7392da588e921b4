import json
import textwrap

from case_server import serve_case

from proofpass.certificate.keys import load_or_create_key
from proofpass.challenge.bench import Bench
from proofpass.challenge.challenger import Challenger
from proofpass.challenge.listing import faults_for
from proofpass.challenge.outcomes import Fate, result_of
from proofpass.challenge.report import as_json
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.record.faults import FaultKind
from proofpass.release.reading import verify_any
from proofpass.runner.options import RunOptions
from proofpass.spec.loading import read_spec

WEAK = """\
name: A piece can be added
url: /shop
steps:
  - do: Add the Speckled Mug to the cart
    expect: {text: added}
    timeout: 1
"""
FORM = '<form method="post" action="/save"><button>Save</button></form>'
SAVING = "name: Saving\nurl: /\nsteps:\n  - do: Click Save\n    expect: {text: Saved}\n    timeout: 1\n"


def spec_of(text, url, runner):
    return read_spec(text, runner.folder / "spec.yaml", base_url=url, overrides={}, environ={})


def challenged(runner, text, url, workers=1):
    key, said = load_or_create_key(runner.home), []
    challenger = Challenger(RunOptions(runner.home, workers=workers), key, said.append, values=3, allow_final=False)
    return runner.wait_for(challenger.challenge(spec_of(text, url, runner), runner.chromium)), "\n".join(said)


def test_tells_a_weak_spec_from_a_strong_one_and_its_suggestions_close_the_blind_spots(runner):
    with serve(Build.GOOD) as url:
        weak, said = challenged(runner, WEAK, url)
        blind = [trial for trial in weak.trials if trial.result.fate is Fate.SURVIVED]
        assert [trial.result.fault.kind for trial in blind] == [FaultKind.SWALLOWED_WRITE, FaultKind.CHANGED_VALUE], (
            said
        )
        assert all(trial.remedy.confirmed for trial in blind), said
        pasted = [line for line in said.split("\n") if line.startswith(("  - ", "    expect"))]
        quick = "\n".join(pasted).replace("}", "}\n    timeout: 1")
        strong, said = challenged(runner, WEAK + quick, url, workers=2)
    assert {trial.result.fault for trial in weak.trials} <= {trial.result.fault for trial in strong.trials}
    assert (weak.score.share, strong.score.share) == (0.6, 1), said
    assert not strong.was_disturbed

    public_key = load_or_create_key(runner.home).public_key()
    assert verify_any(weak.certificate.read_bytes(), public_key, None).score == weak.score
    assert json.loads(as_json([weak]))["challenges"][0]["faults"][1]["suggestion"]["yaml"].startswith("- do: Reload")
    assert {path.name for path in runner.home.path.iterdir()} == {".gitignore", "keys", "challenges"}
    assert len([path for path in (runner.home.path / "challenges").rglob("*") if path.is_file()]) == 2


def test_a_form_post_is_swallowed_with_its_redirect_and_html_is_changed(runner):
    routes = {"/save": {"redirect": "/done"}, "/done": {"html": "<h1>Saved</h1><p>Total <b>$12.50</b></p>"}}
    with serve_case({"page": FORM, "routes": routes}) as served:
        spec = spec_of(SAVING, served.url, runner)
        bench = Bench(RunOptions(runner.home), runner.chromium, load_or_create_key(runner.home), runner.folder)
        healthy, seen = runner.wait_for(bench.rehearse(spec)), []
        for fault in faults_for(healthy.run.record, healthy.tape):
            run = runner.wait_for(bench.sabotage(spec, fault, healthy)).run
            seen.append((str(fault), result_of(run.record, run.judgement).fate, served.count("/save")))
    assert seen == [
        ("click button “Save” does nothing", Fate.CAUGHT, 1),
        ("POST /save is lost, and answered with success", Fate.SURVIVED, 1),
        ("POST /save is answered with 500", Fate.STOPPED, 1),
        ("GET /done brings “$22.50” for “$12.50”", Fate.SURVIVED, 2),
    ]


def test_a_spec_that_passes_only_once_gets_no_score_and_its_final_step_is_never_run(runner):
    paying = '<form method="post" action="/pay"><button>Pay now</button></form>'
    routes = {"/save": {"sequence": [{"html": f"<p>Saved</p>{paying}"}, {"html": "<p>That name is taken</p>"}]}}
    final = textwrap.indent("- do: Click Pay now\n  allow_final: true\n", "  ")
    with serve_case({"page": FORM, "routes": routes}) as served:
        done, said = challenged(runner, SAVING + final, served.url)
        assert served.count("/pay") == 0
    assert (done.score, done.certificate) == (None, None)
    assert "Left out" in said
    assert "passes once, but not twice" in said
