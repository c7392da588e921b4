"""How a step's words are cut into clauses, before any page is seen."""

import pytest

from proofpass.language.step_joins import PageWords
from proofpass.language.steps import clauses, next_clause
from proofpass.language.tokens import tokenize


def told(clause):
    parts = [clause.intent.value, clause.rest.source, clause.place and f"@ {clause.place.source}"]
    parts += [clause.hint and f"~ {clause.hint.source}", clause.times > 1 and f"× {clause.times}"]
    return " ".join(filter(None, parts))


def read(step):
    return " | ".join(map(told, clauses(step)))


@pytest.mark.parametrize(
    "step",
    [
        "Click Renew",
        "Clicks Renew.",
        "User clicks on Renew",
        "Then the logged-in librarian clicks Renew",
        "Next, she has clicked Renew",
        "Mira taps Renew",
        "The admin tries to click Renew again",
        "Renew is clicked",
        "2. Click Renew",
        "Once the page has loaded, click Renew",
        "As a member, I click Renew when it appears",
    ],
)
def test_a_subject_a_tense_or_a_preamble_changes_nothing(step):
    assert read(step) == "click Renew"


@pytest.mark.parametrize(
    ("step", "reading"),
    [
        ("Enter a valid town (e.g., Oslo) into City", 'type a town "Oslo" into City'),
        ("Enter a valid town in the City field (e.g. Oslo or Bergen)", 'type a town "Oslo" in the City field'),
        ("Fill in City with a town, e.g. San Remo, and save", 'fill City with a town "San Remo" | submit'),
        ("Enter the login (mira)", 'type the login "mira"'),
        ("Enter the right code, 77-B, and save", "type the right code 77-B | submit"),
        ("Sign in with valid credentials (mira / tulip)", "sign_in with the credentials mira / tulip"),
        ("Identify yourself as mira", "sign_in as mira"),
        ("Fill in the form (City: Oslo, Zip: 0150)", "fill City: Oslo, Zip: 0150"),
        ("Click on any tool in the list (e.g. Jigsaw)", 'click "Jigsaw" in the list'),
        ("Click on any tool", "click the first tool"),
        ("Click Renew (the grey one)", "click Renew ~ the grey one"),
        ("Click Renew (in the Jigsaw row)", "click Renew in the Jigsaw row"),
        ("Click Renew (not the first)", "click Renew (not the first)"),
        ("Open Jigsaw (2019)", "open Jigsaw (2019)"),
        ("Enter the city (required)", "type the city ~ required"),
    ],
)
def test_an_example_gives_the_value_and_a_comment_only_helps(step, reading):
    assert read(step) == reading


@pytest.mark.parametrize(
    ("step", "reading"),
    [
        ("Click Help in the lower left corner of the page", "click Help ~ in the lower left corner of the page"),
        ("Click Renew in the top row", "click Renew in the top row"),
        ("Type Meet at the top into Note", "type Meet at the top into Note"),
        ("Click Renew to keep the tool", "click Renew ~ keep the tool"),
        ("Type Remember to call the bank into Note", "type Remember to call the bank into Note"),
        ('Set "State" to open', 'set "State" to open'),
        ("Finish by clicking Done", "click Done ~ Finish"),
        ("Open Jigsaw by double-clicking it", "double_click Jigsaw"),
        ("Close the banner with the little x", "click the little x ~ Close the banner"),
        ("Search for saw with the Go button", "search saw"),
        ("Set the days to two with the plus button", "set the days to two with the plus button"),
        ("In the Loan box give the days 3, then save", "fill the days 3 @ In the Loan box | submit"),
    ],
)
def test_places_purposes_and_means_are_parted_from_values(step, reading):
    assert read(step) == reading


@pytest.mark.parametrize(
    ("step", "reading"),
    [
        ("She locates Help and clicks on it", "look Help | click it"),
        ("Click the Note box and type Hello", "click the Note box | type Hello"),
        ("Press Tab 3 times, then Enter", "press Tab × 3 | press Enter"),
        ("Ctrl+Z", "press Ctrl+Z"),
        ("Return to the previous page", "back the browser"),
        ("Do not enter a city", "leave a city empty"),
        ("Choose Saw for Tool and Mira for Member, then save", "choose Saw for Tool and Mira for Member | submit"),
        ("Set the name to Mira and the member type to Family", "set the name to Mira and the member type to Family"),
        ("The harbour master goes to Loans", "open Loans"),
        ("Resume checks for Jigsaw", "other checks for Jigsaw"),
        ("Views > Late", "other > Late"),
    ],
)
def test_clauses_are_cut_only_where_an_order_begins(step, reading):
    assert read(step) == reading


@pytest.mark.parametrize(
    "claim",
    [
        "and I am on the Loans page",
        "and the dialog closes",
        "and the box is ticked",
        ". The form is submitted",
        "and observe that the total is 5",
        "and the user is shown the list",
    ],
)
def test_what_the_app_should_do_is_never_done_for_it(claim):
    first, *later = clauses(f"Click Save {claim}".replace(" .", "."))
    assert [clause.intent for clause in later] in (["verify"], ["other"]) or len(first.rest) > 1


@pytest.mark.parametrize(
    ("step", "reading"),
    [
        ("Open the loan that was just added", 'open "Jigsaw"'),
        ("Tick the newly created row", 'tick "Jigsaw" row'),
        ("Delete the new tool", 'other "Jigsaw"'),
        ("Switch to the new tab", "open the new tab"),
        ("Add the new tool", "create the new tool"),
    ],
)
def test_what_was_made_earlier_goes_by_its_name(step, reading):
    assert told(next_clause(tokenize(step), PageWords(last_made="Jigsaw"))[0]) == reading


@pytest.mark.parametrize(
    "step",
    [
        "Right, now click Renew",
        "Oops, click Renew",
        "On second thoughts, click Renew",
        "She no longer needs it, so click Renew",
        "The drill still works, so I click Renew",
    ],
)
def test_a_remark_asks_for_nothing(step):
    assert read(step) == "click Renew"


@pytest.mark.parametrize(
    "step",
    [
        "Oops, undo that. Click Renew",
        "Oh, escalate the ticket. Click Renew",
        "I archive the loan, so click Renew",
        "Escalate the tickets, so click Renew",
    ],
)
def test_an_order_is_never_taken_for_a_remark(step):
    assert len(clauses(step)) == 2


@pytest.mark.parametrize(
    ("step", "rest"),
    [
        ("In the side menu go to Loans > Overdue", "Loans > Overdue"),
        ("Refresh the page just to be safe", "the page"),
        ("Click Renew again, for good measure", "Renew"),
        ("Post Bring a coat just in case", "Bring a coat just in case"),
        ('Click "Just in case"', "Just in case"),
        ('Pick size "A4" and type "Matt"', "size A4 and type Matt"),
        ('Pick size "A4" and type "Matt" into Notes', "size A4"),
        ('Pick the word "A4" and type "Matt"', "the word A4"),
        ('Pick "A4" and type "Matt"', "A4"),
    ],
)
def test_where_the_first_clause_begins_and_ends(step, rest):
    page = PageWords(names_a_list=lambda text: text in ("size", "type"))
    assert next_clause(tokenize(step), page)[0].rest.text == rest
