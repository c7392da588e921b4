import random

from proofpass.calibration.fitting import Share, fit, tally
from proofpass.calibration.labels import Label, by_spec
from proofpass.record.calibration import Grade, Tally
from proofpass.record.events import Verdict

EXACT, MODEL = (Grade.EXACT,), (Grade.EXACT, Grade.MODEL_CHOICE)


def labels(prefix, count, points_to=Verdict.FAILED, grades=EXACT, broken=True):
    return [Label(f"{prefix}{at}.yaml", f"{prefix}{at}", broken, points_to, grades) for at in range(count)]


def test_one_percent_needs_299_cases():
    short, enough = (fit(labels("a", count), "", 0.01) for count in (298, 299))
    assert (short.met, short.more_needed, short.floor) == (False, 1, 0)
    assert (enough.met, enough.measured.cases, enough.measured.bound) == (True, 299, 0.00997)


def test_mutants_and_repeats_count_once_and_one_pass_spoils_their_spec():
    result = fit(labels("a", 2) * 400 + labels("a", 1, Verdict.PASSED), "", 0.01)
    assert (result.measured.false_passes, result.measured.cases, result.more_needed) == (1, 2, 471)
    assert result.calibration.tallies == (Tally(Grade.EXACT, 1, 1),)


def test_a_copy_or_a_renaming_is_the_same_spec():
    named = [("a.yaml", "Promo"), ("b.yaml", "Sale"), ("c.yaml", "Other"), ("b.yaml", "Promo")]
    assert sorted(map(len, by_spec([Label(*each, True, Verdict.FAILED) for each in named]))) == [1, 3]


def test_healthy_and_undecided_runs_do_not_pad_the_counts():
    mixed = labels("a", 300, Verdict.PASSED, broken=False) + labels("b", 5, Verdict.INCOMPLETE, ())
    result = fit(mixed, "", 0.01)
    assert (result.measured.cases, result.measured.broken, result.met) == (5, Share(0, 5), False)
    assert tally(mixed, "").tallies == (Tally(Grade.EXACT, 300, 0),)


def test_the_floor_shuts_out_the_grade_that_lets_broken_runs_pass():
    healthy = labels("c", 30, Verdict.PASSED, broken=False) + labels("d", 10, Verdict.PASSED, MODEL, broken=False)
    sample = labels("a", 300) + labels("b", 9, Verdict.PASSED, MODEL) + healthy
    strict, lax = fit(sample, "", 0.01), fit(sample, "", 0.1)
    assert strict.calibration.bound(Grade.MODEL_CHOICE) < strict.floor == strict.calibration.bound(Grade.EXACT)
    assert (strict.met, strict.measured.false_passes, strict.measured.healthy) == (True, 0, Share(30, 40))
    assert (lax.met, lax.measured.false_passes, lax.measured.healthy) == (True, 9, Share(40, 40))


def test_a_target_that_is_missed_never_lowers_the_floor():
    assert fit(labels("a", 5, Verdict.PASSED), "", 0.01, floor=0.9).floor == 0.9


def test_the_chosen_floor_misses_its_target_no_more_often_than_the_level_allows():
    """Admitting loose matches gives a true rate just over the target, so each fit that admits them is wrong."""
    chance, fits, loose = random.Random(5), 200, (Grade.EXACT, Grade.LOOSE)
    wrong = 0
    for _ in range(fits):
        passing = sum(chance.random() < 0.21 for _ in range(40))
        sample = labels("a", passing, Verdict.PASSED, loose) + labels("b", 10, Verdict.PASSED, loose, broken=False)
        result = fit(sample + labels("c", 40 - passing), "", 0.2, level=0.9)
        wrong += result.met and result.calibration.bound(Grade.LOOSE) >= result.floor
    assert 0 < wrong <= fits * 0.1
