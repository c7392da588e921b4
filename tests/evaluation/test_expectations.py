import pytest

from evaluation.expectations import labels
from evaluation.expectations.deciding import results_of
from evaluation.sampling import is_in_the_sample
from evaluation.sentences import deciding


def test_no_labelled_expected_result_gets_the_wrong_outcome_and_many_are_decided():
    claims = (claim for app in labels.apps() for claim in labels.claims_of(app))
    results = list(results_of(claim for claim in claims if is_in_the_sample(claim.app, claim.run)))
    wrong = {True: "contradicted", False: "held"}
    assert [claim for claim, result in results if result.outcome == wrong[claim.is_true]] == []
    for is_true in (True, False):
        outcomes = [result.outcome for claim, result in results if claim.is_true is is_true]
        assert len(outcomes) > 60
        assert outcomes.count("undecided") < len(outcomes) * 2 / 3


def test_no_false_sentence_holds_and_no_true_one_is_contradicted():
    results = deciding.outcomes(filter(is_in_the_sample, deciding.pages()))
    assert len(results) > 200
    assert [each for each in results if each.is_wrong] == []


def test_a_line_that_is_no_label_is_named(tmp_path, monkeypatch):
    (tmp_path / "shop.txt").write_text("== 01-cart 1\n* The cart is empty\n")
    monkeypatch.setattr(labels, "_LABELS", tmp_path)
    with pytest.raises(ValueError, match="The cart is empty"):
        list(labels.claims_of("shop"))
