import pytest

from evaluation.expectations import labels
from evaluation.expectations.deciding import results_of
from evaluation.sentences import deciding


def test_no_labelled_expected_result_gets_the_wrong_outcome_and_most_are_decided():
    results = [each for app in labels.apps() for each in results_of(app)]
    wrong = {True: "contradicted", False: "held"}
    assert [claim for claim, result in results if result.outcome == wrong[claim.is_true]] == []
    for is_true in (True, False):
        outcomes = [result.outcome for claim, result in results if claim.is_true is is_true]
        assert len(outcomes) > 500
        assert outcomes.count("undecided") < len(outcomes) / 2


def test_no_false_sentence_holds_and_no_true_one_is_contradicted():
    results = deciding.outcomes()
    assert len(results) > 1800
    assert [each for each in results if each.is_wrong] == []


def test_a_line_that_is_no_label_is_named(tmp_path, monkeypatch):
    (tmp_path / "shop.txt").write_text("== 01-cart 1\n* The cart is empty\n")
    monkeypatch.setattr(labels, "_LABELS", tmp_path)
    with pytest.raises(ValueError, match="The cart is empty"):
        list(labels.claims_of("shop"))
