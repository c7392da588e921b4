import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

PAGES = YAML(typ="safe").load(Path(__file__).with_name("near_misses.yaml"))
ALLOWED = {
    "held": {"held"},
    "contradicted": {"contradicted"},
    "true": {"held", "undecided"},
    "false": {"contradicted", "undecided"},
}


@pytest.mark.parametrize("name", PAGES)
def test_each_sentence_gets_an_outcome_that_is_not_wrong(runner, name):
    case = PAGES[name]
    kinds = [(sentence, kind) for kind in ALLOWED for sentence in case.get(kind, ())]
    expecting = {"expect": [sentence for sentence, _ in kinds], "timeout": 0.1}
    steps = [{**expecting, "do": case["do"], "timeout": 1} if "do" in case else expecting]
    results = runner.run_on(case["page"], f"steps: {json.dumps(steps)}").judgement.steps[1].expectations
    wrong = [
        (sentence, result.outcome, result.problem or [check.seen for check in result.checks])
        for (sentence, kind), result in zip(kinds, results, strict=True)
        if result.outcome not in ALLOWED[kind]
    ]
    assert not wrong, "\n".join(map(str, wrong))
