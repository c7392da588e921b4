"""Each sentence in the table of oracles says the same as the structured check beside it."""

import re
from pathlib import Path

import pytest

from proofpass.language.claims.sentences import read_sentence
from proofpass.record.checks import Topic
from proofpass.spec.model import Expectation
from proofpass.spec.structured import structured_check

PAGE = (Path(__file__).parents[2] / "docs" / "oracles.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| ([^`|]+) \| `(\w+): (\w+)` \|", PAGE, re.MULTILINE)


def test_every_topic_has_a_row():
    assert len(ROWS) == len(Topic)


@pytest.mark.parametrize(("sentence", "key", "value"), ROWS)
def test_the_sentence_and_the_key_give_one_check(sentence, key, value):
    assert read_sentence(sentence).checks == (structured_check(Expectation(1, keys={key: value}), {}),)
