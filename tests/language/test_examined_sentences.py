import pytest

from proofpass.language.claims.sentences import read_sentence
from proofpass.record.checks import Accessible, Impact, Looks, Phrase, Place, Text, Wcag, Wording

READINGS = {
    "The page is accessible": [Accessible()],
    "Then the page should still be accessible.": [Accessible()],
    "The page meets WCAG AA": [Accessible(wcag=Wcag.AA)],
    "It conforms to WCAG 2.2 level AAA": [Accessible(wcag=Wcag.AAA)],
    "The dialog is accessible": [Accessible("dialog")],
    "The sign-up form passes the accessibility audit": [Accessible("sign-up form")],
    "There are no serious or critical accessibility violations": [Accessible(impact=Impact.SERIOUS)],
    "The page has no new critical a11y issues": [Accessible(impact=Impact.CRITICAL)],
    "The cart page is WCAG A compliant": [Place(Phrase("cart", Wording.PROSE)), Accessible(wcag=Wcag.A)],
    "The page looks like the approved picture": [Looks()],
    "The cart looks as approved": [Looks("cart")],
    "The Order summary matches its baseline": [Looks("Order summary")],
    'The page matches the approved screenshot "Empty cart"': [Looks(name="Empty cart")],
    "No visual changes": [Looks()],
    "The page is accessible and looks as approved": [Accessible(), Looks()],
    '"Saved" is shown and the page looks as approved': [Text(Phrase("Saved")), Looks()],
}


@pytest.mark.parametrize("sentence", READINGS)
def test_a_sentence_asks_for_an_audit_or_a_picture(sentence):
    assert list(read_sentence(sentence).checks) == READINGS[sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "The admin page is accessible",
        "The Save button is accessible",
        "The page is accessible without signing in",
        "The page is not accessible",
        "The page no longer looks as approved",
        "The page doesn't meet WCAG AA",
        "The page fails to meet WCAG AA",
        "The page meets WCAG AAAA",
        "The page looks like the approved picture except for the clock",
        'The note says "The page is accessible"',
        "The status is approved",
    ],
)
def test_a_sentence_that_says_something_else_asks_for_neither(sentence):
    assert not [check for check in read_sentence(sentence).checks if isinstance(check, Accessible | Looks)]
