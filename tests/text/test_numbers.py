from decimal import Decimal

import pytest

from proofpass.text.numbers import Amount, Notation, amounts_in, read_amount


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("5", "5", ""),
        ("$16.20", "16.2", "$"),
        ("16.20 USD", "16.2", "$"),
        ("10%", "10", "%"),
        *((text, "-5", "$") for text in ("-$5.00", "$-5.00", "\u2212$5.00", "-US$5.00", "-$ 5")),
        ("-CHF 1’200.50", "-1200.5", "CHF"),
        ("1,234", "1234", ""),
        ("1,23", "1.23", ""),
        ("0,125", "0.125", ""),
        ("£1,234,567.89", "1234567.89", "£"),
        ("1.234,56\u00a0€", "1234.56", "€"),
        ("1\u202f234,56 EUR", "1234.56", "€"),
        ("₹1,23,456.50", "123456.5", "₹"),
        ("１２", "12", ""),
    ],
)
def test_amount_keeps_its_sign_separators_and_unit(text, value, unit):
    assert read_amount(text) == Amount(Decimal(value), unit)


@pytest.mark.parametrize("text", ["", "$", "five", "5 mugs", "1.2.3", "1,2,3", "2024-01-02", "SO-117", "5k", "1 2"])
def test_other_text_is_not_an_amount(text):
    assert read_amount(text) is None


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2 mugs at $9.00, less -$1.80.", ["2", "9", "-1.8"]),
        ("Refund: -CA$5.00", ["-5"]),
        ("3\t200", ["3", "200"]),
        ("5kg", ["5"]),
        ("Order SO-117, size A4", []),
        ("15k views, $1.2M raised, 3 million users", []),
    ],
)
def test_amounts_in_running_text(text, values):
    assert [amount.value for amount in amounts_in(text)] == list(map(Decimal, values))


@pytest.mark.parametrize(
    ("one", "other", "comparable"), [("$5", "5", True), ("$5", "6 USD", True), ("$5", "€5", False), ("5%", "$5", False)]
)
def test_amounts_in_different_units_do_not_compare(one, other, comparable):
    assert read_amount(one).comparable_with(read_amount(other)) is comparable


def test_notation_settles_only_what_could_be_either():
    assert [read_amount("1.250 €", notation) for notation in Notation] == [
        Amount(Decimal("1.25"), "€"),
        Amount(Decimal(1250), "€"),
        None,
    ]
    assert {read_amount("12,50", notation) for notation in Notation} == {Amount(Decimal("12.5"))}
