"""What fuzzing found. Each of these inputs took minutes or longer, so a test that does not end is the failure."""

import random

import pytest
from spec_texts import read, with_steps, with_vars

from evaluation import fuzzing
from proofpass.language.claims.sentences import read_sentence
from proofpass.language.steps import clauses
from proofpass.language.tokens import mark_variable, tokenize
from proofpass.spec.errors import SpecError


def test_a_quote_that_is_never_closed_before_many_variables():
    assert len(tokenize('Type " ' + f"{mark_variable('a')} " * 60)) == 62


def test_a_long_run_of_full_stops():
    assert tokenize("Click " + "." * 300_000 + "x")[1].text.endswith(".x")


def test_the_mark_of_a_variable_that_is_never_closed():
    assert len(tokenize('Add "' + mark_variable("")[0] * 300_000 + '"')) == 2


def test_quotes_inside_a_quote_are_not_read_again():
    (clause,) = clauses("Type Ada, «" + ' "x' * 50_000 + "»")
    assert clause.rest[-1].quoted


def test_words_without_end_are_not_read():
    assert clauses("Click A, then " * 20_000) == []
    assert read_sentence("then " * 100_000).checks == ()


def test_many_blank_lines_inside_a_step():
    assert read(with_steps("- Click" + "\n" * 100_000, "  Save")).steps[-1].do.split() == ["Click", "Save"]


@pytest.mark.parametrize("mark", [".", ",a", "«"])
def test_a_long_run_of_marks_in_a_steps_own_expectation(mark):
    assert read(with_steps(f"- Click Save, which should show 5{mark * 100_000}x")).steps[-1].do == "Click Save"


def test_a_long_value_in_quotes_is_one_word():
    (clause,) = clauses(read(with_steps(f'- Type "{"word " * 5000}" into Notes')).steps[-1].do)
    assert len(clause.rest) == 3


REFUSED = {
    "more than 400 words": with_steps("- " + "Type password x1, then " * 2000),
    "nested too deeply": with_steps("- " + "{" * 200_000),
    "is never closed": with_steps("- Type ${" + "a" * 200_000),
    "longer than 500 characters": with_steps("- Type ${a" + " " * 200_000 + "b}"),
    "is out of range": with_vars("n: " + "9" * 5000, step="Type ${n" + " * n" * 100 + "}"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_spec_past_a_limit_is_refused(cause):
    with pytest.raises(SpecError, match=cause):
        read(REFUSED[cause])


def test_each_target_reads_or_refuses_its_first_inputs(tmp_path):
    for target in fuzzing.targets(tmp_path):
        for number in range(3):
            try:
                target.read(target.make(random.Random(number)))
            except target.refusals as refusal:
                assert str(refusal)
