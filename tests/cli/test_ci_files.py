"""The files for CI, from hand-built records that a stand-in for the runner yields."""

import json
import shutil
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hand_records import write
from history.past_runs import certify, recorded, showing
from junitparser import JUnitXml
from markdown_it import MarkdownIt
from sample_runs import SPEC_TEXT
from typer.testing import CliRunner

from proofpass.cli import application, reporting
from proofpass.history import index
from proofpass.judge.verdict import judge
from proofpass.record.actions import PageError
from proofpass.record.policy import Mode, Policy
from proofpass.runner.results import RunFinished

ODD = "</code></table>]]><script>x</script> **b** [l](http://a.test) @ada \x00\x1b[31m\x0b\uffff\ud83d"
ODD += "\n\n# h [[ATTACHMENT|/a]]"
FILES = ("--json", "out.json", "--junit", "out.xml", "--ctrf", "ctrf.json", "--html", "index.html")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    Path("specs").mkdir()
    for name in "abcde":
        Path(f"specs/{name}.yaml").write_text(SPEC_TEXT)


@pytest.fixture
def run(monkeypatch):
    """Runs the specs, which end as the steps say; those that get no step never finish."""

    def call(steps, *arguments, meanwhile=lambda: None, **started):
        async def run_specs(specs, options):
            meanwhile()
            for spec, step in zip([spec for spec in specs for _ in range(options.repeat)], steps, strict=False):
                policy = Policy(Mode.REPORT_ONLY if step == "D" else Mode.ENFORCE)
                record = recorded(
                    "I" if step == "D" else step, spec_path=spec.key, policy=policy, call=options.call, **started
                )
                yield RunFinished(
                    record.started.run_id, spec, record, judge(record), 1.5, certify(options.home, record)
                )

        monkeypatch.setattr(reporting, "run_specs", run_specs)
        return proofpass("run", *arguments)

    return call


def proofpass(*arguments):
    return CliRunner().invoke(application(), arguments, catch_exceptions=False)


def cases(file="out.xml"):
    return [case for suite in JUnitXml.fromfile(file) for case in suite]


def endings(file="out.xml"):
    return [" ".join(f"{type(result).__name__} {result.type}" for result in case.result) for case in cases(file)]


def read(file):
    return json.loads(Path(file).read_text())


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if tag == "a" and name == "href" and value[0] != "#"]

    def handle_data(self, data):
        self.text += data


def test_only_an_undisputed_pass_is_green(run):
    assert run("PFID", "specs", *FILES).exit_code == 1
    assert endings() == ["", "Failure failed", "Error incomplete", "Error disputed", "Error unfinished"]
    whole = JUnitXml.fromfile("out.xml")
    assert (whole.tests, whole.failures, whole.errors) == (5, 1, 3)
    results = read("ctrf.json")["results"]
    assert [test["status"] for test in results["tests"]] == ["passed", *["failed"] * 4]
    assert [test["rawStatus"] for test in results["tests"]][2:] == ["incomplete", "disputed", "unfinished"]
    assert [results["summary"][key] for key in ("tests", "passed", "failed", "skipped", "other")] == [5, 1, 4, 0, 0]
    assert "2 passed (1 disputed), 1 failed, 1 incomplete, 1 unfinished" in Path("summary.md").read_text("utf-8")
    assert "Failed: 2 of 5 runs passed (1 disputed)" in Markup(Path("index.html").read_text("utf-8")).text


def test_a_later_pass_erases_no_failure_and_no_two_tests_share_a_name(run):
    assert run("FPPPPP", "specs/a.yaml", "specs/b.yaml", "--repeat", "3", *FILES).exit_code == 1
    assert endings() == ["Failure failed", *[""] * 5]
    names = [case.name for case in cases()]
    assert names[1:4] == ["Saving (specs/a.yaml) (run 2)", "Saving (specs/a.yaml) (run 3)", "Saving (specs/b.yaml)"]
    assert names == [test["name"] for test in read("ctrf.json")["results"]["tests"]]


def test_a_call_that_is_killed_leaves_every_run_unfinished(run):
    Path("out.xml").write_text("an earlier pass")
    run("P", "specs/a.yaml", *FILES, meanwhile=lambda: shutil.copy("out.xml", "killed.xml"))
    assert (endings("killed.xml"), endings()) == (["Error unfinished"], [""])


def test_an_unreadable_spec_leaves_no_earlier_results(run):
    run("P", "specs/a.yaml", *FILES)
    assert run("P", "specs/gone.yaml", *FILES).exit_code == 2
    assert not [file for file in FILES[1::2] if Path(file).exists()]


