import pytest

from proofpass.text.personal_data import without_emails, without_logged_data, without_personal_data

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJlMTIz"


@pytest.mark.parametrize(
    ("reason", "kept"),
    [
        (f"Invalid token: {JWT}", "Invalid token: …"),
        ("Failing row contains (4, Ann Lee, 12 Elm Street)", "Failing row contains (…)"),
        ("Use 5 to 20 letters (no spaces)", "Use 5 to 20 letters (no spaces)"),
    ],
)
def test_a_reason_keeps_its_words(reason, kept):
    assert without_personal_data(reason) == kept


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ('save failed {"error":"full","name":"Ann Lee"}', 'save failed {"error":"full","name":"…"}'),
        (f"bad token {JWT} for ann@example.test", "bad token … for …"),
        ("Failed to load https://cdn.test/app.3f9a8b7c6d5e4f3a.js", None),
        ("TypeError: window.chatWidgetController.start is not a function", None),
    ],
)
def test_a_logged_line_keeps_what_a_pattern_may_name(line, kept):
    assert without_logged_data(line) == (kept or line)


def test_an_address_loses_the_emails_in_its_query():
    assert without_emails("/done?to=ann%40example.test&page=2") == "/done?to=…&page=2"
