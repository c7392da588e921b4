import pytest

from evaluation.false_cases.mutants import mutants_of
from evaluation.false_cases.reading import Reading
from proofpass.spec.model import Expectation

ROWS = (("Tile Cutter", "Out", "9"), ("Belt Sander", "Out", "12"), ("Hedge Trimmer", "Late", "12"))
PAGE = Reading("Loans 3 loans 4 loans Tile Cutter Out 9 Belt Sander Out 12 Hedge Trimmer Late 12", "/loans", ROWS)


def mutants(written, family):
    expectation = Expectation(1, written) if isinstance(written, str) else Expectation(1, keys=written)
    return {str(mutant.expectation) for mutant in mutants_of(expectation, {}, PAGE) if mutant.family == family}


@pytest.mark.parametrize(
    ("sentence", "opposite"),
    [
        ('A note says "It is not late"', 'A note does not say "It is not late"'),
        ("Tile Cutter is still listed", "Tile Cutter is not listed"),
        ("Drill is not in the table any more", "Drill is in the table"),
        ("Drill is no longer listed", "Drill is listed"),
        ("The list does not contain Drill", "The list contains Drill"),
    ],
)
def test_a_sentence_is_turned_round_outside_its_quotes(sentence, opposite):
    assert mutants(sentence, "negation") == {opposite}


def test_a_text_that_the_page_also_shows_is_no_false_case():
    assert "text: 4 loans" not in mutants({"text": "3 loans"}, "number")
    assert "text: 2 loans" in mutants({"text": "3 loans"}, "number")


@pytest.mark.parametrize("sentence", ["There are at least 3 loans", "The table does not have 5 rows"])
def test_a_bound_or_a_denial_keeps_its_number(sentence):
    assert mutants(sentence, "number") == set()


def test_a_row_is_swapped_only_for_one_that_differs():
    assert mutants("Tile Cutter is Out", "swapped row") == {"Hedge Trimmer is Out", "Tile Cutter is Late"}
