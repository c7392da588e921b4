import pytest
from gate_cases import CASES

from proofpass.judge.rules import RUN_GATES, STEP_GATES
from proofpass.judge.verdict import judge


def _each(side):
    return [
        pytest.param(gate, record, id=f"{gate}: {name}")
        for gate, cases in CASES.items()
        for name, record in getattr(cases, side).items()
    ]


def test_every_gate_has_a_case_on_each_side():
    gates = {gate.__name__.replace("_", "-") for gate in (*STEP_GATES, *RUN_GATES)}
    assert {gate for gate, cases in CASES.items() if cases.fires and cases.spares} == gates


@pytest.mark.parametrize(("gate", "record"), _each("fires"))
def test_gate_fires_and_says_what_to_do(gate, record):
    judged = judge(record)
    assert gate in judged.gates
    assert (judged.shadow, judged.verdict) == (CASES[gate].verdict,) * 2
    assert all(found.message.endswith(".") and found.advice.endswith(".") for found in judged.findings)


@pytest.mark.parametrize(("gate", "record"), _each("spares"))
def test_no_gate_disputes_a_sound_record(gate, record):
    judged = judge(record)
    assert (judged.gates, judged.verdict) == ((), CASES[gate].spared_as)
