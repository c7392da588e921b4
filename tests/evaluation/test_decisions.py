from dataclasses import replace

import pytest

from evaluation.decisions import fitting, labels, measuring, pages, showing
from evaluation.sampling import is_in_the_sample
from proofpass.grounding.controls.ranking import Model, shipped_model


def test_the_pilot_meets_its_figures_on_a_sample_of_the_labelled_steps():
    sample = [each for each in labels.every_decision() if is_in_the_sample(each.app, each.page_name)]
    results = [measuring.decide(each, shipped_model()) for each in sample]
    assert len(results) >= 300
    assert measuring.misses_of(results) == []
    assert len(measuring.misses_of([replace(each, move=None, ranked=()) for each in results])) == 3


def test_a_fit_on_other_apps_ranks_better_than_none_and_every_offered_wording_works():
    table = fitting.table_of([each for app in ("antd", "sqladmin", "radix") for each in labels.decisions_of(app)])
    unseen, fitted = list(labels.decisions_of("radix")), Model(0.9, fitting.fit(table, without="radix"))
    without, results = ([measuring.decide(each, model) for each in unseen] for model in (Model(0.9, {}), fitted))
    assert sum(each.is_among(1) for each in results) > sum(each.is_among(1) for each in without)
    assert measuring.hint_figures(results, fitted)[0].value.startswith("100.0%")
    assert fitted.weights.keys() <= shipped_model().weights.keys(), "run `make fit-ranker`"


def test_a_labeller_is_shown_every_control_by_its_number():
    page = pages.load("sqladmin", "admin-animal-list")
    shown = "\n".join(showing.lines(page))
    assert [number for number in pages.numbered(page) if f"[{number} " not in shown] == []


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [("writes:\n900 | Click Go", "no control 900"), ("1 | Click Go", "expected"), ("writes:\nClick Go", "expected")],
)
def test_a_wrong_label_is_named_with_its_line(tmp_path, monkeypatch, lines, complaint):
    monkeypatch.setattr(labels, "FOLDER", tmp_path)
    (tmp_path / "sqladmin.txt").write_text(f"== admin-login\n{lines}\n")
    with pytest.raises(labels.WrongLabel, match=rf"sqladmin.txt:\d: .*{complaint}"):
        labels.every_decision()
