import pytest

from proofpass.text.signs import says_the_same, signs_conflict


@pytest.mark.parametrize(
    ("one", "other"),
    [("Volume +", "Volume −"), ("-10", "+10"), ("$10", "10%"), ("< 100", "> 100"), ("Price ↓", "Price ▲")],
)
def test_opposite_signs_make_two_names(one, other):
    assert signs_conflict(one, other) and signs_conflict(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("+ Add row", "Add row"),
        ("Next >", "Next ›"),
        ("+ Add follow-up", "Add follow-up - urgent"),
        ("Orders > Back", "‹ Back"),
        ("10% off $50", "$50"),
    ],
)
def test_a_missing_sign_a_dash_or_a_path_does_not(one, other):
    assert not signs_conflict(one, other)


@pytest.mark.parametrize(
    ("label", "value", "same"),
    [("$10", "10", True), ("+ New", "New", True), ("18+", "18", False), ("£20", "$20", False), ("≥ 9", "≤ 9", False)],
)
def test_a_choice_may_add_only_a_unit_to_a_number(label, value, same):
    assert says_the_same(label, value) is same
