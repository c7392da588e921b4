import pytest

from proofpass.judge.checks.phrasing import describe
from proofpass.record.checks import (
    IN_TOTAL,
    SIGN_IN_FORM,
    Condition,
    Count,
    Listed,
    Message,
    Only,
    Phrase,
    Place,
    Relation,
    Row,
    State,
    Text,
    Tone,
    Value,
    Wording,
)

IT, THE_NEW_ONE = Phrase("", Wording.EARLIER), Phrase("loan", Wording.EARLIER)
LATE, VISIBLE = Phrase("Late"), Condition.VISIBLE


@pytest.mark.parametrize(
    ("check", "text"),
    [
        (Text(LATE, "sidebar", negated=True), "the text “Late” cannot be read, in “sidebar”"),
        (Text(THE_NEW_ONE), "what was typed can be read"),
        (Place(IT), "another page is opened"),
        (Place(THE_NEW_ONE), "the page is that of what was opened, by its title or heading"),
        (Listed(THE_NEW_ONE, negated=True), "what a step entered or picked is not listed"),
        (Only((LATE, IT)), "the list is just “Late”, what a step entered or picked"),
        (Count(3, noun="loans"), "the number of loans is 3"),
        (Count(3, noun="loans", shown=True), "the number of loans listed is 3"),
        (Count(30, Relation.MORE_THAN, f"loans{IN_TOTAL}"), "the number of loans in total is more than 30"),
        (Count(1, Relation.AT_LEAST, negated=True), "the number of rows listed is 0"),
        (Count(2, noun="loans", condition=Condition.CHECKED), "the number of loans that are checked is 2"),
        (Value(LATE, names=("status",), row=Row(IT)), "“status” of the row in question is “Late”"),
        (Value(IT, names=("Note",)), "“Note” is what a step entered or picked"),
        (Value(LATE, Relation.STARTS_WITH, row=Row(position=2), negated=True), "row 2 does not start with “Late”"),
        (
            Value(LATE, Relation.CONTAINS, row=Row(position=-2), negated=True),
            "row 2 from the end does not contain “Late”",
        ),
        (Value(Phrase("5"), Relation.AT_MOST, ("fine",), every_row=True), "“fine” of every row is at most “5”"),
        (Value(LATE, names=("status",), in_rows=2), "in exactly 2 of the rows, “status” is “Late”"),
        (Value(LATE, Relation.CONTAINS, in_rows=2), "in exactly 2 of the rows, the row contains “Late”"),
        (State(VISIBLE, None, SIGN_IN_FORM, negated=True), "the sign-in form is not visible"),
        (State(VISIBLE, Phrase(""), "dialog"), "the dialog is visible"),
        (State(VISIBLE, LATE, "mark", Row(Phrase("Emma"))), "label “Late” of the row “Emma” is visible"),
        (State(VISIBLE, Phrase("Hours"), "part"), "section “Hours” is visible"),
        (State(Condition.CHECKED, THE_NEW_ONE, "checkbox"), "the checkbox in question is checked"),
        (State(Condition.CHECKED, every_row=True), "every row is checked"),
        (Message(Tone.ERROR, about="due date error"), "an error on “due date” is shown"),
        (Message(words=IT, negated=True), "no message says what a step entered or picked"),
    ],
)
def test_a_reading_is_put_as_a_plain_sentence(check, text):
    assert describe(check) == text
