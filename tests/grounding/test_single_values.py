import pytest
from hand_records import page

from proofpass.grounding.claims.single import Unread, value_on
from proofpass.record.checks import Locator


@pytest.mark.parametrize(
    ("words", "lines", "value"),
    [
        ("the order number", ["Order number: A-17", "Total: $5"], "A-17"),
        ("The order number", ["Thanks! Your order number is 1001."], "1001"),
        ("the order number", ["Order #17 placed"], "17"),
        ("the total", ["Subtotal: $4", "Total: $5.00"], "$5.00"),
        ("the customer", ["Customer:", "Ada Byron"], "Ada Byron"),
    ],
)
def test_words_find_their_value(words, lines, value):
    assert value_on(page(*lines), words) == value


@pytest.mark.parametrize(
    ("what", "lines", "several"),
    [
        ("the order number", ["Order #17", "Order #18"], True),
        ("the total", ["Total: $4", "Total: $5"], True),
        ("the total", ["Nothing here"], False),
        ("", ["Nothing here"], False),
        (Locator(role="status"), ["Nothing here"], False),
    ],
)
def test_no_value_or_several_say_why(what, lines, several):
    found = value_on(page(*lines), what)
    assert isinstance(found, Unread)
    assert found.several is several
