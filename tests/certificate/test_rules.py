"""The rules change, and certificates outlive them."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import grimp
import msgspec
import pytest
from challenge_runs import LOST, NO_FAULT, sabotaged
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import structs
from signed_runs import record_of_saving
from typer.testing import CliRunner

import proofpass
from proofpass.certificate.keys import public_pem
from proofpass.certificate.rules import TODAYS_RULES, digest_of_rules, files_of_rules
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import Rules, verify
from proofpass.challenge.certificate import sign_challenge
from proofpass.cli import application
from proofpass.history.runs import past_run
from proofpass.history.standing import Standing, assess
from proofpass.history.stored import read_run
from proofpass.judge.verdict import judge
from proofpass.record.events import Observed

PACKAGE = Path(proofpass.__file__).parent
KEY = Ed25519PrivateKey.generate()


@pytest.fixture
def installed(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / "site" / "proofpass")


@pytest.fixture(autouse=True)
def _with_the_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("public.pem").write_text(public_pem(KEY.public_key()))


def test_the_digest_is_that_of_the_rules_and_not_of_an_install(installed):
    for file in installed.rglob("*.*"):
        if file.suffix in (".py", ".toml"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    for stray in ("judge/.#verdict.py", "judge/verdict.py~", "text/words.pyc", "record/sealing.py", "cli/run.py"):
        (installed / stray).write_text("other")
    assert digest_of_rules(installed) == TODAYS_RULES
    digests = {TODAYS_RULES}
    for changed in ("judge/gates/pages.py", "text/negation.toml", "text/matching.py", "page/wording.toml"):
        (installed / changed).write_bytes((installed / changed).read_bytes() + b"word")
        digests.add(digest_of_rules(installed))
    assert len(digests) == 5


def test_the_digest_covers_exactly_what_the_judge_imports():
    graph = grimp.build_graph("proofpass", cache_dir=None)
    own = graph.find_descendants("proofpass.judge")
    imported = own | graph.find_upstream_modules("proofpass.judge", as_package=True)
    code = (file for file in files_of_rules(PACKAGE) if file.suffix == ".py" and file.stem != "__init__")
    covered = {".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in code}
    assert covered == {module for module in imported if not graph.find_children(module)}


def test_the_digest_covers_every_word_list_that_the_judge_reads():
    listen = (
        "sys.addaudithook(lambda event, args: event == 'open' and str(args[0]).endswith('.toml') and print(args[0]))"
    )
    call = [sys.executable, "-c", f"import sys; {listen}; import proofpass.judge.verdict"]
    read = set(map(Path, subprocess.run(call, capture_output=True, text=True, check=True).stdout.splitlines()))
    assert read == {file for file in files_of_rules(PACKAGE) if file.suffix == ".toml"}


def under_other_rules(record, **changes):
    record.events[0] = structs.replace(record.started, **{"ruleset": "0" * 64, "tool": "proofpass 0.1.9", **changes})
    return record


def passed_without_proof(**changes):
    """As laxer rules would have signed it: a pass, on a page that today's rules find not to say “Saved”."""
    record, failing = under_other_rules(record_of_saving(), **changes), record_of_saving("Oops")
    judgement = judge(record)
    (seen,) = (event for event in failing.events if isinstance(event, Observed) and event.step == 1)
    record.events = [seen if isinstance(event, Observed) and event.step == 1 else event for event in record.events]
    record.blobs |= failing.blobs
    return sign(record, KEY, judgement)


def verify_command(*certificates):
    for number, certificate in enumerate(certificates):
        Path(f"{number}.json").write_bytes(certificate)
    call = ["verify", *(f"{number}.json" for number in range(len(certificates))), "--key", "public.pem"]
    result = CliRunner().invoke(application(), call, catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def test_other_rules_exit_0_where_todays_agree():
    code, said = verify_command(sign(under_other_rules(record_of_saving("Oops")), KEY))
    assert code == 0
    assert "was issued as failed. It was issued by proofpass 0.1.9 under other rules, and today's rules agree" in said


def test_other_rules_exit_3_where_todays_disagree_and_the_same_under_todays_is_a_forgery():
    code, said = verify_command(passed_without_proof())
    assert (code, "was issued as passed" in said, "give the shadow verdict failed" in said) == (3, True, True)
    assert "Refused" not in said
    code, said = verify_command(passed_without_proof(ruleset=TODAYS_RULES))
    assert (code, said) == (1, "Refused: the verdict is “passed”, but the record gives “failed”.")


def test_among_many_a_refusal_outranks_a_disagreement():
    todays = sign(record_of_saving(), KEY)
    assert verify_command(todays, passed_without_proof())[0] == 3
    assert verify_command(todays, passed_without_proof(), b"{}")[0] == 1


def test_a_challenge_of_other_rules_keeps_its_score():
    healthy, faulty = (sign(under_other_rules(sabotaged(fault)), KEY) for fault in (NO_FAULT, LOST))
    code, said = verify_command(sign_challenge([healthy], [faulty], KEY))
    assert (code, "was issued with the score" in said) == (0, True)


def test_prose_is_shown_as_signed_and_never_compared():
    record = record_of_saving(changed=False)
    judgement = judge(record)
    reworded = tuple(replace(finding, message="In other words.") for finding in judgement.findings)
    verified = verify(sign(record, KEY, replace(judgement, findings=reworded)), KEY.public_key())
    assert (verified.rules, verified.judgement.findings[0].message) == (Rules.TODAYS, "In other words.")


@pytest.mark.parametrize("run", [{}, {"shown": "Oops"}, {"changed": False}])
def test_the_whole_judgement_comes_back(run):
    record = record_of_saving(**run)
    signed, judgement = verify(sign(record, KEY), KEY.public_key()).judgement, judge(record)
    assert json.loads(msgspec.json.encode(signed)) == json.loads(msgspec.json.encode(judgement))


def test_the_history_has_the_signed_verdict_and_other_rules_are_no_flakiness():
    Path("old.json").write_bytes(passed_without_proof())
    old, failing = past_run(*read_run(Path("old.json"))), record_of_saving("Oops")
    new = structs.replace(past_run(failing, judge(failing)), run_id="run-2")
    assert old.verdict == "passed"
    assert assess(new, [old, new]).standing is not Standing.FLAKY
    assert assess(new, [structs.replace(old, rules=TODAYS_RULES), new]).standing is Standing.FLAKY


def test_a_version_with_another_judge_verifies_todays_certificate_without_a_browser_or_django(installed):
    Path("run.json").write_bytes(sign(record_of_saving(changed=False), KEY))
    with (installed / "judge/rules.py").open("a") as rules:
        rules.write("STEP_GATES = ()\n")
    call = [sys.executable, "-X", "importtime", "-m", "proofpass.cli", "verify", "run.json", "--key", "public.pem"]
    done = subprocess.run(call, env=os.environ | {"PYTHONPATH": str(installed.parent)}, capture_output=True, text=True)
    assert (done.returncode, "was issued as incomplete" in done.stdout) == (3, True)
    assert not {"playwright", "django"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