def test_a_page_s_text_stays_text(run):
    odd = showing("Nothing", errors=(PageError(ODD, True),), requests=(write(422, url=f"http://app.test/{ODD}"),))
    assert run([odd, "P"], "specs/a.yaml", "specs/b.yaml", *FILES, name=ODD, build=ODD, tags=(ODD,)).exit_code == 1
    spelt = r"<script>x</script> **b** [l](http://a.test) @ada \x00\x1b[31m"
    assert spelt in cases()[0].name
    assert spelt in cases()[0].result[0].text
    assert "[[ATTACHMENT" not in cases()[0].result[0].text + cases()[1].system_out
    assert spelt in read("ctrf.json")["results"]["tests"][0]["trace"]
    summary = Markup(MarkdownIt().render(Path("summary.md").read_text("utf-8")))
    for page in (summary, Markup(Path("index.html").read_text("utf-8"))):
        assert spelt in page.text
        assert not page.tags & {"script", "strong"}
    assert not summary.tags & {"a", "h1"}


@pytest.mark.parametrize("source", ["{}/results.json", "{}"], ids=["results", "certificates"])
def test_shards_that_were_moved_make_one_index_with_one_issue(run, source):
    for number, steps in ((1, "FPP"), (2, "FP")):
        run(steps, "specs", "--shard", f"{number}/2", "--home", "home", "--json", "home/results.json")
        shutil.move("home", f"shard {number}")
    sources = [source.format(f"shard {number}") for number in (1, 2, 2)]
    assert proofpass("report", *sources, "--html", "site/all.html", "--junit", "out.xml").exit_code == 0
    assert sorted(endings()) == ["", "", "", "Failure failed", "Failure failed"]
    page = Markup(Path("site/all.html").read_text("utf-8"))
    assert "1 issue" in page.text
    assert len({link for link in page.links if Path("site", link.replace("%20", " ")).is_file()}) == 5


def test_runs_of_two_builds_are_no_repeats(run):
    run("P", "specs/a.yaml", build="1")
    run("F", "specs/a.yaml", build="2", time="2026-01-02T00:00:00Z")
    proofpass("report", ".proofpass", "--html", "index.html")
    text = Markup(Path("index.html").read_text("utf-8")).text
    assert "Suspected regression" in text
    assert "flipped" not in text


def test_a_missing_shard_is_not_green(run):
    run("PPP", "specs", "--shard", "1/2", "--json", "one.json")
    proofpass("report", "one.json", "--junit", "out.xml")
    assert [case.name for case in cases() if case.result] == ["Shard 2/2"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("run specs --junit a.xml --ctrf a.xml", "--junit and --ctrf both name a.xml"),
        ("run specs --junit specs/a.yaml", "would be overwritten"),
        ("run specs --server http://127.0.0.1:8440 --trace", "--trace is for runs on this machine"),
        ("report new.json", "Say what to write"),
        ("report new.json --html a.html", "its format is 2, and this proofpass reads 1"),
        ("report new.json --ctrf new.json", "one of the files to read"),
        ("report specs --html a.html", "specs holds no certificate.json"),
        ("report specs/a.yaml --html a.html", "not what `proofpass run --json` writes"),
        ("report gone.json --html a.html", "gone.json cannot be read"),
        ("history", "Nothing has run under .proofpass"),
    ],
)
def test_a_wrong_call_names_its_cause(call, message):
    Path("new.json").write_text('{"format": 2}')
    result = proofpass(*call.split())
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_flaky_uses_the_history_where_there_is_a_build_id(run):
    for build, flaky, standing in (("1", True, "flaky"), ("", False, "passing")):
        for step in "FP":
            run(step, "specs/a.yaml", "--json", "out.json", build=build)
        assert [(entry["flaky"], entry["standing"]) for entry in read("out.json")["runs"]] == [(flaky, standing)]


@pytest.mark.parametrize("harm", ["a folder", "locked"])
def test_an_index_that_cannot_be_used_costs_no_verdict(run, monkeypatch, harm):
    monkeypatch.setattr(index, "WAIT_SECONDS", 0.01)
    Path(".proofpass/history.sqlite" if harm == "a folder" else ".proofpass").mkdir(parents=True)
    with closing(sqlite3.connect(".proofpass/history.sqlite" if harm == "locked" else ":memory:")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        result = run("PF", "specs/a.yaml", "--repeat", "2", "--json", "out.json")
    assert result.exit_code == 1
    assert result.stderr.count("The runs go on without their history.") == 1
    assert [entry["flaky"] for entry in read("out.json")["runs"]] == [True, True]
