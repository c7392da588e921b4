import pytest
from spec_texts import expecting, read

from proofpass.record import checks
from proofpass.record.checks import Element, Locator, Phrase, Relation, Row, Tone
from proofpass.spec.structured import structured_check

Is = checks.Test
MUG, BOWL, TOTAL = Phrase("Mug"), Phrase("Bowl"), Locator(testid="total")


@pytest.mark.parametrize(
    ("written", "check"),
    [
        ("text: Mug", checks.Text(MUG)),
        ("text: ${item}", checks.Text(MUG)),
        ("Text: Mug", checks.Text(MUG)),
        ("{no_text: Mug, in: Cart}", checks.Text(MUG, "Cart", negated=True)),
        ("url: /cart", checks.Url("/cart")),
        ("title: Cart", checks.Title("Cart")),
        ("unchanged: true", checks.Unchanged()),
        ("{testid: total, equals: $16.20}", Element(TOTAL, Is.EQUALS, "$16.20")),
        ("{contains: '16', testid: total}", Element(TOTAL, Is.CONTAINS, "16")),
        (r"{testid: total, matches: '^\$\d+'}", Element(TOTAL, Is.MATCHES, r"^\$\d+")),
        ("{css: '#cart li', count: 0}", Element(Locator(css="#cart li"), Is.COUNT, "0")),
        ("{css: li, count: 010}", Element(Locator(css="li"), Is.COUNT, "10")),
        ("{label: Code, value: 010}", Element(Locator(label="Code"), Is.VALUE, "010")),
        ("{label: Code, value: ''}", Element(Locator(label="Code"), Is.VALUE, "")),
        ("{label: Gift, checked: yes}", Element(Locator(label="Gift"), Is.CHECKED)),
        ("{role: dialog, visible: false}", Element(Locator(role="dialog"), Is.VISIBLE, negated=True)),
        ("{role: Button, name: Pay, enabled: True}", Element(Locator(role="button", name="Pay"), Is.ENABLED)),
        ("listed: Mug", checks.Listed(MUG)),
        ("{not_listed: Mug, in: Cart}", checks.Listed(MUG, "Cart", negated=True)),
        ("rows: 0", checks.Count(0)),
        ("{rows: at least 3, in: Cart}", checks.Count(3, Relation.AT_LEAST, scope="Cart")),
        ("order: ['${item}', Bowl]", checks.Order((MUG, BOWL))),
        ("only: Mug", checks.Only((MUG,))),
        ("sorted_by: Price", checks.Sorted("Price")),
        ("{sorted_by: Price, direction: descending}", checks.Sorted("Price", descending=True)),
        ("{field: Total, more_than: 5}", checks.Value(Phrase("5"), Relation.MORE_THAN, ("Total",))),
        ("{row: Mug, column: Qty, equals: 2}", checks.Value(Phrase("2"), names=("Qty",), row=Row(MUG))),
        ("{position: last, contains: Mug}", checks.Value(MUG, Relation.CONTAINS, row=Row(position=-1))),
        ("message: Saved", checks.Message(Tone.ANY, Phrase("Saved"))),
        ("{error: Required, about: Email}", checks.Message(Tone.ERROR, Phrase("Required"), "Email")),
        ("no_error: true", checks.Message(Tone.ERROR, negated=True)),
    ],
)
def test_structured_expectation_becomes_its_check(written, check):
    [expectation] = read(expecting(written), item="Mug").steps[0].expectations
    assert structured_check(expectation, {"item": "Mug"}) == check
