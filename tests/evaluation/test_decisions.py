import pytest

from evaluation.decisions import fitting, labels, measuring, pages, showing
from proofpass.grounding.controls.ranking import Model, shipped_model


def test_the_pilot_meets_its_figures_on_the_labelled_steps():
    results = [measuring.decide(each, shipped_model()) for each in labels.every_decision()]
    present, wrong = [each for each in results if each.decision.right], [each for each in results if each.is_wrong]
    assert len(results) >= 2000
    assert [str(each) for each in wrong if each.writes_wrongly] == []
    assert len(wrong) < 0.01 * len(results), "\n".join(map(str, wrong))
    shares = [sum(map(test, present)) / len(present) for test in _SHARES]
    assert all(share >= least for share, least in zip(shares, _SHARES.values(), strict=True)), shares


_SHARES = {
    lambda result: result.is_among(1): 0.9,
    lambda result: result.is_among(3): 0.95,
    lambda result: result.is_done: 0.75,
}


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
