import pytest

from proofpass.judge.entered import keeps_old_text


@pytest.mark.parametrize(
    ("old", "typed", "kept"),
    [
        ("Oslo", "Bergen", "OsloBergen"),
        ("Oslo", "Bergen", "Bergen Oslo"),
        ("New York", "York", "New York"),
        ("A1", "B2", "A1, B2"),
        ("One\nTwo", "Fresh", "Fresh\nTwo"),
        ("", "Bergen", "OsloBergen"),
    ],
)
def test_old_text_beside_the_new_is_noticed(old, typed, kept):
    assert keeps_old_text(old, typed, kept)


@pytest.mark.parametrize(
    ("old", "typed", "kept"),
    [
        ("Oslo", "Bergen", "BERGEN"),
        ("5 kg", "7", "7 kg"),
        ("5.00", "5", "5.00"),
        ("https://", "b.test", "https://b.test"),
        ("https://a.test", "b.test", "https://b.test"),
        ("+1 555 010 0199", "5550100199", "+1 555 010 0199"),
    ],
)
def test_what_a_field_adds_to_any_value_is_not_old_text(old, typed, kept):
    assert not keeps_old_text(old, typed, kept)
