import pytest

from proofpass.record.recognising import is_key_of
from proofpass.record.redaction import Redactor


@pytest.mark.parametrize(
    ("key", "case", "is_same"),
    [
        ("a.yaml", "", True),
        ("a.yaml#[x]*", "[x]*", True),
        ("a.yaml#xy", "[x]*", False),
        ("a.yaml#admin, 2", "admin, 2", True),
        ("a.yaml#admin, 3", "admin, 2", False),
        ("b.yaml#admin", "admin", False),
        ("a.yaml", "admin", False),
    ],
)
def test_a_test_is_recognised_though_a_secret_is_hidden_in_its_name(key, case, is_same):
    assert is_key_of(key, "a.yaml", Redactor({"password": "admin"}).text(case)) is is_same
