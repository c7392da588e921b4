import pytest

from proofpass.record.checks import Accessible, Impact, Locator, Looks, Wcag
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Expectation
from proofpass.spec.structured import structured_check


def check_of(keys):
    return structured_check(Expectation(1, keys=keys), {})


@pytest.mark.parametrize(
    ("keys", "check"),
    [
        ({"accessible": "true"}, Accessible()),
        (
            {"accessible": "yes", "level": "a", "impact": "Serious", "css": "main"},
            Accessible(Locator(css="main"), Wcag.A, Impact.SERIOUS),
        ),
        ({"picture": "true", "in": "Summary"}, Looks("Summary")),
        ({"picture": "cart", "masks": ".clock"}, Looks(name="cart", masks=(".clock",))),
        ({"picture": "pay", "role": "button", "name": "Pay"}, Looks(Locator(role="button", name="Pay"), "pay")),
    ],
)
def test_keys_become_a_check(keys, check):
    assert check_of(keys) == check


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"accessible": "false"}, "would check nothing"),
        ({"accessible": "true", "level": "B"}, "not a WCAG level"),
        ({"accessible": "true", "impact": "bad"}, "not an impact"),
        ({"accessible": "true", "masks": ".clock"}, "does not go with"),
        ({"picture": "false"}, "would check nothing"),
        ({"picture": "cart", "masks": (" ",)}, "is empty"),
    ],
)
def test_wrong_keys_are_named(keys, cause):
    with pytest.raises(SpecError) as raised:
        check_of(keys)
    assert cause in raised.value.cause
