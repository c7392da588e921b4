import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from history.past_runs import certify, past, recorded, showing

from proofpass.history import index as index_module
from proofpass.history.index import Index, UnusableIndex
from proofpass.history.runs import past_run
from proofpass.home import Home
from proofpass.judge.verdict import judge
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.remarks import Injected


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def refreshed(home):
    Index(home).refresh()
    return Index(home).runs_of("save.yaml")


def test_the_certificates_give_the_same_history_again(home):
    records = [recorded("P"), recorded(showing("Nothing"), name="half \ud83d \x00", time="2026-01-02T00:00:00Z")]
    for record in records:
        certify(home, record)
    expected = [past_run(record, judge(record)) for record in records]
    assert refreshed(home) == expected
    Index(home).path.write_bytes(b"not a database" * 100)
    assert refreshed(home) == expected
    shutil.rmtree(home.runs_folder / expected[0].run_id)
    assert refreshed(home) == expected[1:]


def test_sabotaged_runs_and_damaged_certificates_stay_out(home):
    sabotaged = recorded("F")
    sabotaged.events.insert(-1, Injected(1, Fault(next(iter(FaultKind)))))
    certify(home, sabotaged)
    certify(home, recorded("F")).write_text("{")
    certify(home, recorded("P"))
    assert [run.verdict for run in refreshed(home)] == ["passed"]


def test_a_newer_index_is_refused_and_left_alone(home):
    with closing(sqlite3.connect(Index(home).path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = Index(home).path.read_bytes()
    with pytest.raises(UnusableIndex, match="format 2, and this proofpass reads 1"):
        Index(home).refresh()
    assert Index(home).path.read_bytes() == before


def test_several_writers_on_a_new_home_lose_nothing(home):
    runs = [past("P") for _ in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda run: Index(home).add(home.runs_folder / run.run_id, run), runs))
    assert {run.run_id for run in Index(home).runs_of("save.yaml")} == {run.run_id for run in runs}


def test_the_last_pass_is_recalled_from_however_far_back(home, monkeypatch):
    monkeypatch.setattr(index_module, "DEPTH", 2)
    for run in map(past, "PFFFF"):
        Index(home).add(home.runs_folder / run.run_id, run)
    assert [run.verdict for run in Index(home).runs_of("save.yaml")] == ["passed", "failed", "failed"]
